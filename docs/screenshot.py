"""Make the README's picture again: uv run docs/screenshot.py"""

import asyncio
import os
import tempfile
from pathlib import Path

from lander.tui.app import LanderApp


async def main() -> None:
    async with (app := LanderApp()).run_test(size=(168, 36)) as pilot:
        for rate in ["0"] * 7 + ["170"] + ["200"] * 5:
            await pilot.press(*rate, "enter")
        await pilot.press("tab", *"s6n360", "shift+tab")
        while not (app.pdp8.at_rest and app.mathemagician.at_rest):
            await pilot.pause(0.1)
        await pilot.wait_for_scheduled_animations()
        Path(__file__).with_suffix(".svg").write_text(app.export_screenshot(), "utf-8")


with tempfile.TemporaryDirectory() as os.environ["LANDER_HOME"]:  # so the briefing is our own
    asyncio.run(main())
