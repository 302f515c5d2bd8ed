"""The line under the game: what is true now, and what to try next."""

from decimal import Decimal

from emulators.focal.arithmetic import Arithmetic
from emulators.focal.errors import Code
from emulators.machine import State
from lander import one_line, units
from lander.controllers.actions import AskForHint, FetchOriginals, NewGame, Stop, TakeBack, Type
from lander.controllers.ladder import next_step
from lander.controllers.logbook import Help
from lander.controllers.messages import Message, joined
from lander.controllers.stepping import RunOrPause
from lander.lunar.flight.flight import Flight
from lander.lunar.flight.terms import LEVELS, Practice
from lander.lunar.game.actions import (
    ExplainTheBug,
    Fly,
    FlyAgain,
    FlyTodaysChallenge,
    Practise,
    SetHelp,
    ToggleArithmetic,
)
from lander.lunar.game.coaching import first_tip
from lander.lunar.game.current_flight import CurrentFlight
from lander.lunar.game.entry import Beginning
from lander.lunar.game.explanations import best_left, why_refused
from lander.lunar.game.forecast import Course
from lander.lunar.game.running import LunarGame
from lander.lunar.listing.listings import is_lander
from lander.lunar.listing.rules import Rules
from lander.lunar.listing.variations import PRESETS, UNVARIED
from lander.lunar.pilot.bounds import about_a_hopeless_start
from lander.lunar.reference.craft import FULL_RATE, GOOD_MPH, GRAVITY, PERFECT_MPH

RETURN = Type("\r")
PRACTICES = {
    Practice.LAST_HUNDRED_FEET: "First practice: {title}. Try rates a little above 9",
    Practice.FINAL_BRAKING: "Second practice: {title}. Try rates near 200",
    Practice.WHOLE_DESCENT: "Last practice: {title}. Start with 0, which is no braking",
}
# The rate stays in lbs/s even in SI, so the SI caption says so.
RATE_UNIT = units.either("", ", in lbs/s,")
TYPE_A_RATE = (f"Type a fuel rate{RATE_UNIT} and press ", RETURN, ".")
HOW_TO_PLAY = (*TYPE_A_RATE, " 0 lets you fall, and 200 brakes hardest.")
NOT_MARTINS_COMPUTER = (
    "That is Martin's rate, but the PDP-8 keeps fewer digits than his computer did. ",
    ToggleArithmetic(),
    " gives you his arithmetic.",
)
STORERS_LISTING = (
    "Jim Storer wrote this game at school in 1969. ",
    FetchOriginals(),
    " downloads his own program.",
)
AT_THE_PROMPT = (
    "This * is FOCAL, the language of the game. W lists the program, and G runs it. To write your "
    "own, type ERASE ALL first. ",
    NewGame(),
    " brings the game back.",
)
GAME_ENDED = ("The game has ended. Press ", RETURN, " to fly again.")
GRAZE = (
    "The lander only grazed the ground, and that was too much for the program. It stopped with "
    "?30.05, which means the square root of a negative number.",
)
ONLY_TO_WATCH = (
    "This flight has had more help than the challenge allows, so you can only watch it. ",
    NewGame(),
    " starts your own.",
)
MARTINS_RATES = set(map(Decimal, ("164.31426784", "164.31426785", "164.3146124", "164.31461249")))
MARTINS_TURN = 7  # Martin falls for seven turns before he burns his rate.


def caption(game: LunarGame, assistants_words: Message, taking_back: Message) -> Message:
    """Return the line under the game. `taking_back` says what TakeBack would do now."""
    current = game.flight
    status, log = current.status, current.log
    if game.host.machine.state is State.HALTED:
        return ("The PDP-8 is stopped. ", RunOrPause(), " lets it run on.")
    if assistants_words:
        return assistants_words
    if current.is_only_to_watch:
        return _through_the_moon(current) or ONLY_TO_WATCH
    if log.asking:
        return _in_flight(game, taking_back)
    graze = (game.host.error or "").startswith(f"?{Code.NEGATIVE_ROOT.number}")
    if graze and status.flight and status.flight.breakdown:
        return joined(GRAZE, taking_back)
    if game.command_line is not None:
        return GAME_ENDED if log.landing and not game.command_line else AT_THE_PROMPT
    if log.landing:
        return _after_landing(current)
    if is_lander(log.program) and game.host.machine.state is not State.NUMBER:
        return ()  # The briefing is being printed, and speaks for itself.
    if game.host.machine.state.takes_keys:
        return ("The program is waiting for you to type.",)
    return ("The program is running. ", Stop(), " stops it.")


