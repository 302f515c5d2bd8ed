import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LunarSnapshot } from "snapshots";
import { usePerform } from "../app/perform";
import { Words } from "../widgets/Caption";
import { Dialog } from "../widgets/Dialog";
import { SELECTS_ITSELF } from "../widgets/fields";

const LONGEST_NAME = 100;

interface Props {
  game: LunarSnapshot;
  isChallenge: boolean;
  caughtUp: boolean;
  onClose: () => void;
}

export function ShareDialog({ game, isChallenge, caughtUp, onClose }: Props): JSX.Element {
  const perform = usePerform();
  const [remark, setRemark] = useState("");
  const [wantsCopy, setWantsCopy] = useState(false);
  const url = location.origin + location.pathname + game.link;

  // The link is copied only once Python has put the whole name into it.
  useEffect(() => {
    if (!wantsCopy || !caughtUp) return;
    setWantsCopy(false);
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(url))
      .then(() => setRemark("Copied. Paste it into a message or a form."))
      .catch(() => setRemark("This browser will not copy it. Select the link, and copy that."));
  }, [wantsCopy, caughtUp, url]);

  function onSubmit(event: Event): void {
    event.preventDefault();
    setWantsCopy(true);
  }

  function rename(player: string): void {
    setRemark("");
    perform({ kind: "ShareFlight", player });
  }

  return (
    <Dialog title={isChallenge ? "Set a challenge" : "Share this flight"} onClose={onClose}>
      {game.link ? (
        <form class="share">
          <p>
            {isChallenge
              ? "Whoever opens this link flies the world that you have now, with no more help than you chose. If you use SI, so do they."
              : "Whoever opens this link can watch your flight, and fly against it."}
          </p>
          <label hidden={isChallenge}>
            Your name, for a league or a rival
            <input
              type="text"
              autocomplete="nickname"
              autofocus={!game.player}
              defaultValue={game.player}
              maxLength={LONGEST_NAME}
              onInput={(event) => rename(event.currentTarget.value)}
            />
          </label>
          <label>
            The link
            <textarea readOnly rows={3} value={url} {...SELECTS_ITSELF} />
          </label>
          <div class="buttons">
            <button class="primary" onClick={onSubmit}>
              Copy the link
            </button>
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
