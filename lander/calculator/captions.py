"""The line under the calculator: what is true now, and what to try next."""

from emulators.mathemagician import display
from emulators.mathemagician.board import Mathemagician
from lander.calculator.assistant import last_chance
from lander.calculator.firmware import Firmware
from lander.calculator.keys import UNUSED_KEYS
from lander.calculator.log import Track
from lander.calculator.reference.rules import Ending
from lander.controllers.stepping import Speed

ENDINGS = {
    Ending.PERFECT: "A perfect landing",
    Ending.REPAIRABLE: "A hard landing, but it can be repaired",
    Ending.CRASH: "A crash",
}
FLYING = "Press a digit to burn that much; 5 just balances gravity. Reach height 0 at speed 0."
APF_ONLY = (
    "Games 1 to 5 exist only in APF's own ROM. If you own a dump of it, start lander with "
    "--rom FILE. Ours has game 6: SEL 6 NXT."
)


def about_the_calculator(
    board: Mathemagician, firmware: Firmware, track: Track, last_keys: list[str]
) -> str:
    if firmware.is_apfs:
        return "This is APF's own ROM. SEL, a digit from 1 to 6, and NXT start a game."
    if not firmware.has_our_lander:
        return "This is another ROM, and we do not know its keys. S is SEL, and N is NXT."
    if last_keys and last_keys[-1] in UNUSED_KEYS:
        return f"Our firmware does not use the {last_keys[-1]} key."
    if track.positions:
        return _debrief(track, track.ending) if track.ending else FLYING
    _, selecting, choice = "".join(last_keys).rpartition("SEL")
    if selecting and choice.removesuffix("NXT") in tuple("12345"):
        return APF_ONLY
    if selecting and "NXT" not in choice:
        return "Choose a game: 6 and then NXT (the N key) is the lunar lander."
    if display.as_text(board.segments).endswith("E"):
        return "E: that cannot be done, or its answer does not fit two digits. Escape clears."
    return "Type a sum, such as 12×34=; Escape clears. To fly, press SEL 6 NXT, or Ctrl-N."


def _debrief(track: Track, ending: Ending) -> str:
    fuel = f", with {track.positions[-1].fuel} fuel left" if ending is Ending.PERFECT else ""
    lesson = ""
    if track.keeps_the_rules:
        lost = last_chance(tuple(track.positions))
        lesson = f" {lost[1]} Ctrl-T takes you back there." if lost else " None is better."
    return f"{ENDINGS[ending]}{fuel}.{lesson} N flies again."


def about_the_chip(board: Mathemagician, speed: Speed) -> str:
    if board.pauses_at_key:
        return "The chip is scanning its keys, and will pause when it finds one down. Press one."
    if board.paused:
        return (
            "Paused, so only the position that is driven right now is lit. Ctrl-X does one "
            "instruction, and Ctrl-R runs on."
        )
    if speed is Speed.TRUE:
        return (
            "The chip does 29,000 instructions a second. Ctrl-F slows it, and Ctrl-U stops it "
            "just as it reads your next key."
        )
    return (
        f"At {speed.value}: each R pin in turn lights one position, and feeds one row of keys. "
        "A key now takes a long while; Ctrl-F changes the speed."
    )
