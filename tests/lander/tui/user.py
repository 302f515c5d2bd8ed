"""Someone at the terminal app, who types, clicks, and reads what is on it."""

import asyncio

from textual import events

from lander.app.controller import AppController
from lander.controllers.menus import with_choices
from lander.tui.app import LanderApp
from tests.lander.player import Player

NARROW, MEDIUM, WIDE = (80, 24), (120, 40), (160, 48)
KEY_NAMES = {"\r": "enter", "\b": "backspace", " ": "space"}
SLICES_IN_A_FRAME = 5  # Drawing costs more than the work between two frames.
PATIENCE = 120  # Only a test that has failed waits this long.


class SteppedController(AppController):
    """Its clock moves only while it is busy, so no test depends on how fast this computer is."""

    def advance(self):
        for _ in range(SLICES_IN_A_FRAME):
            if self.busy:
                self._clock.now += 0.1
            super().advance()
            if not self.busy:
                break

    def delay(self):
        return 0.001 if self.busy else None


def new_app(**options):
    player = Player(app=SteppedController, **options)
    app = LanderApp(player.app)
    app.player, app.animation_level = player, "none"
    return app


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.player = pilot, pilot.app, pilot.app.player

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def reads(self):
        return " ".join(self.sees.split())

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)

    async def rest(self):
        for _ in range(2):  # Drawing can change the layout, which wakes the app once more.
            await self.pilot.pause(0)
            await self.until(lambda: self.app.at_rest)
        await self.pilot.pause()

    def send(self, *keys):
        for key in keys:
            self.app.post_message(
                events.Key(KEY_NAMES.get(key, key), key if len(key) == 1 else None)
            )

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.rest()

    async def type(self, text):
        """Type faster than any finger, as a held key does."""
        self.send(*text)
        await self.rest()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.rest()

    async def click_at(self, x, y):
        """Click as a terminal reports it. The pilot's own clicks go round the app."""
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def click(self, words):
        """Click the last place on the screen where they stand."""
        await self.until(lambda: words in self.sees)
        y, row = [(y, row) for y, row in enumerate(self.sees.split("\n")) if words in row][-1]
        await self.click_at(row.index(words) + len(words) // 2, y)

    async def choose(self, words):
        await self.pilot.press("ctrl+o")
        item = None
        while not item or not item.label.startswith(words):
            items = list(self.app.screen.items.values())
            leads = ((each, end) for each in items for end in with_choices([each]))
            item = next(each for each, end in leads if end.label.startswith(words))
            self.send(*["down"] * items.index(item))
            await self.pilot.press("enter")
            await self.pilot.pause()


def in_the_app(size=NARROW, **options):
    def decorate(script):
        async def run():
            async with new_app(**options).run_test(size=size) as pilot:
                await (user := User(pilot)).rest()
                await script(user)

        def test():
            asyncio.run(run())

        return test

    return decorate
