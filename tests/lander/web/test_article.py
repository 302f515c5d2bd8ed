"""The story and the explorer as they are built into the site."""

import json
import re
from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander.lunar.bug.explorer import Outcome, explore
from lander.lunar.formats.links import parse_link
from lander.lunar.game.actions import OpenLink
from lander.lunar.listing.variations import PRESETS
from lander.units import Units
from lander.web.builder import story
from tests.lander.cli.test_physics_commands import output_of
from tests.lander.player import Player
from tests.lander.web.tab import Tab


@pytest.fixture(scope="module")
def article():
    return story.article()


@pytest.fixture(scope="module")
def built(article):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(story, "PRESETS", PRESETS[:1])
        return {name: json.loads(text.partition("=")[2]) for name, text in story.scripts(article)}


def compared(rates, physics, arithmetic):
    models = json.loads(output_of("compare", rates, "--json"))["models"]
    return next(m for m in models if (m["physics"], m["arithmetic"]) == (physics, arithmetic))


@pytest.mark.parametrize(
    ("chapter", "rates", "physics", "arithmetic"),
    [
        (1, "0x7 164.31426784 200x8", "1969", "ieee"),
        (5, "0x7 164.31426785 200x8", "fixed", "ieee"),
        (5, "0x7 164.31461249 200x8", "fixed", "ieee"),
        (6, "0x7 164.31426784 200x8", "1969", "pdp8"),
    ],
)
def test_the_storys_figures_are_those_of_compare(built, chapter, rates, physics, arithmetic):
    impact = compared(rates, physics, arithmetic)["printed"]["impact"]
    assert f"{impact} MPH" in built["story-imperial.js"]["chapters"][chapter - 1]["words"]


@pytest.mark.parametrize("arithmetic", ["ieee", "pdp8"])
@pytest.mark.parametrize(("side", "physics"), [("with_the_bug", "1969"), ("with_the_fix", "fixed")])
def test_the_explorers_figures_are_those_of_compare(built, arithmetic, side, physics):
    notches = built[f"cliff-0-{arithmetic}-imperial.js"][side]["notches"]
    assert {each["outcome"] for each in notches[::9]} == set(Outcome)
    for each in notches[::9]:
        model = compared(f"0x7 {each['rate']} 200x8", physics, arithmetic)
        if each["outcome"] == "lands":
            assert each["headline"] == f"It lands at {model['printed']['impact']} MPH."
        else:
            assert f"crashes at {model['impact_mph']:.0f} MPH" in each["words"]


def test_the_explorer_reaches_martins_two_results(built):
    cliff = built["cliff-0-ieee-imperial.js"]
    sides = cliff["with_the_bug"], cliff["with_the_fix"]
    softest = [side["notches"][side["softest"]] for side in sides]
    assert [(each["rate"], each["headline"]) for each in softest] == [
        ("164.31426784", "It lands at 3.56 MPH."),
        ("164.31461249", "It lands at 1.66 MPH."),
    ]


def test_a_rate_from_the_pdp8s_explorer_gives_the_same_landing_in_the_game(built):
    for each in built["cliff-0-pdp8-imperial.js"]["with_the_bug"]["notches"][:40:13]:
        typist, reader = Player(), Player()
        typist.fly(f"0x7 {each['rate']} 200x7")
        reader.do(OpenLink(each["link"]))
        assert typist.game.flight.log.results == reader.game.flight.log.results
        assert each["headline"] == f"It lands at {typist.sees.instruments.now.speed}."


@pytest.mark.parametrize("preset", PRESETS[1:], ids=lambda preset: preset.name)
def test_each_other_lander_has_its_own_cliff_on_its_own_world(preset):
    notches = Units.IMPERIAL.spell(explore(preset, Arithmetic.IEEE)).with_the_bug.notches
    assert (notches[0].outcome, notches[-1].outcome) == (Outcome.LANDS, Outcome.MISSES)
    assert ("the Moon" in notches[-1].headline) == (preset.name != "Mercury")
    assert parse_link(notches[0].link).rules.variation == preset.variation
    assert len({each.chart.x_range for each in notches}) == 1


def test_si_has_no_figure_in_the_units_of_1969(built):
    for name in ("story-si.js", "cliff-0-ieee-si.js"):
        assert not re.search("MPH|inches|miles", json.dumps(built[name]))


def test_each_chapter_has_a_picture_of_its_own(article):
    charts = [each.chart for each in article.chapters if each.chart]
    assert len({(each.y_label, each.x_range) for each in charts}) == len(charts) == 9


def test_eulers_method_crashes_as_a_plain_loop_says(article):
    height, speed, mass = 120, 1, 32500
    for rate in [0] * 7 + [float(Decimal("164.31426784"))] + [200] * 7:
        gain = 0.001 - 1.8 * rate / mass
        if height < 10 * speed + 50 * gain:
            break
        height, speed, mass = height - 10 * speed - 50 * gain, speed + 10 * gain, mass - 10 * rate
    impact = 3600 * (speed**2 + 2 * gain * height) ** 0.5
    said = re.search(r"crashes at (\d+) MPH", Units.IMPERIAL.spell(article.chapters[7].words))
    assert int(said[1]) == pytest.approx(impact, abs=1)


def test_the_words_go_into_the_html_as_text(article):
    assert story.as_html(article).count("<h2>") == 9 and "Euler&#x27;s" in story.as_html(article)


@pytest.mark.parametrize("fragment", ["#bug", "#Bug", "#bug/"])
def test_the_page_gets_only_the_chapter_about_the_readers_own_flight_from_python(fragment):
    tab = Tab().do("Type", text="0\r" * 7 + "164.3153\r" + "200\r" * 7)
    tab.do("Visit", fragment=fragment)
    assert tab.content["own_chapter"]["title"] == "Your own flight through the Moon"
    assert [group["heading"] for group in tab.site["menu"]] == ["Elsewhere"]
