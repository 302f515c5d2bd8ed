"""The hint that a question mark asks for. It is printed on the paper, which every terminal has."""

from lander import LanderError
from lander.controllers.logbook import Help
from lander.host.terminal import Terminal
from lander.jobs import Clock, Job, Steps
from lander.lunar.game.assistant import hint_for
from lander.lunar.game.running import LunarGame
from lander.units import Units

OFFER = "TYPE ? AT ANY K=: FOR A HINT.\r\n"


def offer_hints(game: LunarGame, terminal: Terminal) -> None:
    """Tell a terminal about the question mark, now and at the start of each flight."""
    game.on_start = lambda: terminal.print(OFFER)
    game.on_start()


def print_hint(game: LunarGame) -> Steps[None]:
    """Print a hint, or why there is none, and then the program's question again."""
    flight, rate = game.flight, None
    asked_at = flight.log.results
    try:
        flight.check_allows(Help.HINTS)
        rate, words = yield from hint_for(flight.status)
    except LanderError as error:
        words = f"No hint. {str(error).rstrip('.')}."
    if game.flight.log.results != asked_at:
        return  # The player has flown on, so the hint is out of date.
    words = Units.IMPERIAL.spell(words)  # The paper is always in the units of 1969.
    game.host.print_aside(words.upper())
    if rate is not None:
        flight.note_help(Help.HINTS)


class PaperHints:
    """Answers each question mark a slice at a time, for a caller that has a screen to redraw."""

    def __init__(self, game: LunarGame, clock: Clock) -> None:
        self._job: Job | None = None

        def ask() -> None:
            self._job = Job(print_hint(game), clock)

        game.host.on_question_mark = ask

    @property
    def busy(self) -> bool:
        return bool(self._job and not self._job.done)

    def poll(self) -> None:
        if self._job:
            self._job.poll()
