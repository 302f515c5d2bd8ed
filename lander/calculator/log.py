"""The flight on the calculator, followed from its display alone."""

from itertools import pairwise

from emulators.mathemagician.display import Segments
from lander.calculator.readout import read_ending, read_position
from lander.calculator.reference.rules import START, Ending, Position


class Track:
    def __init__(self) -> None:
        self.positions: list[Position] = []
        """From the start of the flight that is on show; empty if there is none."""
        self.ending: Ending | None = None
        self.keeps_the_rules = True
        """A hobbyist's own firmware may not."""
        self._shown: Position | None = None

    @property
    def burns(self) -> list[int]:
        return [before.fuel - after.fuel for before, after in pairwise(self.positions)]

    def read(self, segments: Segments) -> None:
        """Call this after every key, when the display has settled."""
        shown, ending = read_position(segments), read_ending(segments)
        if not shown:
            self.positions = []
        elif not self.positions or shown == self.positions[0]:
            self.positions, self.keeps_the_rules = [shown], shown == START
        elif shown != self._shown:
            # The display never shows a height below zero, but the rules tell what it was.
            due = self.positions[-1].after(self.positions[-1].fuel - shown.fuel)
            agrees = (due._replace(height=max(due.height, 0)), due.ending) == (shown, ending)
            self.keeps_the_rules &= agrees
            self.positions.append(due if agrees else shown)
        self._shown, self.ending = shown, ending if shown else None
