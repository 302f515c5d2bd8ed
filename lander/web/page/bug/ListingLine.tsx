import type { JSX } from "preact";
import type { MarkedLine } from "snapshots";

/** Shows a line of the program on a strip of paper, with the buggy part marked. */
export function ListingLine({ line }: { line: MarkedLine }): JSX.Element {
  const { text, start, end, remark } = line;
  return (
    <p class="listing-line">
      <code translate={false}>
        {text.slice(0, start)}
        <mark>{text.slice(start, end)}</mark>
        {text.slice(end)}
      </code>
      <em>{remark}</em>
    </p>
  );
}
