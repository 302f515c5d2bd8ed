import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Disassembly } from "snapshots";
import { usePerform } from "../app/perform";
import { octal } from "../widgets/octal";

const LINES = 9;

interface Props {
  code: Disassembly;
  stopped: boolean;
}

/** Shows the words around the program counter. A press on one sets a breakpoint there. */
export function CodeListing({ code: { pc, lines }, stopped }: Props): JSX.Element {
  const perform = usePerform();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // In a short window the code scrolls by itself, and the line that it stopped at must be seen.
    const box = list.current?.parentElement;
    const line = list.current?.querySelector("[aria-current]");
    if (!stopped || !box || !line) return;
    const hidden = line.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom;
    box.scrollBy(0, hidden + 4);
  }, [pc, stopped]);
  // It moves on a screenful at a time, so that the lines hold still while a small loop runs.
  const startOfScreenful = pc - (pc % (LINES - 1));
  const first = Math.max(
    lines.findIndex((line) => line.address === startOfScreenful),
    0,
  );
  return (
    <ol class="code" ref={list}>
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
