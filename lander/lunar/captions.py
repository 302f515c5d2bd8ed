"""The line under the game: what is true now, and what to try next."""

from decimal import Decimal
from functools import cache

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import Code
from emulators.machine import State
from lander.lunar.assistant import Coach
from lander.lunar.flight.flight import Flight, launch
from lander.lunar.flight.models import IEEE_1969, PDP8_1969
from lander.lunar.flight.paths import FlightPath
from lander.lunar.pilot import braking_forecast
from lander.lunar.pilot.advice import ENDINGS
from lander.lunar.pilot.search import suicide_burn
from lander.lunar.program.game import LunarGame
from lander.lunar.reference.craft import Verdict
from lander.lunar.schedules import schedule

INVITATION = "Type a fuel rate and press Enter: 0 to coast, or 8 to 200 to brake."
AT_THE_PROMPT = "FOCAL is listening: W lists the program, G runs it, and Ctrl-N starts afresh."
GRAZE = (
    "The lander only grazed the ground, and the 1969 formula for the contact took the root of a "
    "negative number: that is ?30.05."
)
MARTINS_RATES = {
    Decimal(rate) for rate in ("164.31426784", "164.31426785", "164.3146124", "164.31461249")
}


def commentary(game: LunarGame, coach: Coach, teaching: bool) -> str | None:
    """None while the machine is at work, and the last words still hold."""
    state, log = game.host.machine.state, game.log
    if state is State.HALTED:
        return "The PDP-8 is stopped. Ctrl-R lets it run on; the front panel shows where it is."
    if coach.words:
        return coach.words
    if coach.thinking and log.asking:
        return "Working out a landing..."
    if not game.host.idle:
        return None
    flight = game.flight
    if game.asks_for_rate:
        return (flight and _in_flight(flight, teaching)) or INVITATION
    debrief = f" {coach.debrief.words} Ctrl-T takes you back there." if coach.debrief else ""
    if (
        flight
        and flight.breakdown
        and (game.host.error or "").startswith(f"?{Code.NEGATIVE_ROOT.number}")
    ):
        return f"{GRAZE} Ctrl-Z takes the turn back."
    if state is State.COMMAND:
        return AT_THE_PROMPT
    if not log.landing:
        return "The program is waiting for you to type."
    mph = flight.report.impact if flight else f"{log.landing.mph:.2f}"
    ending = f"{ENDINGS[log.landing.verdict].capitalize()}, at {mph} MPH."
    if flight and (why := _why_not_martins(flight)):
        return f"{ending} {why}"
    return f"{ending}{debrief} Type YES to fly again."


def _in_flight(flight: Flight, teaching: bool) -> str | None:
    dips = FlightPath(flight).dips() if flight.leg.probes else []
    if dips and (dip := dips[-1]).enters > flight.turns[-1].start.time:
        return (
            f"You just flew through the Moon! For {dip.leaves - dip.enters:.2f} s you were under "
            f"the ground, {braking_forecast.distance(dip.deepest.altitude)} deep, and the game "
            "did not "
            "notice. Ctrl-Y shows you the picture."
        )
    if flight.rate in MARTINS_RATES and (why := _why_not_martins(flight)):
        return why
    if teaching and (best := braking_forecast.best_verdict(flight.craft)) not in (
        Verdict.PERFECT,
        Verdict.GOOD,
    ):
        lost = (
            "This flight can no longer be saved"
            if best is Verdict.FATAL
            else f"The best you can get now is {ENDINGS[best]}"
        )
        return f"{lost}. Ctrl-Z takes back a turn."
    return None


def _why_not_martins(flight: Flight) -> str | None:
    rates = flight.rates
    his = (
        len(rates) > 7
        and rates[7] in MARTINS_RATES
        and not any(rates[:7])
        and set(rates[8:]) <= {200}
    )
    if not his or flight.model.arithmetic is not Arithmetic.PDP8:
        return None
    return (
        "That is Martin's rate, but he had 16 digits and the PDP-8 has 7. It ends "
        f"{_inches_low():.0f} inches lower, so its edge is {_pdp8_edge()}. F6 gives you his "
        "arithmetic; Ctrl-Y, the story."
    )


@cache
def _inches_low() -> float:
    rates = schedule.parse(schedule.MARTINS_BURN)[:-1]
    return launch(IEEE_1969).then(*rates).craft.inches - launch(PDP8_1969).then(*rates).craft.inches


@cache
def _pdp8_edge() -> Decimal:
    return suicide_burn(launch(PDP8_1969)).rates[7]
