// The calculator's LEDs, drawn from the very segments that its chip drives.

import type { JSX } from "preact";
import type { Leds, Digit } from "snapshots";

const PITCH = 30;
/** The segments a to g, as bits 0 to 6. */
const SEGMENTS = [
  "M4 0h12",
  "M19 3v13",
  "M19 22v13",
  "M4 38h12",
  "M1 22v13",
  "M1 3v13",
  "M4 19h12",
];
const SIGNS: Record<string, string> = {
  "-": "M3 19h14",
  "+": "M3 19h14M10 12v14",
  x: "M4 13l12 12M16 13 4 25",
  "/": "M3 19h14M10 11v.1M10 27v.1",
  "=": "M3 15h14M3 23h14",
};

export function Display({ leds }: { leds: Leds }): JSX.Element {
  const place = (n: number): string => `translate(${14 + n * PITCH} 40) skewX(-6)`;
  return (
    <div class="display">
      <svg viewBox="0 0 314 106" aria-hidden="true">
        {leds.lamps.map(([name, lit], n) => (
          <g transform={`translate(${[16, 104, 218, 298][n]} 16)`}>
            <circle class={lit ? "lamp lit" : "lamp"} r={5} />
            <text x={10} y={4}>
              {name}
            </text>
          </g>
        ))}
        {leds.positions.map((position, n) => (
          <g transform={place(n)}>
            <path class="unlit" d={position.sign === null ? SEGMENTS.join("") : SIGNS["-"]} />
            <path class="lit" d={litOf(position)} />
          </g>
        ))}
        {leds.positions.map(({ label }, n) => (
          <text x={24 + n * PITCH} y={98}>
            {label}
          </text>
        ))}
      </svg>
      <output class="screen-reader-only" aria-label="Display">
        {leds.spoken}
      </output>
    </div>
  );
}

function litOf({ segments, sign }: Digit): string {
  if (sign !== null) return SIGNS[sign] ?? "";
  return SEGMENTS.filter((_, bit) => (segments >> bit) & 1).join("");
}
