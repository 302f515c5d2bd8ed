"""The controller of the calculator."""

import time

from emulators.mathemagician.board import INSTRUCTIONS_PER_SECOND, MATRIX, Mathemagician
from lander import LanderError
from lander.calculator import actions, captions
from lander.calculator.constants import constants_of, press_and_wait
from lander.calculator.current_flight import FLIGHT_FILES, CurrentFlight
from lander.calculator.firmware import Firmware, ours
from lander.calculator.inside import Inside, look_inside
from lander.calculator.keys import START_GAME, UNUSED_KEYS, parse_keys
from lander.calculator.log import FlightLog
from lander.calculator.reference.rules import FULL_BURN, START
from lander.calculator.snapshot import CalculatorSnapshot, Descent, Keypad, descent_at
from lander.controllers import stepping
from lander.controllers.actions import Action, FlightAction, Stop, ToggleAutopilot
from lander.controllers.game import GameController
from lander.controllers.menus import MenuGroup, MenuItem
from lander.controllers.messages import Message, joined
from lander.controllers.stepping import BLUR_SECONDS, STEPPING_MENU, Speed, SteppingAction
from lander.host.hosting import Host
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps, finish
from lander.storage.store import FileStore

MOST_SPEED_UP = 40  # While keys are queued, the chip runs up to this many times its real speed.
MENU = MenuGroup(
    "The calculator",
    (
        MenuItem("Do sums", actions.DoSums()),
        MenuItem("Watch robve's take-off method", actions.ShowTakeOff()),
        MenuItem("Look inside the chip, or close it up", actions.ToggleInside()),
        MenuItem("Switch it on or off", actions.TogglePower()),
    ),
)


