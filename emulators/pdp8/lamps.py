"""The front panel's lamps.

They are filaments, and far too slow to follow a register that changes in microseconds. So on a
running machine, each glows by the share of the time for which its bit is set.
"""

from collections import Counter
from typing import NamedTuple

from emulators.pdp8.processor import IOT, Cycle, Processor

CYCLES_IN_A_SAMPLE = 12

LampRow = tuple[float, ...]


class Lamps(NamedTuple):
    """Each lamp's brightness from 0 to 1, with a register's top bit first."""

    pc: LampRow
    ma: LampRow
    mb: LampRow
    ac: LampRow
    link: LampRow
    opcode: LampRow
    """These lamps are And, Tad, Isz, Dca, Jms, Jmp, Iot and Opr."""
    cycle: LampRow
    """These lamps are Fetch, Execute and Defer."""
    status: LampRow
    """These lamps are Ion, Pause and Run."""
    data_field: LampRow
    inst_field: LampRow


_WIDTHS = (12, 12, 12, 12, 1, 8, 3, 3, 3, 3)
_CYCLE_LAMPS = {Cycle.FETCH: 4, Cycle.EXECUTE: 2, Cycle.DEFER: 1, None: 0}


def _lit(cpu: Processor) -> tuple[int, ...]:
    running = not cpu.halted
    status = cpu.interrupts_on << 2 | (running and cpu.ir == IOT) << 1 | running
    opcode, cycle = 0o200 >> cpu.ir, _CYCLE_LAMPS[cpu.last_cycle]
    registers = cpu.pc, cpu.ma, cpu.mb, cpu.ac, cpu.link
    return *registers, opcode, cycle, status, cpu.data_field, cpu.inst_field


def _mean(moments: list[tuple[int, ...]]) -> Lamps:
    rows = []
    for width, values in zip(_WIDTHS, zip(*moments, strict=True), strict=True):
        counts = Counter(values).items()
        bits = reversed(range(width))
        rows.append(tuple(sum(n for v, n in counts if v >> bit & 1) / len(moments) for bit in bits))
    return Lamps(*rows)


def _look_ahead(cpu: Processor, cycles: int) -> list[tuple[int, ...]]:
    """Return the lamps in each of the next cycles. A copy of the machine runs those cycles."""
    twin, moments = cpu.copy(), []
    while cycles > 0 and not twin.halted:
        before = twin.cycles
        twin.cycle()
        # An IOT lasts for three cycles, and so counts three times.
        moments += [_lit(twin)] * (twin.cycles - before)
        cycles -= twin.cycles - before
    return moments


def steady_lamps(cpu: Processor) -> Lamps:
    """Return the lamps that show the registers as they are at this instant."""
    return _mean([_lit(cpu)])


def idle_lamps(cpu: Processor) -> Lamps:
    """Return the glow of the loop that a sleeping machine would be going round."""
    return _mean(_look_ahead(cpu, 240) or [_lit(cpu)])


class Glow:
    """Samples the lamps of a running machine, to find how brightly each one glows."""

    def __init__(self) -> None:
        self._moments: list[tuple[int, ...]] = []

    def sample(self, cpu: Processor, cycle: int) -> None:
        """Take a sample, just after the processor was told to run as far as `cycle`.

        It stops only at the end of an instruction, so a sample that began there would favour Fetch.
        The sample therefore begins a fixed time after `cycle`.
        """
        if len(self._moments) < 100 * CYCLES_IN_A_SAMPLE:
            wait = min(max(cycle + 3 - cpu.cycles, 0), 3)
            moments = _look_ahead(cpu, wait + CYCLES_IN_A_SAMPLE)
            self._moments += moments[wait:][:CYCLES_IN_A_SAMPLE]

    def take(self) -> Lamps | None:
        """Return the mean of the samples since the last call, or None if there were none."""
        moments, self._moments = self._moments, []
        return _mean(moments) if moments else None
