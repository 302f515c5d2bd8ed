"""A flight on the calculator as the logbook has it."""

from dataclasses import dataclass, replace

from emulators.mathemagician.tms1100 import ROM_SIZE
from lander.calculator.firmware import Firmware, with_start
from lander.calculator.reference.rules import START, Ending, Position
from lander.calculator.settings import LEVELS
from lander.calculator.starts import check_start
from lander.controllers.logbook import Entry, Help, Logbook, Score
from lander.host.saved_computer import packed, unpacked
from lander.storage.checking import require
from lander.storage.json_values import Upgrades
from lander.storage.kept import KeptFiles


@dataclass(frozen=True, kw_only=True)
class CalculatorEntry(Entry):
    """The digits of a flight's turns, and where they have brought the lander."""

    start: Position = START
    """Where the flight began on our firmware. A changed firmware has its start in its ROM."""
    position: Position = START
    ending: Ending | None = None
    usual_firmware: bool = True
    image: str = ""
    """The packed ROM, if it is not the usual one. Release 0.3.0 did not keep this."""

    @staticmethod
    def upgrades() -> Upgrades:
        """Give an entry that names no help the preview, which release 0.3.0 always showed."""
        return (lambda old: {"help": "preview"} | old,)

    def check(self) -> None:
        super().check()
        check_start(self.start)
        require(set(self.turns) <= set("0123456789"))
        if self.image:
            require(not self.usual_firmware, len(unpacked(self.image)) == ROM_SIZE)

    @property
    def firmware(self) -> Firmware | None:
        """The firmware that it was flown on, if that is known."""
        if self.image:
            return Firmware(unpacked(self.image), was_flown=True)
        return with_start(self.start) if self.usual_firmware else None

    def on(self, firmware: Firmware) -> "CalculatorEntry":
        """Return this entry with a record of the firmware that it is flown on."""
        is_usual = firmware.rom == with_start(self.start).rom
        return replace(
            self, usual_firmware=is_usual, image="" if is_usual else packed(firmware.rom)
        )

    @property
    def unflown(self) -> "CalculatorEntry":
        """Another flight on the same firmware, before its first turn."""
        return CalculatorEntry(
            start=self.start, usual_firmware=self.usual_firmware, image=self.image
        )

    @property
    def words(self) -> str:
        height, _, fuel = self.position
        state = f"turn {len(self.turns) + 1}, height {height}"
        if self.ending:
            state = f"{self.ending.in_words} with {fuel} fuel left"
        words = [f"the calculator: {state}"]
        if self.start != START:
            words.append(f"from height {self.start.height} at speed {self.start.velocity}")
        if self.help is Help.NONE:
            words.append(LEVELS[self.help])
        return ", ".join([*words, *self.help_in_words])

    @property
    def score(self) -> Score | None:
        if self.ending is not Ending.PERFECT or not self.usual_firmware:
            return None
        return Score((self.start, self.help), (-self.position.fuel,))


def open_logbook(kept: KeptFiles) -> Logbook[CalculatorEntry]:
    return Logbook(kept, "calculator", CalculatorEntry)
