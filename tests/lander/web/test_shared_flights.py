"""Other people's flights on the page: the card of one link, and a whole class's table."""

import pytest

from lander.storage.files import MAX_BYTES
from tests.lander.web.tab import Tab, figures
from tests.recorded import INPUTS

GOOD = "#v=1&rates=0x7+164.31426784+200x7"
FATAL = "#v=1&rates=0x12"


def card_of(link):
    return Tab(fragment=link).content["card"]


def ranked(text, tab=None):
    return (tab or Tab(fragment="#class")).do("RankLinks", text=text).content["results"]


def names_in(league):
    return [row["cells"][1] for row in league["table"]["rows"]]


def test_a_card_has_the_name_and_the_result_that_the_game_gives():
    tab = Tab(fragment=f"{GOOD}&name=Ann+Lee")
    card = tab.content["card"]
    assert card["heading"] == "Ann Lee's flight ends in a good landing"
    assert card["rates"] == "0x7 164.31426784 200x7"
    assert tab.do(**card["replay"]).now["speed"] == card["readings"]["speed"]
    assert "IMPACT VELOCITY OF     5.58" in tab.paper


def test_an_unfinished_flight_has_a_card_with_no_verdict():
    card = card_of("#v=1&rates=0x3")
    assert (card["heading"], card["readings"]["verdict"]) == ("This flight is not over yet", None)


def test_a_name_is_one_line():
    assert card_of(f"{FATAL}&name=Ann%0ALee")["heading"].startswith("Ann Lee's flight")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("#v=2&rates=0", "later lander"),
        ("#v=1&rates=0&x=1", "'x' is unknown"),
        ("#top", "no flight"),
    ],
)
def test_a_damaged_link_gets_a_sentence_in_place_of_the_last_card(link, words):
    shared = Tab(fragment=GOOD).visit(link).content
    assert shared["card"] is None and words in shared["mistake"]


def test_looking_at_a_link_leaves_the_players_own_flight_alone():
    tab = Tab().burn("0 170")
    before = tab.now
    assert tab.visit(GOOD).reloaded(GOOD).visit("#game").now == before


def test_the_link_that_is_shared_opens_on_the_same_result():
    tab = Tab().burn("0 " * 12).do("ShareFlight", called="Zoë & Co")
    card = card_of(tab.game["link"])
    assert card["heading"].startswith("Zoë & Co's flight")
    assert figures(card["readings"]) == figures(tab.now)


def test_a_rival_flies_beside_the_player():
    tab = Tab(fragment=f"{GOOD}&name=Ann")
    tab.do(**tab.content["card"]["fly_against"]).burn("0")
    assert tab.settings == ["against Ann"]
    rival = tab.game["descent"]["rival"]
    assert (rival["label"], rival["height"]) == ("Ann", pytest.approx(tab.now["craft"]["altitude"]))


def test_a_rival_and_its_physics_stay_for_another_try_but_not_for_a_new_game():
    tab = Tab(fragment=f"{GOOD}&physics=fixed&name=Ann")
    tab.do(**tab.content["card"]["fly_against"]).burn("0 " * 12)
    assert tab.do(**tab.game["next_flight"]["action"]).settings == ["against Ann", "bug fixed"]
    assert tab.do("NewGame").settings == []


def test_a_class_is_ranked_from_a_chat_and_flights_with_other_options_are_ranked_apart():
    results = ranked(
        f"Bo: look! https://a.example/lander/{FATAL}&name=Bo\r\n"
        f"{GOOD}&name=Ann\r#v=2&rates=0\n{FATAL}&physics=fixed&name=Cy"
    )
    assert [names_in(league) for league in results["leagues"]] == [["Ann", "Bo"], ["Cy"]]
    assert ["line 3" in words for words in results["refused"]] == [True]
    assert results["chart"]["lines"]


def test_a_new_paste_takes_the_place_of_one_that_is_still_being_ranked():
    tab = Tab(fragment="#class")
    tab.send("RankLinks", text="\n".join(f"#v=1&rates=0x7+{n}+200x9" for n in range(100, 200)))
    tab.step()
    assert tab.content["ranking"]
    assert [names_in(each) for each in ranked(f"{GOOD}&name=Ann", tab)["leagues"]] == [["Ann"]]
    assert not any(ranked(" ", tab).values())


@pytest.mark.parametrize(
    ("text", "words"),
    [("x" * (MAX_BYTES + 1), "too large"), ("Hello", "paste")],
    ids=["huge", "junk"],
)
def test_a_paste_with_no_flight_in_it_says_so(text, words):
    results = ranked(text)
    assert results["leagues"] == [] and words in results["refused"][0]


def test_the_column_of_names_can_be_chosen_and_the_table_saved():
    paste = (INPUTS / "class" / "no-headings.tsv").read_text("utf-8")
    tab = Tab(fragment="#class").do("RankLinks", text=paste)
    results = tab.content["results"]
    assert results["columns"][1] == "Ann Lee" and "Tick the column" in results["notices"][-1]
    assert results["leagues"][0]["table"]["rows"][0]["cells"][1] == "the paste, line 1"
    assert "line 4 (10/5/2026 10:17:03 Dev Patel" in results["refused"][0]
    tab.do("RankLinks", text=paste).do("ChooseNames", name_columns=[2]).do("SaveRanking")
    assert tab.downloads["class.csv"].decode("utf-8-sig").split("\n")[1].startswith("1,Ann Lee,")
    assert Tab(tab.storage, "#class").content["results"] == tab.content["results"]


def test_the_chart_of_an_unfinished_flight_ends_in_the_sky():
    [line] = Tab(fragment="#v=1&rates=0x7+170").content["card"]["chart"]["lines"]
    assert line["strokes"][0][-1][1] > 0.3
