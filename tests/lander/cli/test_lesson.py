"""The figures and the commands of docs/teach.md."""

import math
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from lander.cli import main
from lander.lunar.bug.side_by_side import fly
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import EXACT, IEEE_1969, IEEE_FIXED
from lander.lunar.flight.paths import FlightPath
from lander.lunar.formats import schedule
from lander.lunar.pilot.search import suicide_burn
from lander.lunar.reference.craft import FULL_RATE, START

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "teach.md").read_text("utf-8")
HANDOUT = " ".join((DOCS.parent / "lander/web/page/handout.html").read_text("utf-8").split())
MILE, POUND = 1609.344, 0.45359237
GIVEN = {
    "h": START.altitude * MILE,
    "v": START.velocity * MILE,
    "g": START.gravity * MILE,
    "u": START.exhaust_speed * MILE,
    "M": START.mass * POUND,
    "D": START.dry_mass * POUND,
    "k": FULL_RATE * POUND,
}
h, v, g, u, M, D, k = GIVEN.values()
NUMBER = r"\d[\d,]*(?:\.\d+)?"


def item(section, number):
    if section == "Questions":
        return HANDOUT.split("<li>")[number]
    text = PAGE.partition(f"## {section}\n")[2].partition("\n## ")[0]
    return re.split(r"^\d\. ", text, flags=re.M)[number]


def value(figure):
    return float(figure.replace(",", ""))


def check(figures, values):
    """Each value, rounded to as many decimals as its figure has, must be that figure."""
    pairs = zip(figures, values, strict=True)
    assert figures == [f"{each:,.{len(figure.partition('.')[2])}f}" for figure, each in pairs]


def answers(number):
    return re.findall(rf"\*\*({NUMBER})\*\*", item("Answers", number))


def run(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


def output_for(number):
    return run(re.search("`(lander .*?)`", item("Answers", number))[1])


def board():
    return dict(re.findall(rf"<td>(\w)</td> <td>.*?</td> <td>({NUMBER}) ", HANDOUT))


@pytest.fixture(scope="module")
def through_the_moon():
    return FlightPath(fly(IEEE_1969, schedule.parse(schedule.ONE_DIGIT_MORE)))


def test_the_lessons_board_lists_the_constants_of_the_game():
    assert list(board()) == list(GIVEN)
    check(list(board().values()), GIVEN.values())


def test_the_handout_has_no_answer():
    assert not [each for n in range(1, 8) for each in answers(n) if f" {each} " in HANDOUT]


def test_the_timetable_fills_fifty_minutes():
    spans = [tuple(map(int, span)) for span in re.findall(r"^\| (\d+)–(\d+) ", PAGE, re.M)]
    assert (spans[0][0], spans[-1][1]) == (0, 50)
    assert all(one[1] == other[0] for one, other in pairwise(spans))


def test_the_answer_on_the_free_fall_is_right():
    check(answers(1), [math.sqrt(v**2 + 2 * g * h)])
    check(answers(1), [float(re.search(r"exact \S+ (\S+)", output_for(1))[1])])


def test_the_answer_on_the_thrust_is_right():
    check(answers(2), [u * k / 1000, u * k / M, u * k / D])


def test_the_answer_on_burning_the_whole_tank_is_right():
    check(answers(3), [u * math.log(M / D)])
    burnt = EXACT.step(START, FULL_RATE, START.fuel / FULL_RATE)
    check(answers(3), [v + g * burnt.time - burnt.velocity * MILE])


def test_the_answer_on_the_longest_flight_is_right():
    spare = u * math.log(M / D) - v
    check(answers(4), [spare, spare / g])


def test_the_answer_on_the_quickest_landing_is_right():
    end = suicide_burn(launch(EXACT)).craft
    check(re.findall(rf"({NUMBER}) s\.", item("Questions", 5)), [end.time])
    check(answers(5), [v + g * end.time, end.fuel * POUND])
    check(answers(5)[1:], [M * math.exp(-(v + g * end.time) / u) - D])
    check(answers(5)[1:], [float(re.search(r"(\S+) perfect", output_for(5))[1])])
    assert f"exp(−{answers(5)[0]}/u)" in item("Answers", 5)


def test_the_answer_on_the_missing_two_is_right(through_the_moon):
    start = through_the_moon.flight.stages[14].craft
    given = re.findall(rf"[vm] = ({NUMBER}) ", item("Questions", 6))
    check(given, [start.velocity * MILE, start.mass * POUND])
    [dip], first_probe = through_the_moon.dips(), through_the_moon.flight.probes[0]
    fixed_probe = fly(IEEE_FIXED, through_the_moon.flight.rates).probes[0]
    times = fixed_probe.time, first_probe.time - IEEE_1969.rules.reference.margin, dip.deepest.time
    check(answers(6), [time - start.time for time in times])


def test_a_pupil_gets_the_same_times_from_the_rounded_figures():
    speed, mass = map(value, re.findall(rf"[vm] = ({NUMBER}) ", item("Questions", 6)))
    gravity, exhaust, rate = (value(board()[symbol]) for symbol in "guk")
    w = (1 - mass * gravity / (exhaust * rate)) / 2
    roots = [math.sqrt(w * w + speed / (two * exhaust)) for two in (2, 1)]
    times = [mass * speed / (exhaust * rate * (w + root)) for root in roots]
    assert times == pytest.approx([value(figure) for figure in answers(6)[:2]], abs=0.01)


def test_the_answer_on_the_flight_through_the_moon_is_right(through_the_moon):
    [dip], flight = through_the_moon.dips(), through_the_moon.flight
    fixed = fly(IEEE_FIXED, flight.rates)
    lengths = flight.probes[0].altitude * MILE, dip.leaves - dip.enters, -dip.deepest.inches * 2.54
    check(answers(7), [*lengths, flight.craft.velocity * MILE, fixed.craft.velocity * MILE])
    *_, depth, crash, landing = answers(7)
    output = output_for(7)
    assert f"dips {depth} cm" in output and f"at {crash} m/s" in output
    assert re.search(rf"fixed IEEE \S+ {landing} ", output)


def test_each_command_writes_its_file(tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    Path("responses.csv").write_text(
        "Paste your link\n#v=1&rates=0x7+170+200x7&name=Pair+1\n", "utf-8"
    )
    commands = re.findall(r"^    +(lander .*)", PAGE, re.M)
    assert commands
    for command in commands:
        assert "m/s" in run(command)
        assert Path(command.split()[-1]).stat().st_size > 10_000
