"""Which terms each new flight has, and what may change the player's settings or their challenge."""

import datetime

import pytest

from lander.app.screens import Screen
from lander.controllers.actions import AskForHint, NewGame, TakeBack, ToggleAutopilot, Type
from lander.controllers.logbook import Help
from lander.lunar.bug.actions import EditSchedule, FlyChapter, PasteSchedule, ShowComparison
from lander.lunar.flight.terms import Practice
from lander.lunar.formats.links import parse_flight_or_challenge, parse_link
from lander.lunar.game import actions
from lander.lunar.game.actions import FlyAgain, OpenLink, Practise, SetHelp, ShareFlight
from lander.lunar.game.settings import Settings
from lander.lunar.listing.rules import Rules
from lander.lunar.listing.variations import PRESETS
from lander.units import Units
from lander.web.builder.story import article
from tests.lander.app.terms import changes_the_challenge
from tests.lander.lunar.links import against, card_of, replay
from tests.lander.player import Player
from tests.lander.web.tab import Tab

CHALLENGE = "#v=1&fuel=22000&gravity=.0023&units=si&help=preview"
TERMS = parse_flight_or_challenge(CHALLENGE).terms
ANNS = "#v=1&rates=0x7+164.3152+200x7&name=Ann&help=instruments"
GOOD, PERFECT = "0x7 164.3152 200x7", "0x7 166.7491 200x6 167.8836"
BESTS = "Best landings"


def in_a_challenge(link=CHALLENGE, **options):
    player = Player(**options)
    player.do(OpenLink(link))
    return player


def come_back(player, **options):
    player.app.leave()
    return Player(store=player.store, on_page=True, **options)


# A challenge


@pytest.mark.parametrize("again", [NewGame(), FlyAgain()], ids=str)
@pytest.mark.parametrize(
    "detour",
    [
        [Practise()],
        [actions.TogglePhysics()],
        [actions.ToggleArithmetic()],
        [actions.ExplainTheBug(), FlyChapter()],
        [against(ANNS)],
        [replay(ANNS)],
        [OpenLink(ANNS)],
    ],
    ids=lambda detour: type(detour[-1]).__name__,
)
def test_a_challenge_lasts_through_any_other_flight(detour, again):
    player = in_a_challenge()
    player.do(*detour)
    assert (player.lunar.flight.most_help, player.lunar.units) == (Help.PREVIEW, Units.SI)
    player.do(again)
    assert player.lunar.flight.terms == TERMS and "does not allow" in player.do(AskForHint())
    player.do(actions.LeaveChallenge())
    assert player.lunar.settings == Settings() and player.lunar.flight.terms.rules == Rules()


def test_answering_yes_after_a_rivals_flight_goes_back_to_the_challenge():
    player = in_a_challenge()
    player.do(against(ANNS))
    player.fly("0x12")
    player.type("YES\r")
    assert player.lunar.flight.terms == TERMS and not player.lunar.flight.rival
    assert player.sees.instruments.now.craft.fuel == 22000


def test_a_challenge_lasts_through_a_reload_in_another_flight():
    player = in_a_challenge(on_page=True)
    player.do(Practise())
    later = come_back(player)
    later.do(NewGame())
    assert later.lunar.flight.terms == TERMS


@pytest.mark.parametrize(
    ("switch", "reason"),
    [
        (actions.TogglePhysics(), "sets the rules"),
        (actions.ToggleArithmetic(), "sets the rules"),
        (actions.Vary(PRESETS[1].variation), "sets the rules"),
        (actions.Retune(Rules()), "sets the rules"),
        (actions.ToggleRuntime(), "cannot move"),
        (actions.ToggleUnits(), "sets the units"),
        (SetHelp(Help.PREVIEW), "by instruments alone"),
    ],
    ids=str,
)
def test_a_switch_that_the_challenge_fixes_is_refused_with_the_reason(switch, reason):
    player = in_a_challenge("#v=1&arithmetic=ieee&units=imperial&help=instruments")
    player.fly("0")
    settings, flight = player.lunar.settings, player.lunar.flight
    assert reason in player.do(switch)
    assert (player.lunar.settings, player.lunar.flight) == (settings, flight)


def test_less_help_than_a_challenge_allows_can_be_chosen():
    player = in_a_challenge()
    player.do(SetHelp(Help.NONE), NewGame())
    assert not player.sees.instruments and player.lunar.flight.terms == TERMS


