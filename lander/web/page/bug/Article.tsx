// The bug's place: the cliff to explore, then the story, and last the variations.

import type { JSX } from "preact";
import type { Equation, Step, StorySnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Chart } from "../widgets/Chart";
import { Explorer } from "./Explorer";
import { ListingLine } from "./ListingLine";

export function Article({ story }: { story: StorySnapshot }): JSX.Element {
  const perform = usePerform();
  const { own_step, steps, landers } = story;
  return (
    <article class="article">
      <h1>Fly through the Moon</h1>
      <p class="lead">
        For 55 years, the game let a lander do just that. Drag the fuel rate, and watch the last
        second of the fall.
      </p>
      {own_step && <ChapterView chapter={own_step} />}
      <Explorer story={story} />
      {steps.map(
        (step, n) => step && <ChapterView key={step.title} chapter={step} number={n + 1} />,
      )}
      <section class="variations">
        <h2>Try the variations</h2>
        <ul>
          {landers.map(({ name, words, start }) => (
            <li key={name}>
              <h3>{name}</h3>
              <p>{words}</p>
              <button aria-label={`Fly it: ${name}`} onClick={() => perform(start)}>
                Fly it
              </button>
            </li>
          ))}
        </ul>
      </section>
    </article>
  );
}

function ChapterView({ chapter, number }: { chapter: Step; number?: number }): JSX.Element {
  const perform = usePerform();
  const { title, words, chart, line, equations, demonstration } = chapter;
  return (
    <section class="chapter">
      <div>
        <h2>
          {number && <small>{number}</small>} {title}
        </h2>
        <p>{words}</p>
        <button onClick={() => perform(demonstration)}>Watch it in the real game</button>
      </div>
      <Chart plot={chart} about={title} />
      {line && <ListingLine line={line} />}
      {equations.length > 0 && <Mathematics equations={equations} />}
    </section>
  );
}

function Mathematics({ equations }: { equations: readonly Equation[] }): JSX.Element {
  return (
    <div class="mathematics">
      <h3>Where the 2 comes from</h3>
      {equations.map(({ words, mathml }) => (
        <div key={mathml}>
          <p>{words}</p>
          {/* This markup is written out in equations.py, and has nothing of a user's in it. */}
          <div dangerouslySetInnerHTML={{ __html: `<math display="block">${mathml}</math>` }} />
        </div>
      ))}
    </div>
  );
}
