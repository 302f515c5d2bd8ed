"""A PDP-8/I with its console teletype, as a machine that a host can drive."""

from collections import deque

from emulators.machine import CTRL_C, State
from emulators.pdp8.processor import CYCLE_SECONDS, Processor
from emulators.pdp8.tape import read_tape

KEYBOARD, PRINTER = 0o03, 0o04
CYCLES_PER_STEP = 100
KEY_CYCLES = round(0.1 / CYCLE_SECONDS)  # an ASR-33 sends ten keys a second at most


class Pdp8:
    def __init__(
        self, tape: bytes, start: int = 0o200, switches: int = 0, print_seconds: float = 0
    ) -> None:
        """Load a BIN tape. The teletype takes `print_seconds` over each character."""
        self.processor = Processor({KEYBOARD: self._keyboard, PRINTER: self._printer})
        for address, word in read_tape(tape).items():
            self.processor.core[address] = word
        self.processor.pc, self.processor.switches = start, switches
        # Never less than two steps, so that a host can stop between any two characters.
        self._print_cycles = max(2 * CYCLES_PER_STEP, round(print_seconds / CYCLE_SECONDS))
        self._keys: deque[str] = deque()
        self._key_code, self._key_flag, self._key_due = 0, False, KEY_CYCLES
        self._output: list[str] = []
        self._printer_flag = False
        self._printer_due: int | None = None
        self._asleep = self._has_slept = False

    @property
    def state(self) -> State:
        if self.processor.halted:
            return State.HALTED
        if self._keys:
            return State.RUNNING
        if self._asleep:
            return State.KEY
        return State.RUNNING if self._has_slept else State.LISTENING

    @property
    def seconds(self) -> float:
        return self.processor.cycles * CYCLE_SECONDS

    def press(self, key: str) -> None:
        if key == CTRL_C:
            self._keys.clear()
            self._strike(key)
        else:
            self._keys.append(key)

    def take_output(self) -> str:
        output, self._output = self._output, []
        return "".join(output)

    def run(self, work: int) -> None:
        cpu = self.processor
        end = cpu.cycles + work * CYCLES_PER_STEP
        while cpu.cycles < end and not cpu.halted:
            # There is room for one key, so the next is held back until the program rests.
            # One that has never rested gets its keys at the teletype's pace.
            restless = not self._has_slept and not self._key_flag and cpu.cycles >= self._key_due
            if self._keys and (self._asleep or restless):
                self._strike(self._keys.popleft())
            if self._asleep:
                return
            until = min(end, self._printer_due or end, cpu.cycles + KEY_CYCLES)
            cpu.run(until, self._key_flag or self._printer_flag)
            if cpu.spinning and self._printer_due:
                cpu.cycles = max(cpu.cycles, until)
            elif cpu.spinning:
                self._asleep = self._has_slept = True
            if self._printer_due and cpu.cycles >= self._printer_due:
                self._printer_flag, self._printer_due = True, None

    def _strike(self, key: str) -> None:
        self._key_code = ord(key) | 0o200  # DEC's teletypes always sent the eighth bit
        self._key_flag, self._asleep = True, False
        self._key_due = self.processor.cycles + KEY_CYCLES

    def _keyboard(self, pulses: int, ac: int) -> tuple[int, bool]:
        skip = bool(pulses & 1) and self._key_flag  # KSF
        if pulses & 2:  # KCC
            ac, self._key_flag = 0, False
        if pulses & 4:  # KRS
            ac |= self._key_code
        return ac, skip

    def _printer(self, pulses: int, ac: int) -> tuple[int, bool]:
        skip = bool(pulses & 1) and self._printer_flag  # TSF
        if pulses & 2:  # TCF
            self._printer_flag = False
        if pulses & 4:  # TPC
            self._output.append(chr(ac & 0o177))
            self._printer_due = self.processor.cycles + self._print_cycles
        return ac, skip
