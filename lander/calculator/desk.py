"""The calculator as the full screen has it: on a host, with its game followed from its display.

The screen's widgets draw what is here, and call these methods. They decide nothing.
"""

import time
from itertools import pairwise

from emulators.machine import State
from emulators.mathemagician import display
from emulators.mathemagician.board import INSTRUCTIONS_PER_SECOND, MATRIX, Mathemagician
from lander import LanderError, printable
from lander.calculator import keys, readout
from lander.calculator.firmware import Firmware
from lander.calculator.reference.rules import START, Ending, Position
from lander.calculator.tutor import Tutor, last_chance
from lander.host.hosting import Host
from lander.host.pacing import Clock
from lander.host.stepping import Speed, Stepper
from lander.host.terminal import Terminal

MOST_HURRY = 40  # times the real speed, when keys are queued
ENDINGS = {
    Ending.PERFECT: "A perfect landing",
    Ending.REPAIRABLE: "A hard landing, but it can be repaired",
    Ending.CRASH: "A crash",
}
APF_ONLY = (
    "Games 1 to 5 exist only in APF's own ROM. If you own a dump of it, start lander with "
    "--rom FILE. Ours has game 6: SEL 6 NXT."
)


class Desk(Stepper):
    def __init__(self, firmware: Firmware, clock: Clock = time.monotonic) -> None:
        self.firmware, self._has_our_lander = firmware, firmware.has_our_lander
        self.host = Host(Mathemagician(firmware.rom), speed=1, clock=clock)
        self.host.on_wait = self._read_display
        self._finger = self.host.attach(Terminal(raw=True))
        self.tutor = Tutor(self, clock)
        self.restore_settings()

    def restore_settings(self) -> None:
        self.host.replace(Mathemagician(self.firmware.rom))
        self.positions: list[Position] = []
        """Of the flight on show, from its start."""
        self.keeps_the_rules = True
        self.ending: Ending | None = None
        self._shown_last: Position | None = None
        self._last_chance: tuple[int, str] | None = None
        self._last_keys: list[str] = []
        self.speed, self.notice = Speed.TRUE, ""
        self.tutor.let_go()

    @property
    def board(self) -> Mathemagician:
        return self.host.machine

    @property
    def burns(self) -> list[int]:
        return [before.fuel - after.fuel for before, after in pairwise(self.positions)]

    @property
    def busy(self) -> bool:
        return not self.host.idle or self.tutor.busy and not self.board.paused

    @property
    def waiting(self) -> bool:
        return self.host.takes_keys and not self._finger.keyboard

    @property
    def segments(self) -> display.Segments:
        """Slowed down, the display shows what it really is: one position lit at a time."""
        slowed = self.board.paused or self._speed_now is not Speed.TRUE
        return self.board.driven_segments if slowed else self.board.segments

    @property
    def unused_keys(self) -> list[str]:
        return keys.UNUSED_KEYS if self._has_our_lander else []

    def advance(self) -> None:
        hurry = min(1 + len(self._finger.keyboard), MOST_HURRY) if self.speed is Speed.TRUE else 1
        self.host.speed = hurry * self._speed_now.as_share(INSTRUCTIONS_PER_SECOND)
        self.host.advance()
        self.tutor.tend()

    @property
    def _speed_now(self) -> Speed:
        return Speed.TRUE if self.board.pauses_at_key else self.speed

    def _read_display(self) -> None:
        if self.board.state is State.HALTED:
            return
        shown = readout.read_position(self.board.segments) if self._has_our_lander else None
        ending = readout.read_ending(self.board.segments)
        if not shown:
            self.positions = []
        elif not self.positions or shown == self.positions[0]:
            self.positions, self.keeps_the_rules = [shown], shown == START
        elif shown != self._shown_last:
            due = self.positions[-1].after(self.positions[-1].fuel - shown.fuel)
            agrees = (due._replace(height=max(due.height, 0)), due.ending) == (shown, ending)
            self.keeps_the_rules &= agrees
            self.positions.append(due if agrees else shown)
            self._last_chance = (
                last_chance(self.positions) if ending and self.keeps_the_rules else None
            )
        self._shown_last, self.ending = shown, ending

    # Keys and switches

    def queue_keys(self, *names: str) -> None:
        self._last_keys = [*self._last_keys, *names][-3:]
        if self.board.paused:  # the key goes down, so that one can step through its being read
            for name in names:
                self.board.press(name)
        elif self.board.powered:
            self._finger.keyboard.add(names)

    def press(self, *names: str) -> None:
        self._take_over()
        self.queue_keys(*names)

    def paste(self, text: str) -> None:
        try:
            self.press(*(key for key in keys.parse_keys(text) if key in MATRIX))
        except LanderError as error:
            self.notice = f"Nothing was pasted: {error}"

    def clear(self) -> None:
        """A sum. In a flight, NXT would throw the flight away."""
        if self.positions:
            self.notice = "Ctrl-Z takes back a turn. SEL NXT goes back to sums."
        elif self._has_our_lander:
            self.press(*["SEL"] * ("SEL" in self._last_keys[-2:]), "NXT")

    def toggle_power(self) -> None:
        self._take_over()
        self._finger.keyboard.clear()
        self.board.switch_power(not self.board.powered)
        self.positions, self._last_keys = [], []

    def toggle_players(self) -> None:
        self.board.two_players = not self.board.two_players
        self.notice = "Our firmware does not use that switch." * self._has_our_lander

    # The game

    def new_game(self) -> None:
        if not self.board.powered:
            self.toggle_power()
        self.board.paused, self.speed = False, Speed.TRUE
        self.press(*keys.START_GAME)

    def hint(self) -> None:
        """After a landing, it goes back to the last chance first."""
        if self.positions and self.positions[-1].ending and self._last_chance:
            self.go_back_to(self._last_chance[0])
        self.notice = ""
        self.tutor.want_hint()

    def toggle_autopilot(self) -> None:
        engage = not self.tutor.autopilot
        self._take_over()
        if engage and self._knows_the_game():
            if not self.positions or self.positions[-1].ending:
                self.new_game()
            self.tutor.engage()

    def show_take_off(self) -> None:
        if self._knows_the_game():
            self.new_game()
            self.tutor.show_take_off()

    def take_back(self) -> None:
        if not self.waiting:
            self.notice = "Wait for the calculator to finish with its keys."
        elif self.burns:
            self.go_back_to(len(self.burns) - 1)
        else:
            self.notice = "There is no turn to take back."

    def turns_flown(self) -> list[tuple[str, str]]:
        return [
            (f"Turn {turn}: height {at.height}, speed {at.velocity}", f"you burnt {burn}")
            for turn, (at, burn) in enumerate(zip(self.positions, self.burns, strict=False), 1)
        ]

    def go_back_to(self, turn: int) -> None:
        """As a player would: start again, and press the same keys, but very fast."""
        self.press("NXT", *map(str, self.burns[:turn]))
        self.host.speed = None
        while (
            self.host.machine.state is State.RUNNING
            or self._finger.keyboard
            and self.host.takes_keys
        ):
            self.host.advance()

    def _knows_the_game(self) -> bool:
        if not self._has_our_lander:
            self.notice = "The autopilot can read only our own lander's display."
        return self._has_our_lander

    def _take_over(self) -> None:
        self.notice = ""
        self.tutor.let_go()

    # Watching the chip

    @property
    def watched(self) -> bool:
        return self.board.never_rests

    def watch(self, inside: bool) -> None:
        self.board.never_rests = inside
        if not inside:
            self.board.paused = self.board.pauses_at_key = False
            self.speed = Speed.TRUE

    @property
    def paused(self) -> bool:
        return self.board.paused

    def run_or_pause(self) -> None:
        self.board.paused, self.board.pauses_at_key = not self.board.paused, False

    def step(self) -> None:
        self.board.paused, self.board.pauses_at_key = True, False
        if self.board.powered:
            self.board.step()

    def run_to_key(self) -> None:
        self.board.paused, self.board.pauses_at_key = False, True

    # What is true now

    @property
    def words(self) -> str:
        return printable(self.notice or self.tutor.words or self._commentary())

    def _about_the_chip(self) -> str:
        if self.board.pauses_at_key:
            return (
                "The chip is scanning its keys, and will pause when it finds one down. Press one."
            )
        if self.paused:
            return (
                "Paused, so only the position that is driven right now is lit. Ctrl-X does one "
                "instruction, and Ctrl-R runs on."
            )
        if self.speed is Speed.TRUE:
            return (
                "The chip does 29,000 instructions a second. Ctrl-F slows it, and Ctrl-U stops it "
                "just as it reads your next key."
            )
        return (
            f"At {self.speed.value}: each R pin in turn lights one position, and feeds one row of "
            "keys. A key now takes a long while; Ctrl-F changes the speed."
        )

    def _commentary(self) -> str:
        shown, last = display.as_text(self.board.segments).strip(), self._last_keys
        if not self.board.powered:
            return "It is switched off. O, or a click on the switch, turns it on."
        if self.firmware.is_apfs:
            return "This is APF's own ROM. SEL, a digit from 1 to 6, and NXT start a game."
        if not self._has_our_lander:
            return "This is another ROM, and we do not know its keys. S is SEL, and N is NXT."
        if self.watched:
            return self._about_the_chip()
        if last and last[-1] in keys.UNUSED_KEYS:
            return f"Our firmware does not use the {last[-1]} key."
        if self.positions and self.ending:
            best = "" if self._last_chance or not self.keeps_the_rules else " None is better."
            debrief = (
                f" {self._last_chance[1]} Ctrl-T takes you back there." if self._last_chance else ""
            )
            fuel = f", with {self.positions[-1].fuel} fuel left" * (self.ending is Ending.PERFECT)
            return f"{ENDINGS[self.ending]}{fuel}.{best}{debrief} N flies again."
        if self.positions:
            return (
                "Press a digit to burn that much; 5 just balances gravity. Reach height 0 at "
                "speed 0."
            )
        if (
            choice := "".join(last[last.index("SEL") + 1 :]) if "SEL" in last else None
        ) is not None:
            if choice.removesuffix("NXT") in tuple("12345"):
                return APF_ONLY
            if "NXT" not in choice:
                return "Choose a game: 6 and then NXT (the N key) is the lunar lander."
        if shown.endswith("E"):
            return (
                "E: that cannot be done, or its answer does not fit two digits to carry on from. "
                "Escape clears."
            )
        return "Type a sum, such as 12×34=; Escape clears. To fly, press SEL 6 NXT, or Ctrl-N."
