"""The Mathemagician's board, and a finger to press its keys.

    R0 to R10 ---+--> each lights one position of the display, with the pattern on the O pins
                 +--> five of them also cross the K pins, with a key at each crossing

So one sweep of the R pins both draws the display and scans the keys. R10 crosses K1 at the switch
for two players. Time is cut into frames of a sixtieth of a second, as an eye sees it.
"""

from collections import deque
from math import ceil, inf
from typing import NamedTuple

from emulators.machine import State
from emulators.mathemagician.display import OUTPUT_TABLE, Display, SavedDisplay, Segments
from emulators.mathemagician.tms1100 import R_LINES, SavedChip, Tms1100

INSTRUCTIONS_PER_SECOND = 175_000 / 6
FRAMES_PER_SECOND = 60
FRAME = round(INSTRUCTIONS_PER_SECOND / FRAMES_PER_SECOND)

_ROWS = {3: "1 2 3 -", 5: "0 _ r +", 6: "4 5 6 x", 7: "SEL NXT ? =", 9: "7 8 9 /"}
MATRIX = {key: (line, 1 << k) for line, row in _ROWS.items() for k, key in enumerate(row.split())}
PLAYERS_SWITCH = (10, 1)
KEYPAD = [row.split() for row in ("SEL NXT ? /", "7 8 9 x", "4 5 6 -", "1 2 3 +", "0 _ r =")]
"""These are the rows of keys as they lie on the case."""

# The finger stays down, and then up, for this many frames in which the firmware looks at the key.
SCANNED_FRAMES = 7
# If the firmware does not look at the key, the finger moves on after this many frames.
PATIENCE_FRAMES = 3 * FRAMES_PER_SECOND


class Finger(NamedTuple):
    """A key that is being pressed or let go, and for how long the firmware has seen it."""

    key: str
    down: bool
    frames: int = 0
    scans: int = 0


class SavedBoard(NamedTuple):
    """Everything on the board except its ROM, as it stands between two instructions."""

    chip: SavedChip
    display: SavedDisplay
    powered: bool
    two_players: bool
    paused: bool
    never_rests: bool
    pauses_at_key: bool
    closed: tuple[str, ...]
    finger: Finger | None
    keys: tuple[str, ...]
    into_frame: int
    lines_scanned: int
    driven_until: int

    def check(self) -> None:
        touched = [self.finger.key] if self.finger else []
        if not {*self.closed, *self.keys, *touched} <= MATRIX.keys():
            raise ValueError("the board has no such key")
        if not 0 <= self.chip.registers["time"] - self.driven_until <= self.into_frame < FRAME:
            raise ValueError("the board is not within a frame")


