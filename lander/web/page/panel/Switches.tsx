// The front panel's rocker switches: the two fields, the switch register, and the eight controls.

import type { JSX } from "preact";
import type { Action, Face, Switch } from "snapshots";
import { usePerform } from "../app/perform";
import { octal } from "../widgets/octal";

const LATCHING: Switch[] = ["Sing Step", "Sing Inst"];

export function Switches({
  face,
  controls,
}: {
  face: Face;
  controls: readonly Switch[];
}): JSX.Element {
  const perform = usePerform();
  return (
    <div class="switches">
      <Bits
        name="Fields"
        count={6}
        word={face.field_switches}
        flip={(bit) => ({ kind: "FlipFieldBit", bit })}
      />
      <Bits
        name="Switch register"
        count={12}
        word={face.switch_register}
        flip={(bit) => ({ kind: "FlipBit", bit })}
      />
      <div class="bank controls-bank" role="group" aria-label="Controls">
        {controls.map((name) => (
          <button
            key={name}
            class={name === "Start" || LATCHING.includes(name) ? "rocker brown" : "rocker"}
            aria-pressed={LATCHING.includes(name) ? face.latched.includes(name) : undefined}
            onClick={() => perform({ kind: "PressSwitch", switch: name })}
          >
            <span>{name}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

interface BitsProps {
  name: string;
  count: number;
  word: number;
  flip: (bit: number) => Action;
}

/** A row of switches with the top bit on the left. Each three are one octal digit, and one colour. */
function Bits({ name, count, word, flip }: BitsProps): JSX.Element {
  const perform = usePerform();
  const digits = octal(word).slice(-count / 3);
  return (
    <div class={`bank bits-${count}`} role="group" aria-label={name}>
      <span class="name">
        {name} <b>{digits}</b>
      </span>
      {Array.from({ length: count }, (_, place) => {
        const bit = count - 1 - place;
        return (
          <button
            class={Math.floor(place / 3) % 2 ? "rocker" : "rocker brown"}
            aria-label={`${name}, switch ${place}`}
            aria-pressed={Boolean((word >> bit) & 1)}
            onClick={() => perform(flip(bit))}
          />
        );
      })}
    </div>
  );
}
