/** Whether a field may take the focus unasked. On a touch screen, that brings up a keyboard. */
export function mayTakeFocus(): boolean {
  return matchMedia("(pointer: fine)").matches;
}
