import type { Tick } from "snapshots";

/** Leave out each tick that would run into another. The tick at zero always stays. */
export function spaced(ticks: readonly Tick[], gap: number): Tick[] {
  const kept = ticks.filter(({ label }) => label === "0");
  for (const tick of ticks) {
    if (kept.every(({ at }) => Math.abs(tick.at - at) >= gap)) kept.push(tick);
  }
  return kept;
}
