"""The Mathemagician's board, and a finger to press its keys.

Five of the strobe lines that light the display also cross the K inputs, with a key at each
crossing. R10 crosses K1 at the switch for two players.
"""

from collections import deque
from collections.abc import Iterator

from emulators.machine import State
from emulators.mathemagician.display import Display, Segments
from emulators.mathemagician.tms1100 import Tms1100

INSTRUCTIONS_PER_SECOND = 175_000 / 6
FRAMES_PER_SECOND = 60
FRAME = round(INSTRUCTIONS_PER_SECOND / FRAMES_PER_SECOND)

_ROWS = {3: "1 2 3 -", 5: "0 _ r +", 6: "4 5 6 x", 7: "SEL NXT ? =", 9: "7 8 9 /"}
MATRIX = {key: (line, 1 << k) for line, row in _ROWS.items() for k, key in enumerate(row.split())}
PLAYERS_SWITCH = (10, 1)
KEYPAD = [row.split() for row in ("SEL NXT ? /", "7 8 9 x", "4 5 6 -", "1 2 3 +", "0 _ r =")]
"""As the keys lie on the case."""

# The finger stays down, and then up, for this many frames in which the firmware looks at the key.
SCANNED_FRAMES = 7
PATIENCE_FRAMES = 3 * FRAMES_PER_SECOND  # for firmware that is not looking


class Mathemagician:
    """A step of its work is one frame, a sixtieth of a second."""

    def __init__(self, rom: bytes) -> None:
        self._rom = rom
        self.two_players = False
        self.closed: set[str] = set()
        """The keys whose contacts are closed."""
        self.switch_power(on=True)

    def switch_power(self, on: bool) -> None:
        self.powered = on
        self.chip = Tms1100(self._rom, pins=self)
        self.closed.clear()
        self._display = Display()
        self._keys: deque[str] = deque()
        self._driven_until = self._lines_scanned = 0
        self._finger = self._dwell("SEL") if on else None  # firmware needs a moment to start

    @property
    def segments(self) -> Segments:
        return self._display.segments

    @property
    def state(self) -> State:
        if not self.powered:
            return State.HALTED
        return State.RUNNING if self._finger or self._keys else State.KEY

    @property
    def keys_waiting(self) -> int:
        return len(self._keys)

    def press(self, key: str) -> None:
        if key not in MATRIX:
            raise KeyError(key)
        if self.powered:
            self._keys.append(key)

    def run(self, work: int) -> None:
        """Time passes until every key has gone down and up, and the display has settled."""
        for _ in range(work):
            if self.state is not State.RUNNING:
                return
            self._finger = self._finger or self._stroke(self._keys.popleft())
            if next(self._finger, False):
                self.run_frame()
            else:
                self._finger = None

    def run_frame(self, instructions: int = FRAME) -> None:
        self._lines_scanned = 0
        self.chip.run(instructions)
        self.outputs_changing()
        self._display.end_frame(instructions)

    def _stroke(self, key: str) -> Iterator[bool]:
        self.closed.add(key)
        yield from self._dwell(key)
        self.closed.remove(key)
        yield from self._dwell(key)

    def _dwell(self, key: str) -> Iterator[bool]:
        scans = 0
        for _ in range(PATIENCE_FRAMES):
            yield True
            scans += self._lines_scanned >> MATRIX[key][0] & 1
            if scans == SCANNED_FRAMES:
                return

    # The chip's pins

    def read_k(self) -> int:
        r = self.chip.r
        self._lines_scanned |= r
        contacts = [MATRIX[key] for key in self.closed]
        if self.two_players:
            contacts.append(PLAYERS_SWITCH)
        return sum({column for line, column in contacts if r >> line & 1})

    def outputs_changing(self) -> None:
        chip = self.chip
        self._display.drive(chip.r, chip.o, chip.time - self._driven_until)
        self._driven_until = chip.time
