import type { JSX } from "preact";
import type { Tape } from "snapshots";

const PITCH = 6;
const REACH = 360;
/** The place of each bit's hole across the tape. The sprocket's small hole is in the gap. */
const TRACKS = [0, 1, 2, 4, 5, 6, 7, 8];
const SPROCKET = 3;

/** Shows the paper tape as it passes the reader or the punch. */
export function TapeStrip({ tape: { label, frames, position } }: { tape: Tape }): JSX.Element {
  const x = (frame: number): number => (frame - position) * PITCH;
  const dot = (frame: number, track: number): string => `M${x(frame)} ${(track + 1) * PITCH}h0`;
  const holes = frames.flatMap((byte, n) =>
    TRACKS.filter((_, bit) => (byte >> bit) & 1).map((track) => dot(n, track)),
  );
  return (
    <figure class="tape">
      <svg
        viewBox={`${-REACH} 0 ${2 * REACH} 60`}
        preserveAspectRatio="xMidYMid slice"
        aria-hidden="true"
      >
        <rect x={x(-1)} width={(frames.length + 1) * PITCH} height={60} />
        <path class="holes" d={holes.join("")} />
        <path class="sprocket" d={frames.map((_, n) => dot(n, SPROCKET)).join("")} />
        <path class="head" d="M0 0v60" />
      </svg>
      <figcaption>{label}</figcaption>
    </figure>
  );
}
