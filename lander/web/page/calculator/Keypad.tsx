import type { JSX } from "preact";
import type { Keypad as State } from "snapshots";
import { usePerform } from "../app/perform";
import { LEAVES_THE_FOCUS } from "../widgets/fields";

export const LEGENDS: Record<string, string> = { x: "×", "/": "÷", "-": "−" };

/** The calculator's slide switches and keys. A key is drawn down while its contact is closed. */
export function Keypad({
  keypad,
  rows,
}: {
  keypad: State;
  rows: readonly (readonly string[])[];
}): JSX.Element {
  const perform = usePerform();

  function kindOf(key: string): string {
    if (keypad.unused.includes(key)) return "unused";
    if (/\d/.test(key)) return "digit";
    return "+-x/=".includes(key) ? "sign" : "function";
  }

  function classOf(key: string): string {
    const state = keypad.down.includes(key) ? "down" : "";
    return `${kindOf(key)} ${state} ${keypad.on_course.includes(key) ? "on-course" : ""}`;
  }

  return (
    <>
      <div class="slide-switches">
        <button
          role="switch"
          aria-checked={keypad.powered}
          {...LEAVES_THE_FOCUS}
          onClick={() => perform({ kind: "TogglePower" })}
        >
          On
        </button>
        <span class="maker">Mathemagician</span>
        <button
          role="switch"
          aria-checked={keypad.two_players}
          {...LEAVES_THE_FOCUS}
          onClick={() => perform({ kind: "TogglePlayers" })}
        >
          2 players
        </button>
      </div>
      <div class="keys" role="group" aria-label="Keys">
        {rows.flat().map((key) => (
          <button
            key={key}
            class={classOf(key)}
            translate={false}
            {...LEAVES_THE_FOCUS}
            onClick={() => perform({ kind: "Press", keys: key })}
          >
            {LEGENDS[key] ?? key}
          </button>
        ))}
      </div>
    </>
  );
}
