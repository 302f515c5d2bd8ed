"""The controller of the front panel, which works its own PDP-8 or the one that runs the game."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from emulators.machine import CTRL_C
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.devices import NEVER
from emulators.pdp8.disassembler import full_address
from emulators.pdp8.front_panel import Switch
from emulators.pdp8.processor import field_of
from lander import LanderError
from lander.controllers import stepping
from lander.controllers.actions import Action, Save, Stop, Type
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message, joined
from lander.controllers.printer import TELETYPE_COLUMNS, TICK_SECONDS, Printer
from lander.controllers.stepping import (
    BLUR_SECONDS,
    STEPPING_MENU,
    RunOrPause,
    Speed,
    SteppingAction,
)
from lander.host.hosting import AnyHost
from lander.jobs import Clock
from lander.pdp8 import actions, lesson, notices, pal_source, tapes
from lander.pdp8.hosting import Pdp8Host
from lander.pdp8.loaded_program import LoadedProgram
from lander.pdp8.saved import SavedPanel, computer_from, restore, saved_from
from lander.pdp8.snapshot import Face, PanelSnapshot, code_of, read_lamps, tape_of
from lander.pdp8.tapes import CoreImage
from lander.storage.store import FileStore, about_saving

INSTRUCTIONS_PER_SECOND = 387_000  # This is a real machine's rate when it runs FOCAL.
TELETYPE_SECONDS = 0.1
FILAMENT_SECONDS = 0.06  # A lamp changes no faster than this, so it is read no more often.
SWITCHES_FOR_A_RUNNING_MACHINE = (Switch.STOP, Switch.SING_STEP, Switch.SING_INST)


TAPES = MenuGroup(
    "Paper tape",
    (
        MenuItem("Load a BIN or RIM tape...", actions.LoadTape()),
        MenuItem("Save the words in core as a BIN tape...", Save("mine.bin")),
        MenuItem("Put a tape in the high-speed reader...", actions.ThreadFastReader()),
        MenuItem("Put a tape in the Teletype's reader...", actions.ThreadSlowReader()),
        MenuItem("Save the punched tape...", actions.SavePunchedTape("punched.pt")),
    ),
)


@cache
def panel_menu(has_game: bool, has_files: bool) -> Menu:
    samples = (
        MenuItem(sample.title, actions.RunSample(sample.title), remark=f"{len(sample.words)} words")
        for sample in tapes.samples()
    )
    items = [
        MenuItem("Lesson: toggle in a program of your own", actions.StartLesson()),
        MenuItem("Run one of our small programs...", choices=tuple(samples)),
        MenuItem("Hurry the machine and its tape, or stop hurrying", actions.ToggleHurry()),
    ]
    if has_game:
        items.append(MenuItem("Show the game running on this PDP-8", actions.ShowGame()))
    groups = (MenuGroup("Programs", tuple(items)), STEPPING_MENU)
    return (*groups, TAPES) if has_files else groups


class GameHost(NamedTuple):
    """The 1969 game, as the panel needs it. The game's own controller advances its host."""

    host: AnyHost
    printer: Printer
    do: Callable[[Action], None]


