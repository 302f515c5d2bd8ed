import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePerform } from "../app/perform";
import { SELECTS_ITSELF } from "../widgets/fields";
import { octal } from "../widgets/octal";

/** Starts the machine or sets a breakpoint at any address, and lists the breakpoints. */
export function Addresses({ breakpoints }: { breakpoints: readonly number[] }): JSX.Element {
  const perform = usePerform();
  const [digits, setDigits] = useState("0200");
  const isOctal = /^[0-7]{1,5}$/.test(digits);
  const address = parseInt(digits, 8);
  return (
    <div class="addresses">
      <input
        type="text"
        inputMode="numeric"
        aria-label="An address, in octal"
        aria-invalid={!isOctal}
        value={digits}
        onInput={(event) => setDigits(event.currentTarget.value.trim())}
        {...SELECTS_ITSELF}
      />
      <button disabled={!isOctal} onClick={() => perform({ kind: "StartAt", address })}>
        Start here
      </button>
      <button disabled={!isOctal} onClick={() => perform({ kind: "ToggleBreakpoint", address })}>
        Break here
      </button>
      {!isOctal && <span>An address has up to five digits, each from 0 to 7.</span>}
      {breakpoints.map((each) => (
        <button
          key={each}
          class="breakpoint"
          aria-label={`Take away the breakpoint at ${octal(each)}`}
          onClick={() => perform({ kind: "ToggleBreakpoint", address: each })}
        >
          {octal(each)} ×
        </button>
      ))}
    </div>
  );
}
