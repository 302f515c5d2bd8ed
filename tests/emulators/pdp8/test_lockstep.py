"""The fast loop against the plain processor, and both against SIMH, on generated programs."""

import random
import re
import shutil
import subprocess

import pytest

from emulators.pdp8.computer import Pdp8
from emulators.pdp8.disassembler import trace_line
from emulators.pdp8.fast_loop import run_stretch
from tests.samples import some

FIELD_IOTS = [0o6214, 0o6224, 0o6234, 0o6244]
FIELD_IOTS += [0o6200 | field << 3 | pulses for field in range(4) for pulses in (1, 2, 3)]
IOTS = [0o6001] * 4 + [0o6002, *(0o6000 | d << 3 | p for d in range(1, 6) for p in range(8))]


def registers(cpu):
    devices = [(device.flag, device.due, device.tape, device.buffer) for device in cpu.bus.devices]
    counts = cpu.cycles, cpu.instructions
    lamps = cpu.pc, cpu.skip, cpu.ma, cpu.mb, cpu.ir, cpu.last_cycle, cpu.link, cpu.ac
    fields = cpu.inst_field, cpu.data_field, cpu.next_field, cpu.saved_fields, cpu.ma_field
    status = cpu.interrupts_on, cpu.halted, cpu.first_unsupported, cpu.first_ignored_field_change
    return lamps, fields, status, counts, devices, cpu.fields


@pytest.mark.parametrize("fields", [1, 3], ids=["4K", "12K"])
@pytest.mark.parametrize("seed", range(some(8)))
def test_the_two_processors_keep_in_step(seed, fields):
    chance, interrupts, breaks, fields_used = random.Random(seed), 0, 0, set()
    for _ in range(25):
        core = sprinkled(chance, words(chance, fields), IOTS + FIELD_IOTS)
        machine = Pdp8(dict(enumerate(core)), chance.randrange(4096), chance.randrange(4096))
        machine.thread_tape(chance.randbytes(50))
        for device in machine.processor.bus.devices:
            device.delay = chance.randint(1, 60)
        fast, plain = machine.processor, machine.processor.copy()
        breakpoints = frozenset(chance.sample(range(len(core)), chance.choice([0, 200])))
        for _ in range(150):
            until = min(fast.cycles + chance.randint(1, 30), fast.bus.next_due)
            run_stretch(fast, until, breakpoints)
            while plain.cycles < fast.cycles:
                interrupts += plain.interrupt_due
                plain.step()
                assert plain.cycles == fast.cycles or plain.next_address not in breakpoints
            assert registers(fast) == registers(plain)
            breaks += fast.next_address in breakpoints
            fields_used.add((fast.inst_field, fast.data_field))
            key, start = chance.random() < 0.05, chance.randrange(len(core))
            for cpu in (fast, plain):
                cpu.bus.catch_up(cpu.cycles)
                cpu.halted, cpu.first_unsupported = False, None
                if key:
                    cpu.bus.keyboard.strike("K")
                    cpu.inst_field, cpu.pc = divmod(start, 4096)  # or it would stay in one loop
    assert interrupts > 20 and breaks > 5
    assert len(fields_used) >= fields**2


def sprinkled(chance, core, extras):
    return [chance.choice(extras) if chance.random() < 0.2 else word for word in core]


def words(chance, fields=1):
    return chance.choices(range(4096), k=4096 * fields)


def alike_on_an_8e(word):
    """Whether SIMH obeys this word as an 8/I does.

    It is a later PDP-8, with more devices, a byte swap, and its own double rotation.
    """
    if word >> 9 == 6 or word & 0o7401 == 0o7401 or word & 0o7403 == 0o7402:
        return False
    return word >> 8 != 0o16 or (word & 0o16 != 2 and word & 0o14 != 0o14)


needs_simh = pytest.mark.skipif(not shutil.which("pdp8"), reason="SIMH is not installed")


def on_simh(folder, core, commands):
    setup = [f"set cpu {len(core) // 1024}k", "set cpu noeae", "set cpu history=2000", "d sr 1234"]
    deposits = [f"d {address:o} {word:o}" for address, word in enumerate(core)]
    script = [*setup, *deposits, "d pc 200", *commands, "show cpu history", "quit", ""]
    (folder / "script").write_text("\n".join(script), "utf-8")
    done = subprocess.run(["pdp8", folder / "script"], input=b"", capture_output=True, timeout=60)
    return done.stdout.decode()


def check_history(ours, said):
    theirs = re.findall(r"^(\d{5})  (\d) (\d{4})  \d{4} .{7} (\w+)", said, re.M)
    assert len(theirs) == len(ours) > 0
    for line, (*state, their_name) in zip(ours, theirs, strict=True):
        address, word, link, ac = line.split()[:4]
        assert [address.zfill(5), link, ac] == state
        assert word >= "7000" or their_name in line  # SIMH has its own names for combinations


@needs_simh
@pytest.mark.parametrize("seed", range(some(20)))
def test_our_trace_matches_simhs_history(seed, tmp_path):
    chance = random.Random(seed)
    core = [word if alike_on_an_8e(word) else 0o7001 for word in words(chance)]
    machine, ours = Pdp8(dict(enumerate(core)), switches=0o1234), []
    machine.tracer = lambda cpu: ours.append(trace_line(cpu))
    while len(ours) < 300 and alike_on_an_8e(
        machine.processor.core[machine.processor.next_address]
    ):
        machine.step()
    check_history(ours, on_simh(tmp_path, core, [f"step {len(ours)}"]))


@needs_simh
@pytest.mark.parametrize("seed", range(some(12)))
def test_the_traces_agree_with_fields_and_interrupts_too(seed, tmp_path):
    """The printer's flag stays up, so each ION brings an interrupt. Field 3 is not fitted."""
    chance, iots = random.Random(seed), [0o6001] * 6 + [0o6002] + FIELD_IOTS
    while True:
        core = [word if alike_on_an_8e(word) else 0o7001 for word in words(chance, 3)]
        core = sprinkled(chance, core, iots)
        core[1:5] = [0o6234, 0o6244, 0o2000, 0o5400]  # RIB; RMF; ISZ 0; JMP I 0
        machine, ours, saved = Pdp8(dict(enumerate(core)), switches=0o1234), [], set()
        machine.tracer = lambda cpu, ours=ours: ours.append(trace_line(cpu))
        cpu = machine.processor
        cpu.bus.printer.flag = True
        while len(ours) < 1000:
            word = cpu.read(cpu.next_address)
            if not (cpu.interrupt_due or word in iots or alike_on_an_8e(word)):
                break
            machine.step()
            saved.add(cpu.saved_fields)
        if len(saved) > 3:  # It has been interrupted in several fields.
            break
    commands = ["d tto done 1", "d tto int 1", f"step {len(ours)}", "examine 0-27777"]
    said = on_simh(tmp_path, core, commands)
    check_history(ours, said)
    their_core = [int(word, 8) for word in re.findall(r"^\d+:\t(\d{4})$", said, re.M)]
    assert their_core == [word for field in cpu.fields for word in field]
