"""The line under the calculator: what is true now, and what to try next."""

import re
from collections.abc import Sequence
from itertools import groupby

from emulators.mathemagician import display
from emulators.mathemagician.board import Mathemagician
from lander.calculator.actions import Clear, DoSums, Press, SetCalculatorHelp, TogglePower
from lander.calculator.current_flight import CurrentFlight
from lander.calculator.firmware import Firmware
from lander.calculator.keys import UNUSED_KEYS
from lander.calculator.reference.rules import Ending
from lander.calculator.settings import LEVELS
from lander.controllers.actions import AskForHint, NewGame, TakeBack
from lander.controllers.ladder import next_step
from lander.controllers.logbook import Help
from lander.controllers.messages import Message, joined
from lander.controllers.stepping import ChangeSpeed, RunOrPause, RunToKey, Speed, StepOnce

HOW_TO_PLAY = "Press a digit to burn that much fuel, and try to stop just at the ground."
NO_SUMS_HERE = ("The game does no sums. ", DoSums(), " switches to sums.")
IN_A_SUM = (
    "The game does no sums. ",
    DoSums(),
    " switches to sums, and ",
    Press("="),
    " flies on.",
)
AFTER_A_SUM = ("Your next digit is a burn again. For a sum, press ", DoSums(), " first.")
SWITCHED_OFF = ("It is switched off. ", TogglePower(), ", or a click on the switch, turns it on.")
HELP_IS_PAUSED = ("The chip is paused, and help must wait for it. ", RunOrPause(), " runs on.")
ONLY_IN_APFS_ROM = (
    "Games 1 to 5 exist only in APF's own ROM, which we cannot give you. Ours has game 6: ",
    NewGame(),
    " starts it.",
)


def about_the_calculator(
    board: Mathemagician, firmware: Firmware, flight: CurrentFlight, last_keys: Sequence[str]
) -> Message:
    """Return the caption for a calculator that is switched on, with its chip closed up."""
    if firmware.is_apfs:
        return ("This is APF's own ROM. SEL, a digit from 1 to 6, and NXT start a game.",)
    if not firmware.has_our_lander:
        return (
            "This is another ROM, and we do not know its keys. Try ",
            Press("SEL"),
            ", a digit, and ",
            Press("NXT"),
            ".",
        )
    if last_keys and last_keys[-1] in UNUSED_KEYS:
        return (f"Our firmware does not use the {last_keys[-1]} key.",)
    if flight.log.checkpoints and re.search(r"[-+x/]\d*=$", "".join(last_keys)):
        return NO_SUMS_HERE if flight.log.ending else AFTER_A_SUM
    if flight.log.checkpoints:
        return _about_the_flight(flight)
    _, pressed_sel, after_sel = "".join(last_keys[-3:]).rpartition("SEL")
    if pressed_sel and after_sel.removesuffix("NXT") in ("1", "2", "3", "4", "5"):
        return ONLY_IN_APFS_ROM
    if pressed_sel and "NXT" not in after_sel:
        return ("Choose a game: 6 and then ", Press("NXT"), " is the lunar lander.")
    if display.as_text(board.segments).endswith("E"):
        return (
            "E: that cannot be done, or its answer does not fit two digits. ",
            Clear(),
            " clears.",
        )
    this_sum = re.split("NXT|=.", "".join(last_keys))[-1]
    if re.search(r"\d{3}", this_sum):
        return ("It has room for only two digits, so it ignored the third. ", Clear(), " clears.")
    return ("Type a sum, such as 12×34=; ", Clear(), " clears. ", NewGame(), " starts the game.")


def _about_the_flight(flight: CurrentFlight) -> Message:
    log = flight.log
    if log.ending:
        return _about_the_landing(flight, log.ending)
    if flight.level is Help.NONE:
        return (f"You have the display alone, as in 1980. {HOW_TO_PLAY}",)
    if not log.burns:
        balance = f" A burn of {log.constants.gravity} balances gravity." if log.constants else ""
        return (f"A child's calculator of 1980 had a lander too. {HOW_TO_PLAY}{balance}",)
    if flight.debrief:
        return (f"{flight.debrief.words} ", TakeBack(), " takes back a turn.")
    return (_preview(flight.on_course) if flight.on_course else HOW_TO_PLAY,)


def _about_the_landing(flight: CurrentFlight, ending: Ending) -> Message:
    entry, is_perfect = flight.entry, ending is Ending.PERFECT
    sequel = ", but it can be repaired" if ending is Ending.REPAIRABLE else ""
    if is_perfect:
        sequel = f", with {entry.position.fuel} fuel left"
    verdict = f"{ending.in_words.capitalize()}{sequel}."
    again = (NewGame(), " flies again.")
    if is_perfect and entry.help is Help.PREVIEW and entry.usual_firmware:
        return joined((verdict,), next_step(LEVELS, entry.help, SetCalculatorHelp))
    if flight.debrief:
        return joined((verdict,), (f"{flight.debrief.words} ", AskForHint(), " goes back there."))
    if is_perfect and flight.log.constants:  # A waste of fuel would have had a debrief.
        return joined((verdict, " No landing saves more."), again)
    return joined((verdict,), again)


def _preview(on_course: Sequence[int]) -> str:
    """Name the longest unbroken range, such as "3 to 6", of the burns that are on course."""
    runs = (list(run) for _, run in groupby(on_course, lambda burn: burn - on_course.index(burn)))
    first, *others = max(runs, key=len)
    choice = f"{first} {'to' if len(others) > 1 else 'or'} {others[-1]}" if others else str(first)
    return f"A burn of {choice} keeps a perfect landing in reach."


def about_the_chip(board: Mathemagician, speed: Speed) -> Message:
    """Return the caption for someone who is looking inside the chip."""
    if board.pauses_at_key:
        return ("The chip is scanning its keys, and will pause when it finds one down. Press one.",)
    if board.paused and board.k_pins:
        return (
            "The chip has read a key: it joins the R pin that is high to a K pin. ",
            StepOnce(),
            " follows what comes of it, and ",
            RunOrPause(),
            " runs on.",
        )
    if board.paused:
        return (
            "Paused, so only the position that is driven right now is lit. ",
            StepOnce(),
            " does one instruction, and ",
            RunOrPause(),
            " runs on.",
        )
    if speed is Speed.TRUE:
        return (
            "The chip does 29,000 instructions a second. ",
            ChangeSpeed(),
            " slows it, and ",
            RunToKey(),
            " stops it just as it reads your next key.",
        )
    return (
        f"At {speed.value}: each R pin in turn lights one position, and feeds one row of keys. "
        "A key now takes a long while; ",
        ChangeSpeed(),
        " changes the speed.",
    )
