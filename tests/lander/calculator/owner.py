"""Someone at the calculator's controller."""

from emulators.mathemagician import display
from lander.app.screens import GoTo, Place
from lander.calculator import firmware
from lander.calculator.actions import (
    Press,
)
from tests.lander.player import Player


class Owner(Player):
    def __init__(self, rom=None, **options):
        super().__init__(firmware=rom and firmware.chosen(str(rom)), **options)
        self.do(GoTo(Place.CALCULATOR))

    def press(self, keys):
        return self.do(Press(keys))

    @property
    def shown(self):
        return display.as_text(self.sees.segments)

    @property
    def running_line(self):
        return self.sees.inside.code[self.sees.inside.running_line].split()
