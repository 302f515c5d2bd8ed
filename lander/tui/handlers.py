"""What each action does: in most cases, one call on one of the machines."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import App

from lander.app.controller import Machines, Page
from lander.calculator.controller import Desk
from lander.controllers.stepping import Stepper
from lander.lunar.controller import Deck
from lander.lunar.program import listings
from lander.lunar.program.tuning import EXPERIMENTS
from lander.lunar.story.steps import own_dip
from lander.pdp8 import tapes
from lander.tui.bug.story_pane import StoryPane
from lander.tui.dialogs import Chooser, FileChooser, Help
from lander.tui.keys import ACTIONS, PROCESSORS, Action


class Handlers(App[None]):
    machines: Machines
    page: Page
    story_pane: StoryPane

    def go_to(self, page: Page) -> None:
        raise NotImplementedError

    def wake(self) -> None:
        raise NotImplementedError

    def allowed(self) -> list[Action]:
        return [action for action in ACTIONS if action.for_visitors or not self.machines.attendant]

    @property
    def offered(self) -> list[Action]:
        """On this tab, to this user."""
        return [action for action in self.allowed() if self.page in action.pages]

    def home_of(self, action: Action) -> Page:
        """The tab for an action whose key was pressed on some other."""
        if action.pages != PROCESSORS:
            return action.pages[0]
        self.machines.bench.prefers_guest |= self.page is Page.GAME
        return Page.PANEL

    def _choose(
        self,
        title: str,
        choices: list[tuple[str, str]],
        then: Callable[[int], object],
        first: int = 0,
    ) -> None:
        def chosen(number: int | None) -> None:
            if number is not None:
                then(number)
            self.wake()

        self.push_screen(Chooser(title, choices, first), chosen)

    def _choose_file(self, title: str, then: Callable[[Path], None], suggestion: str = "") -> None:
        def chosen(path: Path | None) -> None:
            if path:
                then(path)
            self.wake()

        self.push_screen(FileChooser(title, suggestion), chosen)

    # Everywhere

    def action_show(self, page: str) -> None:
        self.go_to(Page(page))

    def action_next_page(self, direction: int) -> None:
        pages = list(Page)
        self.go_to(pages[(pages.index(self.page) + direction) % len(pages)])

    def action_menu(self) -> None:
        actions = [action for action in self.offered if action.call != "menu"]

        async def run(number: int) -> None:
            await self.run_action(actions[number].call)
            self.wake()

        choices = [(action.words, action.key_names) for action in actions]
        self._choose("Menu", choices, partial(self.call_later, run))

    def action_help(self) -> None:
        self.push_screen(Help(self.allowed()))

    def action_stop(self) -> None:
        if self.page is Page.GAME or (self.page is Page.PANEL and self.machines.bench.on_guest):
            self.machines.deck.stop()
        elif self.page is Page.PANEL:
            self.machines.bench.type("\x03")
        else:
            self.machines.deck.coach.let_go()
            self.machines.desk.tutor.let_go()

    def action_deck(self, method: str) -> None:
        getattr(self.machines.deck, method)()

    def action_desk(self, method: str) -> None:
        getattr(self.machines.desk, method)()

    # Flying either game

    @property
    def _flier(self) -> Deck | Desk:
        return self.machines.desk if self.page is Page.CALCULATOR else self.machines.deck

    def action_hint(self) -> None:
        self._flier.hint()

    def action_autopilot(self) -> None:
        self._flier.toggle_autopilot()

    def action_take_back(self) -> None:
        self._flier.take_back()

    def action_new_game(self) -> None:
        self._flier.new_game()

    def action_choose_turn(self) -> None:
        flier = self._flier
        if turns := flier.turns_flown():
            self._choose("Go back to just before", turns, flier.go_back_to, first=len(turns) - 1)
        else:
            flier.take_back()  # which says that there is nothing to take back

    # The 1969 game's program

    def action_retune(self, number: int) -> None:
        self.machines.deck.retune(list(EXPERIMENTS.values())[number])

    def action_choose_example(self) -> None:
        examples = list(listings.examples().items())
        choices = [(title, path.name) for title, path in examples]
        self._choose("Examples", choices, lambda n: self.machines.deck.open_program(examples[n][1]))

    def action_open_program(self) -> None:
        self._choose_file("Open a FOCAL program", self.machines.deck.open_program)

    def action_save_program(self) -> None:
        self._choose_file("Save the program as", self.machines.deck.save_program, "mine.fc")

    # The charts and the story

    def action_explore(self, knob: str, change: int) -> None:
        getattr(self.machines.explorer, knob)(change)

    def action_next_example(self) -> None:
        self.machines.explorer.next_example()

    def action_my_flight(self) -> None:
        deck, explorer = self.machines.deck, self.machines.explorer
        flight = next(
            (f for f in (deck.game.flight, deck.spectator.last_flight) if f and f.rates), None
        )
        if flight:
            explorer.show_flight(flight)
        else:
            explorer.problem = "Fly the 1969 game first."

    def action_story(self) -> None:
        flight = self.machines.deck.game.flight
        if flight and not self.machines.deck.demonstrating and (own := own_dip(flight)):
            self.story_pane.begin(own)
        self.go_to(Page.STORY)

    def action_turn_page(self, direction: int) -> None:
        self.story_pane.turn_page(direction)

    def action_try_step(self) -> None:
        self.machines.deck.demonstrate(self.story_pane.step.flight)
        self.go_to(Page.GAME)

    # Watching either processor

    @property
    def _stepper(self) -> Stepper:
        if self.page is not Page.CALCULATOR:
            return self.machines.bench
        self.machines.desk.watch(inside=True)
        return self.machines.desk

    def action_look_inside(self) -> None:
        self.machines.desk.watch(inside=not self.machines.desk.watched)

    def action_run_or_pause(self) -> None:
        self._stepper.run_or_pause()

    def action_step(self) -> None:
        self._stepper.step()

    def action_run_to_key(self) -> None:
        self._stepper.run_to_key()

    def action_slow_motion(self) -> None:
        self._stepper.change_speed()

    # The front panel

    def action_lesson(self) -> None:
        self.machines.bench.start_lesson()

    def action_choose_sample(self) -> None:
        samples = tapes.samples()
        choices = [(sample.title, f"{len(sample.words)} words") for sample in samples]
        self._choose("Our programs", choices, lambda n: self.machines.bench.load(samples[n]))

    def action_game_on_panel(self) -> None:
        deck, bench = self.machines.deck, self.machines.bench
        if not deck.computer:
            deck.toggle_engine()
        bench.prefers_guest, bench.notice = bool(deck.computer), deck.notice
        self.go_to(Page.PANEL)

    def action_hurry(self) -> None:
        self.machines.bench.hurried = not self.machines.bench.hurried

    def action_open_tape(self) -> None:
        self._choose_file("Load a BIN or RIM tape", self.machines.bench.open_tape)

    def action_thread_tape(self, slow: bool) -> None:
        self._choose_file(
            "A tape for the reader", partial(self.machines.bench.thread_tape, slow=slow)
        )

    def action_save_punched(self) -> None:
        self._choose_file(
            "Save the punched tape as", self.machines.bench.save_punched, "punched.pt"
        )
