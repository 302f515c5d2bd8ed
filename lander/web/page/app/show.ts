import { type ComponentChild, render } from "preact";
import { surviveTranslation } from "./translation";

/** Put this in the place of the words that the HTML came with. */
export function show(content: ComponentChild): void {
  const root = document.querySelector("#page");
  if (!root) return;
  surviveTranslation();
  root.replaceChildren();
  render(content, root);
}
