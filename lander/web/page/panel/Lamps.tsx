// The front panel's lamps, in their places. Each glows by the share of the time that it is on.

import type { JSX } from "preact";
import type { Face } from "snapshots";
import { octal } from "../widgets/octal";

type Row = readonly number[];

const OPCODES = ["And", "Tad", "Isz", "Dca", "Jms", "Jmp", "Iot", "Opr"];
const CYCLES = ["Fetch", "Execute", "Defer", "Word Count", "Current Address", "Break"];
const STATES = ["Ion", "Pause", "Run"];

export function Lamps({ face: { lamps, registers } }: { face: Face }): JSX.Element {
  const [pc, ma, mb, ac] = registers;
  return (
    <div class="lamps">
      <Register area="data-field" name="Data Field" row={lamps.data_field} />
      <Register area="inst-field" name="Inst Field" row={lamps.inst_field} />
      <Register area="pc" name="Program Counter" row={lamps.pc} value={pc} />
      <Register area="ma" name="Memory Address" row={lamps.ma} value={ma} />
      <Register area="mb" name="Memory Buffer" row={lamps.mb} value={mb} />
      <Register area="link" name="Link" row={lamps.link} />
      <Register area="ac" name="Accumulator" row={lamps.ac} value={ac} />
      <Column area="opcodes" names={OPCODES} row={lamps.opcode} />
      <Column area="cycles" names={CYCLES} row={lamps.cycle} />
      <Column area="states" names={STATES} row={lamps.status} />
    </div>
  );
}

function Register(props: { area: string; name: string; row: Row; value?: number }): JSX.Element {
  return (
    <div class={`register ${props.area}`} style={{ gridArea: props.area }}>
      <span class="name">
        {props.name} {props.value !== undefined && <b>{octal(props.value)}</b>}
      </span>
      <div class="row">
        {props.row.map((glow) => (
          <Lamp glow={glow} />
        ))}
      </div>
    </div>
  );
}

function Column({ area, names, row }: { area: string; names: string[]; row: Row }): JSX.Element {
  return (
    <div class={`column ${area}`} style={{ gridArea: area }}>
      {names.map((name, n) => (
        <span>
          {name} <Lamp glow={row[n] ?? 0} />
        </span>
      ))}
    </div>
  );
}

function Lamp({ glow }: { glow: number }): JSX.Element {
  return (
    <span class="lamp">
      <span style={{ opacity: glow ** 0.7 }} />
    </span>
  );
}