class PanelController(Controller[PanelSnapshot]):
    """The PDP-8/I's lamps and switches, its code, its tapes and its Teletype."""

    PAUSE_SECONDS = TICK_SECONDS

    def __init__(
        self, game: GameHost | None, saved: SavedPanel | None, store: FileStore | None, clock: Clock
    ) -> None:
        super().__init__(store, clock)
        self._game, self._saved = game, saved
        self._own_program = self._on_own_host(Pdp8(tapes.samples()[0].words), tapes.samples()[0])
        self._game_program: LoadedProgram | None = None
        self._prefers_game = not saved or saved.prefers_game
        if saved and (found := computer_from(saved)):
            self._own_program = self._on_own_host(*found)
            restore(self._own_program, saved)
        self._lamps_due = self._code_due = 0.0
        self._read_machine()

    def adopt(self, computer: Pdp8, image: CoreImage) -> None:
        """Connect the panel to a machine that holds this image. Unsaved toggled words are kept."""
        if self._own_program.autosave.name:
            self._side_effect = ("The words that you toggled in are in your logbook.",)
        self._own_program, self._prefers_game = self._on_own_host(computer, image), False
        if image.warning:
            self._add_notice(image.warning)
        self._read_machine()

    @property
    def shows_game(self) -> bool:
        return self._prefers_game and bool(self._game and isinstance(self._game.host.machine, Pdp8))

    @property
    def program(self) -> LoadedProgram:
        """The program that the panel works on: the game's FOCAL if it is shown, or the panel's."""
        if not (self._game and self.shows_game):
            return self._own_program
        if not self._game_program:
            image = CoreImage("DEC's FOCAL, running the game", {})
            self._game_program = LoadedProgram(
                self._game.host, self._game.printer, image, self._store
            )
        return self._game_program

    @property
    def speed(self) -> float | None:
        """The share of true speed at which the machine should run while the panel is on show."""
        program = self.program
        if program.hurried:
            return None
        if program.computer.halts_at_key:
            return 1
        return program.speed.as_share(INSTRUCTIONS_PER_SECOND)

    def accepts(self, action: Action) -> bool:
        if isinstance(action, Save):
            # With the game on show and no words toggled in, Save means the FOCAL program.
            return not self.shows_game or bool(self.program.as_tape())
        return isinstance(action, actions.PanelAction | SteppingAction | Type | Stop)

    def snapshot(self) -> PanelSnapshot:
        program = self.program
        cpu = program.computer.processor
        running_pace = "hurried" if program.hurried else program.speed.value
        pace = "stopped" if cpu.halted else running_pace
        registers = (cpu.pc, cpu.ma, cpu.mb, cpu.ac) if self._slow_enough_to_read else ()
        latched = tuple(switch for switch in Switch if switch in program.panel.latched)
        return PanelSnapshot(
            face=Face(
                f"{program.image.title}: {pace}",
                self._lamps,
                cpu.switches,
                latched,
                registers,
                program.panel.field_switches,
            ),
            stopped=cpu.halted,
            awaits_switches=cpu.halted and not (self._notice or self._lesson_words()),
            code=self._code,
            tape=tape_of(program.computer),
            paper=program.printer.snapshot(),
            caption=self._with_notices(self._lesson_words() or self._caption()),
            menu=panel_menu(has_game=bool(self._game), has_files=bool(self._store)),
        )

    def saved(self) -> SavedPanel | None:
        """Return the panel's own machine as the last action left it, or as it last rested."""
        return self._saved

    def leave(self) -> list[str]:
        programs = filter(None, (self._own_program, self._game_program))
        paths = filter(None, (program.autosave.path for program in programs))
        return [f"The words that you toggled in are kept as {path}" for path in paths]

    def _lesson_words(self) -> Message:
        program, cpu = self.program, self.program.computer.processor
        if program.in_lesson and lesson.has_just_run(cpu):
            return lesson.last_words(cpu)
        return lesson.next_step(cpu) if program.in_lesson and not program.lesson_done else ()

    def _caption(self) -> Message:
        computer = self.program.computer
        if computer.processor.halted:
            at_breakpoint = computer.processor.next_address in computer.breakpoints
            return ("At a breakpoint." if at_breakpoint else "Stopped.",)
        if computer.halts_at_key:
            return ("It will stop when it has read a key. Type one.",)
        if self.shows_game:
            doing = "goes round a small loop until you type" if computer.asleep else "is at work"
            return (f"FOCAL {doing}. ", RunOrPause(), " stops it at any moment, and lets it go on.")
        return (
            self._own_program.image.remark
            or "It is running, and what you type goes to its Teletype.",
        )

    # Running

    def _on_own_host(self, computer: Pdp8, image: CoreImage) -> LoadedProgram:
        computer.set_print_time(TELETYPE_SECONDS)
        host = Pdp8Host(computer, speed=1, clock=self._clock)
        printer = Printer(TELETYPE_COLUMNS, self._clock)
        host.attach(printer.terminal)
        return LoadedProgram(host, printer, image, self._store)

    @property
    def _has_work(self) -> bool:
        return not self.program.host.idle

    @property
    def _slow_enough_to_read(self) -> bool:
        return self.program.computer.processor.halted or self.program.speed is not Speed.TRUE

    def _advance(self) -> None:
        was_working = self._has_work
        if not self.shows_game:
            self._own_program.host.speed = self.speed
            self._own_program.host.advance()
            self._own_program.printer.print_what_is_due()
        self._read_machine(at_full_speed=self._has_work and not self._slow_enough_to_read)
        if was_working and not self._has_work:
            self._saved = saved_from(self._own_program, self._prefers_game)

    def _read_machine(self, at_full_speed: bool = False) -> None:
        """Read the lamps and the code for later snapshots. At full speed, do so only at times."""
        program, now = self.program, self._clock()
        if not at_full_speed or now >= self._lamps_due:
            self._lamps = read_lamps(program.computer, steady=self._slow_enough_to_read)
            self._lamps_due = now + FILAMENT_SECONDS
        if not at_full_speed or now >= self._code_due:
            self._code = code_of(program.computer)
            self._code_due = now + BLUR_SECONDS
        if program.in_lesson and lesson.has_just_run(program.computer.processor):
            program.lesson_done = True
        for words in program.notices.new_notices(program.host):
            self._add_notice(words)

    def _add_notice(self, words: str) -> None:
        if words not in self._notice:
            self._notice = joined(self._notice, (words,))

    # Actions

    def _do(self, action: Action) -> None:
        program = self.program
        panel = program.panel
        match action:
            case Type() | Stop() if self._game and self.shows_game:
                self._game.do(action)
            case Type(text):
                program.printer.terminal.type(text)
            case Stop():
                program.printer.terminal.type(CTRL_C)
            case actions.PressSwitch(switch):
                self._press(switch)
            case actions.FlipBit(bit):
                panel.set_switch_register(panel.switch_register ^ (1 << (bit % 12)))
            case actions.FlipFieldBit(bit):
                panel.field_switches ^= 1 << (bit % 6)
                if not program.computer.processor.has_extension:
                    self._notice = ("This machine has only 4K, so it ignores the field switches.",)
            case actions.SetSwitches(word):
                panel.set_switch_register(word)
            case actions.ToggleBreakpoint(address):
                self._toggle_breakpoint(address)
            case SteppingAction():
                self._do_stepping(action)
            case actions.ToggleHurry():
                program.hurried = not program.hurried
            case actions.ShowGame():
                self._prefers_game = True
            case _:
                self._load_or_save(action)
        self._read_machine()
        self._saved = saved_from(self._own_program, self._prefers_game)

    def _press(self, switch: Switch) -> None:
        program, cpu = self.program, self.program.computer.processor
        if not cpu.halted and switch not in SWITCHES_FOR_A_RUNNING_MACHINE:
            raise LanderError(
                f"{switch.value} does nothing while the machine runs. Press Stop first"
            )
        if switch is Switch.DEP:
            self._check_fitted(program.panel.address)
            program.note_deposit(program.panel.address, cpu.switches)
        program.panel.press(switch)
        if switch is Switch.LOAD_ADD:
            self._say_if_missing(cpu.data_field)
        self._after_stepping()

    def _check_fitted(self, address: int) -> None:
        cpu, field = self.program.computer.processor, field_of(address)
        if not cpu.has_field(field):
            raise LanderError(notices.no_such_field(cpu, field))

    def _say_if_missing(self, field: int) -> None:
        cpu = self.program.computer.processor
        if not cpu.has_field(field):
            self._add_notice(notices.about_missing_field(cpu, field))

    def _toggle_breakpoint(self, address: int) -> None:
        self._check_fitted(address)
        computer = self.program.computer
        computer.breakpoints ^= {address}
        computer.asleep = False  # The loop that it sleeps in may hold the breakpoint.
        verb = "set at" if address in computer.breakpoints else "taken from"
        self._notice = (f"A breakpoint is {verb} {full_address(computer.processor, address)}.",)

    def _do_stepping(self, action: SteppingAction) -> None:
        program = self.program
        computer, was_stopped = program.computer, program.computer.processor.halted
        match action:
            case stepping.RunOrPause():
                computer.halts_at_key, program.panel.latched = False, set()
                self._press(Switch.CONT if was_stopped else Switch.STOP)
            case stepping.StepOnce():
                computer.processor.halted = True
                computer.step()
                self._after_stepping()
            case stepping.RunToKey():
                if was_stopped:
                    self._do_stepping(RunOrPause())
                computer.halts_at_key = True
            case stepping.ChangeSpeed():
                program.speed, program.hurried = program.speed.next, False

    def _after_stepping(self) -> None:
        computer = self.program.computer
        self.program.host.catch_up()
        self._say_if_missing(computer.processor.inst_field)
        if computer.processor.instructions >= computer.last_instruction:
            computer.last_instruction = NEVER  # Otherwise --steps would stop it for good.

    def _load_or_save(self, action: Action) -> None:
        program = self.program
        match action:
            case actions.StartLesson():
                computer = Pdp8({}, start=0)
                computer.processor.halted = True
                self.adopt(computer, CoreImage("Your own program", {}))
                self._own_program.in_lesson = True
            case actions.RunSample(title):
                samples = {image.title: image for image in tapes.samples()}
                if title not in samples:
                    raise LanderError("There is no such sample")
                self.adopt(Pdp8(samples[title].words), samples[title])
            case actions.LoadTape(name):
                image = tapes.parse_tape(self._require_store().read(name), name)
                self.adopt(Pdp8(image.words), image)
            case actions.OpenToggled(name):
                data = self._read_kept(name)
                image = tapes.parse_tape(data, "The words that you toggled in")
                self.adopt(Pdp8(image.words), image)
                self._own_program.autosave.adopt(name, data)
            case actions.ThreadFastReader(name) | actions.ThreadSlowReader(name):
                slow = isinstance(action, actions.ThreadSlowReader)
                frames = pal_source.for_a_reader(self._require_store().read(name))
                program.computer.thread_tape(frames, slow)
                reader = "Teletype's" if slow else "high-speed"
                self._notice = (f"{name} is in the {reader} reader.",)
            case actions.SavePunchedTape(name):
                self._save(
                    name, program.computer.processor.bus.punch.tape, "Nothing has been punched"
                )
            case Save(name):
                self._save(name, program.as_tape(), "There are no words in core to save")
                program.autosave.update(None)

    def _save(self, name: str, tape: bytes | None, if_empty: str) -> None:
        if not tape:
            raise LanderError(if_empty)
        backup = self._require_store().save(name, tape)
        self._notice = (about_saving("tape", name, backup),)
