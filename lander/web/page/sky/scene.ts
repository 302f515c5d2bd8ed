// Lays the scene out, and draws its parts from the back to the front.

import type { Pointer } from "snapshots";
import type { Size } from "../widgets/useSize";
import { drawAftermath } from "./aftermath";
import { drawDust, drawFlame, drawLander, drawShadow, LANDER_HEIGHT } from "./lander";
import { drawMoon } from "./moon";
import { drawSpace } from "./space";
import { between, type View, type Pen } from "./view";

const RULER = "#aab4d4";
const DARK = "#070a14";

export function drawScene(pen: Pen, size: Size, view: View): void {
  const { width, height } = size;
  const isNarrow = width < 620;
  const spot = { x: width * (isNarrow ? 0.61 : 0.58), y: height * 0.93 };
  const smallest = Math.max(height * 0.11, 30);
  const largest = Math.min(height * 0.27, width * 0.22);
  const tall = between(smallest, Math.max(largest, smallest), view.nearness ** 2);
  const yOf = (share: number): number => between(spot.y, smallest + 8, share);

  /** Draw at some place on the lander's path, in the units of the lander's own picture. */
  function at(x: number, y: number, draw: () => void): void {
    pen.save();
    pen.translate(x, y);
    pen.scale(tall / LANDER_HEIGHT, tall / LANDER_HEIGHT);
    draw();
    pen.restore();
  }

  drawSpace(pen, size, view);
  const horizon = height * between(0.72, 0.87, view.nearness);
  drawMoon(pen, size, spot, horizon, view.nearness);

  pen.font = `500 ${Math.max(Math.min(width, height) / 42, 12)}px Jost, sans-serif`;
  pen.textBaseline = "middle";
  const pointers = (view.pointers ?? []).map((each) => ({ ...each, y: yOf(each.height) }));
  if (!view.aftermath) {
    const marks = (view.ruler ?? [])
      .map(({ height, label }) => ({ y: yOf(height), label }))
      .filter(({ y }) => y < horizon - 8);
    // On a narrow screen, a pointer's label reaches as far as the ruler.
    const isClear = (y: number): boolean =>
      pointers.every((each) => Math.abs(each.y + 6 - y) >= 22);
    drawRuler(pen, width - 2, isNarrow ? marks.filter(({ y }) => isClear(y)) : marks);
    pen.fillStyle = RULER;
    for (const share of view.trail ?? []) pen.fillRect(spot.x - 1.5, yOf(share) - 1.5, 3, 3);
  }
  drawPointers(pen, spot.x, tall * 0.62, pointers);

  if (view.rival) {
    const [x, y] = [spot.x - tall * 1.15, yOf(view.rival.height)];
    pen.globalAlpha = 0.5;
    at(x, y, () => drawLander(pen));
    pen.globalAlpha = 1;
    write(pen, view.rival.label.slice(0, 14), x, y + 10, "#8fd0ff", "center");
  }

  const closeness = Math.max(1 - view.height / 0.45, 0);
  const { aftermath } = view;
  if (aftermath) return at(spot.x, spot.y, () => drawAftermath(pen, aftermath));
  at(spot.x, spot.y, () => drawShadow(pen, closeness));
  at(spot.x, spot.y, () => drawDust(pen, closeness * Math.sqrt(view.thrust)));
  at(spot.x, yOf(view.height), () => {
    drawFlame(pen, view.thrust, ((spot.y - yOf(view.height)) * LANDER_HEIGHT) / tall);
    drawLander(pen);
  });
}

/** Draw the marks, given from the ground up. One that would touch the one before is left out. */
function drawRuler(pen: Pen, right: number, marks: { y: number; label: string }[]): void {
  let lastY = Infinity;
  for (const { y, label } of marks) {
    if (lastY - y < 20) continue;
    write(pen, `${label} –`, right, y, RULER, "right");
    lastY = y;
  }
}

/** Draw the pointers, given from the top down. A label that would touch another is moved down. */
function drawPointers(
  pen: Pen,
  x: number,
  reach: number,
  pointers: (Pointer & { y: number })[],
): void {
  let labelY = -Infinity;
  for (const { y, label, signal } of pointers) {
    const colour = getComputedStyle(pen.canvas).getPropertyValue(`--${signal}`);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
    pen.setLineDash([5, 5]);
    pen.stroke(new Path2D(`M${x - reach} ${y}h${2 * reach}`));
    pen.setLineDash([]);
    labelY = Math.max(y, labelY + 18);
    write(pen, label, x + reach + 5, labelY, colour, "left");
  }
}

/** Write with a dark edge, so that the words can be read over the Moon as well as the sky. */
function write(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  colour: string,
  align: CanvasTextAlign,
): void {
  Object.assign(pen, { textAlign: align, strokeStyle: DARK, fillStyle: colour });
  Object.assign(pen, { lineWidth: 3, lineJoin: "round" });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
