"""Run our firmware on MAME's Mathemagician board, and compare each display with our own board's.

    uv run python -m tests.checks.mame_board

It needs `mame`. MAME also wants the chip's decoder as a file, which we write from the table below.
"""

import os
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

from emulators.mathemagician.board import MATRIX, Mathemagician
from lander.calculator import firmware
from lander.calculator.keys import parse_keys

KEYS = """2+3+4= x2= NXT 99x99= + NXT 7/2= - 8/2x3-5= 2-5= + 5/0+ 50+49+1+ SEL 3 NXT
    SEL 6 NXT 36000 999999999 NXT 00000000 NXT 999999 SEL NXT"""
PORTS = {3: 0, 5: 1, 6: 2, 7: 3, 9: 4}  # MAME's number for the keys on each R line

# Each of the chip's arithmetic signals, and the opcodes that raise it. A - is either bit.
SIGNALS = {
    "STSL": "00000010",
    "AUTY": "00-00100 00-00101 00100000 00100010 0100---- 0110----",
    "AUTA": "00000011 00000110 00000111 00001000 00100001 00100011 00100110 "
    "00111100 00111101 00111110 0111----",
    "/CIN": "00000001 00-00101 00111100 00111101 00111110 0110---- 0111----",
    "C8": "00000001 00-00100 00-00101 00000110 00000111 00111100 00111101 00111110 0111----",
    "NE": "00000000 00000010 00001110 001110-- 00111111 0101----",
    "/CKN": "001110-- 0101----",
    "/15TN": "00-00100 00000111",
    "/MTN": "",
    "/NATN": "00000001 00111100 00111101",
    "/ATN": "00000000 00000010 00000110 00100000 01110--- 0111-0-- 0111--0- 0111---0",
    "/MTP": "00000000 00000001 00000011 00000110 00000111 00100001 00100010 001110-- "
    "00111100 00111110 00111111",
    "/YTP": "00000010 00-00100 00-00101 00100011 0101---- 0110----",
    "/CKP": "00001000 00001110 001110-- 0100---- 0111----",
    "CKM": "0110----",
    "STO": "00000011 001001--",
}
SCRIPT = """
local machine, keys, frame = manager.machine, {%s}, -30
emu.register_frame_done(function()
  local key, phase = keys[frame // 40 + 1], frame %% 40
  frame = frame + 1
  if frame <= 0 then return end
  if not key then io.stdout:flush() os.exit(0) end
  machine.ioport.ports[":IN." .. key[1]]:field(key[2]):set_value(phase < 10 and 1 or 0)
  if phase < 39 then return end
  local lit = "LIT"
  for line = 0, 10 do
    local bits = line < 8 and machine.output:get_value("digit" .. line) or 0
    for bit = 0, line < 8 and -1 or 6 do
      bits = bits | math.min(machine.output:get_value(line .. "." .. bit), 1) << bit
    end
    lit = lit .. " " .. bits
  end
  print(lit)
end)
"""


def decoder():
    """Return the decoder in Berkeley's PLA format: the 30 rows and 867 bytes that MAME expects."""
    opcodes = sorted({opcode for raised in SIGNALS.values() for opcode in raised.split()})
    phase = "".join("10"[name.startswith("/")] for name in SIGNALS)
    rows = [
        f"{opcode[::-1]} {''.join('01'[opcode in raised.split()] for raised in SIGNALS.values())}"
        for opcode in opcodes + ["~" * 8] * (30 - len(opcodes))
    ]
    return "\n".join([".i 8", ".o 16", ".p 30", f".phase {phase}", *rows, ".e"]).ljust(867, "\n")


def on_mame(keys, folder):
    (roms := folder / "roms" / "mathmagi").mkdir(parents=True)
    (roms / "mp1030").write_bytes(firmware.ours().rom)
    (roms / "tms1100_common2_micro.pla").write_text(decoder(), "utf-8")
    contacts = ",".join(f"{{{PORTS[MATRIX[key][0]]},{MATRIX[key][1]}}}" for key in keys)
    (folder / "keys.lua").write_text(SCRIPT % contacts, "utf-8")
    options = "mathmagi -noreadconfig -rompath roms -video none -sound none -nothrottle"
    options += f" -skip_gameinfo -seconds_to_run {min(len(keys), 290)} -autoboot_script keys.lua"
    said = subprocess.run(
        [shutil.which("mame") or "/usr/games/mame", *options.split(), "-autoboot_delay", "0"],
        cwd=folder,
        env=os.environ | {"HOME": str(folder), "SDL_VIDEODRIVER": "dummy"},
        capture_output=True,
        encoding="utf-8",
    ).stdout
    return [tuple(map(int, line.split()[1:])) for line in said.splitlines() if line[:3] == "LIT"]


def on_our_board(keys):
    board = Mathemagician(firmware.ours().rom)
    for key in keys:
        board.press(key)
        board.run(10_000)
        yield board.segments


if __name__ == "__main__":
    keys = parse_keys(KEYS) + random.Random(1980).choices([*MATRIX, *"123+-="], k=300)
    with tempfile.TemporaryDirectory() as folder:
        pairs = list(zip(on_mame(keys, Path(folder)), on_our_board(keys), strict=True))
    same = sum(theirs == ours for theirs, ours in pairs)
    print(f"{same} of {len(pairs)} displays are the same; {len(set(pairs))} are distinct.")
    raise SystemExit(same != len(pairs))