def _in_flight(game: LunarGame, taking_back: Message) -> Message:
    current = game.flight
    status, level, flown = current.status, current.level, len(current.log.rates)
    if status.hint:
        return (status.hint,)
    if current.log.refused and not game.host.number:
        return (why_refused(current.log.refused),)
    if passage := _through_the_moon(current):
        return passage
    if current.passed_on:
        return ("The link ends here, in mid-flight, and you can fly on. ", *TYPE_A_RATE)
    if status.flight and status.flight.rate in MARTINS_RATES and _is_martins(status.flight):
        return NOT_MARTINS_COMPUTER
    hopeless = status.flight and about_a_hopeless_start(status.flight.model)
    if hopeless and (level or not flown):
        return (hopeless,)
    if current.began.challenge is not None and not flown:
        return _about_challenge(current.terms.rules)
    if not level or not status.flight or (not status.outlook and not status.busy):
        return HOW_TO_PLAY
    course = status.forecast.course if status.forecast else Course.GOOD
    if status.outlook and course in (Course.TOO_LATE, Course.TOO_EARLY):
        if not flown:
            return (best_left(status.outlook),)
        cause = "You braked too late." if course is Course.TOO_LATE else "You braked too early."
        return joined((cause, " ", best_left(status.outlook)), taking_back)
    tip = status.tip or first_tip(status.flight.craft)
    advice = tip.with_the_preview if tip.with_the_preview and level is Help.PREVIEW else tip.words
    if course is Course.TIGHT:
        return (f"It is very tight. {advice}",)
    practice = current.terms.practice
    if practice and tuple(current.log.rates) == practice.rates and level is Help.PREVIEW:
        task = PRACTICES[practice].format(title=practice.title)
        return (f"{task}. When the preview is green, press ", RETURN, ".")
    return _welcome(game, taking_back) if not flown and level is Help.PREVIEW else (advice,)


def about_sharing(game: LunarGame) -> str:
    """Return a warning if a league would rank this flight last or apart, or else nothing."""
    flight = game.flight
    if flight.terms.practice and flight.entry.given:
        return "This is a practice, so a league puts it last, with the autopilot's flights."
    if game.settings.challenge and flight.terms.rules != game.settings.terms.rules:
        return "This flight has other rules than the challenge, so a league ranks it apart."
    return ""


def _about_challenge(rules: Rules) -> Message:
    if rules == Rules():
        return ("Your challenge is to land gently. ", *HOW_TO_PLAY)
    return (f"{world_of(rules)} ", *TYPE_A_RATE)


def world_of(rules: Rules) -> str:
    """Describe a challenge's world in a sentence."""
    variation = rules.variation
    times = variation.start.gravity / GRAVITY
    gravity = "the Moon's gravity" if times == 1 else f"{times:.3g} times the Moon's gravity"
    rest = rules._replace(variation=variation._replace(fuel=None, gravity=None))
    parts = [f"{units.mass(variation.start.fuel)} of fuel", gravity]
    *first, last = *parts, *rest.changes
    return f"You have {', '.join(first)} and {last}."


def _welcome(game: LunarGame, taking_back: Message) -> Message:
    preset = next((p for p in PRESETS if p.variation == game.flight.terms.rules.variation), None)
    if preset and preset.variation != UNVARIED:
        return (f"{preset.words} ", *TYPE_A_RATE)
    is_new = not any(entry.has_ended for entry in game.logbook.entries.values())
    practice: Message = ("New here? ", Practise(), " starts you near the ground.") if is_new else ()
    return joined(("Land gently.",), HOW_TO_PLAY, taking_back or practice)


def _through_the_moon(current: CurrentFlight) -> Message | None:
    path = current.status.path
    if not (path and path.flight.previous and path.flight.leg.probes):
        return None
    dips = [dip for dip in path.dips() if dip.enters > path.flight.previous.craft.time]
    if not dips:
        return None
    unnoticed = f"{dips[0].words}, and the game did not notice. "
    if current.entry.is_players:
        words = f"You just flew through the Moon! You were {unnoticed}"
        return (words, ExplainTheBug(), " shows you the picture.")
    next_step = " goes back to the story." if current.began.from_story else " tells why."
    return (f"It just flew through the Moon! It was {unnoticed}", ExplainTheBug(), next_step)


