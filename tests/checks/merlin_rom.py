"""Run a real TMS1100 program on our chip, in step with another emulator, and compare them.

    uv run python -m tests.checks.merlin_rom FOLDER

FOLDER is `python` in a clone of carledwards/merlin-tms1100, which has the ROM of the Merlin game.
"""

import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

from emulators.mathemagician.tms1100 import Tms1100

INSTRUCTIONS, BETWEEN_KEYS = 5_000_000, 10_000


def compare(folder):
    image, theirs = folder / "mp3404.bin", runpy.run_path(str(folder / "tms1xx0.py"))
    keys, chance, used = {}, random.Random(1978), set()
    rom, their_rom = image.read_bytes(), theirs["ROM"]()
    their_rom.load_rom(image)
    peer = theirs["TMS1100"](their_rom, 128, None, None, lambda o: keys.get(o, 0))
    ours = Tms1100(rom, SimpleNamespace(read_k=lambda: keys.get(ours.o, 0), outputs_changing=int))
    cpu = peer._cpu
    ours.ram, ours.a, ours.x, ours.y = peer._ram.copy(), cpu.reg_a, cpu.reg_x, cpu.reg_y
    ours.status = cpu.reg_s
    for count in range(INSTRUCTIONS):
        if count % BETWEEN_KEYS == 0:  # Merlin picks a row of keys with O
            keys = {chance.choice((0, 4, 8, 12)): chance.choice((0, 1, 2, 4, 8))}
        used.add(rom[ours.address])
        ours.run(1)
        peer.step()
        # The peer counts PC straight up, and has a table of the chip's own order.
        address = cpu.reg_ca << 10 | cpu.reg_pa << 6 | their_rom._PC_SEQUENCE[cpu.reg_pc]
        r = sum(on << line for line, on in enumerate(cpu.reg_r))
        expected = (address, cpu.reg_a, cpu.reg_x, cpu.reg_y, cpu.reg_s, r, cpu.reg_o, peer._ram)
        found = (ours.address, ours.a, ours.x, ours.y, ours.status, ours.r, ours.o, ours.ram)
        assert found == expected, f"they part after {count + 1} instructions"
    return f"The same for {INSTRUCTIONS:,} instructions, which use {len(used)} opcodes."


if __name__ == "__main__":
    print(compare(Path(sys.argv[1])))
