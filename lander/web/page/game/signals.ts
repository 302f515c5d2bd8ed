// The colour of a reading, as on a traffic light.

import type { Readings, Verdict } from "snapshots";

export type Signal = "green" | "amber" | "red" | "none";

export const COLOURS: Record<Signal, string> = {
  green: "#6fe08a",
  amber: "#f5c04a",
  red: "#ff8270",
  none: "#c5cde6",
};

const OF_VERDICT: Record<Verdict, Signal> = {
  perfect: "green",
  good: "green",
  poor: "amber",
  damaged: "amber",
  crash: "red",
  fatal: "red",
};

export function signalOf({ verdict, forecast }: Readings): Signal {
  if (verdict) return OF_VERDICT[verdict];
  if (!forecast) return "none";
  if (forecast.course === "on course") return "green";
  if (forecast.course === "very tight") return "amber";
  return forecast.best ? OF_VERDICT[forecast.best] : "red";
}
