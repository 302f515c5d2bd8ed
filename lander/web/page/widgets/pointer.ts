/** On a touch screen, giving a field the focus brings up a keyboard that nobody has asked for. */
export function mayTakeFocus(): boolean {
  return matchMedia("(pointer: fine)").matches;
}
