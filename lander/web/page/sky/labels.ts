// The words in the sky. Each takes room that nothing else has, so none is written over another.

import type { Pen } from "./view";

const DARK = "#070a14";
const MARGIN = 2;

export interface Label {
  text: string;
  colour: string;
  x: number;
  y: number;
  align: "left" | "center" | "right";
  /** How far it may be moved up or down. If that finds it no room, it is left out. */
  slack: number;
}

export function overlaps(box: DOMRect, others: readonly DOMRect[]): boolean {
  return others.some(
    ({ left, right, top, bottom }) =>
      box.left < right && left < box.right && box.top < bottom && top < box.bottom,
  );
}

/** Write the labels, given with the most important first, clear of the boxes that are taken. */
export function writeLabels(pen: Pen, labels: Label[], sky: DOMRect, taken: DOMRect[]): void {
  const written = new Map<Label, DOMRect>();
  for (const label of labels) {
    // Labels in one column keep their order, or each would seem to name the other's line.
    const isInOrder = (box: DOMRect): boolean =>
      [...written].every(
        ([other, its]) => other.x !== label.x || (label.y - other.y) * (box.top - its.top) >= 0,
      );
    const box = placesFor(pen, label, sky)
      .filter((each) => each.top >= sky.top && each.bottom <= sky.bottom)
      .find((each) => !overlaps(each, [...taken, ...written.values()]) && isInOrder(each));
    if (!box) continue;
    written.set(label, box);
    // A dark edge lets the words be read over the Moon as well as the sky.
    Object.assign(pen, { strokeStyle: DARK, fillStyle: label.colour, lineWidth: 3 });
    Object.assign(pen, { textAlign: "left", textBaseline: "top", lineJoin: "round" });
    pen.strokeText(label.text, box.left + MARGIN, box.top + MARGIN);
    pen.fillText(label.text, box.left + MARGIN, box.top + MARGIN);
  }
}

/** Return the boxes that a label could have, with the nearest to its own place first. */
function placesFor(pen: Pen, { text, x, y, align, slack }: Label, sky: DOMRect): DOMRect[] {
  const { width } = pen.measureText(text);
  const height = pen.measureText("M").width * 1.2 + 2 * MARGIN;
  const start = x - width * { left: 0, center: 0.5, right: 1 }[align];
  const left = Math.min(start, sky.right - width - MARGIN) - MARGIN;
  const shifts = Array.from({ length: slack + 1 }, (_, n) => [n, -n]).flat();
  return shifts.map(
    (shift) => new DOMRect(left, y + shift - height / 2, width + 2 * MARGIN, height),
  );
}
