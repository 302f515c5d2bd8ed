import type { JSX } from "preact";
import type { Connection } from "../python/connection";
import { Dialog } from "../widgets/Dialog";

/** Says that Python did not load or has stopped, and offers a way to go on. */
export function FailureDialog({ python }: { python: Connection }): JSX.Element {
  const { site, failure, progress, storageRefused } = python.state;
  // A reload also takes up a newer version of the site, but it would lose work that is not stored.
  const goOn = (): void => (site || storageRefused ? python.restart() : location.reload());
  return (
    <Dialog title={site ? "The game has stopped" : "The game did not load"} onClose={goOn}>
      <p>
        {site
          ? "That is our mistake, and not yours. Your flight and your program are kept."
          : failure?.lack ||
            "Check your connection, and try again. It needs a browser from 2023 or later."}
      </p>
      <div class="buttons">
        <button class="primary" onClick={goOn} autofocus>
          {site ? "Go on from there" : "Try again"}
        </button>
        {(site || progress >= 1) && (
          <button onClick={() => python.restartWithNewGame()}>Start a new game</button>
        )}
      </div>
      <details>
        <summary>What went wrong</summary>
        <pre>{failure?.details}</pre>
      </details>
    </Dialog>
  );
}
