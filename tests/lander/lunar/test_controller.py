"""The 1969 game's controller: its settings, its files, and going back."""

from decimal import Decimal

import pytest

from emulators.focal.arithmetic import Arithmetic
from lander import LanderError, jobs
from lander.controllers.actions import (
    AskForHint,
    FetchOriginals,
    GoBackTo,
    NewGame,
    Save,
    Stop,
    TakeBack,
    Type,
)
from lander.focal.listing import parse_listing
from lander.host.line import LineState
from lander.lunar.flight.terms import Practice, Terms
from lander.lunar.formats import schedule
from lander.lunar.formats.links import FlightLink
from lander.lunar.game.actions import (
    Burn,
    Fly,
    OpenExample,
    OpenFlight,
    OpenLink,
    OpenProgram,
    Practise,
    ProposeRate,
    Retune,
    SavePaper,
    ToggleArithmetic,
    TogglePhysics,
    TogglePrintSpeed,
    ToggleRuntime,
    ToggleSound,
    ToggleUnits,
)
from lander.lunar.game.entry import Beginning
from lander.lunar.listing import listings
from lander.lunar.listing.rules import MARTINS_FIX, MARTINS_REFINEMENT, Rules
from lander.lunar.listing.tuning import rules_of
from lander.storage import files
from lander.storage.originals import STORER
from tests.lander.player import Player

MARGIN_RETYPED = "8.1 S S=M*V/(U*K*(W+FSQT(W*W+V/U)))+.0005"
CRASH = "0x12"
SUMS = OpenExample("Three sums that should be zero")
REFINED = FlightLink(tuple(schedule.parse("0x7 164.3157 200x7")), MARTINS_REFINEMENT)
STORY = Fly(Beginning.showing(REFINED)._replace(from_story=True), slowly=True)

# State that must not outlive its flight


def test_a_hint_during_the_next_briefing_is_for_the_new_flight():
    player = Player()
    player.fly(CRASH)
    player.do(TogglePrintSpeed())
    player.app.do(NewGame())
    assert player.do(AskForHint()).startswith("Hint: burn 0.") and "BACK TO" not in player.paper


def test_a_hint_in_another_program_says_that_there_is_no_flight():
    player = Player()
    player.fly(CRASH)
    assert (
        player.do(SUMS, AskForHint())
        == "That help is for the 1969 game, and this is another program."
    )


def test_alt_mode_in_a_new_game_does_not_repeat_the_last_games_rate(program):
    player = Player(program)
    player.fly("170")
    player.do(NewGame(), Type("}"))
    assert player.game.flight.log.rates == [0] and player.do(AskForHint()).startswith("Hint")


def test_alt_mode_repeats_the_exact_digits_even_after_yes_or_going_back():
    player = Player()
    player.type("12.3456789\r}20\r")
    player.do(TakeBack(), Type("}"))
    assert player.game.flight.log.rates == [Decimal("12.3456789")] * 3
    player.do(NewGame())
    player.fly("0x11 33.3333333")
    player.type("YES\r}5\r}")
    assert (
        player.game.flight.log.rates == [Decimal("33.3333333")]
        and player.game.flight.log.refused == 5
    )
    assert player.sees.instruments.now.forecast


@pytest.mark.parametrize(
    ("keys", "title"),
    [("E A\r1.1 T 1\r", ["your program"]), ("1.45 C\r", ["our listing, changed"]), ("W 1.1\r", [])],
)
def test_the_row_of_changed_settings_names_a_changed_program(keys, title):
    player = Player()
    player.do(Stop(), Type(keys))
    assert player.settings == title


def test_a_new_game_drops_the_rules_of_the_story_and_keeps_the_players():
    player = Player()
    player.do(STORY)
    assert (
        player.settings == ["a flight from the story", "tuned physics"]
        and "0.62 M.P.H." in player.paper
    )
    player.do(NewGame())
    assert player.settings == [] and rules_of(player.program) == Rules()
    player.do(TogglePhysics(), ToggleArithmetic(), STORY, NewGame())
    assert player.settings == ["bug fixed", "modern arithmetic"]


