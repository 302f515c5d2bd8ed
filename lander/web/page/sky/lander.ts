// The lander, its flame, its shadow and its dust. Its feet are at 0, 0, and up is negative.

import { scatter, type Pen } from "./view";

export type Shape = readonly [colour: string, outline: string];

export const LANDER_HEIGHT = 100;
const NOZZLE = -17;

export const CABIN: Shape[] = [
  ["#9aa2b2", "M-9-92h18v8h-18z"],
  ["#e9ecf2", "M-17-86h34l13 12v14l-8 6h-44l-8-6v-14z"],
  ["#aeb5c4", "M9-86h8l13 12v14l-8 6h-13l6-12z"],
  ["#2b3040", "M-36-74h7v13h-7zM29-74h7v13h-7zM-24-55h48v4h-48z"],
  ["#152a55", "M-17-78h11v11zM13-78h-11v11z"],
  ["#7e8798", "M-7-65h10v10h-10z"],
];
export const BASE: Shape[] = [
  ["#4a4f5c", "M-6-28h12l5 11h-22z"],
  ["#e3a92e", "M-31-52h62v25h-62z"],
  ["#ffd666", "M-31-52h17l-6 12 4 13h-15z"],
  ["#a8741a", "M14-52h17v25h-19l5-11z"],
  ["#1d1f28", "M-9-52h16v25h-16z"],
];
const LEGS = "M-30-48l-11 8-11 39M-30-29l-15 3M30-48l11 8 11 39M30-29l15 3M-59 0h14M45 0h14";
const LADDER = "M-4-50v44M2-50v44M-4-42h6m-6 9h6m-6 9h6m-6 9h6M-1-6v6m-6 0h12";
const AERIALS = "M-17-86l-6-9m-5 3 9-7M16-86l3-13";

export function drawLander(pen: Pen, legs = LEGS): void {
  trace(pen, "#d9b45a", 3, legs);
  fill(pen, BASE);
  trace(pen, "#cfd4de", 1.4, LADDER + AERIALS);
  fill(pen, CABIN);
}

/** Draw the flame, which ends at the ground. `room` is the distance down to that. */
export function drawFlame(pen: Pen, thrust: number, room: number): void {
  if (thrust < 0.01) return;
  const length = Math.min(25 + 115 * Math.sqrt(thrust), room - NOZZLE + 4);
  for (const [colour, wide, long] of [
    ["#ff6a1e", 19, 1],
    ["#ffc24a", 12, 0.75],
    ["#ffffff", 7, 0.5],
  ] as const) {
    const tip = NOZZLE + length * long;
    const glow = pen.createLinearGradient(0, NOZZLE, 0, tip);
    glow.addColorStop(0.25, colour);
    glow.addColorStop(1, `${colour}10`);
    const bulge = NOZZLE + length * long * 0.3;
    pen.fillStyle = glow;
    pen.fill(
      new Path2D(
        `M${-wide / 2} ${NOZZLE}Q${-wide} ${bulge} 0 ${tip}Q${wide} ${bulge} ${wide / 2} ${NOZZLE}`,
      ),
    );
  }
}

export function drawShadow(pen: Pen, strength: number): void {
  pen.fillStyle = `rgb(12 14 26 / ${0.5 * strength})`;
  pen.beginPath();
  pen.ellipse(18, 1, 30 + 46 * strength, 4 + 5 * strength, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Draw the dust as straight rays, since there is no air to hold it up. */
export function drawDust(pen: Pen, strength: number): void {
  if (!strength) return;
  let rays = "";
  for (let ray = 0; ray < 60; ray++) {
    const angle = 2 * Math.PI * scatter(ray);
    const [x, y] = [Math.cos(angle), Math.sin(angle) * 0.2 - 0.05];
    const [near, far] = [20 + 70 * scatter(ray, 1), 60 + 150 * scatter(ray, 2) * strength];
    rays += `M${x * near} ${y * near}l${x * far} ${y * far}`;
  }
  trace(pen, `rgb(240 232 216 / ${0.7 * strength})`, 1.2, rays);
}

export function fill(pen: Pen, shapes: readonly Shape[]): void {
  for (const [colour, outline] of shapes) {
    pen.fillStyle = colour;
    pen.fill(new Path2D(outline));
  }
}

export function trace(pen: Pen, colour: string, width: number, lines: string): void {
  Object.assign(pen, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.stroke(new Path2D(lines));
}
