"""How a flight of the 1969 game began, and the flight as the logbook has it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from emulators.focal import variables
from lander import one_line, units
from lander.controllers.logbook import Entry, Help, Logbook, Score
from lander.focal.listing import Listing
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.terms import LEVELS, Practice, Terms, score_of
from lander.lunar.flight.turn_end import as_printed
from lander.lunar.flight.typed_rates import allowed, as_typed
from lander.lunar.formats import schedule
from lander.lunar.formats.links import FlightLink
from lander.lunar.game import version_1
from lander.lunar.game.log import FlightLog
from lander.lunar.listing.rules import Rules
from lander.lunar.reference.craft import GOOD_MPH, Verdict
from lander.storage.checking import require
from lander.storage.json_values import Upgrades
from lander.storage.kept import KeptFiles


class Beginning(NamedTuple):
    """How a flight began. It is given when the flight is made, and never changes."""

    terms: Terms = Terms()
    program: Listing | None = None
    """The flight's own listing, before the rules change it, or None for Storer's or ours."""
    shows: FlightLink | None = None
    """Somebody else's flight, from a link or the story, whose rates are flown for the player."""
    from_story: bool = False
    rival: FlightLink | None = None
    challenge: str | None = None
    """The name of the challenge that set the terms. It is empty if that has none."""
    on_storers: bool | None = None
    """Whether the listing is Storer's, and not ours. It is None until the flight is loaded."""

    @classmethod
    def showing(cls, link: FlightLink) -> "Beginning":
        return cls(Terms(link.rules), shows=link)

    @classmethod
    def against(cls, link: FlightLink) -> "Beginning":
        return cls(Terms(link.rules), rival=link)

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def rates(self) -> tuple[Decimal, ...]:
        """The rates of the turns that are to be flown for the player."""
        if self.shows:
            return tuple(as_typed(self.rules.arithmetic, rate) for rate in self.shows.rates)
        return self.terms.practice.rates if self.terms.practice else ()


class SetByHand(NamedTuple):
    """The variables at the start of a turn, kept because the player may have changed them."""

    turn: int
    variables: Mapping[str, str]
    row: str
    """The line of the paper that asked for this turn's rate."""
    is_usual_start: bool = False
    """Whether the commands only started the game, with the lander where it always starts."""

    def check(self) -> None:
        require(self.turn >= 0, self.row.isascii())


@dataclass(frozen=True, kw_only=True)
class LunarEntry(Entry):
    """The rates of a flight's turns, how it began, and where the program has brought the lander."""

    began: Beginning = Beginning()
    altitude: float | None = None
    impact_mph: float | None = None
    fuel: float | None = None
    """The pounds that were left on landing."""
    set_by_hand: tuple[SetByHand, ...] = ()

    @staticmethod
    def upgrades() -> Upgrades:
        return (version_1.upgraded_entry,)

    def check(self) -> None:
        super().check()
        require(all(_is_a_turn(turn, self.keeps_its_rules) for turn in set(self.turns[:-1])))
        # The last rate may be any number, since the player may have stopped the game before it
        # could refuse that rate.
        require(all(_is_a_turn(turn, in_the_usual_game=False) for turn in self.turns[-1:]))
        for each in self.set_by_hand:
            variables.from_text(each.variables, self.began.rules.arithmetic)

    @property
    def impact(self) -> str:
        """The speed of its landing with no unit, in the paper's digits."""
        mph = self.impact_mph or 0
        printed = as_printed(mph, 7, 2, self.began.rules.arithmetic)
        return units.either(printed, units.speed_figure(mph))

    @property
    def verdict(self) -> Verdict | None:
        return None if self.impact_mph is None else Verdict.of(self.impact_mph)

    @property
    def words(self) -> str:
        began = self.began
        if self.verdict:
            state = [f"{self.verdict.in_words} at {self.impact} {units.SPEED_UNIT}"]
        else:
            state = [f"turn {len(self.turns) + 1}"]
            state += [] if self.altitude is None else [f"{units.distance(self.altitude)} up"]
        if self.verdict is Verdict.PERFECT and self.fuel is not None:
            state.append(f"{units.mass(self.fuel)} left")
        if began.terms.practice:
            state.append(f"practice: {began.terms.practice.title}")
        if began.challenge is not None:
            state.append(challenge_title(began.challenge))
        if began.program:
            state.append(one_line(began.program.name))
        if not began.challenge:  # A challenge's name stands for its rules.
            state += began.rules.changes
        if began.rival:
            state.append(f"against {one_line(began.rival.name) or 'a rival'}")
        if self.help < Help.PREVIEW:
            state.append(LEVELS[self.help])
        return ", ".join([*state, *self.help_in_words])

    @property
    def keeps_its_rules(self) -> bool:
        """Whether its rules alone decide its numbers, as no line and no variable was changed."""
        return not self.began.program and all(each.is_usual_start for each in self.set_by_hand)

    def starts_with(self, other: Entry) -> bool:
        """Whether this flight begins with the other's rates, and the same variables set by hand."""
        assert isinstance(other, LunarEntry)
        ours, theirs = (
            {each.turn: each.variables for each in e.set_by_hand} for e in (self, other)
        )
        turns = {*theirs, *(turn for turn in ours if turn < len(other.turns))}
        return super().starts_with(other) and all(ours.get(n) == theirs.get(n) for n in turns)

    @property
    def score(self) -> Score | None:
        """Its score against flights with the same rules, start and help, if it can be a best."""
        if self.verdict in (None, Verdict.CRASH, Verdict.FATAL) or not self.keeps_its_rules:
            return None
        score = score_of(self.began.rules, self.help, self.impact_mph or 0, self.fuel or 0)
        return score._replace(among=_kind_of_best(self.began.terms, self.help))

    def is_flown_by(self, log: FlightLog) -> bool:
        """Whether a replay ended where this entry says. On a changed program, it may not have."""
        if not self.began.program or (self.altitude, self.impact_mph) == (None, None):
            return True
        if self.impact_mph is not None:
            return log.impact_mph == self.impact_mph
        return self.altitude in [round(point.craft.altitude, 7) for point in log.checkpoints[-2:]]

    def flown(self) -> Flight | None:
        """Return the flight on its model, unless its program or its variables were changed."""
        link = FlightLink(tuple(map(schedule.typed_rate, self.turns)), self.began.rules)
        return link.flown() if self.keeps_its_rules else None


