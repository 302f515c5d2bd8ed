"""Make the manual's pictures again: uv run docs/pictures.py"""

import asyncio
import os
import tempfile
from pathlib import Path

from lander.cli import main
from lander.cli.terminal_app import usual_controller
from lander.storage.disk import Disk
from lander.tui.app import LanderApp

HERE = Path(__file__).parent
FLIGHT = [key for rate in ["0"] * 7 + ["170"] + ["200"] * 6 for key in [*rate, "enter"]]
SCREENS = {
    "screenshot": ((124, 36), [*FLIGHT, *"148"]),
    "chip": ((80, 24), ["tab", "tab", "ctrl+u", "3"]),
    "panel": ((80, 24), ["shift+tab", "ctrl+r"]),
}


async def photograph(name: str, size: tuple[int, int], keys: list[str]) -> None:
    async with (app := LanderApp(usual_controller(Disk()))).run_test(size=size) as pilot:
        for key in keys:
            await pilot.press(key)
            await pilot.pause(0.5 if len(key) > 5 or name == "chip" else 0)
        while not app.at_rest:
            await pilot.pause(0.1)
        (HERE / f"{name}.svg").write_text(app.export_screenshot(), "utf-8")


# Each picture has an empty data folder: so the briefing is our own, and nothing is remembered.
for name, (size, keys) in SCREENS.items():
    with tempfile.TemporaryDirectory() as os.environ["LANDER_HOME"]:
        asyncio.run(photograph(name, size, keys))
with tempfile.TemporaryDirectory() as os.environ["LANDER_HOME"]:
    main(["compare", "--csv", "--plot", str(HERE / "probes.svg")], standalone_mode=False)
    main(["sweep", "--plot", str(HERE / "cliff.svg")], standalone_mode=False)
    with_a_cut_off = ["sweep", "--cutoff", "20", "--to", "164.33"]
    main([*with_a_cut_off, "--plot", str(HERE / "cutoff.svg")], standalone_mode=False)
