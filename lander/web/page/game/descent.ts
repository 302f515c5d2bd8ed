// The 1969 game's descent as a view of the sky.

import type { Descent } from "snapshots";
import type { View } from "../sky/view";

const TOP_MILES = 125;
const FINEST_MILES = 0.0007; // About four feet still show as a gap under the lander's feet.

type Ruler = readonly (readonly [number, string])[];

export function viewOfDescent(descent: Descent, ruler: Ruler = []): View {
  const { height, thrust, aftermath, trail, pointers, rival } = descent;
  return {
    height: heightOf(height),
    nearness: 1 - logarithmic(height),
    thrust,
    aftermath,
    ruler: ruler.map(([miles, label]) => ({ height: heightOf(miles), label })),
    inTheSky: descent.on_the_moon ? "earth" : "sun",
    trail: trail.map(heightOf),
    pointers: pointers
      .map((pointer) => ({ ...pointer, height: heightOf(pointer.height) }))
      .sort((one, other) => other.height - one.height),
    rival: rival ? { ...rival, height: heightOf(rival.height) } : undefined,
  };
}

/** Return an altitude's place in the sky. It is partly logarithmic, so that the last turns show. */
function heightOf(miles: number): number {
  return 0.38 * Math.min(Math.max(miles, 0) / TOP_MILES, 1) + 0.62 * logarithmic(miles);
}

function logarithmic(miles: number): number {
  const share =
    Math.log1p(Math.max(miles, 0) / FINEST_MILES) / Math.log1p(TOP_MILES / FINEST_MILES);
  return Math.min(share, 1);
}