def test_a_setting_that_is_chosen_in_another_program_is_the_players_own():
    player = Player()
    player.store["a.fc"] = files.bundled("programs", "lander.fc").read_bytes()
    player.do(OpenProgram("a.fc"), TogglePhysics())
    assert player.settings == ["a.fc", "bug fixed"]
    player.do(NewGame())
    assert player.settings == ["bug fixed"]


# Nothing is lost


@pytest.mark.parametrize("action", [TogglePhysics(), ToggleArithmetic(), NewGame(), SUMS], ids=str)
def test_a_flight_that_was_replaced_can_be_brought_back(action, runtime):
    player = Player(runtime=runtime)
    player.fly("0x2 170")
    before, settings = player.game.flight.log.craft, player.settings
    player.do(action)
    chosen = settings if action == SUMS else player.settings
    if action == ToggleArithmetic():  # That leaves the tape, which is no part of a flight.
        settings = []
    assert "Bring back my earlier flight" in player.menu
    assert player.do(TakeBack()) == "Your earlier flight is back."
    assert (player.game.flight.log.craft, player.settings) == (before, settings)
    player.do(TakeBack())
    assert player.game.flight.log.rates == [0, 0] and player.do(AskForHint()).startswith("Hint")
    player.do(NewGame())
    assert player.settings == chosen


@pytest.mark.parametrize("action", [STORY, Practise()], ids=["story", "practice"])
def test_given_turns_are_taken_back_first_and_the_earlier_flight_is_in_the_logbook(action, runtime):
    player = Player(runtime=runtime)
    player.fly("0x2 170")
    before, settings = player.game.flight.log.craft, player.settings
    player.do(action)
    given = player.game.flight.log.rates
    assert "Bring back my earlier flight" not in player.menu
    player.do(TakeBack())
    assert player.game.flight.log.rates == given[:-1]
    [earlier] = player.logbook["Flights, newest first"]
    player.do(earlier.action)
    assert (player.game.flight.log.craft, player.settings) == (before, settings)
    player.do(TakeBack())
    assert player.game.flight.log.rates == [0, 0] and player.do(AskForHint()).startswith("Hint")
    player.do(NewGame())
    assert player.settings == settings


def test_once_a_new_flight_has_a_turn_taking_back_undoes_that_turn():
    player = Player()
    player.fly("0x3")
    player.do(TogglePhysics(), Type("10\r"), TakeBack())
    assert (player.game.flight.log.rates, player.settings) == ([], ["bug fixed"])
    assert player.do(GoBackTo(0)) == "There is no such turn to take back."


def test_a_flight_is_in_the_logbook_at_every_turn_and_can_be_opened():
    player = Player(rules=MARTINS_FIX)
    player.fly("0x7 170")
    assert (
        list(player.store.kept.files) == ["order.json", "logbook/lunar-1.json"]
        and player.store == {}
    )
    assert "unfinished flight is in the logbook" in player.app.leave()[0]
    later = Player(store=player.store)
    [line] = later.logbook["Flights, newest first"]
    later.do(line.action)
    assert (later.game.flight.log.craft, later.settings) == (
        player.game.flight.log.craft,
        ["bug fixed"],
    )
    later.fly("200")
    assert [words.split(",")[0] for words in later.flights] == ["Turn 10"]
    later.fly("0x9")
    [landed] = later.flights
    assert later.app.leave() == [] and landed.startswith("A fatal impact")


def test_a_file_that_is_no_flight_changes_nothing():
    player = Player()
    player.fly("0")
    player.store.kept.write("a", b"1.1 T 1")
    assert player.do(OpenFlight("a")) == "That flight is no longer in the logbook."
    assert player.game.flight.log.rates == [0]


def test_a_flight_that_cannot_be_kept_goes_on_and_says_so():
    player = Player()
    player.store.kept.full = True
    player.fly("0 0")
    assert (
        player.game.flight.log.rates == [0, 0] and "not being kept" in player.app.snapshot().warning
    )
    assert not any("is in the logbook" in words for words in player.app.leave())


