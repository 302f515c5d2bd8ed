import type { TargetedEvent } from "preact";

type FieldEvent = TargetedEvent<HTMLInputElement | HTMLTextAreaElement>;

/** With these, a field's text is selected when it gets the focus, so that typing replaces it. */
export const SELECTS_ITSELF = {
  onFocus: ({ currentTarget }: FieldEvent): void => currentTarget.select(),
  // WebKit would drop the selection again, as the click that gave the focus ends.
  onMouseDown: (event: FieldEvent): void => {
    if (document.activeElement === event.currentTarget) return;
    event.preventDefault();
    event.currentTarget.focus();
  },
};

/** With this, a press on a button leaves the focus where it was, and so Enter does not repeat it. */
export const LEAVES_THE_FOCUS = { onMouseDown: (event: Event): void => event.preventDefault() };

/** Whether a field may take the focus unasked. On a touch screen, that brings up a keyboard. */
export function mayTakeFocus(): boolean {
  return matchMedia("(pointer: fine)").matches;
}
