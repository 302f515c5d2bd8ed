"""The controller of the front panel, which works its own PDP-8 or the one that runs the game."""

from collections.abc import Callable
from typing import NamedTuple

from emulators.machine import CTRL_C, State
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.devices import NEVER
from emulators.pdp8.disassembler import full_address
from emulators.pdp8.front_panel import LATCHING, Switch
from emulators.pdp8.processor import field_of
from lander import LanderError
from lander.controllers import stepping
from lander.controllers.actions import Action, FetchOriginals, Save, Stop, Type
from lander.controllers.controller import Controller
from lander.controllers.menus import Menu, MenuGroup, MenuItem
from lander.controllers.messages import Message, from_error, joined
from lander.controllers.printer import PAPER_COLUMNS, TICK_SECONDS, Printer
from lander.controllers.stepping import (
    BLUR_SECONDS,
    RunOrPause,
    Speed,
    SteppingAction,
)
from lander.host.hosting import AnyHost
from lander.host.line import Line
from lander.host.pacing import character_seconds
from lander.jobs import Clock, Job, TimedSteps
from lander.pdp8 import actions, captions, cold_start, lesson, notices, pal_source, tapes
from lander.pdp8.hosting import Pdp8Host
from lander.pdp8.loaded_program import TOGGLED_FILES, Lesson, LoadedProgram
from lander.pdp8.menus import panel_menu
from lander.pdp8.saved import Controls, SavedMachine, SavedPanel, computer_from, restore, saved_from
from lander.pdp8.snapshot import Face, PanelSnapshot, code_of, read_lamps, tape_of
from lander.pdp8.tapes import CoreImage
from lander.storage import json_values
from lander.storage.store import FileStore, about_saving, kept_by

INSTRUCTIONS_PER_SECOND = 387_000  # This is a real machine's rate when it runs FOCAL.
TELETYPE_SECONDS = 0.1
GAMES_TITLE = "DEC's FOCAL, running the game"
FILAMENT_SECONDS = 0.06  # A lamp changes no faster than this, so it is read no more often.
KEEP_SECONDS = 1  # The player's machine is kept this often while it is at work.
SWITCHES_FOR_A_RUNNING_MACHINE = (Switch.STOP, *LATCHING)


class GameHost(NamedTuple):
    """The 1969 game, as the panel needs it. The game's own controller advances its host."""

    host: AnyHost
    printer: Printer
    do: Callable[[Action], None]
    fetch: Callable[[], TimedSteps] | None
    use_originals: Callable[[], None]


