import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { LogbookSnapshot } from "snapshots";
import { IS_WEBKIT, SAFARIS_LIMIT } from "../python/browsers";
import { leaveLogbook } from "./address";
import { usePerform } from "./perform";

/** Lists the player's best landings, unsaved programs and flights. A press opens one. */
export function Logbook({ logbook }: { logbook: LogbookSnapshot }): JSX.Element {
  const perform = usePerform();
  useLayoutEffect(() => {
    function leaveOnEscape({ key }: KeyboardEvent): void {
      if (key === "Escape" && !document.querySelector("dialog")) leaveLogbook();
    }
    addEventListener("keydown", leaveOnEscape);
    return () => removeEventListener("keydown", leaveOnEscape);
  }, []);
  return (
    <div class="sheet logbook">
      <h1>Your logbook</h1>
      <p class="aside">
        It is kept in this browser, and nowhere else. {IS_WEBKIT && SAFARIS_LIMIT}
      </p>
      {logbook.groups.map(({ heading, items }) => (
        <section key={heading}>
          {items.length ? <h2 class="small-heading">{heading}</h2> : <Empty words={heading} />}
          {items.map(({ label, action, remark, stands_out }) => (
            <button
              class={stands_out ? "stands-out" : undefined}
              onClick={() => action && perform(action)}
            >
              <bdi>{label}</bdi> <small>{remark}</small>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}

function Empty({ words }: { words: string }): JSX.Element {
  return (
    <div class="empty">
      <p>{words}</p>
      <a class="button primary" href="#game">
        Go and fly
      </a>
    </div>
  );
}
