// A browser translates a page by putting new text in the place of ours, which Preact would then
// go on updating unseen. So each text gets an element of its own, which is replaced when it changes.

import { type ComponentChild, h, options, toChildArray } from "preact";

const WRAPPER = "plain-text";
const HOLDS_ONLY_TEXT = new Set([WRAPPER, "option", "textarea", "text"]);

function wrapped(child: ComponentChild, place: number): ComponentChild {
  const isText = typeof child === "string" || typeof child === "number";
  // Chrome would not draw a lone space inside a wrapper.
  return isText && String(child).trim() ? h(WRAPPER, { key: `${place} ${child}` }, child) : child;
}

export function surviveTranslation(): void {
  options.vnode = ({ type, props }) => {
    if (typeof type !== "string" || HOLDS_ONLY_TEXT.has(type) || !props.children) return;
    // An empty place is kept, since Preact tells children apart by their places.
    const children = Array.isArray(props.children) ? props.children : [props.children];
    props.children = children.map((child: ComponentChild, place) =>
      Array.isArray(child) ? toChildArray(child).map(wrapped) : wrapped(child, place),
    );
  };
}
