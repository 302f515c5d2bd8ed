import type { JSX } from "preact";
import { Dialog } from "../widgets/Dialog";
import { IS_WEBKIT, SAFARIS_LIMIT } from "../python/browsers";
import { assetUrl } from "./assets";

const STORERS_PAGE = "https://www.cs.brandeis.edu/~storer/LunarLander/LunarLander.html";
const MARTINS_ARTICLE =
  "https://martincmartin.com/2024/06/14/how-i-found-a-55-year-old-bug-in-the-first-lunar-lander-game";

export function AboutDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="About this page" onClose={onClose}>
      <p>
        <a href={STORERS_PAGE}>Jim Storer</a> wrote the game at school in 1969, in the language
        FOCAL, on a PDP-8. This page does its sums exactly as that machine did.{" "}
        <a href={MARTINS_ARTICLE}>Martin C. Martin</a> found its bug in 2024.
      </p>
      <p>
        The calculator's chip and the PDP-8 are emulated. The calculator's firmware, the pictures
        and the sounds are our own.
      </p>
      <p>
        It all runs on your own device{isSecureContext && ", and works offline after one visit"}.
        Your flights and programs stay in this browser. {IS_WEBKIT && SAFARIS_LIMIT} The page
        includes <a href={assetUrl("licences.txt")}>other people's software</a>.
      </p>
    </Dialog>
  );
}
