"""Someone at the full screen, who types, clicks, and reads what is on it."""

import asyncio

from textual import events

from lander.tui.app import LanderApp
from lander.tui.widgets.buttons import Buttons

NARROW, MEDIUM, WIDE = (80, 24), (120, 40), (160, 48)
KEY_NAMES = {"\r": "enter", "\b": "backspace", " ": "space"}


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.deck, self.desk = pilot.app.machines.deck, pilot.app.machines.desk

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def reads(self):
        return " ".join(self.sees.split())

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def rest(self):
        await self.pilot.pause()
        await self.until(lambda: self.app.at_rest)
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.rest()

    async def type(self, text):
        """Faster than any finger, as a held key is."""
        for char in text:
            self.app.post_message(events.Key(KEY_NAMES.get(char, char), char))
        await self.rest()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.rest()

    async def click_at(self, x, y):
        """As a terminal reports it: the pilot's own clicks go round the app."""
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.pilot.pause()

    async def click(self, words):
        """The last place on the screen where they stand."""
        y, row = [(y, row) for y, row in enumerate(self.sees.split("\n")) if words in row][-1]
        await self.click_at(row.index(words) + len(words) // 2, y)

    async def choose(self, words):
        await self.pilot.press("ctrl+o")
        number = next(n for n, a in enumerate(self.app.offered) if a.words.startswith(words))
        number -= number > [action.call for action in self.app.offered].index("menu")
        await self.pilot.press(*["down"] * number, "enter")
        await self.pilot.pause()

    def buttons_fit(self):
        rows = [row for row in self.app.screen.query(Buttons) if row.size.width]
        return all(row.render().cell_len <= row.size.width for row in rows)


def visit(script, size=NARROW, app=LanderApp):
    async def run():
        async with app().run_test(size=size) as pilot:
            await (user := User(pilot)).rest()
            await script(user)

    asyncio.run(run())


def in_the_app(size=NARROW):
    def decorate(script):
        def test(tmp_path, monkeypatch):
            monkeypatch.chdir(tmp_path)
            for pause in (
                "lunar.assistant.PAUSE",
                "lunar.assistant.KEY",
                "calculator.assistant.PAUSE",
            ):
                monkeypatch.setattr(f"lander.{pause}_SECONDS", 0)
            monkeypatch.setattr("lander.tui.widgets.scene.GLIDE_SECONDS", 0.01)
            visit(script, size)

        return test

    return decorate
