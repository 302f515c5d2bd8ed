// What there is to see when the lander is down, in the units of the lander's own picture.

import type { Aftermath } from "snapshots";
import { BASE, CABIN, drawLander, drawShadow, fill, type Shape, trace } from "./lander";
import { scatter, type Pen } from "./view";

const BENT_LEGS = "M-30-48l-11 8-11 39M-30-29l-15 3M-59 0h14M30-48l14 12 20 8M30-29l14-7";
const DEBRIS_COLOURS = ["#e3a92e", "#e9ecf2", "#2b3040", "#ffd666"];
const FLAG: Shape[] = [
  ["#f5b94a", "M-92-58h-30l7 9-7 9h30z"],
  ["#16305c", "M-102-54a5 5 0 1 0 .01 0"],
];
const ASTRONAUT: Shape[] = [
  ["#f4f4f0", "M-81-21h11v13l1 14h-4l-2.5-10-2.5 10h-4l1-14zM-75.5-31a5 5 0 1 0 .01 0"],
  ["#d9a520", "M-76.5-28.5a2.7 2.7 0 1 0 .01 0"],
];
const CRATER: Shape[] = [
  ["#d5d1c8", "M-118 0a118 30 0 1 0 236 0a118 30 0 1 0-236 0"],
  ["#1b1c26", "M-102 1a102 23 0 1 0 204 0a102 23 0 1 0-204 0"],
  ["#55545a", "M-56 8a75 15 0 1 0 150 0a75 15 0 1 0-150 0"],
];

export function drawAftermath(pen: Pen, aftermath: Aftermath): void {
  if (aftermath === "crater") fill(pen, CRATER);
  else drawShadow(pen, 1);
  switch (aftermath) {
    case "flag":
      trace(pen, "#e9ecf2", 1.6, "M-92 4v-62M-80-18l-11-5");
      fill(pen, [...FLAG, ...ASTRONAUT]);
      return drawLander(pen);
    case "standing":
      return drawLander(pen);
    case "broken":
      return tilted(pen, 4, 11, 0.2, () => drawLander(pen, BENT_LEGS));
    case "wreck":
      tilted(pen, -14, 26, -0.15, () => fill(pen, BASE.slice(1)));
      tilted(pen, -6, 22, 1.05, () => fill(pen, CABIN));
      return drawDebris(pen, 24, 100);
    case "crater":
      return drawDebris(pen, 70, 190);
  }
}

function tilted(pen: Pen, x: number, y: number, angle: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  draw();
  pen.restore();
}

function drawDebris(pen: Pen, pieces: number, reach: number): void {
  for (let piece = 0; piece < pieces; piece++) {
    const angle = 2 * Math.PI * scatter(piece, 5);
    const away = reach * (0.25 + 0.75 * scatter(piece, 6));
    const colour = DEBRIS_COLOURS[piece % DEBRIS_COLOURS.length] ?? "white";
    const shard: Shape = [colour, `M0 0l${3 + 7 * scatter(piece, 7)} 1-2 4z`];
    tilted(pen, Math.cos(angle) * away, Math.sin(angle) * away * 0.22, piece, () =>
      fill(pen, [shard]),
    );
  }
}
