import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LunarSnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Words } from "../widgets/Caption";
import { Dialog } from "../widgets/Dialog";

const LONGEST_NAME = 100;

export function ShareDialog({
  game,
  onClose,
}: {
  game: LunarSnapshot;
  onClose: () => void;
}): JSX.Element {
  const perform = usePerform();
  const [remark, setRemark] = useState("");
  const url = location.origin + location.pathname + game.link;

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(url);
    setRemark("Copied. Paste it into a message, or your teacher's form.");
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    copy().catch(() => setRemark("This browser will not copy it. Select the link, and copy that."));
  }

  function rename(pilot: string): void {
    setRemark("");
    perform({ kind: "ShareFlight", pilot });
  }

  return (
    <Dialog title="Share this flight" onClose={onClose}>
      {game.link ? (
        <form class="share" onSubmit={onSubmit}>
          <p>Whoever opens this link can watch your flight, and fly against it.</p>
          <label>
            Your name, for a league or a rival
            <input
              type="text"
              autocomplete="nickname"
              autofocus={!game.pilot}
              defaultValue={game.pilot}
              maxLength={LONGEST_NAME}
              onInput={(event) => rename(event.currentTarget.value)}
            />
          </label>
          <label>
            The link
            <textarea
              readOnly
              rows={3}
              value={url}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
          <div class="buttons">
            <button class="primary">Copy the link</button>
            {"share" in navigator && (
              // If the user cancels the sharing, the browser reports an error, which is ignored.
              <button
                type="button"
                onClick={() => void navigator.share({ url }).catch(() => undefined)}
              >
                Send it…
              </button>
            )}
          </div>
          <p role="status">{remark}</p>
        </form>
      ) : (
        <p>
          <Words message={game.caption} />
        </p>
      )}
    </Dialog>
  );
}
