// The Moon's surface, which closes in smoothly from orbit to the ground.
//
// Craters come in layers, each half the size of the last. As the Moon nears, each layer grows and
// fades away while a finer one appears, so there is as much to see at every height.

import type { Size } from "../widgets/useSize";
import { between, scatter, type Pen } from "./view";

interface Ground {
  size: Size;
  /** The place where the lander will come down. */
  spot: { x: number; y: number };
  horizon: number;
  radius: number;
}

const DOUBLINGS = 7; // The ground doubles in size this many times, from orbit to landing.
const LAYERS = 4;
const SQUASH = 0.3; // The ground is seen at a slant, which scales a circle's height by this.
const FARTHEST = 0.16; // Craters end where distance has shrunk them to this share of their size.

export function drawMoon(
  pen: Pen,
  size: Size,
  spot: Ground["spot"],
  horizon: number,
  nearness: number,
): void {
  const { width, height } = size;
  const radius = Math.max(width * 0.9, width ** 2 / height / 1.6) * 2 ** (nearness * DOUBLINGS);
  const ground = { size, spot, horizon, radius };
  drawMountains(pen, ground, between(0, 1, (nearness - 0.25) / 0.6));

  const surface = new Path2D(`M0 ${height}`);
  for (let x = 0; x < width + 12; x += 12) surface.lineTo(x, horizon + dropAt(ground, x));
  surface.lineTo(width + 12, height);
  const soil = pen.createLinearGradient(0, horizon, 0, height);
  soil.addColorStop(0, "#c9c6bf");
  soil.addColorStop(0.35, "#9d9a95");
  soil.addColorStop(1, "#6c6a6b");
  pen.save();
  pen.fillStyle = soil;
  pen.fill(surface);
  pen.clip(surface);

  const zoom = nearness * DOUBLINGS;
  for (let layer = LAYERS - 1; layer >= 0; layer--) {
    const growth = layer + (zoom % 1);
    pen.globalAlpha = Math.min(growth, LAYERS - growth, 1);
    drawCraters(pen, ground, Math.floor(zoom) - layer, (height / 9) * 2 ** growth);
  }
  pen.globalAlpha = 1;

  // The Sun is off to the left, so the right falls into shade.
  const dusk = pen.createLinearGradient(0, 0, width, 0);
  dusk.addColorStop(0, "#fff4dc20");
  dusk.addColorStop(0.5, "#0a102400");
  dusk.addColorStop(1, "#0a102490");
  pen.fillStyle = dusk;
  pen.fill(surface);
  pen.restore();
}

/** Return how far the Moon's curve takes its surface down, at this distance across the picture. */
function dropAt({ spot, radius }: Ground, x: number): number {
  return (x - spot.x) ** 2 / (2 * radius);
}

/** Draw one layer: a grid of cells, of which some have a crater somewhere within them. */
function drawCraters(pen: Pen, ground: Ground, seed: number, cell: number): void {
  const { size, spot, horizon } = ground;
  const toHorizon = (spot.y - horizon) / SQUASH;
  const [rims, shadows, floors] = [new Path2D(), new Path2D(), new Path2D()];
  const rows = (toHorizon * (1 / FARTHEST - 1)) / cell;
  for (let row = -Math.ceil(toHorizon / cell / 2); row < rows; row++) {
    const columns = Math.ceil((size.width * 0.7 * (1 + ((row + 1) * cell) / toHorizon)) / cell);
    for (let column = -columns; column < columns; column++) {
      const chance = (n: number): number => scatter(column + 0.37 * n, row, seed);
      if (chance(0) > 0.42) continue;
      const shrink = 1 / Math.max(1 + ((row + chance(1)) * cell) / toHorizon, 0.4);
      const wide = cell * (0.09 + 0.16 * chance(2) ** 2) * shrink;
      if (wide < 1.5) continue;
      const x = spot.x + (column + chance(3)) * cell * shrink;
      const y = horizon + (spot.y - horizon) * shrink + dropAt(ground, x);
      const tall = wide * SQUASH * Math.min(Math.sqrt(shrink), 1.1);
      addOval(rims, x, y, wide * 1.14, tall * 1.2);
      addOval(shadows, x, y, wide, tall);
      addOval(floors, x + wide * 0.17, y + tall * 0.14, wide * 0.82, tall * 0.82);
    }
  }
  for (const [shapes, colour] of [
    [rims, "#ffffff24"],
    [shadows, "#22232e80"],
    [floors, "#b4b1ab90"],
  ] as const) {
    pen.fillStyle = colour;
    pen.fill(shapes);
  }
}

function addOval(path: Path2D, x: number, y: number, wide: number, tall: number): void {
  path.moveTo(x + wide, y);
  path.ellipse(x, y, wide, tall, 0, 0, 2 * Math.PI);
}

function drawMountains(pen: Pen, ground: Ground, rise: number): void {
  if (!rise) return;
  const { size, horizon } = ground;
  for (const [range, colour] of ["#4b4f5e", "#7c7d84"].entries()) {
    const ridge = new Path2D(`M0 ${size.height}`);
    for (let x = 0; x < size.width + 6; x += 6) {
      const along = (x / size.height) * 4 + range * 7;
      const wave =
        Math.sin(along) + 0.55 * Math.sin(2.3 * along + 1) + 0.16 * Math.sin(6.1 * along);
      const peak = (wave + 1.5) * size.height * (range ? 0.016 : 0.032) * rise;
      ridge.lineTo(x, horizon + dropAt(ground, x) - peak);
    }
    ridge.lineTo(size.width + 6, size.height);
    pen.fillStyle = colour;
    pen.fill(ridge);
  }
}
