"""Run DEC's own tapes on our PDP-8/I. None of them is in this repository.

    uv run python -m tests.checks.dec_tapes FOLDER

The five tapes are on GitHub, and may be anywhere below FOLDER. tangentsoft/pidp8i has focal69.pt
and binloader.pt in media/copytoUSBsticks. lisper/cpus-pdp8 has images/focal569.bin, and in
tests/bin the files MAINDEC-8I-D01C-PB.pt.fixed and MAINDEC-8I-D02B-PB.pt.fixed.
"""

import sys
from pathlib import Path

from emulators.focal.on_tape import TapeFocal
from emulators.machine import BELL, converse
from emulators.pdp8.computer import Pdp8
from emulators.pdp8.front_panel import Switch
from emulators.pdp8.tape import load, read_sections
from tests import recorded
from tests.emulators.pdp8.test_front_panel import RIM_LOADER, stopped, toggle_in, work

INSTRUCTIONS = 5_000_000
DIAGNOSTICS = {"MAINDEC-8I-D01C*": (0o200, 0o7777), "MAINDEC-8I-D02B*": (0o201, 0o4400)}


def cold_start(binloader, focal):
    """Go from empty core to FOCAL's prompt, by the switches and the Teletype's reader alone."""
    panel = stopped()
    computer = panel.computer
    # Our RIM loader does not fit DEC's place for one. It goes low, where FOCAL will replace it.
    toggle_in(panel, 0o200, RIM_LOADER)
    computer.thread_tape(binloader, slow=True)
    work(panel, 0o200, Switch.LOAD_ADD, Switch.START)
    converse(computer)
    panel.press(Switch.STOP)
    computer.thread_tape(focal, slow=True)
    work(panel, 0o7777, Switch.LOAD_ADD, Switch.START)
    converse(computer, limit=10**7)
    assert computer.processor.halted and not any(panel.lamps().ac), "the checksum is wrong"
    words = load(read_sections(focal))
    assert all(computer.processor.core[address] == word for address, word in words.items())
    work(panel, 0o200, Switch.LOAD_ADD, Switch.START)
    assert converse(computer).endswith("*") and "4.0000" in converse(computer, "T 2+2,!\r")
    return f"{len(words):,} words, and FOCAL's prompt after {computer.seconds / 60:.0f} minutes"


def focal_of_may_1969(tape):
    computer = Pdp8(load(read_sections(tape)[:1]))
    assert "4.0000" in (paper := converse(computer, "T 2+2,!\r"))
    return repr(paper[-26:])


def orbit(tape):
    """Return the benchmark's paper, and how long a real machine would need for it."""
    machine, program = TapeFocal(tape), Path(recorded.__file__).with_name("recordings") / "orbit.fc"
    converse(machine, program.read_text("utf-8").replace("\n", "\r"))
    before = machine.seconds
    paper = converse(machine, "G\r", limit=10**8)
    assert program.with_suffix(".txt").read_text("utf-8").strip() in paper.replace("\r", "")
    return f"the recorded paper, in {machine.seconds - before:.0f} s of the machine's time"


def diagnostic(tape, start, switches, plain):
    computer = Pdp8(load(read_sections(tape)), start, switches)
    # A tracer makes it use the plain processor.
    computer.tracer = (lambda cpu: None) if plain else None
    cpu = computer.processor
    while cpu.instructions < INSTRUCTIONS and not cpu.halted:
        computer.run(1000)
    assert not cpu.halted, f"it halted at {cpu.ma:04o}"
    assert (passes := computer.take_output().count(BELL))
    return f"no halt in {INSTRUCTIONS:,} instructions, and {passes} passes"


if __name__ == "__main__":

    def tape(name):
        return next(Path(sys.argv[1]).rglob(name)).read_bytes()

    print("Cold start:", cold_start(tape("binloader.pt"), tape("focal69.pt")))
    print("FOCAL of May 1969:", focal_of_may_1969(tape("focal569.bin")))
    print("orbit.fc:", orbit(tape("focal69.pt")))
    for name, setting in DIAGNOSTICS.items():
        for plain in (False, True):
            print(name, "plain:" if plain else "fast:", diagnostic(tape(name), *setting, plain))