@pytest.mark.parametrize(
    ("typed", "why"), [(MARGIN_RETYPED, "08.10 is your own"), ('E A\r1.1 T "A",!', "no formula")]
)
def test_the_physics_switch_never_changes_a_line_that_the_user_wrote(runtime, typed, why):
    player = Player(runtime=runtime)
    player.type(f"\x03{typed}\r")
    theirs = player.program
    for _ in range(2):
        assert why in player.do(TogglePhysics())
    player.do(ToggleArithmetic())
    assert player.program == theirs


def test_other_changes_survive_the_settings_and_are_kept_at_a_reset():
    player = Player()
    player.do(TogglePhysics())
    assert player.app.leave() == []
    player.type("\x031.45 S H=60\rG\r")
    assert b"01.45 S H=60" in player.store.kept.read("programs/unsaved-1.fc")
    player.do(TogglePhysics(), ToggleArithmetic(), TogglePhysics())
    assert (player.game.flight.log.craft.altitude, rules_of(player.program)) == (60, MARTINS_FIX)
    assert "Your changed program is in your logbook." in player.do(NewGame())
    assert player.game.flight.log.craft.altitude == 120
    [unsaved] = player.logbook["Unsaved programs"]
    player.do(unsaved.action)
    assert (player.game.flight.log.craft.altitude, rules_of(player.program)) == (60, MARTINS_FIX)
    assert player.app.leave() == ["Your changed program is kept as programs/unsaved-1.fc"]


def test_a_program_that_cannot_be_written_at_a_reset_is_warned_of_and_can_be_opened_again():
    player = Player()
    player.store.kept.full = True
    player.type("\x031.45 S H=60\r")
    player.do(NewGame())
    assert "cannot write" in player.app.snapshot().warning and 145 not in player.program
    player.do(player.logbook["Unsaved programs"][0].action)
    assert player.program[145] == "S H=60"


def test_going_back_gives_the_same_bits_and_never_loses_an_edit(runtime):
    player = Player(runtime=runtime)
    player.fly("0x7 170")
    player.type("5\r200\r")
    before = player.game.flight.log.craft
    player.do(TakeBack(), TakeBack())
    player.fly("170 200")
    assert player.game.flight.log.craft == before
    assert " 70 s: 48 mi up at 3852 MPH, and you burnt 170" in player.menu
    player.type("\x031.45 C MINE\r")
    assert player.do(TakeBack()) == (
        "Your changed program is in your logbook. Your earlier flight is back."
    )
    assert player.game.flight.log.craft == before
    player.do(player.logbook["Unsaved programs"][0].action)
    assert player.program[145] == "C MINE"


def test_taking_back_a_stopped_flight_returns_to_the_question_where_it_stopped():
    player = Player()
    player.fly("0 10")
    assert player.do(Stop()).startswith("This * is FOCAL")
    player.do(TakeBack())
    assert player.game.asks_for_rate and player.game.flight.log.rates == [0, 10]


def test_programs_are_opened_and_saved():
    player = Player()
    player.do(SUMS)
    assert "=-0.420809E-04" in player.paper and not player.sees.instruments
    player.type("9.1 C MINE\r")
    assert "saved as a.fc" in player.do(Save("a.fc"))
    assert "No such file" in player.do(OpenProgram("none"))
    assert player.app.leave() == [] and list(player.store) == ["a.fc"]
    assert not player.store.kept.files
    player.do(NewGame(), SavePaper())
    assert player.game.asks_for_rate and player.store["lander-paper-1.txt"].decode() == player.paper
    player.store["later.fc"] = b"1.1 O O"
    assert "later FOCAL" in player.do(OpenProgram("later.fc"))


def test_only_a_lander_prints_no_equals_sign_however_the_program_got_there(runtime):
    player = Player(runtime=runtime)
    player.do(Stop(), Type("T 6,!\rE A\r1.1 T 7,!\rG\r"))
    assert "\n     6.0\n" in player.paper and "\n=     7.0\n" in player.paper
    given = Player(parse_listing(b"1.1 T 7,!", "a.fc"), runtime=runtime)
    assert given.paper.startswith("=    7.0000\n")


# The machine


