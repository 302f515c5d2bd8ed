"""The controller of the calculator."""

from math import inf

from emulators.mathemagician.board import INSTRUCTIONS_PER_SECOND, MATRIX, Mathemagician
from lander import LanderError
from lander.calculator import actions, captions, menus
from lander.calculator.assistant import Assistant, start_for_take_off
from lander.calculator.constants import press_and_wait
from lander.calculator.current_flight import CurrentFlight
from lander.calculator.entry import CalculatorEntry, open_logbook
from lander.calculator.firmware import Firmware, ours
from lander.calculator.hosting import CalculatorHost
from lander.calculator.inside import Inside, look_inside
from lander.calculator.keys import START_GAME, UNUSED_KEYS, parse_keys
from lander.calculator.log import blank_log
from lander.calculator.reference.rules import FULL_BURN, Position
from lander.calculator.saved import SavedCalculator
from lander.calculator.settings import CalculatorSettings, level_for
from lander.calculator.snapshot import CalculatorSnapshot, Keypad, descent_at
from lander.calculator.starts import check_start
from lander.controllers import stepping
from lander.controllers.actions import Action, FlightAction, Stop, ToggleAutopilot
from lander.controllers.descent import Descent
from lander.controllers.game import GameController
from lander.controllers.logbook import Help
from lander.controllers.menus import Menu, MenuGroup
from lander.controllers.messages import Message, joined
from lander.controllers.stepping import BLUR_SECONDS, STEPPING_MENU, Speed, SteppingAction
from lander.host.terminal import Terminal
from lander.jobs import Clock, Steps, finish
from lander.storage.kept import KeptFiles
from lander.storage.store import FileStore

MOST_SPEED_UP = 40  # While keys are queued, the chip runs up to this many times its real speed.
MOST_KEYS_KEPT = 20  # The caption needs only enough keys for the sum on show.
KEEP_SECONDS = 2  # A chip that is running changes all the time, so it is saved only this often.
FIRMWARE_IS_LOST = (
    "That flight was flown on a changed firmware, which was not kept with it. "
    "It opens only when lander is started with that firmware"
)


