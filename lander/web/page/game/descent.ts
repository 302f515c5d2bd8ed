// The 1969 game's descent as a view of the sky.

import type { Descent, Instruments, Verdict } from "snapshots";
import type { Aftermath, Pointer, View } from "../sky/view";

const TOP_MILES = 125;
const FINEST_MILES = 0.0007; // About four feet still show as a gap under the lander's feet.
const AFTERMATHS: Record<Verdict, Aftermath> = {
  perfect: "flag",
  good: "flag",
  poor: "standing",
  damaged: "broken",
  crash: "wreck",
  fatal: "crater",
};

type Ruler = readonly (readonly [number, string])[];

export function viewOfDescent(descent: Descent, instruments: Instruments, ruler: Ruler): View {
  const { altitude, thrust, verdict, trail, rival } = descent;
  const { now, preview } = instruments;
  const hasArrived = altitude === now.craft.altitude;
  return {
    ...viewOfLander(altitude, verdict),
    // While the lander waits, its flame shows the rate that has been chosen.
    thrust: hasArrived && preview?.readings ? preview.thrust : thrust,
    ruler: ruler.map(([miles, label]) => ({ height: heightOf(miles), label })),
    elsewhere: !descent.on_the_moon,
    trail: trail.map(heightOf),
    pointers: hasArrived ? pointersOf(instruments) : [],
    rival: rival ? { label: rival[0], height: heightOf(rival[1]) } : undefined,
  };
}

export function viewOfLander(altitude: number, verdict: Verdict | null): View {
  return {
    height: heightOf(altitude),
    nearness: 1 - logarithmic(altitude),
    thrust: 0,
    aftermath: verdict ? AFTERMATHS[verdict] : undefined,
  };
}

function pointersOf({ now, preview }: Instruments): Pointer[] {
  const pointers: Pointer[] = [];
  if (preview?.readings) {
    const { craft, verdict, signal } = preview.readings;
    pointers.push({ height: heightOf(craft.altitude), label: verdict ? "down" : "next", signal });
  }
  const stopsAt = now.forecast?.stops_at;
  if (typeof stopsAt === "number") {
    pointers.push({ height: heightOf(stopsAt), label: "could stop", signal: "none" });
  }
  return pointers.sort((one, other) => other.height - one.height);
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