def test_after_answering_no_the_return_key_flies_again_and_focal_still_takes_commands():
    player = Player()
    assert player.do(Type("0\r" * 12 + "NO\r")).startswith("The game has ended.")
    assert player.type("T 2").startswith("This * is FOCAL")
    player.do(Type("\r"))
    assert not player.game.asks_for_rate and not player.sees.instruments
    player.do(Type("\r"))
    assert (
        player.sees.instruments and player.game.asks_for_rate and player.game.flight.log.rates == []
    )


def test_the_caption_says_whether_another_program_runs_or_waits():
    player = Player(parse_listing(b"1.1 A X\n1.2 G 1.2", "a.fc"))
    assert player.caption == "The program is waiting for you to type."
    player.app.do(Type("1\r"))
    assert player.tick() == "The program is running. <Stop> stops it."


def test_the_game_moves_to_the_cpu_in_mid_flight(tape):
    player = Player()
    player.fly("0x7 170")
    player.type("20")
    player.app.do(ToggleRuntime())
    player.app.do(Type("0\r"))
    player.fly("200x5 170 0 0 30 0 8 10 9 100")
    assert player.settings == ["on DEC's tape"] and "21.36 M.P.H." in player.paper
    assert player.paper.count("YOU ARE") == 1 and player.app.snapshot().lamps


def test_a_move_to_the_cpu_after_a_links_landing_starts_the_players_own_game(tape):
    player = Player()
    player.do(OpenLink("#v=1&rates=0x12&physics=fixed"), ToggleRuntime())
    assert (player.settings, player.game.flight.log.rates) == (["on DEC's tape"], [])


def test_without_the_tape_the_game_stays_where_it_is():
    player = Player()
    assert "not installed" in player.do(ToggleRuntime()) and player.settings == []


def test_the_print_speed_can_be_switched_and_sets_the_pace():
    player = Player(baud=300)
    assert player.settings == ["300 baud"]
    player.do(TogglePrintSpeed())
    assert player.settings == []
    player.do(TogglePrintSpeed())
    player.app.do(Type("0\r"))
    player.tick(1 / 30, times=30)
    assert len(player.paper.splitlines()[-1]) == pytest.approx(30, abs=5)


def test_a_serial_terminal_sets_the_pace_and_shows_its_state():
    player = Player(line_baud=300)
    assert player.do(TogglePrintSpeed()) == "The serial terminal sets the pace."
    player.line.sent = "9" * 20 + "\b" * 20 + "0\r"
    assert "sets the pace" not in player.wait() and player.game.flight.log.rates == [0]
    player.line.state = LineState.LOST
    assert "lost" in player.settings[0]


def test_rules_that_are_chosen_from_the_menu_last_into_a_new_game():
    player = Player()
    player.do(Retune(MARTINS_REFINEMENT), NewGame())
    assert rules_of(player.program) == MARTINS_REFINEMENT


def test_a_failed_fetch_says_why_and_the_game_goes_on():
    def offline():
        yield 1
        raise LanderError("could not fetch it")

    player = Player(fetch=offline)
    assert "Jim Storer" in player.sees.offer[0]
    player.app.do(FetchOriginals())
    assert player.tick() == "Downloading the originals..."
    assert player.wait() == "Could not fetch it. The game goes on."
    player.fly("0")
    assert player.game.flight.log.craft.time == 10 and not player.sees.offer


@pytest.mark.parametrize("flying", [False, True])
def test_one_action_fetches_storers_listing(storer, home, flying):
    listing = STORER.read()
    (home / "lunar.fc").unlink()

    def fetch():
        yield 1
        STORER.install(listing)

    player = Player(fetch=fetch)
    if flying:
        player.do(Type("0\r"), FetchOriginals())
        assert player.game.flight.log.rates == [0] and "<NewGame> loads" in player.caption
    player.do(NewGame() if flying else FetchOriginals())
    assert player.program == storer.lines and not player.sees.offer
    assert player.do(FetchOriginals()) == "The originals are here."


def test_return_does_not_fly_again_while_typed_keys_are_still_waiting():
    player = Player()
    player.fly("0x12")
    player.type("NO\r")
    for keys in ("T 6*7", "\r"):
        player.app.do(Type(keys))
    player.wait()
    assert "42.00" in player.paper and player.game.command_line == ""


