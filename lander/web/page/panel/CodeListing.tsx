import type { JSX } from "preact";
import type { Code } from "snapshots";
import { usePerform } from "../app/perform";
import { octal } from "../widgets/octal";

const LINES = 9;

/** Shows the words around the program counter. A press on one sets a breakpoint there. */
export function CodeListing({ code: { pc, lines } }: { code: Code }): JSX.Element {
  const perform = usePerform();
  // It moves on a screenful at a time, so that the lines hold still while a small loop runs.
  const first = Math.max(
    lines.findIndex((line) => line.address === pc - (pc % (LINES - 1))),
    0,
  );
  return (
    <ol class="code">
      {lines.slice(first, first + LINES).map(({ address, word, mnemonic, meaning, breakpoint }) => (
        <li aria-current={address === pc ? "step" : undefined}>
          <button
            title="Set a breakpoint here, or take it away"
            aria-pressed={breakpoint}
            onClick={() => perform({ kind: "ToggleBreakpoint", address })}
          >
            <span>{`${octal(address)}  ${octal(word)}  ${mnemonic}`}</span>
            <i>{meaning}</i>
          </button>
        </li>
      ))}
    </ol>
  );
}
