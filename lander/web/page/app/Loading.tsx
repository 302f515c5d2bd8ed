import type { JSX } from "preact";
import { Sky } from "../sky/Sky";
import { AT_THE_START } from "../sky/view";

/** Says what this is, and how much of Python has come. */
export function Loading(props: { progress: number; withScene?: boolean }): JSX.Element {
  const percent = Math.floor(100 * props.progress);
  const words = (
    <div class="loading">
      <h1>Land on the Moon, as they did in 1969</h1>
      <p>Jim Storer's lunar lander, exact to the last digit, with the bug that hid for 55 years.</p>
      <label>
        <progress max={100} value={percent} />
        {percent < 100 ? `Downloading Python, just this once: ${percent}%` : "Starting Python…"}
      </label>
    </div>
  );
  if (!props.withScene) return words;
  return (
    <div class="scene whole">
      <Sky view={AT_THE_START} />
      {words}
    </div>
  );
}
