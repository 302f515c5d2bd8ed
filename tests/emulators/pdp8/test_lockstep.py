"""The fast loop against the plain processor, and both against SIMH, on generated programs."""

import random
import re
import shutil
import subprocess

import pytest

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import trace_line
from emulators.pdp8.fast_loop import run_stretch

IOTS = [0o6001] * 4 + [0o6002, *(0o6000 | d << 3 | p for d in range(1, 6) for p in range(8))]


def registers(cpu):
    devices = [(device.flag, device.due, device.tape, device.buffer) for device in cpu.bus.devices]
    counts = cpu.cycles, cpu.instructions
    return cpu.pc, cpu.link, cpu.ac, cpu.interrupts_on, cpu.halted, counts, devices, cpu.core


@pytest.mark.parametrize("seed", range(8))
def test_the_two_processors_keep_in_step(seed):
    chance, interrupts = random.Random(seed), 0
    for _ in range(25):
        core = [chance.choice(IOTS) if chance.random() < 0.15 else w for w in words(chance)]
        machine = Pdp8(dict(enumerate(core)), chance.randrange(4096), chance.randrange(4096))
        machine.thread_tape(chance.randbytes(50))
        for device in machine.processor.bus.devices:
            device.delay = chance.randint(1, 60)
        fast, plain = machine.processor, machine.processor.copy()
        for _ in range(150):
            run_stretch(fast, min(fast.cycles + chance.randint(1, 30), fast.bus.next_due))
            while plain.cycles < fast.cycles:
                interrupts += plain.interrupt_due
                plain.step()
            assert registers(fast) == registers(plain)
            key, start = chance.random() < 0.05, chance.randrange(4096)
            for cpu in (fast, plain):
                cpu.bus.catch_up(cpu.cycles)
                cpu.halted = False
                if key:
                    cpu.bus.keyboard.strike("K")
                    cpu.pc = start  # or it would stay in the first loop that it found
    assert interrupts > 20


def words(chance):
    return chance.choices(range(4096), k=4096)


def alike_on_an_8e(word):
    """SIMH is a later PDP-8, with more devices, a byte swap, and its own double rotation."""
    if word >> 9 == 6 or word & 0o7401 == 0o7401 or word & 0o7403 == 0o7402:
        return False
    return word >> 8 != 0o16 or (word & 0o16 != 2 and word & 0o14 != 0o14)


@pytest.mark.skipif(not shutil.which("pdp8"), reason="SIMH is not installed")
@pytest.mark.parametrize("seed", range(20))
def test_the_trace_is_simhs_history(seed, tmp_path):
    chance = random.Random(seed)
    core = [word if alike_on_an_8e(word) else 0o7001 for word in words(chance)]
    machine, ours = Pdp8(dict(enumerate(core)), switches=0o1234), []
    machine.tracer = lambda cpu: ours.append(trace_line(cpu).split())
    while len(ours) < 300 and alike_on_an_8e(machine.processor.core[machine.processor.pc]):
        machine.step()
    script = [
        "set cpu noeae",
        "set cpu history=300",
        *(f"d {a:o} {w:o}" for a, w in enumerate(core)),
    ]
    script += ["d sr 1234", "d pc 200", f"step {len(ours)}", "show cpu history", "quit", ""]
    (tmp_path / "script").write_text("\n".join(script))
    said = subprocess.run(["pdp8", tmp_path / "script"], input=b"", capture_output=True).stdout
    theirs = re.findall(r"^0(\d{4})  (\d) (\d{4})  \d{4} .{7} (\w+)", said.decode(), re.M)
    assert len(theirs) == len(ours) > 0
    for (address, word, link, ac, name, *_), (*state, their_name) in zip(ours, theirs, strict=True):
        assert [address, link, ac] == state
        assert word >= "7000" or name == their_name  # SIMH has its own names for combinations
