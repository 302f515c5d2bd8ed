"""The line under the front panel: what the machine is doing, and what to try next."""

from emulators.pdp8.disassembler import full_address
from emulators.pdp8.front_panel import Switch
from lander.controllers.messages import Message, joined
from lander.controllers.stepping import RunOrPause
from lander.pdp8 import actions, notices, tapes
from lander.pdp8.loaded_program import LoadedProgram

HOW_TO_GO_BACK = ("Your machine is in the logbook: ", actions.ReturnToMine(), " brings it back.")
HOW_TO_GO_ON = (
    "The machine has stopped where you left it. To go on, type or press ",
    RunOrPause(),
    ".",
)
HOW_TO_START_ELSEWHERE = (
    "To start at another address, set the switches to it, and press ",
    actions.PressSwitch(Switch.LOAD_ADD),
    " and then ",
    actions.PressSwitch(Switch.START),
    ".",
)


def about_a_halt(program: LoadedProgram) -> Message:
    computer, cpu = program.computer, program.computer.processor
    if program.is_unstarted:
        start = full_address(cpu, cpu.next_address)
        return joined(
            (program.remark,) if program.remark else (),
            (f"It will start at {start}: press ", actions.PressSwitch(Switch.CONT), "."),
            HOW_TO_START_ELSEWHERE,
        )
    why = notices.about_stop(computer)
    if not computer.obeyed_hlt:
        return (f"{why} ", RunOrPause(), " lets it go on.")
    did_nothing = cpu.cycles < tapes.AT_ONCE and not any(program.printer.paper.lines)
    return joined((why,), HOW_TO_START_ELSEWHERE if did_nothing else ())


def about_a_run(program: LoadedProgram, is_the_game: bool, offers_way_back: bool) -> Message:
    if program.computer.halts_at_key:
        return ("It will stop when it has read a key. Type one.",)
    if is_the_game:
        is_waiting = program.computer.asleep
        doing = "goes round a small loop until you type" if is_waiting else "is at work"
        return (f"FOCAL {doing}. ", RunOrPause(), " stops it, wherever it has got to.")
    words = program.remark or "It is running, and what you type goes to its Teletype."
    return joined(HOW_TO_GO_BACK if offers_way_back else (), (words,))
