// All that the sky shows. Both games use it. A height runs from 0 at the ground to 1 at the top.

import type { Aftermath, Pointer } from "snapshots";

export type Pen = CanvasRenderingContext2D;

export interface Mark {
  height: number;
  label: string;
}

export interface View {
  height: number;
  /** How close the Moon looks, from 0 in orbit to 1 on the ground. */
  nearness: number;
  /** The engine's thrust, from 0 to 1. */
  thrust: number;
  aftermath?: Aftermath | null;
  ruler?: readonly Mark[];
  trail?: readonly number[];
  pointers?: readonly Pointer[];
  rival?: Mark;
  /** The Earth is seen from the Moon, and the Sun from another world. */
  inTheSky?: "earth" | "sun";
}

export const WHILE_LOADING: View = { height: 0.97, nearness: 0, thrust: 0 };

export function between(from: number, to: number, share: number): number {
  return from + (to - from) * Math.min(Math.max(share, 0), 1);
}

/** Return a number from 0 to 1 that looks random, and is always the same for these arguments. */
export function scatter(a: number, b = 0, c = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7 + c * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}