def test_the_game_asks_for_no_rate_while_it_flies_one():
    player = Player()
    player.type("\x033.1 G 3.1\rG\r")
    player.app.do(Type("0\r"))
    player.tick(times=3)
    assert player.game.flight.log.asking and not player.game.asks_for_rate


def test_fixing_the_bug_in_a_storys_flight_takes_none_of_its_other_rules():
    player = Player()
    story = Fly(Beginning(Terms(MARTINS_REFINEMENT.on(Arithmetic.IEEE)), from_story=True))
    player.do(story, TogglePhysics())
    assert player.settings == ["bug fixed"]
    player.do(NewGame())
    assert player.settings == ["bug fixed"]


def test_an_example_that_does_not_exist_is_refused():
    assert Player().do(OpenExample("none")) == "There is no such example."


def test_storers_listing_is_offered_only_in_place_of_ours():
    player = Player(fetch=lambda: iter(()))
    assert player.sees.offer
    player.do(SUMS)
    assert not player.sees.offer


def test_the_end_of_a_download_is_told_once():
    ours = listings.bundled()
    player = Player(ours._replace(name="mine.fc"), fetch=lambda: iter(()))
    assert player.do(FetchOriginals()) == "The originals are here."
    assert "originals" not in player.fly("0")


def test_a_view_is_told_whether_to_make_the_teletypes_noise():
    player = Player()
    assert not player.sees.sound
    player.do(ToggleSound())
    assert player.sees.sound and player.settings == ["110 baud"]
    player.do(TogglePrintSpeed())
    assert not player.sees.sound and player.settings == []


def test_si_is_shown_as_a_changed_setting_that_can_be_undone():
    player = Player()
    player.do(ToggleUnits())
    assert player.settings == ["SI units, but K in lbs/s"]
    player.do(player.sees.changed_settings[0].action)
    assert player.settings == []


# A view with a field of its own


@pytest.mark.parametrize("action", [Burn("170"), ProposeRate("170")], ids=str)
def test_a_rate_from_a_field_wakes_a_game_that_is_at_rest(action):
    player = Player()
    assert not player.lunar.busy
    player.lunar.do(action)
    assert player.lunar.busy


def test_a_burn_is_not_added_to_keys_that_the_game_has_yet_to_read():
    player = Player()
    player.app.do(Type("19"))
    player.do(Burn("8"))
    assert player.game.flight.log.rates == [8]


def test_an_empty_field_is_printed_as_0():
    player = Player()
    player.do(Burn(""))
    assert "K=:0\n" in player.paper


def test_a_new_row_is_shown_before_the_pilot_works_on_it(monkeypatch):
    player = Player()
    monkeypatch.setattr(jobs, "SLICE_STEPS", 1_000_000)
    player.lunar.do(Type("0\r"))
    for _ in range(100):
        player.tick()
        if player.game.host.idle:
            break
    assert player.game.flight.log.rates == [0] and not player.sees.instruments.now.forecast
    player.tick()
    assert player.sees.instruments.now.forecast


def test_the_last_practice_is_repeated_even_once_it_is_mastered():
    player = Player()
    player.do(Practise(Practice.WHOLE_DESCENT))
    assert "A good landing" in player.fly("0x7 168 200x6 164 8 13")
    player.do(player.sees.next_flight.action)
    assert player.lunar.flight.terms.practice is Practice.WHOLE_DESCENT
    assert player.game.flight.log.rates == []


def test_the_practice_on_show_is_repeated_until_it_lands_well():
    player = Player()
    player.do(Practise(Practice.FINAL_BRAKING))
    assert "gives you another try" in player.fly("0x2")
    assert "Second practice" in player.do(player.sees.next_flight.action)


def test_a_change_of_the_machine_says_how_to_get_the_flight_back():
    player = Player()
    assert "New here?" in player.do(TogglePhysics())
    player.fly("0 0")
    assert player.do(TogglePhysics()).endswith("<TakeBack> brings back your earlier flight.")
