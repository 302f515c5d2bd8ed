// Lays the scene out, and draws its parts from the back to the front.

import type { Size } from "../widgets/useSize";
import { drawAftermath } from "./aftermath";
import { drawDust, drawFlame, drawLander, drawShadow, LANDER_HEIGHT } from "./lander";
import { drawMoon } from "./moon";
import { drawSpace } from "./space";
import { between, type View } from "./view";

type Pen = CanvasRenderingContext2D;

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
  drawMoon(pen, size, spot, view.nearness);

  pen.font = `500 ${Math.max(Math.min(width, height) / 42, 12)}px Jost, sans-serif`;
  pen.textBaseline = "middle";
  let lastLabel = Infinity;
  for (const mark of (!view.aftermath && view.ruler) || []) {
    const y = yOf(mark.height);
    const isUnderAPointer = view.pointers?.some((each) => Math.abs(yOf(each.height) + 6 - y) < 22);
    if (lastLabel - y < 20 || (isNarrow && isUnderAPointer)) continue;
    write(pen, `${mark.label} –`, width - 2, (lastLabel = y), RULER, "right");
  }
  pen.fillStyle = RULER;
  for (const share of (!view.aftermath && view.trail) || [])
    pen.fillRect(spot.x - 1.5, yOf(share) - 1.5, 3, 3);

  lastLabel = Infinity;
  for (const { height: share, label, colour } of view.pointers ?? []) {
    const y = yOf(share);
    const reach = tall * 0.62;
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    pen.setLineDash([5, 5]);
    pen.stroke(new Path2D(`M${spot.x - reach} ${y}h${2 * reach}`));
    pen.setLineDash([]);
    const labelY = Math.abs(y - lastLabel) < 18 ? lastLabel + 18 : y;
    write(pen, label, spot.x + reach + 5, (lastLabel = labelY), colour, "left");
  }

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