@pytest.mark.parametrize("keys", ["200\r", "\r", "=", "\x03G 2.1\r200\r"])
@pytest.mark.parametrize("on_the_line", [False, True])
def test_in_a_challenge_nobody_flies_on_from_turns_that_were_flown_for_them(keys, on_the_line):
    player = in_a_challenge("#v=1&help=hints", line_baud=19200)
    player.do(OpenLink("#v=1&rates=0x7+164.3152"))
    if on_the_line:
        player.line.sent = keys
    else:
        player.do(Type(keys))
    assert "only watch" in player.wait() and len(player.lunar.flight.entry.turns) == 8
    assert not player.flights


def test_a_crash_in_a_challenge_with_no_hints_gets_no_rate_from_its_debrief():
    player = in_a_challenge("#v=1&help=preview")
    assert player.fly("0x12").endswith("You never braked. <FlyAgain> starts a new flight.")
    player.do(actions.LeaveChallenge())
    assert "by burning 167" in player.fly("0x12")


def test_a_challenge_has_its_name_in_the_logbook_and_todays_has_its_date():
    teacher, today = Player(), datetime.date.today()
    teacher.do(actions.ShareChallenge(Help.PREVIEW, "Year 11"))
    pupil = in_a_challenge(teacher.sees.link)
    for next_one in (OpenLink(CHALLENGE), actions.FlyTodaysChallenge(), NewGame()):
        pupil.fly("0")
        pupil.do(next_one)
    assert [words.split(", ", 2)[2] for words in pupil.flights] == [
        f"challenge: {today.day} {today:%b %Y}",
        "a challenge, Mercury",
        "challenge: Year 11",
    ]


@pytest.mark.parametrize("teachers", Units)
@pytest.mark.parametrize("pupils", Units)
def test_a_challenge_has_the_units_of_whoever_set_it(teachers, pupils):
    teacher = Player(units=teachers)
    teacher.do(actions.ShareChallenge(Help.PREVIEW))
    assert in_a_challenge(teacher.sees.link, units=pupils).app.snapshot().units is teachers


# The player's own settings


def test_flying_a_variation_from_the_story_changes_no_setting():
    player = Player()
    player.do(article().landers[3].start)
    assert player.settings == ["Mercury"] and player.lunar.settings == Settings()
    player.do(NewGame())
    assert player.settings == []


def test_undoing_a_links_variation_brings_back_the_players_own():
    player = Player(rules=Rules(variation=PRESETS[1].variation))
    player.do(OpenLink("#v=1&rates=0&fuel=22000&gravity=.0023"))
    [mercury] = player.sees.changed_settings
    player.do(mercury.action)
    assert player.settings == ["Ahl's heavier lander"]


def test_practice_has_the_preview_and_a_new_game_has_the_players_step_on_the_ladder():
    player = Player(on_page=True)
    player.do(SetHelp(Help.NONE), Practise())
    for each in (player, come_back(player)):
        assert each.sees.instruments.preview
        each.do(NewGame())
        assert not each.sees.instruments


def test_a_flight_from_the_logbook_goes_on_with_the_help_that_it_had():
    player = Player()
    player.do(SetHelp(Help.NONE))
    player.fly("0 0")
    player.do(NewGame(), SetHelp(Help.PREVIEW), TakeBack())
    assert not player.sees.instruments
    player.fly("0")
    assert player.flights == ["Turn 4, 90 mi up, by the paper alone"]
    player.do(NewGame())
    assert player.sees.instruments.preview


def test_a_challenges_flight_keeps_its_terms_after_the_challenge_is_left():
    player = in_a_challenge()
    player.fly("0")
    player.do(actions.LeaveChallenge(), TakeBack())
    assert player.lunar.flight.terms == TERMS and not player.lunar.settings.challenge


@pytest.mark.parametrize("giving", [PasteSchedule, EditSchedule])
def test_the_charts_come_back_with_the_rules_of_the_link_that_they_were_given(giving):
    player = Player()
    player.do(ShowComparison(), giving("#v=1&rates=0x5+170+200x9&fuel=22000&gravity=.0023"))
    later = Player(store=player.store)
    later.do(ShowComparison())
    assert "Mercury" in later.sees.title and later.sees.results == player.sees.results


# Bests


def test_a_best_landing_is_shown_only_under_the_rules_that_it_was_flown_with():
    player = Player()
    player.do(actions.TogglePhysics(), actions.ToggleArithmetic())
    player.fly("0x7 164.31461249 200x7")
    assert player.sees.instruments.best.startswith("1.66 MPH")
    for switch in (actions.TogglePhysics(), actions.ToggleArithmetic()):
        player.do(switch)
        assert not player.sees.instruments.best