def _after_landing(current: CurrentFlight) -> Message:
    flight, landing, debrief = current.status.flight, current.log.landing, current.status.debrief
    assert landing
    began, entry, practice = current.began, current.entry, current.terms.practice
    ending: Message = (_about_the_landing(current, landing.verdict.in_words),)
    can_go_back = current.most_help >= Help.HINTS
    if link := current.passed_on:
        back: Message = (TakeBack(), " undoes the last turn.") if can_go_back else ()
        against = ("Can you do better? ", Fly(Beginning.against(link)), " gives you a try.")
        return joined(ending, against, back)
    if current.rival:
        ending = joined(ending, (current.rival.about(entry, landing),))
    if flight and _is_martins(flight):
        return joined(ending, NOT_MARTINS_COMPUTER)
    if current.is_borrowed:
        return joined(ending, (ExplainTheBug(), " goes back to the story."))
    again: Message = (FlyAgain(), " starts a new flight.")
    if began.rival:
        again = (Fly(Beginning.against(began.rival)), " gives you another try.")
    elif practice and landing.mph >= GOOD_MPH:
        again = (Practise(), " gives you another try.")
    elif practice in (Practice.LAST_HUNDRED_FEET, Practice.FINAL_BRAKING):
        if entry.help is Help.AUTOPILOT:
            return joined(ending, ("Now it is your turn: ", Practise(), " starts it again."))
        return joined(ending, ("Well done! ", Practise(), " goes on to the next one."))
    if landing.mph < GOOD_MPH and (step := _next_on_the_ladder(current, landing.mph)):
        return joined(ending, step)
    if not debrief or not current.level:
        return joined(ending, again)
    if debrief.hint and can_go_back and not practice and not began.rival:
        again = (f"{debrief.hint} ", AskForHint(), " takes you back there.")
    return joined(ending, (debrief.cause,), again)


def _about_the_landing(current: CurrentFlight, verdict: str) -> str:
    """Say how a flight ended, and give the credit to whoever flew it."""
    entry, impact = current.entry, f"{current.entry.impact} {units.SPEED_UNIT}"
    if link := current.passed_on:
        whose = f"{one_line(link.name)}'s flight" if link.name else "That flight"
        return f"{whose} ends in {verdict}, at {impact}."
    if entry.help is Help.AUTOPILOT and not current.is_borrowed:
        if entry.is_players:
            return f"Partly flown for you, it ends in {verdict}, at {impact}."
        return f"The autopilot makes {verdict}, at {impact}."
    if current.began.program:  # A changed program may have other verdicts.
        return f"Down at {impact}, which in 1969 was {verdict}."
    return f"{verdict.capitalize()}, at {impact}."


def _next_on_the_ladder(current: CurrentFlight, mph: float) -> Message:
    """Suggest the next, harder goal after a good landing, unless that landing had hints."""
    entry = current.entry
    if not entry.keeps_its_rules or entry.help not in LEVELS:
        return ()
    if entry.help is not Help.NONE:
        return next_step(LEVELS, entry.help, SetHelp)
    if mph >= PERFECT_MPH:
        limit = units.speed_limit(PERFECT_MPH)
        top = f"That is how it was flown in 1969. Now can you land at under {limit}? "
        return (top, FlyAgain(), " starts a new flight.")
    # Today's challenge is not offered during one that limits help, which it would replace.
    offers_todays = current.most_help is Help.AUTOPILOT
    todays: Message = (FlyTodaysChallenge(), " has a new world each day.") if offers_todays else ()
    return joined(("That is the top of the ladder: nobody in 1969 had less help.",), todays)


def _is_martins(flight: Flight) -> bool:
    """Whether a flight on the PDP-8 follows Martin's schedule, which he found on doubles."""
    rates = flight.rates
    return (
        flight.model.arithmetic is Arithmetic.PDP8
        and flight.model.variation == UNVARIED
        and len(rates) > MARTINS_TURN
        and not any(rates[:MARTINS_TURN])
        and rates[MARTINS_TURN] in MARTINS_RATES
        and set(rates[MARTINS_TURN + 1 :]) <= {FULL_RATE}
    )