class Mathemagician:
    """The whole calculator: its chip, keys and display. It counts its work in frames."""

    def __init__(self, rom: bytes) -> None:
        self.rom = rom
        self.two_players = False
        self.closed: set[str] = set()
        """The keys whose contacts are closed."""
        self.paused = False
        self.never_rests = False
        """Whether the chip runs on between keys, as the real one does. Resting saves work."""
        self.pauses_at_key = False
        """Whether to pause as soon as the chip has read a key that is down."""
        self.switch_power(on=True)

    def switch_power(self, on: bool) -> None:
        self.powered = on
        self.chip = Tms1100(self.rom, pins=self)
        self.closed.clear()
        self._display = Display()
        self._keys: deque[str] = deque()
        self._driven_until = self._lines_scanned = self._into_frame = 0
        # The board starts as if a key were being let go. That holds back the first real key, which
        # gives the firmware time to start.
        self._finger = Finger("SEL", down=False) if on else None

    def saved(self) -> SavedBoard:
        return SavedBoard(
            self.chip.saved(),
            self._display.saved(),
            self.powered,
            self.two_players,
            self.paused,
            self.never_rests,
            self.pauses_at_key,
            tuple(sorted(self.closed)),
            self._finger,
            tuple(self._keys),
            self._into_frame,
            self._lines_scanned,
            self._driven_until,
        )

    @classmethod
    def restored(cls, rom: bytes, saved: SavedBoard) -> "Mathemagician":
        board = cls(rom)
        board.chip.restore(saved.chip)
        board._display.restore(saved.display)
        board.powered, board.two_players = saved.powered, saved.two_players
        board.paused, board.never_rests = saved.paused, saved.never_rests
        board.pauses_at_key = saved.pauses_at_key
        board.closed, board._finger = set(saved.closed), saved.finger
        board._keys = deque(saved.keys)
        board._into_frame, board._lines_scanned = saved.into_frame, saved.lines_scanned
        board._driven_until = saved.driven_until
        return board

    def copy(self) -> "Mathemagician":
        return self.restored(self.rom, self.saved())

    @property
    def segments(self) -> Segments:
        """The segments that the eye sees as lit, over the last few frames."""
        return self._display.segments

    @property
    def driven_segments(self) -> Segments:
        """The segments that are really lit at this instant."""
        pattern = OUTPUT_TABLE[self.chip.o]
        return tuple(pattern * (self.chip.r >> line & 1) for line in range(R_LINES))

    @property
    def k_pins(self) -> int:
        contacts = [MATRIX[key] for key in self.closed]
        if self.two_players:
            contacts.append(PLAYERS_SWITCH)
        return sum({column for line, column in contacts if self.chip.r >> line & 1})

    @property
    def settled(self) -> bool:
        """Whether every key has gone down and up, so that the display shows the result."""
        return not self._finger and not self._keys

    @property
    def state(self) -> State:
        if not self.powered or self.paused:
            return State.HALTED
        if not self.settled:
            return State.RUNNING
        return State.LISTENING if self.never_rests else State.KEY

    @property
    def seconds(self) -> float:
        return self.chip.time / INSTRUCTIONS_PER_SECOND

    def press(self, key: str) -> None:
        if key not in MATRIX:
            raise KeyError(key)
        if self.powered:
            self._keys.append(key)

    def take_output(self) -> str:
        return ""

    def run(self, work: int, until: float = inf) -> None:
        """Run for at most `work` frames. Stop when the board rests, or `seconds` is `until`."""
        last = inf if until == inf else ceil(until * INSTRUCTIONS_PER_SECOND)
        for _ in range(work):
            if not self.state.busy or self.chip.time >= last:
                return
            instructions = int(min(FRAME - self._into_frame, last - self.chip.time))
            while self.pauses_at_key and instructions:
                self.step()
                instructions -= 1
            if instructions and not self.paused:
                self.step(instructions)

    def step(self, instructions: int = 1) -> None:
        """Run some instructions, even while paused. They must not go past the end of the frame."""
        if self._keys and not self._finger:
            self._finger = Finger(self._keys.popleft(), down=True)
            self.closed.add(self._finger.key)
        self._into_frame += instructions
        if self._into_frame < FRAME:
            self.chip.run(instructions)
            return
        self.run_frame(instructions, FRAME)
        self._into_frame = 0
        if self._finger:
            self._finger = self._moved(self._finger)
        self._lines_scanned = 0

    def run_frame(self, instructions: int = FRAME, length: int | None = None) -> None:
        """Run some instructions, and end the frame.

        If part of the frame has been run already, `length` gives the instructions in the whole of
        it.
        """
        self.chip.run(instructions)
        self.outputs_changing()
        self._display.end_frame(length or instructions)

    def _moved(self, finger: Finger) -> Finger | None:
        key, down, frames, scans = finger
        scans += self._lines_scanned >> MATRIX[key][0] & 1
        if scans < SCANNED_FRAMES and frames + 1 < PATIENCE_FRAMES:
            return Finger(key, down, frames + 1, scans)
        self.closed.discard(key)
        return Finger(key, down=False) if down else None

    # The chip's pins

    def read_k(self) -> int:
        self._lines_scanned |= self.chip.r
        if not self.closed and not self.two_players:
            return 0
        if self.pauses_at_key and any(self.chip.r >> MATRIX[key][0] & 1 for key in self.closed):
            self.paused, self.pauses_at_key = True, False
        return self.k_pins

    def outputs_changing(self) -> None:
        chip = self.chip
        self._display.drive(chip.r, chip.o, chip.time - self._driven_until)
        self._driven_until = chip.time