class PanelController(Controller[PanelSnapshot]):
    """The PDP-8/I's lamps and switches, its code, its tapes and its Teletype."""

    PAUSE_SECONDS = TICK_SECONDS

    def __init__(
        self, game: GameHost | None, saved: SavedPanel | None, store: FileStore | None, clock: Clock
    ) -> None:
        super().__init__(store, clock)
        self._game, self._saved, self._kept = game, saved, kept_by(store)
        self._game_program: LoadedProgram | None = None
        self._prefers_game, machine, kept_as, self._put_aside, for_game = saved or SavedPanel()
        self._controls_for_game = for_game
        self._lesson_awaits_tapes = False
        """Whether the last thing asked for was the second lesson, which lacked its tapes."""
        self._lamps_due = self._code_due = self._keep_due = 0.0
        restored = machine and self._restored(machine, kept_as)
        self._own_program = restored or self._loaded(tapes.samples()[0])
        self._read_machine()

    def adopt(self, computer: Pdp8, image: CoreImage) -> None:
        """Connect the panel to a machine of the player's, which holds this image."""
        program = self._loaded(image, computer)
        program.is_players = bool(image.words)
        self._replace(program)
        if image.warning:
            self._add_notice(image.warning)
        self._keep()

    @property
    def line(self) -> Line | None:
        return self._own_program.host.line

    def connect(self, line: Line | None) -> None:
        """Give the panel's own machine a real terminal, whose speed its Teletype then has."""
        self._own_program.host.connect(line)
        seconds = character_seconds(line.baud) if line else TELETYPE_SECONDS
        self._own_program.computer.set_print_time(seconds)

    @property
    def runs_unseen(self) -> bool:
        return self.line is not None or self._is_downloading

    @property
    def shows_game(self) -> bool:
        return self._prefers_game and bool(self._game and isinstance(self._game.host.machine, Pdp8))

    @property
    def program(self) -> LoadedProgram:
        """The program that the panel works on: the game's FOCAL if it is shown, or the panel's."""
        if not (self._game and self.shows_game):
            return self._own_program
        if not self._game_program:
            host, printer = self._game.host, self._game.printer
            self._game_program = LoadedProgram(host, printer, GAMES_TITLE, self._kept)
            self._controls_for_game.set_on(self._game_program)
        return self._game_program

    @property
    def speed(self) -> float | None:
        """The share of true speed at which the machine should run while the panel is on show."""
        program = self.program
        if program.hurried and program.computer.state is not State.COUNTING:
            return None
        if program.computer.halts_at_key:
            return 1
        return program.speed.as_share(INSTRUCTIONS_PER_SECOND)

    def accepts(self, action: Action) -> bool:
        if isinstance(action, FetchOriginals):
            return bool(self._game and self._game.fetch)
        return isinstance(action, actions.PanelAction | SteppingAction | Type | Stop | Save)

    def snapshot(self) -> PanelSnapshot:
        program = self.program
        cpu = program.computer.processor
        running_pace = "hurried" if program.hurried else program.speed.value
        pace = "stopped" if cpu.halted else running_pace
        registers = (cpu.pc, cpu.ma, cpu.mb, cpu.ac) if self._slow_enough_to_read else ()
        line = program.host.line
        teaching = captions.HOW_TO_GO_ON if program.resumes_on_typing else self._lesson_words()
        return PanelSnapshot(
            face=Face(
                f"{program.title}: {pace}" + (f"; terminal {line.state.value}" if line else ""),
                self._lamps,
                cpu.switches,
                Controls.of(program).latched,
                registers,
                program.panel.field_switches,
            ),
            stopped=cpu.halted,
            takes_typing=not cpu.halted or program.resumes_on_typing,
            awaits_switches=cpu.halted and not (self._notice or teaching or program.is_unstarted),
            code=self._code,
            breakpoints=tuple(sorted(program.computer.breakpoints)),
            tape=tape_of(program.computer),
            paper=program.printer.snapshot(),
            caption=self._with_notices(teaching or self._caption()),
            menu=self._menu(),
        )

    def saved(self) -> SavedPanel | None:
        return self._saved

    def leave(self) -> list[str]:
        if not self._own_program.is_players:
            return []
        self._keep()
        return ["Your PDP-8 keeps its core, and will be on its tab next time."]

    def _menu(self) -> Menu:
        cpu, breakpoints = self.program.computer.processor, self.program.computer.breakpoints
        items = [
            MenuItem(
                f"Take away the breakpoint at {full_address(cpu, at)}", actions.ToggleBreakpoint(at)
            )
            for at in sorted(breakpoints)
        ]
        if self._hides_players_machine or self._put_aside:
            items.insert(0, MenuItem("Go back to my own machine", actions.ReturnToMine()))
        if self._own_program.is_players and not self.shows_game:
            sure = MenuItem("Yes: erase its core, and take it out of the logbook", actions.Erase())
            items.append(MenuItem("Erase this machine...", choices=(sure,)))
        usual = panel_menu(has_game=bool(self._game), has_files=bool(self._store))
        return (usual[0], MenuGroup("Your machine", tuple(items)), *usual[1:]) if items else usual

    @property
    def _hides_players_machine(self) -> bool:
        return self.shows_game and self._own_program.is_players

    def _lesson_words(self) -> Message:
        cpu = self.program.computer.processor
        match self.program.lesson:
            case Lesson.THREE_WORDS:
                return lesson.next_step(cpu)
            case Lesson.THREE_WORDS_DONE:
                return lesson.last_words(cpu)
            case Lesson.COLD_START:
                return self._cold_start_step().words
        return ()

    def _cold_start_step(self) -> cold_start.Step:
        if missing := cold_start.about_missing_tapes():
            return cold_start.Step(missing)
        printer = self.program.printer
        paper = printer.paper.text
        return cold_start.ColdStart(self.program.panel, paper, printer.terminal).next_step()

    def _caption(self) -> Message:
        if self.program.computer.processor.halted:
            return captions.about_a_halt(self.program)
        reminds = self._put_aside and not (self.program.is_players or self._side_effect)
        return captions.about_a_run(self.program, self.shows_game, offers_way_back=bool(reminds))

    # The panel's own machine

    def _loaded(self, image: CoreImage, computer: Pdp8 | None = None) -> LoadedProgram:
        computer = computer or image.computer()
        computer.set_print_time(TELETYPE_SECONDS)
        host = Pdp8Host(computer, speed=1, clock=self._clock)
        printer = Printer(PAPER_COLUMNS, self._clock)
        host.attach(printer.terminal)
        program = LoadedProgram(host, printer, image.title, self._kept)
        program.remark = image.remark
        return program

    def _restored(self, saved: SavedMachine, kept_as: str) -> LoadedProgram:
        program = self._loaded(CoreImage(saved.title, {}), computer_from(saved))
        restore(program, saved)
        data = self._kept.read(kept_as) if kept_as else None
        # The file is taken over only if it is unchanged, since another tab may have changed it.
        if json_values.from_file(SavedMachine, data) == saved:
            program.autosave.adopt(kept_as, data)
        return program

    def _replace(self, program: LoadedProgram) -> None:
        """Put another machine behind the panel. The player's own stays in the logbook."""
        old, line = self._own_program, self.line
        self._keep()
        is_first_lesson = old.lesson in (Lesson.THREE_WORDS, Lesson.THREE_WORDS_DONE)
        if old.is_players and is_first_lesson and self._put_aside:
            self._side_effect = ("Your program from the lesson is in the logbook.",)
        elif old.is_players:
            self._put_aside, self._side_effect = old.autosave.name, captions.HOW_TO_GO_BACK
        if self._put_aside == program.autosave.name:
            self._put_aside, self._side_effect = "", ()
        self.connect(None)
        self._own_program, self._prefers_game = program, False
        self.connect(line)
        self._read_machine()

    def _keep(self) -> None:
        """Bring the saved state up to date, and the logbook's copy of the player's machine."""
        own, machine = self._own_program, saved_from(self._own_program)
        if own.is_players:
            own.autosave.update(json_values.as_file(machine))
        if self.shows_game:
            self._controls_for_game = Controls.of(self.program)
        kept_as, for_game = own.autosave.name, self._controls_for_game
        self._saved = SavedPanel(self._prefers_game, machine, kept_as, self._put_aside, for_game)
        self._keep_due = self._clock() + KEEP_SECONDS

    # Running

    @property
    def _has_work(self) -> bool:
        return not self.program.host.idle or self._is_downloading

    @property
    def _is_downloading(self) -> bool:
        return super()._has_work

    @property
    def _slow_enough_to_read(self) -> bool:
        return self.program.computer.processor.halted or self.program.speed is not Speed.TRUE

    def _advance(self) -> None:
        super()._advance()
        if self._lesson_awaits_tapes and not cold_start.about_missing_tapes():
            self.do(actions.StartFromEmptyCore())
        own, computer = self._own_program, self.program.computer
        if own.host.step_line():
            self._notice = self._side_effect = ()
            if own.resumes_on_typing:
                self._press(Switch.CONT)
        was_working = self._has_work
        if not self.shows_game:
            own.host.speed = self.speed
            own.host.advance()
            own.printer.print_what_is_due()
        if self._was_running and computer.broke_at == computer.processor.cycles:
            # The notices are cleared, so that the caption can report the breakpoint.
            self._notice = self._side_effect = ()
        self._read_machine(at_full_speed=self._has_work and not self._slow_enough_to_read)
        # A running machine is saved every so often, and again when it comes to rest. One that is
        # only counting in a loop, as it waits for a key, has nothing new to save.
        is_due = own.is_players and self._clock() >= self._keep_due
        has_news = is_due and computer.state is not State.COUNTING
        if was_working and (has_news or not self._has_work):
            self._keep()

    def _read_machine(self, at_full_speed: bool = False) -> None:
        """Read the lamps and the code, for the next snapshot.

        At full speed they change faster than the eye can follow, so they are read less often.
        """
        program, now = self.program, self._clock()
        if not at_full_speed or now >= self._lamps_due:
            self._lamps = read_lamps(program.computer, steady=self._slow_enough_to_read)
            self._lamps_due = now + FILAMENT_SECONDS
        if not at_full_speed or now >= self._code_due:
            self._code = code_of(program.computer)
            self._code_due = now + BLUR_SECONDS
        cpu = program.computer.processor
        self._was_running = not cpu.halted
        if program.lesson is Lesson.THREE_WORDS and lesson.has_just_run(cpu):
            program.lesson = Lesson.THREE_WORDS_DONE
        for words in program.notices.new_notices(program.host):
            self._add_notice(words)

    def _add_notice(self, words: str) -> None:
        if words not in self._notice:
            self._notice = joined(self._notice, (words,))

    # Actions

    def _do(self, action: Action) -> None:
        program = self.program
        panel = program.panel
        if not isinstance(action, FetchOriginals):
            self._lesson_awaits_tapes = False
        match action:
            case FetchOriginals() if self._game and self._game.fetch:
                if not self._is_downloading:
                    steps = self._download(self._game.fetch(), self._game)
                    self._job = Job(steps, self._clock)
                self._notice = ("Downloading the originals...",)
            case Type() | Stop() if self._game and self.shows_game:
                self._game.do(action)
            case Type(text):
                if program.resumes_on_typing:
                    self._press(Switch.CONT)
                program.printer.terminal.type(text)
            case Stop():
                program.printer.terminal.type(CTRL_C)
                if self.line:
                    self.line.release_xoff()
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
            case actions.StartAt(address):
                self._start_at(address)
            case actions.DoNextStep() if program.lesson is Lesson.COLD_START:
                self._cold_start_step().do()
                program.is_players = True
            case actions.DoNextStep() if program.lesson is Lesson.THREE_WORDS_DONE:
                self._load_or_save(actions.StartFromEmptyCore())
            case actions.DoNextStep():
                raise LanderError("Only lesson 2 can do a step for you. It is in the menu")
            case SteppingAction():
                self._do_stepping(action)
            case actions.ToggleHurry():
                program.hurried = not program.hurried
            case actions.ShowGame():
                self._prefers_game = True
                if self._hides_players_machine:
                    self._side_effect = captions.HOW_TO_GO_BACK
            case _:
                self._load_or_save(action)
        self._read_machine()
        self._keep()

    def _press(self, switch: Switch) -> None:
        program, cpu = self.program, self.program.computer.processor
        if not cpu.halted and switch not in SWITCHES_FOR_A_RUNNING_MACHINE:
            raise LanderError(
                f"{switch.value} does nothing while the machine runs. Press Stop first"
            )
        if switch is Switch.DEP:
            self._check_fitted(program.panel.address)
        program.panel.press(switch)
        program.resumes_on_typing = False
        if switch is Switch.DEP:
            self._note_deposit()
        if switch is Switch.LOAD_ADD:
            self._say_if_missing(cpu.data_field)
        self._after_stepping()

    def _note_deposit(self) -> None:
        program = self.program
        program.is_players = True
        if program.lesson is Lesson.THREE_WORDS_DONE:
            program.lesson = None
        if self.shows_game:  # A new flight will replace this core, so a copy goes in the logbook.
            program.autosave.update(json_values.as_file(saved_from(program)))

    def _start_at(self, address: int) -> None:
        self._check_fitted(address)
        panel = self.program.panel
        # The same field goes on the Data Field and the Inst Field switches.
        switches, panel.field_switches = panel.switch_register, field_of(address) * 0o11
        panel.set_switch_register(address)
        for switch in (Switch.STOP, Switch.LOAD_ADD):
            panel.press(switch)
        panel.set_switch_register(switches)
        self._press(Switch.START)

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
        # A machine that waits for a key is not run. It is woken, in case the breakpoint is in the
        # loop where it waits.
        computer.asleep = False
        change = "set" if address in computer.breakpoints else "taken away"
        at = full_address(computer.processor, address)
        self._notice = (f"The breakpoint at {at} is {change}.",)

    def _do_stepping(self, action: SteppingAction) -> None:
        program = self.program
        computer, was_stopped = program.computer, program.computer.processor.halted
        match action:
            case stepping.RunOrPause():
                computer.halts_at_key, program.panel.latched = False, set()
                self._press(Switch.CONT if was_stopped else Switch.STOP)
            case stepping.StepOnce():
                computer.processor.halted, program.resumes_on_typing = True, False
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
                self._start_lesson("Your own program", Lesson.THREE_WORDS)
            case actions.StartFromEmptyCore():
                if missing := cold_start.about_missing_tapes():
                    self._notice, self._lesson_awaits_tapes = missing, True
                else:
                    self._start_lesson("From empty core to the Moon", Lesson.COLD_START)
            case actions.RunSample(title):
                samples = {image.title: image for image in tapes.samples()}
                if title not in samples:
                    raise LanderError("There is no such sample")
                self._replace(self._loaded(samples[title]))
            case actions.LoadTape(name):
                self._load_tape(self._require_store().read(name), name)
            case actions.ReturnToMine() if self._hides_players_machine:
                self._prefers_game = False
            case actions.ReturnToMine():
                if not self._put_aside:
                    raise LanderError("No machine of yours has been put aside")
                self._open(self._put_aside)
            case actions.Erase():
                self._own_program.autosave.update(None)
                self._own_program.is_players = False
                self._replace(self._loaded(tapes.samples()[0]))
            case actions.OpenMachine(name):
                self._open(name)
            case actions.ThreadFastReader(name) | actions.ThreadSlowReader(name):
                slow = isinstance(action, actions.ThreadSlowReader)
                frames = pal_source.for_a_reader(self._require_store().read(name))
                program.computer.thread_tape(frames, slow)
                program.is_players = True
                reader = "Teletype's" if slow else "high-speed"
                self._notice = (f"{name} is in the {reader} reader.",)
            case actions.SavePunchedTape(name):
                self._save(
                    name, program.computer.processor.bus.punch.tape, "Nothing has been punched"
                )
            case Save(name):
                tape = tapes.core_as_tape(program.computer)
                self._save(name, tape, "There are no words in core to save")
                if tape and not tapes.parse_tape(tape, name).registers:
                    self._add_notice("When you load that tape, the program will start afresh.")

    def _download(self, steps: TimedSteps, game: GameHost) -> TimedSteps:
        try:
            yield from steps
            game.use_originals()
            self._notice = ("The originals are here.",)
        except LanderError as error:
            self._notice = from_error(error)

    def _start_lesson(self, title: str, which: Lesson) -> None:
        program = self._loaded(CoreImage(title, {}), Pdp8({}, start=0))
        program.computer.processor.halted, program.lesson = True, which
        self._replace(program)

    def _load_tape(self, tape: bytes, name: str) -> None:
        image = tapes.parse_tape(tape, name)
        greeting = tapes.other_start(image)
        computer = image.computer(greeting.start if greeting else None)
        computer.processor.halted = True
        self.adopt(computer, image)
        if greeting:
            why = (
                f"From the usual address, {tapes.USUAL_START:04o}, this program only halts. "
                f"It prints “{greeting.words}” from {greeting.start:04o}, so press "
            )
            advice = (why, actions.PressSwitch(Switch.CONT), " to start it there.")
            self._notice = joined(self._notice, advice)
        # A tape with interrupts on was saved in mid-run, as when FOCAL waits for a key. Typing
        # should let such a program go on.
        self._own_program.resumes_on_typing = bool(image.registers.get("interrupts_on"))

    def _open(self, name: str) -> None:
        if name == self._own_program.autosave.name:
            self._prefers_game = False
        elif not (data := self._kept.read(name)):
            raise LanderError("That is no longer in the logbook")
        elif TOGGLED_FILES.has(name):
            self._load_tape(data, "The words that you toggled in")
        elif machine := json_values.from_file(SavedMachine, data):
            self._replace(self._restored(machine, name))
        else:
            raise LanderError("That machine's file is damaged")

    def _save(self, name: str, tape: bytes | None, if_empty: str) -> None:
        if not tape:
            raise LanderError(if_empty)
        backup = self._require_store().save(name, tape)
        self._notice = (about_saving("tape", name, backup),)
