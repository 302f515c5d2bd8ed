"""Flying our own listing a turn at a time, to get the PDP-8's very bits."""

import re
from decimal import Decimal

from emulators.focal.errors import ERROR_REPORT, meaning_of
from emulators.focal.interpreter import Interpreter
from emulators.machine import Endless, converse
from lander.focal.loading import load
from lander.lunar.flight.turn_end import Report, TurnEnd
from lander.lunar.program import listings
from lander.lunar.program.listings import WORK_PER_TURN
from lander.lunar.program.tuning import Tuning, tuned
from lander.lunar.reference.craft import Craft, Leg

_RESULTS = re.compile(r"MOON AT(.*) SECS\s+IMPACT VELOCITY OF(.*) M.P.H.\s+FUEL LEFT:(.*) LBS")
_MOST_PROBES = 1000
# With these lines, the listing prints no table, and waits after each probe so that we can read it.
_CHANGED_LINES = {210: "C", 220: "C", 820: 'D 4;A "PROBE",X'}
_START_LINE = 145


def begin(tuning: Tuning, start: Craft) -> TurnEnd:
    """Load the listing, and run it as far as its first question."""
    listing, machine = tuned(listings.bundled(), tuning), Interpreter(equals_sign=False)
    settings = zip(listings.OURS.craft, start, strict=True)
    set_start = ";".join(f"S {name}={value:.9G}" for name, value in settings)
    lines = {**listing.lines, **_CHANGED_LINES, _START_LINE: set_start}
    load(machine, listing._replace(lines=lines))
    converse(machine, "G\r")
    return TurnEnd(Leg(listings.OURS.read(machine)), machine)


def fly(before: TurnEnd, rate: Decimal) -> TurnEnd:
    """Type the rate at a copy of the machine, and read the result from its variables."""
    assert before.machine
    machine = before.machine.copy()
    probes: list[Craft] = []
    breakdown: str | None = "the program loops without end"
    try:
        paper = converse(machine, f"{rate}\r", WORK_PER_TURN)
        while paper.endswith("PROBE:") and len(probes) < _MOST_PROBES:
            t, s, h, v, m = map(machine.variable, ("T", "S", "H1", "V1", "M"))
            probes.append(Craft(t + s, h, v, m - s * float(rate)))
            paper = converse(machine, "\r", WORK_PER_TURN)
        if error := ERROR_REPORT.search(paper):
            breakdown = f"FOCAL says {error['report']}({meaning_of(error['number'])})"
        elif "NOT POSSIBLE" in paper:
            breakdown = f"the game refuses {rate}"
        elif len(probes) < _MOST_PROBES:
            breakdown = None
    except Endless:
        paper = ""
    results = _RESULTS.search(paper)
    printed = Report(*(text.replace(" ", "") for text in results.groups())) if results else None
    leg = Leg(listings.OURS.read(machine), bool(results), tuple(probes), breakdown)
    return TurnEnd(leg, machine, printed)
