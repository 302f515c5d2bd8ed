"""Both listings, on both engines, against flights recorded on the real FOCAL."""

import pytest

from emulators.focal.floating import from_words, to_double
from emulators.machine import State, converse
from lander.host.engines import start_focal
from lander.lunar import listings as game
from tests import recorded

VERDICT_WORDS = {
    "perfect": ["PERFECT"],
    "good": ["GOOD LANDING"],
    "poor": ["POOR LANDING"],
    "damaged": ["DAMAGE"],
    "crash": ["CRASH"],
    "fatal": ["FATAL", "NO SURVIVORS"],
}


@pytest.mark.parametrize("physics", ["1969", "fixed"])
@pytest.mark.parametrize("engine", ["interpreter", "cpu"])
def test_recorded_flights(program, physics, engine, request):
    if engine == "cpu":
        request.getfixturevalue("tape")
    listing = game.with_physics(program.listing, physics)
    machine = start_focal(engine, "pdp8", listing, equals_sign=False)
    listing.load_and_go(machine)
    flights = [flight for flight in recorded.FLIGHTS if flight["physics"] == physics]
    assert len(flights) == 36
    if engine == "cpu" and program.listing.name == game.BUNDLED_NAME:
        del flights[5:-2]  # enough to show that it fits in 4K; each takes a second
    for flight in flights:
        _, table, ending = converse(machine, recorded.keys_of(flight)).partition(flight["paper"])
        assert table, flight["name"]
        said = [name for name, words in VERDICT_WORDS.items() if any(w in ending for w in words)]
        assert said == [flight["verdict"]]
        assert flight.get("crater", "") in ending
        end = program.instruments.read(machine)
        for name in ("time", "velocity", "mass"):  # a double holds the three words exactly
            assert getattr(end, name) == to_double(from_words(flight[name])), flight["name"]
        converse(machine, "YES")
        machine.press("\r")
    converse(machine, recorded.keys_of(flights[2]) + "Y\r")
    assert machine.state is State.NUMBER
    converse(machine, "NO\r")
    assert machine.state is State.COMMAND


def test_our_listing_fits_the_teletypes_line():
    for physics in ("1969", "fixed"):
        lines = game.with_physics(game.bundled().listing, physics).lines
        assert max(len(f"*{number} {line.text}") for number, line in lines.items()) <= 72
