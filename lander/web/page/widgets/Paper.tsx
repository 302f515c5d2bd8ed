// A Teletype's roll of paper. Where 72 columns would be too small to read, it closes up the table.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Printed } from "snapshots";
import { useSize } from "./useSize";

const NARROW_PIXELS = 500;
const HEADINGS = /^TIME,SECS +ALTITUDE,MILES\+FEET +VELOCITY,MPH +FUEL,LBS +FUEL RATE$/;
const ROW = /^ +(\d+) +(\d+) +(-? *\d+) +(-? *[\d.]+) +(-? *[\d.]+) +(K=.*)$/;
const NARROW_HEADINGS = "SECS  MI+FEET      MPH    FUEL  RATE";
const NARROW_WIDTHS = [4, 4, 5, 9, 8];

export function Paper({ paper }: { paper: Printed | undefined }): JSX.Element {
  const roll = useRef<HTMLDivElement>(null);
  const size = useSize(roll);
  const isNarrow = size.width < NARROW_PIXELS;

  const text = useMemo(() => {
    const lines = [...(paper?.lines ?? [])];
    // The styles draw the print head after the last line, so that line is padded out to its column.
    const lastLine = lines.pop() ?? "";
    lines.push(lastLine.padEnd(paper?.column ?? 0));
    return (isNarrow ? lines.map(closedUp) : lines).join("\n");
  }, [paper, isNarrow]);

  useLayoutEffect(() => roll.current?.scrollTo(0, roll.current.scrollHeight), [text, size]);

  return (
    <div
      ref={roll}
      class={isNarrow ? "paper narrow" : "paper"}
      tabIndex={0}
      role="group"
      aria-label="Paper"
    >
      <pre>{text}</pre>
    </div>
  );
}

/** Return a line of the game's table with narrower columns. Any other line is left as it is. */
function closedUp(line: string): string {
  if (HEADINGS.test(line)) return NARROW_HEADINGS;
  const [, ...cells] = ROW.exec(line) ?? [];
  const question = cells.pop();
  if (!question) return line;
  const figures = cells.map((cell, n) => cell.replaceAll(" ", "").padStart(NARROW_WIDTHS[n] ?? 0));
  return `${figures.join("")}  ${question}`;
}