class CalculatorController(GameController[CalculatorSnapshot, CurrentFlight, CalculatorEntry]):
    """The controller of the Mathemagician. It follows the game by reading the display."""

    assistant: Assistant

    def __init__(
        self,
        firmware: Firmware,
        saved: SavedCalculator | None,
        store: FileStore | None,
        kept: KeptFiles,
        clock: Clock,
    ) -> None:
        super().__init__(store, clock)
        self._own_firmware = self._firmware = firmware
        """`_own_firmware` is the one that lander was started with. `_firmware` is in the chip now,
        and differs if the flight has another start, or came from the logbook with its own ROM."""
        self._keep_due = -inf
        self.logbook = open_logbook(kept)
        self.settings = saved.settings if saved else CalculatorSettings()
        self.host = CalculatorHost(Mathemagician(firmware.rom), self._is_in_game, clock)
        self.host.on_wait = self._read_display
        self._keys = self.host.attach(Terminal(raw=True))
        self._last_keys: list[str] = []
        self._speed = Speed.TRUE
        self._sampled_inside: Inside | None = None
        """At true speed the chip changes too fast to read, so a view gets an occasional sample."""
        self._next_sample_at = 0.0
        self._begin_flight(CalculatorEntry().on(firmware))
        if saved and saved.entry.firmware:
            self._resume(saved, saved.entry.firmware)
        elif self._has_our_lander:
            finish(self._new_game())

    @property
    def flight(self) -> CurrentFlight:
        return self._flight

    @property
    def chip_is_open(self) -> bool:
        """Whether someone is looking inside the chip, which then never rests."""
        return self._board.never_rests

    @property
    def has_keys_waiting(self) -> bool:
        return bool(self._keys.keyboard) or not self._board.settled

    @property
    def runs_unseen(self) -> bool:
        return self.in_slow_action or not self.chip_is_open  # An open chip is always busy.

    @property
    def flying_itself(self) -> bool:
        return self.assistant.autopilot and not self._slowed

    def accepts(self, action: Action) -> bool:
        return isinstance(action, actions.CalculatorAction | FlightAction | SteppingAction | Stop)

    def snapshot(self) -> CalculatorSnapshot:
        board, flight = self._board, self.flight
        unused = tuple(UNUSED_KEYS) if self._has_our_lander else ()
        is_demonstrating = self.assistant.take_off_row is not None
        has_aids = flight.level is Help.PREVIEW or bool(flight.log.ending) or is_demonstrating
        on_course = tuple(map(str, flight.on_course)) if has_aids else ()
        down = tuple(sorted(board.closed))
        return CalculatorSnapshot(
            # The chip lights one position at a time, which can be seen once it is slowed down.
            segments=board.driven_segments if self._slowed else board.segments,
            keypad=Keypad(down, unused, board.powered, board.two_players, on_course),
            shows_lander=self._is_in_game(),
            burns=tuple(flight.log.burns) if self._is_in_game() and has_aids else None,
            descent=self._descent() if has_aids else None,
            inside=self._inside(),
            paused=board.paused,
            caption=self._caption(),
            menu=self._menu(),
        )

    def _menu(self) -> Menu:
        groups = [MenuGroup("Fly", self._flight_menu())]
        if self._has_our_lander:
            start = self.settings.start if self._takes_any_start else None
            groups.append(menus.learning_group(self.flight.level, start))
        return (*groups, menus.THE_CALCULATOR, *([STEPPING_MENU] if self.chip_is_open else []))

    def _descent(self) -> Descent:
        flight = self.flight
        positions = flight.log.positions or [flight.entry.start]
        if self.assistant.taking_off:
            position, burn = self.assistant.taking_off
            return Descent(position.height, positions[0].height, burn / FULL_BURN)
        return descent_at(positions, flight.glide.shown, flight.log.ending)

    def _inside(self) -> Inside | None:
        if not self.chip_is_open:
            return None
        return self._sampled_inside or look_inside(self._board, self._firmware)

    def _caption(self) -> Message:
        assistant = self.assistant
        if self._notice:
            return self._notice
        if assistant.busy and self._board.paused:
            return captions.HELP_IS_PAUSED
        if assistant.words:
            return assistant.words
        if not self._board.powered:
            return captions.SWITCHED_OFF
        if self.host.drops_digits and not self._slowed:
            return captions.IN_A_SUM if self._is_under_way else captions.NO_SUMS_HERE
        if self.chip_is_open:
            return captions.about_the_chip(self._board, self._speed)
        return captions.about_the_calculator(
            self._board, self._firmware, self.flight, self._last_keys
        )

    # Running

    @property
    def _board(self) -> Mathemagician:
        return self.host.machine

    @property
    def _has_our_lander(self) -> bool:
        return self._firmware.has_our_lander

    @property
    def _slowed(self) -> bool:
        """Whether the chip is paused or slowed. A run to the next key is never slowed."""
        return self._board.paused or (
            self._speed is not Speed.TRUE and not self._board.pauses_at_key
        )

    def _is_in_game(self) -> bool:
        return bool(self.flight.log.checkpoints)

    @property
    def _is_under_way(self) -> bool:
        return self._is_in_game() and not self.flight.log.ending

    @property
    def _is_in_mid_turn(self) -> bool:
        return self._is_under_way and self.has_keys_waiting

    @property
    def _waits_for_key(self) -> bool:
        return not self.has_keys_waiting and not self._board.paused

    @property
    def _has_work(self) -> bool:
        helping = self.assistant.busy and self._waits_for_key
        is_gliding = self.flight.glide.shown != len(self.flight.log.burns)
        return not self.host.idle or helping or is_gliding

    def _advance(self) -> None:
        if self._slowed:
            self.host.speed = self._speed.as_share(INSTRUCTIONS_PER_SECOND)
        else:
            self.host.speed = min(1 + len(self._keys.keyboard), MOST_SPEED_UP)
        self.host.advance()
        if self._waits_for_key and self.assistant.busy:
            self.host.drops_digits = False  # After a hint or the autopilot, a digit is a burn.
            self.assistant.poll()
        self.flight.glide.move_toward(len(self.flight.log.burns))
        if self._slowed or not self.chip_is_open:
            self._sampled_inside = None
        elif not self._sampled_inside or self._clock() >= self._next_sample_at:
            self._sampled_inside = look_inside(self._board, self._firmware)
            self._next_sample_at = self._clock() + BLUR_SECONDS

    def _read_display(self) -> None:
        if not self._has_our_lander or not self._board.settled:
            return
        if self.flight.log.is_outdated_by(self._board):
            self._begin_flight(self.flight.entry.unflown)
        if (log := self.flight.log.after_reading(self._board)) is not self.flight.log:
            self.flight.follow(log)
            self._keep_due = -inf

    def _begin_flight(self, entry: CalculatorEntry, name: str = "") -> None:
        """Begin to follow a flight. One that has been flown before has the help that it had."""
        level = level_for(entry.help) if entry.turns else self.settings.help
        log = blank_log(self._firmware)
        self._flight = CurrentFlight(self.logbook, entry, name, level, log, self._clock)
        self.assistant = Assistant(self._flight, self._press, self._clock)

    # The saved state

    def saved(self) -> SavedCalculator:
        board, flight, assistant = self._board, self.flight, self.assistant
        if not board.state.busy or self._clock() >= self._keep_due:
            self._keep_due = self._clock() + KEEP_SECONDS
            self._saved = SavedCalculator(
                board.saved(),
                self._firmware.checksum,
                flight.entry,
                self._is_in_game(),
                flight.name,
                flight.level,
                self.settings,
                self.host.drops_digits,
                self._keys.keyboard.waiting,
                tuple(self._last_keys),
                self._speed,
                assistant.autopilot,
                assistant.has_hint,
                assistant.take_off_row,
            )
        return self._saved

    def leave(self) -> list[str]:
        self._keep_due = -inf
        return super().leave()

    def _resume(self, saved: SavedCalculator, firmware: Firmware) -> None:
        self._firmware = firmware
        self._begin_flight(saved.entry.unflown)
        if saved.in_flight:  # Its turns are flown again, so that there are boards to go back to.
            finish(self._fly(saved.entry, saved.name))
            self.flight.glide.arrive(len(self.flight.log.burns))
        self.flight.level = saved.level
        if saved.rom_checksum != firmware.checksum:
            return
        self.host.replace(Mathemagician.restored(firmware.rom, saved.board))
        self._keys.press(parse_keys(saved.waiting_keys))
        self.host.drops_digits = saved.drops_digits
        self._last_keys, self._speed = list(saved.last_keys), saved.speed
        if saved.take_off_row is not None:
            self.assistant.go_on_with_take_off(saved.take_off_row)
        elif saved.autopilot:
            self.assistant.engage()
        elif saved.has_hint:
            self.assistant.give_hint()

    # Actions

    def _do(self, action: Action) -> Steps[None]:
        if isinstance(action, SteppingAction | actions.ToggleInside):
            # Stepping the chip does not stop the autopilot, so that the autopilot can be watched.
            self._do_stepping(action)
        else:
            yield from self._do_playing(action)
        self._keep_due = -inf

    def _do_playing(self, action: Action) -> Steps[None]:
        if isinstance(action, ToggleAutopilot | actions.ShowTakeOff) and not self._has_our_lander:
            raise LanderError("The autopilot can read only our own lander's display")
        yield from super()._do(action)
        match action:
            case actions.Press(keys):
                self._press([key for key in parse_keys(keys) if key in MATRIX])
            case actions.Clear() if self._is_in_game():
                self.host.drops_digits = False
                self._notice = joined(self._about_taking_back(), (actions.DoSums(), " does sums."))
            case actions.Clear() if self._has_our_lander:
                self._press(["SEL", "NXT"] if "SEL" in self._last_keys[-2:] else ["NXT"])
            case actions.DoSums():
                self._press(["SEL", "NXT"])
            case actions.TogglePower():
                board = self._board.copy()
                board.switch_power(not board.powered)
                self._change_board(board)
                self._begin_flight(self.flight.entry.unflown)
            case actions.SetCalculatorHelp(level):
                self.settings = self.settings._replace(help=level_for(level))
                if not self._is_under_way:
                    yield from self._fly_again()
                self.flight.show(self.settings.help)
            case actions.ChooseStart(start):
                if not self._takes_any_start:
                    raise LanderError("Only our own firmware can be given another start")
                check_start(start)
                self.settings = self.settings._replace(start=start)
                yield from self._new_game()
            case actions.TogglePlayers():
                self._board.two_players = not self._board.two_players
                if self._has_our_lander:
                    self._notice = ("Our firmware does not use that switch.",)
            case actions.OpenCalculatorFlight(name):
                yield from self._open_entry(name)
            case actions.ShowTakeOff():
                yield from self._new_game(start_for_take_off(self.settings.start))
                self.assistant.show_take_off()

    @property
    def _takes_any_start(self) -> bool:
        return self._own_firmware.rom == ours().rom

    def _press(self, keys: list[str]) -> None:
        if self._board.powered:
            self._last_keys = [*self._last_keys, *keys][-MOST_KEYS_KEPT:]
            self._keys.press(keys)

    def _do_stepping(self, action: Action) -> None:
        board, self._sampled_inside = self._board, None
        if not self.assistant.busy:
            self.assistant.stop()  # An old hint would hide the words about the chip.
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

    def _new_game(self, start: Position | None = None) -> Steps[None]:
        if self._takes_any_start:
            yield from self._fly(CalculatorEntry(start=start or self.settings.start), "")
        else:
            yield from self._fly(CalculatorEntry().on(self._own_firmware), "")

    def _fly_again(self) -> Steps[None]:
        yield from self._fly(self.flight.entry.unflown, "")

    def _fly(self, entry: CalculatorEntry, name: str) -> Steps[None]:
        firmware = entry.firmware
        if not firmware or firmware.rom == self._own_firmware.rom:
            # Unlike an image from the logbook, our own copy may come with its source.
            firmware = self._own_firmware
        board, log = Mathemagician(firmware.rom), blank_log(firmware)
        board.two_players = self._board.two_players
        for keys in (START_GAME, *([key] for key in entry.turns)):
            press_and_wait(board, keys)
            log = log.after_reading(board) if firmware.has_our_lander else log
            yield
        ends_alike = log.positions[-1:] == [entry.position]
        if not entry.firmware and (entry.on(firmware).usual_firmware or not ends_alike):
            raise LanderError(FIRMWARE_IS_LOST)
        self._firmware = firmware
        self._change_board(board)
        self._last_keys = list(START_GAME)
        self._begin_flight(entry.on(firmware), name)
        self.flight.follow(log)

    def _go_back_to(self, turn: int) -> None:
        self.flight.follow(self.flight.log.back_to(turn))
        self._change_board(self.flight.log.checkpoints[-1].board.copy())
