"""The calculator as the full screen has it: on a host, with its game followed from its display.

The screen's widgets draw what is here, and call these methods. They decide nothing.
"""

import time

from emulators.mathemagician import display
from emulators.mathemagician.board import INSTRUCTIONS_PER_SECOND, MATRIX, Mathemagician
from lander import LanderError, printable
from lander.calculator import captions, keys
from lander.calculator.assistant import Tutor, last_chance
from lander.calculator.firmware import Firmware
from lander.calculator.log import Track
from lander.controllers.stepping import Speed, Stepper
from lander.host.hosting import Host
from lander.host.pacing import Clock
from lander.host.terminal import Terminal

MOST_HURRY = 40  # times the real speed, when keys are queued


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
        self.track = Track()
        self._last_keys: list[str] = []
        self.speed, self.notice = Speed.TRUE, ""
        self.tutor.let_go()

    @property
    def board(self) -> Mathemagician:
        return self.host.machine

    @property
    def busy(self) -> bool:
        return not self.host.idle or (self.tutor.busy and not self.board.paused)

    @property
    def waiting(self) -> bool:
        return self.board.settled and not self._finger.keyboard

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
        if self._has_our_lander and self.board.settled:
            self.track.read(self.board.segments)

    # Keys and switches

    def queue_keys(self, *names: str) -> None:
        self._last_keys = [*self._last_keys, *names][-3:]
        if self.board.powered:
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
        if self.track.positions:
            self.notice = "Ctrl-Z takes back a turn. SEL NXT goes back to sums."
        elif self._has_our_lander:
            self.press(*["SEL"] * ("SEL" in self._last_keys[-2:]), "NXT")

    def toggle_power(self) -> None:
        self._take_over()
        self._finger.keyboard.clear()
        self.board.switch_power(not self.board.powered)
        self.track, self._last_keys = Track(), []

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
        track = self.track
        if track.ending and track.keeps_the_rules and (lost := last_chance(tuple(track.positions))):
            self.go_back_to(lost[0])
        self.notice = ""
        self.tutor.want_hint()

    def toggle_autopilot(self) -> None:
        engage = not self.tutor.autopilot
        self._take_over()
        if engage and self._knows_the_game():
            if not self.track.positions or self.track.ending:
                self.new_game()
            self.tutor.engage()

    def show_take_off(self) -> None:
        if self._knows_the_game():
            self.new_game()
            self.tutor.show_take_off()

    def take_back(self) -> None:
        if not self.waiting:
            self.notice = "Wait for the calculator to finish with its keys."
        elif self.track.burns:
            self.go_back_to(len(self.track.burns) - 1)
        else:
            self.notice = "There is no turn to take back."

    def turns_flown(self) -> list[tuple[str, str]]:
        return [
            (f"Turn {turn}: height {at.height}, speed {at.velocity}", f"you burnt {burn}")
            for turn, (at, burn) in enumerate(
                zip(self.track.positions, self.track.burns, strict=False), 1
            )
        ]

    def go_back_to(self, turn: int) -> None:
        """As a player would: start again, and press the same keys, but very fast."""
        self.press("NXT", *map(str, self.track.burns[:turn]))
        self.host.speed, self.board.paused, self.board.pauses_at_key = None, False, False
        while self.board.powered and not self.waiting:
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
        # The host types nothing at a paused machine, but one may step through the reading of a key.
        if self.board.settled:
            self.host.type_next_key()
        if self.board.powered:
            self.board.step()
            self._read_display()

    def run_to_key(self) -> None:
        self.board.paused, self.board.pauses_at_key = False, True

    # What is true now

    @property
    def words(self) -> str:
        if said := self.notice or self.tutor.words:
            return printable(said)
        if not self.board.powered:
            return "It is switched off. O, or a click on the switch, turns it on."
        if self.watched:
            return captions.about_the_chip(self.board, self.speed)
        return captions.about_the_calculator(self.board, self.firmware, self.track, self._last_keys)
