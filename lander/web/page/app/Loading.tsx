import type { JSX } from "preact";
import type { Screen } from "snapshots";
import { Sky } from "../sky/Sky";
import { WHILE_LOADING } from "../sky/view";

/** Says what is on its way, and what can be done meanwhile. */
export function Loading({ screen, progress }: { screen: Screen; progress: number }): JSX.Element {
  const player = new URLSearchParams(location.hash.slice(1)).get("name")?.slice(0, 40);
  return (
    <div class="scene whole">
      <Sky view={WHILE_LOADING} />
      <div class="loading">
        {screen === "link" ? (
          <h1>
            <bdi>{player || "Somebody"}</bdi> has sent you a Moon landing
          </h1>
        ) : (
          <h1>Land on the Moon, as they did in 1969</h1>
        )}
        <p>
          You will be 120 miles up, and falling. Every ten seconds, choose how much fuel to burn.
          Brake too late and you crash; too early, and the fuel runs out.
        </p>
        <Progress share={progress} />
        <a href="#bug">Meanwhile, see the bug that hid in it for 55 years</a>
      </div>
    </div>
  );
}

export function Progress({ share }: { share: number }): JSX.Element {
  const percent = Math.floor(100 * share);
  return (
    <label class="progress">
      <progress max={100} value={percent} />
      {percent < 100 ? `Loading the game: ${percent}%` : "Starting the game…"}
    </label>
  );
}
