import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Exploration, Outcome, StorySnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Chart } from "../widgets/Chart";
import { ListingLine } from "./ListingLine";

const NAMES: Record<Outcome, string> = {
  lands: "lands",
  through: "goes through",
  misses: "misses",
};

/** The cliff: a slider for the rate, a switch for the missing 2, and what comes of them. */
export function Explorer({ story }: { story: StorySnapshot }): JSX.Element {
  const perform = usePerform();
  const { exploration, landers, reading } = story;
  if (!exploration) return <section class="explorer" aria-label="The cliff" aria-busy="true" />;
  const { outcome, headline, words, chart, line, fixed, demonstration } = exploration;
  return (
    <section class="explorer" aria-label="The cliff">
      <h2 class={outcome} aria-live="polite">
        {headline}
      </h2>
      <Chart plot={chart} about={headline} />
      <RateSlider exploration={exploration} />
      <div class="aside">
        <label class="switch">
          <input
            type="checkbox"
            role="switch"
            defaultChecked={fixed}
            onChange={(event) => perform({ kind: "Explore", fixed: event.currentTarget.checked })}
          />
          <span>
            Put the missing 2 back <small>and drop the .05 that covered for it</small>
          </span>
        </label>
        <p>{words}</p>
        <ListingLine line={line} />
        <div class="buttons">
          <select
            aria-label="Lander"
            onChange={(event) =>
              perform({ kind: "Explore", preset: event.currentTarget.selectedIndex })
            }
          >
            {landers.map(({ name }, n) => (
              <option key={name} selected={n === reading.preset}>
                {name}
              </option>
            ))}
          </select>
          <button onClick={() => perform(demonstration)}>Watch it in the real game</button>
        </div>
      </div>
    </section>
  );
}

function RateSlider({ exploration }: { exploration: Exploration }): JSX.Element {
  const perform = usePerform();
  const { notch, rate, outcomes } = exploration;
  const slider = useRef<HTMLInputElement>(null);
  // The thumb is set only once. After that it follows the finger, and Python follows the thumb.
  const firstNotch = useRef(notch);
  useLayoutEffect(() => {
    if (slider.current) slider.current.valueAsNumber = firstNotch.current;
  }, []);

  const stretches = [...new Set(outcomes)].map((outcome) => ({
    outcome,
    notches: outcomes.filter((each) => each === outcome).length,
  }));
  return (
    <div class="rate-slider">
      <label for="explored-rate">
        Fuel rate <b>{rate}</b>
      </label>
      <div class="stretches" aria-hidden="true">
        {stretches.map(({ outcome, notches }) => (
          <span key={outcome} class={outcome} style={{ flexGrow: notches }}>
            {notches > 12 && NAMES[outcome]}
          </span>
        ))}
      </div>
      <input
        ref={slider}
        id="explored-rate"
        type="range"
        max={outcomes.length - 1}
        aria-valuetext={rate}
        onInput={(event) => perform({ kind: "Explore", notch: event.currentTarget.valueAsNumber })}
      />
    </div>
  );
}