@lru_cache(maxsize=1024)  # A logbook has the same few rates many times over.
def _is_a_turn(text: str, in_the_usual_game: bool) -> bool:
    """Whether this is a rate as we write one. A changed game may take any number as a rate."""
    rate = Decimal(text)
    return str(rate) == text and rate.is_finite() and (not in_the_usual_game or allowed(rate))


def challenge_title(name: str) -> str:
    return f"challenge: {one_line(name)}" if name else "a challenge"


def open_logbook(kept: KeptFiles) -> Logbook[LunarEntry]:
    return Logbook(kept, "lunar", LunarEntry)


def best_on(logbook: Logbook[LunarEntry], terms: Terms, help: Help) -> LunarEntry | None:
    return logbook.best(_kind_of_best(terms, help))


def _kind_of_best(terms: Terms, help: Help) -> Hashable:
    return terms.rules.without_usual_values(), terms.practice or Practice.WHOLE_DESCENT, help


def best_in_words(logbook: Logbook[LunarEntry], flight: LunarEntry, level: Help) -> str:
    """Describe the player's best landing on this flight's terms, at its level of help."""
    help = max(flight.help, level) if flight.help < Help.AUTOPILOT else level
    if flight.began.program or not (best := best_on(logbook, flight.began.terms, help)):
        return ""
    result = f"{best.impact} {units.SPEED_UNIT}"
    if best.verdict is Verdict.PERFECT:
        result = f"perfect, {units.mass(best.fuel or 0)},"
    return f"{result} {LEVELS.get(help, 'with hints or Back')}"


def practice_due(logbook: Logbook[LunarEntry], flight: LunarEntry, rules: Rules) -> Practice:
    """Return the practice to fly next.

    After a practice, that is the same one, or the next if it went well. After any other flight, it
    is the first that the player has never landed well.
    """
    starts = list(Practice)
    if start := flight.began.terms.practice:
        is_done = flight.help < Help.AUTOPILOT and _lands_well(flight)
        return starts[min(starts.index(start) + is_done, len(starts) - 1)]
    for start in starts:
        if not any(_lands_well(best_on(logbook, Terms(rules, start), help)) for help in Help):
            return start
    return Practice.WHOLE_DESCENT


def _lands_well(entry: LunarEntry | None) -> bool:
    return bool(entry and entry.impact_mph is not None and entry.impact_mph < GOOD_MPH)
