"""Try each part of an installed lander. Run it outside the checkout, with that Python."""

import asyncio
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from lander.tui.app import LanderApp


def check(arguments: str, expected: str, keys: str = "") -> None:
    command = [str(Path(sys.executable).with_name("lander")), *arguments.split()]
    done = subprocess.run(command, input=keys, capture_output=True, text=True, check=True)
    assert expected in done.stdout, done


async def check_tui() -> None:
    async with asyncio.timeout(60), (app := LanderApp()).run_test() as pilot:
        await pilot.press("0", "enter", "f1")
        while "3636.00" not in app.pdp8.roll.text:
            await pilot.pause(0.05)


assert not find_spec("programs") and not find_spec("roms")
check("play", "CRATER", keys="0\n" * 12 + "NO\n")
check("calc SEL 6 NXT --json", "99 20  300")
check("compare", "missed contact")
check("solve lunar", "164.31426784")
check("solve calc", "62,783")
asyncio.run(check_tui())
sys.stdout.write("The installed package works.\n")