def test_a_fix_that_is_typed_into_the_listing_sets_no_record():
    player = Player()
    player.type("\x038.1 S S=M*V/(U*K*(W+FSQT(W*W+V/(2*U))))+1E-6\rG\r")
    player.fly("0x7 164.3155 200x7")
    assert player.lunar.flight.log.landing and BESTS not in player.logbook


@pytest.mark.parametrize("rates", ["0x12", "0x7 164.25 200x7"], ids=["fatal", "a crash"])
def test_a_crash_is_never_a_best(rates):
    player = Player()
    player.fly(rates)
    assert player.lunar.flight.entry.impact_mph > 40 and BESTS not in player.logbook


def test_of_two_perfect_landings_the_best_is_the_one_that_a_league_puts_first():
    player = Player()
    for rates in (PERFECT, "0x7 166.7491 200x6 167.8838"):
        player.do(NewGame())
        player.fly(rates)
    thrifty, soft = player.lunar.logbook.entries.values()
    assert soft.impact_mph < thrifty.impact_mph < 1 and soft.fuel < thrifty.fuel
    assert player.sees.instruments.best == "perfect, 659 lbs, with the preview"


# Whose flight it is, and what help it had


@pytest.mark.parametrize("opening", [OpenLink, replay])
@pytest.mark.parametrize("help", ["&help=instruments", "&help=autopilot", ""])
def test_a_link_that_is_passed_on_keeps_its_help(opening, help):
    player = Player()
    player.do(opening(link := f"#v=1&rates=0x7+164.3152+200x7{help}"), ShareFlight("Zoe"))
    assert parse_link(player.sees.link) == parse_link(link)._replace(name="Zoe")


def test_a_link_that_is_passed_on_keeps_its_name_which_does_not_become_the_players():
    player = Player(player="Zoe")
    player.do(OpenLink(ANNS), ShareFlight(), ShareFlight(player.sees.name_in_link and "Ann"))
    assert parse_link(player.sees.link) == parse_link(ANNS)
    assert player.lunar.settings.player == "Zoe"


def test_a_link_that_is_cut_short_or_flown_on_is_shared_as_the_autopilots():
    player = Player()
    for change in (TakeBack(), Type("200\r")):
        player.do(OpenLink(ANNS), TakeBack(), change, ShareFlight())
        assert parse_link(player.sees.link).help is Help.AUTOPILOT


def test_the_player_gets_no_credit_for_a_landing_that_the_autopilot_finished():
    player = Player()
    player.do(Practise(Practice.LAST_HUNDRED_FEET), NewGame())
    player.fly("0")
    assert player.do(ToggleAutopilot()).startswith("Partly flown for you")


def test_a_rival_with_no_hints_beats_a_softer_landing_with_them():
    player = Player()
    player.do(against(ANNS), AskForHint())
    assert "Ann landed at 3.88 MPH, and wins, as you had hints or went back." in player.fly(PERFECT)


def test_a_rival_is_not_beaten_by_setting_a_variable():
    player = Player()
    player.do(against(ANNS))
    player.fly("0")
    player.type("\x03S H=.0001;S V=0;G 2.1\r")
    assert "in another game" in player.fly("0") and BESTS not in player.logbook


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (ANNS, "by instruments alone"),
        ("#v=1&rates=0x12&help=hints", "with hints"),
        ("#v=1&rates=0x12&help=autopilot", "autopilot"),
        ("#v=1&rates=0x12", "does not say"),
        ("#v=1&rates=0x7+164.3153+200x7", "flew through the Moon"),
    ],
)
def test_a_card_says_what_help_a_flight_had_and_if_it_met_the_bug(link, words):
    remarks = card_of(link).remarks
    assert words in remarks and ("Moon" in remarks) == ("Moon" in words)


# The class's table

PASTE = f"Who,Link\nBo,#v=1&rates={GOOD.replace(' ', '+')}\n"


def table_in(tab):
    [league] = tab.content["results"]["leagues"]
    headings = [column["heading"] for column in league["table"]["columns"]]
    return headings[2], [row["cells"][1] for row in league["table"]["rows"]]