class CalculatorController(GameController[CalculatorSnapshot, CurrentFlight]):
    """The controller of the Mathemagician. It follows the game by reading the display."""

    def __init__(
        self, firmware: Firmware, store: FileStore | None = None, clock: Clock = time.monotonic
    ) -> None:
        super().__init__(FLIGHT_FILES, store, clock)
        self._firmware, self._has_our_lander = firmware, firmware.has_our_lander
        self.host = Host(Mathemagician(firmware.rom), speed=1, clock=clock)
        self.host.on_wait = self._read_display
        self._keys = self.host.attach(Terminal(raw=True))
        self._last_keys: list[str] = []
        self._speed = Speed.TRUE
        self._sampled_inside: Inside | None = None
        """At true speed the chip changes too fast to read, so a view gets an occasional sample."""
        self._next_sample_at = 0.0
        self._flight = self._blank_flight()
        if self._has_our_lander:
            finish(self._new_game())

    @property
    def flight(self) -> CurrentFlight:
        return self._flight

    @property
    def chip_is_open(self) -> bool:
        """Whether someone is looking inside the chip, which then never rests."""
        return self._board.never_rests

    @property
    def flying_itself(self) -> bool:
        return self._flight.assistant.autopilot and not self._slowed

    @property
    def has_keys_waiting(self) -> bool:
        return self.in_slow_action or bool(self._keys.keyboard) or not self._board.settled

    def accepts(self, action: Action) -> bool:
        return isinstance(action, actions.CalculatorAction | FlightAction | SteppingAction | Stop)

    def snapshot(self) -> CalculatorSnapshot:
        board, log = self._board, self._flight.log
        unused = tuple(UNUSED_KEYS) if self._has_our_lander else ()
        return CalculatorSnapshot(
            # The chip lights one position at a time, which can be seen once it is slowed down.
            segments=board.driven_segments if self._slowed else board.segments,
            keypad=Keypad(tuple(sorted(board.closed)), unused, board.powered, board.two_players),
            burns=tuple(log.burns) if log.checkpoints else None,
            descent=self._descent(),
            inside=self._inside(),
            paused=board.paused,
            caption=self._caption(),
            menu=(MenuGroup("Fly", self._flight_menu()), MENU, STEPPING_MENU),
        )

    def _descent(self) -> Descent:
        flight = self._flight
        positions = flight.log.positions or [START]
        if flight.assistant.taking_off:
            position, burn = flight.assistant.taking_off
            return Descent(position.height, positions[0].height, burn / FULL_BURN)
        return descent_at(positions, flight.glide.shown, flight.log.ending)

    def _inside(self) -> Inside | None:
        if not self.chip_is_open:
            return None
        return self._sampled_inside or look_inside(self._board, self._firmware)

    def _caption(self) -> Message:
        assistant = self._flight.assistant
        if self._notice:
            return self._notice
        if assistant.busy and self._board.paused:
            return captions.HELP_IS_PAUSED
        if assistant.words:
            return assistant.words
        if not self._board.powered:
            return captions.SWITCHED_OFF
        if self.chip_is_open:
            return captions.about_the_chip(self._board, self._speed)
        return captions.about_the_calculator(
            self._board, self._firmware, self._flight, self._last_keys
        )

    # Running

    @property
    def _board(self) -> Mathemagician:
        return self.host.machine

    @property
    def _slowed(self) -> bool:
        """Whether the chip is paused or below true speed. Running to a key is at true speed."""
        return self._board.paused or (
            self._speed is not Speed.TRUE and not self._board.pauses_at_key
        )

    @property
    def _waits_for_key(self) -> bool:
        return self._board.settled and not self._keys.keyboard and not self._board.paused

    @property
    def _has_work(self) -> bool:
        helping = self._flight.assistant.busy and self._waits_for_key
        return not self.host.idle or helping or self._flight.glide.moving

    def _advance(self) -> None:
        if self._slowed:
            self.host.speed = self._speed.as_share(INSTRUCTIONS_PER_SECOND)
        else:
            self.host.speed = min(1 + len(self._keys.keyboard), MOST_SPEED_UP)
        self.host.advance()
        if self._waits_for_key:
            self._flight.assistant.poll()
        self._flight.glide.move_toward(len(self._flight.log.burns))
        if self._slowed or not self.chip_is_open:
            self._sampled_inside = None
        elif not self._sampled_inside or self._clock() >= self._next_sample_at:
            self._sampled_inside = look_inside(self._board, self._firmware)
            self._next_sample_at = self._clock() + BLUR_SECONDS

    def _read_display(self) -> None:
        if not self._has_our_lander or not self._board.settled:
            return
        if self._flight.log.is_outdated_by(self._board):
            self._replace_flight(self._blank_flight())
        self._flight.follow(self._flight.log.after_reading(self._board))
        if self._flight.has_ended and self._flight.has_own_turns:
            self._drop_set_aside_flight()
        self._flight.update_file()

    def _blank_flight(self) -> CurrentFlight:
        rom = self._firmware.rom
        log = FlightLog(constants_of(rom) if self._has_our_lander else None)
        return CurrentFlight(log, self._keys, rom == ours().rom, self._store, self._clock)

    # Actions

    def _do(self, action: Action) -> Steps[None]:
        if isinstance(action, SteppingAction | actions.ToggleInside):
            self._do_stepping(action)  # The autopilot can be watched, so this does not stop it.
            return
        if isinstance(action, ToggleAutopilot | actions.ShowTakeOff) and not self._has_our_lander:
            raise LanderError("The autopilot can read only our own lander's display")
        yield from super()._do(action)
        match action:
            case actions.Press(keys):
                self._press([key for key in parse_keys(keys) if key in MATRIX])
            case actions.Clear() if self._flight.log.checkpoints:
                self._notice = joined(self._about_taking_back(), (actions.DoSums(), " does sums."))
            case actions.Clear() if self._has_our_lander:
                self._press(["SEL", "NXT"] if "SEL" in self._last_keys[-2:] else ["NXT"])
            case actions.DoSums():
                self._press(["SEL", "NXT"])
            case actions.TogglePower():
                board = self._board.copy()
                board.switch_power(not board.powered)
                self._change_board(board)
                self._replace_flight(self._blank_flight())
            case actions.TogglePlayers():
                self._board.two_players = not self._board.two_players
                if self._has_our_lander:
                    self._notice = ("Our firmware does not use that switch.",)
            case actions.ShowTakeOff():
                yield from self._new_game()
                self._flight.assistant.show_take_off()

    def _press(self, keys: list[str]) -> None:
        if self._board.powered:
            self._last_keys = [*self._last_keys, *keys][-3:]
            self._keys.press(keys)

    def _do_stepping(self, action: Action) -> None:
        board, self._sampled_inside = self._board, None
        if not self._flight.assistant.busy:
            self._flight.assistant.stop()  # An old hint would hide the words about the chip.
        was_open, was_paused = board.never_rests, board.paused
        board.never_rests, board.pauses_at_key = True, False
        match action:
            case actions.ToggleInside() if was_open:
                board.never_rests, board.paused, self._speed = False, False, Speed.TRUE
            case stepping.RunOrPause():
                board.paused = not was_paused
            case stepping.StepOnce():
                board.paused = True
                if board.powered:
                    if board.settled:
                        self.host.type_next_key()
                    board.step()
                    self.host.catch_up()
            case stepping.RunToKey():
                board.paused, board.pauses_at_key = False, True
            case stepping.ChangeSpeed():
                self._speed = self._speed.next

    def _change_board(self, board: Mathemagician) -> None:
        """Swap in another board, which runs at true speed. Any queued keys are dropped."""
        board.never_rests, board.two_players = self._board.never_rests, self._board.two_players
        board.paused = board.pauses_at_key = False
        self.host.replace(board)
        self._speed, self._last_keys = Speed.TRUE, []

    def _new_game(self) -> Steps[None]:
        board = Mathemagician(self._firmware.rom)
        board.two_players = self._board.two_players
        for key in START_GAME:
            press_and_wait(board, [key])
            yield
        self._change_board(board)
        self._replace_flight(self._blank_flight())
        self._read_display()

    def _fly_again(self) -> Steps[None]:
        yield from self._new_game()

    def _open_flight(self, data: bytes, name: str) -> Steps[None]:
        words = data.decode("utf-8-sig", errors="replace").upper().split()
        burns = list("".join(words[len(START_GAME) :]))
        if words[: len(START_GAME)] != START_GAME or not set(burns) <= set("0123456789"):
            raise LanderError(f"cannot open {name}: a calculator's flight is SEL 6 NXT and digits")
        yield from self._new_game()
        self._flight.turns_given = len(burns)
        self._press(burns)

    def _go_back_to(self, turn: int) -> None:
        self._flight.follow(self._flight.log.back_to(turn))
        self._bring_back(self._flight)

    def _bring_back(self, flight: CurrentFlight) -> None:
        self._change_board(flight.log.checkpoints[-1].board.copy())
