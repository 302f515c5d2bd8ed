import type { JSX } from "preact";
import { Dialog } from "../widgets/Dialog";

export function HelpDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>
        You are falling toward the Moon. Each turn, choose how hard to burn, and press Burn. The
        small figures beside the instruments show where that would leave you. Green means that you
        can still land well.
      </p>
      <p>
        There are two ways to lose. Brake too late, and you cannot stop. Brake too early, and you
        run out of fuel on the way down.
      </p>
      <p>
        Practice starts you near the ground. After a good landing, you can try with less help. A
        challenge sets the rules for every flight, until you leave it from the menu.
      </p>
    </Dialog>
  );
}