def test_the_slides_open_the_table_in_si_and_its_switch_leaves_the_game_alone():
    tab = Tab(fragment="#class-si").do("RankLinks", text=PASTE)
    assert table_in(tab)[0] == table_in(tab.reloaded("#class"))[0] == "Impact, m/s"
    assert tab.visit("#game").site["units"] == "imperial"
    tab.do(**tab.visit(CHALLENGE).content["challenge"]["start"])
    assert table_in(tab.do("ShowUnits", units="imperial"))[0] == "Impact, MPH"


def test_the_column_of_names_stays_chosen_when_a_late_row_is_added():
    tab = Tab(fragment="#class").do("RankLinks", text=PASTE).do("ChooseNames", name_columns=[1])
    assert table_in(tab.do("RankLinks", text=f"{PASTE}Cy,#v=1&rates=0x12"))[1] == ["Bo", "Cy"]


def test_a_column_that_a_later_paste_lacks_does_not_keep_it_from_being_ranked():
    tab = Tab(fragment="#class").do("ChooseNames", name_columns=[7]).do("RankLinks", text=PASTE)
    assert len(table_in(tab)[1]) == 1


@pytest.mark.parametrize("other_is_open", [True, False])
@pytest.mark.parametrize("other_shows", ["#class", "#game"])
def test_forgetting_the_names_forgets_them_in_every_tab(other_is_open, other_shows):
    other = Tab(fragment="#class").do("RankLinks", text=PASTE).visit(other_shows).reloaded()
    Tab(other.storage, "#class").do("ForgetNames")
    other = other.wait() if other_is_open else other.reloaded()
    assert b"Bo" not in b"".join([*other.storage.values(), *other.session.values()])
    assert other.app.controller_of(Screen.CLASS).snapshot().paste == ""
    other.visit("#class").do("RankLinks", text=PASTE)
    assert other.reloaded().content["paste"] == PASTE


# What a pupil is shown in a challenge


def test_only_leave_this_challenge_ends_a_teachers_challenge():
    player = in_a_challenge("#v=1&help=preview")
    caption = player.fly(GOOD)
    offered = [item.action for item in [*player.menu.values(), *player.sees.changed_settings]]
    ways_out = [action for action in offered if changes_the_challenge(action)]
    assert ways_out == [actions.LeaveChallenge()] and "each day" not in caption


def test_opening_a_second_challenge_says_that_the_first_has_ended():
    assert "left the other challenge" in in_a_challenge().do(OpenLink("#v=1&help=none"))


def test_a_flight_under_other_rules_is_not_called_the_challenges_and_its_link_has_a_warning():
    player = in_a_challenge()
    assert not player.sees.about_link
    player.do(against(ANNS))
    assert player.settings[0] == "not the challenge's flight"
    assert "ranks it apart" in player.sees.about_link
    player.do(Practise())
    assert "practice" in player.sees.about_link


def test_moving_to_the_pdp8_after_a_landing_keeps_the_challenge(tape):
    player = in_a_challenge()
    player.fly("0x11")
    player.do(actions.ToggleRuntime())
    assert player.game.computer and player.lunar.flight.terms == TERMS


def test_a_challenge_on_doubles_can_still_be_left_after_it_refuses_a_move_to_the_tape():
    player = in_a_challenge("#v=1&arithmetic=ieee")
    player.do(actions.OpenLink("#v=1&rates=0x14"))
    assert "sets the rules" in player.do(actions.ToggleRuntime())
    player.do(actions.LeaveChallenge())
    assert not player.lunar.settings.challenge


def test_a_flight_from_a_challenge_says_why_it_can_have_no_more_help():
    player = in_a_challenge("#v=1&help=none")
    player.fly("0")
    player.do(actions.LeaveChallenge(), TakeBack())
    assert "by the paper alone" in player.do(SetHelp(Help.INSTRUMENTS))
    assert player.lunar.settings == Settings()


def test_moving_to_the_pdp8_after_a_link_starts_a_game_there_even_for_a_player_on_doubles(tape):
    player = Player()
    player.do(actions.ToggleArithmetic(), OpenLink(ANNS), actions.ToggleRuntime())
    assert player.game.computer and player.lunar.flight.terms.rules == Rules()


def test_a_player_on_decs_tape_watches_a_link_on_doubles_on_our_interpreter(tape):
    player = Player()
    player.do(actions.ToggleRuntime(), OpenLink(f"{ANNS}&arithmetic=ieee"))
    assert len(player.game.flight.log.rates) == 15 and not player.game.computer
    player.do(NewGame())
    assert player.game.computer
