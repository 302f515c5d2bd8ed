"""Both listings, on both runtimes, against flights recorded on the real FOCAL."""

from decimal import Decimal

import pytest

from emulators.focal.floating import from_words, to_double
from emulators.machine import State, converse
from lander.focal.loading import load, type_command
from lander.focal.runtimes import start_focal
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Physics, Rules
from lander.lunar.listing.tuning import tuned
from tests import recorded

VERDICT_WORDS = {
    "perfect": ["PERFECT"],
    "good": ["GOOD LANDING"],
    "poor": ["POOR LANDING"],
    "damaged": ["DAMAGE"],
    "crash": ["CRASH"],
    "fatal": ["FATAL", "NO SURVIVORS"],
}


def started(listing, runtime):
    machine = start_focal(runtime, listing, equals_sign=False)
    load(machine, listing)
    type_command(machine, "G")
    return machine


@pytest.mark.parametrize("physics", Physics)
def test_each_recorded_flight_gives_the_same_paper_and_bits(program, physics, runtime):
    machine = started(tuned(program, Rules(physics)), runtime)
    flights = [flight for flight in recorded.FLIGHTS if flight["physics"] == physics]
    assert len(flights) == 36
    if runtime.on_tape and program is listings.bundled():
        del flights[5:-2]  # enough to show that it fits in 4K; each takes a second
    for flight in flights:
        _, table, ending = converse(machine, recorded.keys_of(flight)).partition(flight["paper"])
        assert table, flight["name"]
        said = [name for name, words in VERDICT_WORDS.items() if any(w in ending for w in words)]
        assert said == [flight["verdict"]]
        assert flight.get("crater", "") in ending
        end = listings.Variables.of(program.lines).read(machine)
        for name in ("time", "velocity", "mass"):  # a double holds the three words exactly
            assert getattr(end, name) == to_double(from_words(flight[name])), flight["name"]
        converse(machine, "YES")
        machine.press("\r")
    converse(machine, recorded.keys_of(flights[2]) + "MAYB\r")
    assert machine.state is State.NUMBER
    converse(machine, "NO\r")
    assert machine.state is State.COMMAND


@pytest.mark.parametrize("flight", recorded.TUNED_FLIGHTS, ids=recorded.name_of)
def test_recorded_flights_with_other_constants_give_the_same_paper(program, flight, runtime):
    rules = Rules(margin=Decimal(flight["margin"]), tolerance=Decimal(flight["tolerance"]))
    machine = started(tuned(program, rules), runtime)
    assert flight["paper"] in converse(machine, recorded.keys_of(flight))


@pytest.mark.parametrize(("answer", "again"), [("Y", 1), ("YES", 1), ("N", 0), ("NO", 0)])
def test_our_listing_takes_a_letter_or_a_whole_word_for_yes_and_no(answer, again, runtime):
    machine = started(listings.bundled(), runtime)
    converse(machine, "0\r" * 12)
    assert converse(machine, f"{answer}\r").endswith("K=:" if again else "*")


def test_our_listing_fits_the_teletypes_line():
    for physics in Physics:
        lines = tuned(listings.bundled(), Rules(physics)).lines
        assert max(len(f"*01.10 {text}") for text in lines.values()) <= 72
