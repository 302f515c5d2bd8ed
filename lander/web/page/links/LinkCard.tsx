import type { JSX } from "preact";
import type { SharedFlightsSnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { signalOf } from "../game/signals";
import { Chart } from "../widgets/Chart";

/** What a link opens on: who flew it, how it ended, and what can be done with it. */
export function LinkCard({ shared }: { shared: SharedFlightsSnapshot }): JSX.Element {
  const perform = usePerform();
  if (!shared.card) {
    return (
      <div class="sheet">
        <h1>This link cannot be flown</h1>
        <p>{shared.mistake} Ask for it to be sent again, whole.</p>
        <a class="button primary" href="#game">
          Fly your own
        </a>
      </div>
    );
  }
  const { text, heading, game, rates, readings, plot } = shared.card;
  return (
    <div class={`sheet link-card ${signalOf(readings)}`}>
      <p class="kicker">{game}</p>
      <h1>{heading}</h1>
      <dl>
        <div>
          <dt>{readings.verdict ? "Touchdown" : "Speed"}</dt>
          <dd class="signal">{readings.speed}</dd>
        </div>
        <div>
          <dt>Fuel left</dt>
          <dd>{readings.fuel}</dd>
        </div>
        <div>
          <dt>{readings.verdict ? "Time" : "Height"}</dt>
          <dd>{readings.verdict ? `${readings.craft.time.toFixed(0)} s` : readings.altitude}</dd>
        </div>
      </dl>
      <div class="buttons">
        <button class="primary" onClick={() => perform({ kind: "FlyAgainst", text })}>
          Fly against it
        </button>
        <button onClick={() => perform({ kind: "ReplayLink", text })}>Replay it</button>
        {!readings.verdict && (
          <button onClick={() => perform({ kind: "OpenLink", text })}>Go on from there</button>
        )}
      </div>
      <Chart plot={plot} about="The descent" />
      <details>
        <summary>The fuel rates that were burnt</summary>
        <code>{rates}</code>
      </details>
      <p class="aside">
        The link holds no result: your browser has just flown it again. With many links, you can{" "}
        <a href="#class">rank a class</a>.
      </p>
    </div>
  );
}
