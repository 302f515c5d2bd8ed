"""The ways of starting a flight of the 1969 game, and the setup that a new game loads."""

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError, one_line
from lander.controllers.messages import Message
from lander.focal.dialects import later_dialect
from lander.focal.engines import Engine, InterpreterEngine
from lander.focal.listing import Listing, parse_listing
from lander.host.terminal import Terminal
from lander.jobs import Steps
from lander.lunar.flight.typed_rates import as_typed
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.bookmarks import Bookmark
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.kept_flights import link_to_open, parse_flight
from lander.lunar.game.practice import Start
from lander.lunar.game.rival import Rival
from lander.lunar.game.running import LunarGame, Setup
from lander.lunar.listing import listings
from lander.lunar.listing.tuning import Tuning, tuning_of


class FlightStarter:
    """Starts every flight of the game, and keeps the setup of new games and the rival."""

    def __init__(
        self, game: LunarGame, terminal: Terminal, current: Callable[[], CurrentFlight]
    ) -> None:
        """Take `current` as a function, since each start replaces the flight on show."""
        self._game, self._terminal, self._current = game, terminal, current
        self.setup = game.setup
        """What a new game loads. The story's demonstrations leave this alone."""
        self.rival: Rival | None = None

    @property
    def rival_now(self) -> Rival | None:
        """The rival, while the game on show has the same options as the rival's had."""
        flight, rival = self._current().status.flight, self.rival
        return rival if rival and flight and flight.model == rival.flight.model else None

    def new_game(self) -> Steps[None]:
        yield from self._game.start(self.setup)

    def practise(self, start: Start) -> Steps[None]:
        yield from self._game.start(self._setup_for(Tuning(), self.setup.engine.arithmetic))
        self._current().practice = start
        self._type_turns(start.rates)

    def fly_again(self, mastered: Collection[Start]) -> Steps[None]:
        """Repeat a practice until it is mastered, and then go on. Other flights are repeated."""
        current, starts = self._current(), list(Start)
        if current.practice and current.practice in mastered and current.practice != starts[-1]:
            yield from self.practise(starts[starts.index(current.practice) + 1])
        elif current.practice:
            yield from self.practise(current.practice)
        elif current.from_story:
            yield from self.new_game()
        else:
            yield from self._game.fly_again()

    def demonstrate(
        self, rates: Sequence[Decimal], tuning: Tuning, arithmetic: Arithmetic
    ) -> Steps[None]:
        yield from self._game.start(self._setup_for(tuning, arithmetic))
        self._current().from_story = True
        self._show_turns(rates, "The story is flying the real game")

    def open_flight(self, data: bytes, name: str) -> Steps[None]:
        link, own_listing = parse_flight(data, name)
        rates = yield from self._start_as_in(link, own_listing)
        self._type_turns(rates)

    def open_link(self, text: str) -> Steps[None]:
        rates = yield from self._start_as_in(link_to_open(text))
        self._type_turns(rates)

    def replay_link(self, text: str) -> Steps[None]:
        rates = yield from self._start_as_in(link_to_open(text))
        self._show_turns(rates, "This is a replay")

    def fly_rates_of(self, text: str) -> Steps[None]:
        """Fly a link's rates in a new game, whose listing and options need not be the link's."""
        link, arithmetic = link_to_open(text), self.setup.engine.arithmetic
        yield from self.new_game()
        current = self._current()
        current.from_link, current.flown_by = True, one_line(link.name)
        current.turns_given = len(link.rates)
        # No model tells when this game will land, so each rate waits until it is asked for.
        current.waiting_rates.extend(str(as_typed(arithmetic, rate)) for rate in link.rates)

    def fly_against(self, text: str) -> Steps[None]:
        """Start a game against the flight in a link. With no link, only send the rival away."""
        link = link_to_open(text) if text else None
        self.rival = None
        if link:
            self.setup = self._setup_for(link.tuning, link.arithmetic)
            yield from self.new_game()
            self.rival = Rival(link)

    def resume(self, bookmark: Bookmark) -> Steps[None]:
        """Go on from a bookmark. Any program in it counts as the player's unsaved work."""
        if bookmark.rival:
            yield from self.fly_against(bookmark.rival)
        program = bookmark.program.encode(errors="replace")
        if bookmark.link:
            link = link_to_open(bookmark.link, "your flight")
            own_listing = parse_listing(program, "your flight") if program else None
            rates = yield from self._start_as_in(link, own_listing)
            self._type_turns(rates)
            current = self._current()
            current.from_link, current.turns_given = False, bookmark.turns_given
            current.practice, current.assistant.has_hinted = bookmark.practice, bookmark.had_help
        elif program:
            listing = parse_listing(program, "your program")
            yield from self.open_program(listing._replace(commands=()))
        if program:
            self._game.autosave.mark_as_unsaved()

    def open_program(self, listing: Listing) -> Steps[Message]:
        """Run a program, and return a warning if it is in a later FOCAL."""
        yield from self._game.start(Setup(listing, Tuning(), self._game.setup.engine))
        warning = later_dialect(listing)
        return (warning,) if warning else ()

    def retune(self, change: Callable[[Tuning], Tuning]) -> Steps[None]:
        """Make the same change to the physics of this game and to that of new games."""
        try:
            yield from self._game.retune(change(self._game.setup.tuning))
        except LanderError as error:
            raise LanderError(f"the physics is not changed: {error}") from None
        listing, tuning, engine = self.setup
        if self._game.setup.listing is listing:
            self.setup = Setup(listing, change(tuning), engine)

    def change_engine(self, engine: Engine) -> Steps[None]:
        yield from self._game.change_engine(engine)
        self.setup = self.setup._replace(engine=engine)

    def _start_as_in(
        self, link: FlightLink, own_listing: Listing | None = None
    ) -> Steps[Sequence[Decimal]]:
        """Start a game with a link's options, which new games then keep, and return its rates."""
        setup = self._setup_for(link.tuning, link.arithmetic)
        if own_listing:
            yield from self._game.start(Setup(own_listing, Tuning(), setup.engine))
            self.setup = self.setup._replace(engine=setup.engine)
        else:
            yield from self._game.start(setup)
            self.setup = setup
        current = self._current()
        current.from_link, current.flown_by = True, one_line(link.name)
        # Rates after the landing would be taken for answers to "Fly again?".
        return link.rates if own_listing else link.flown().rates

    def _setup_for(self, tuning: Tuning, arithmetic: Arithmetic) -> Setup:
        """Return a setup with this physics, and the player's listing and engine if they fit."""
        listing, _, engine = self.setup
        if tuning_of(listing.lines) != Tuning() or not listings.is_standard(listing.lines):
            listing = listings.chosen(None)[0]
        if engine.arithmetic is not arithmetic:
            engine = InterpreterEngine(arithmetic)
        return Setup(listing, tuning, engine)

    def _type_turns(self, rates: Sequence[Decimal]) -> None:
        self._current().turns_given = len(rates)
        self._terminal.type("".join(f"{rate}\r" for rate in rates))

    def _show_turns(self, rates: Sequence[Decimal], words: str) -> None:
        """Have the assistant type these turns, slowly enough to be watched."""
        self._current().turns_given = len(rates)
        self._current().assistant.fly_script(rates, words)
