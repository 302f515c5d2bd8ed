"""A real terminal on the page, with the test in the place of the browser's port."""

import json

import pytest

from lander.host.profiles import FTDI_SLOW_CHIPS, ftdi_can_make
from lander.host.terminal import KEPT_WHILE_AWAY
from lander.web.snapshot import FACTS
from tests.emulators.pdp8.tapes import ECHO
from tests.lander.web.tab import Tab


class WiredTab(Tab):
    """A tab whose port writes at once whatever it is given."""

    printed = ""

    def tell(self, **news):
        self.bridge.receive(json.dumps({"serial": news}))
        return self.settle()

    def step(self, seconds=0.1):
        update = super().step(seconds)
        if update["serial"]:
            self.printed += bytes(update["serial"]).decode()
            self.bridge.receive(json.dumps({"serial": {"written": len(update["serial"])}}))
        return update

    def settle(self):
        for _ in range(100):
            self.step()
        return self


def test_the_game_goes_on_while_unplugged_and_the_terminal_then_gets_the_last_of_it():
    tab = WiredTab().tell(opened="vt100", baud=9600).tell(pluggedIn=False)
    tab.printed = ""
    tab.burn("0 " * 12)
    assert "IMPACT VELOCITY" in tab.paper and tab.printed == ""
    tab.tell(pluggedIn=True)
    assert len(tab.printed) == KEPT_WHILE_AWAY and "IMPACT VELOCITY" in tab.printed


def test_the_pdp8_goes_on_while_unplugged():
    tab = WiredTab(fragment="#pdp8").do("LoadTape", name="a.bin", file=("a.bin", ECHO))
    tab.do("RunOrPause").tell(opened="la36", baud=300).tell(pluggedIn=False)
    tab.send("Type", text="0123456789" * 5)
    assert "0123456789" * 5 in tab.settle().paper and "0" not in tab.printed
    assert tab.tell(pluggedIn=True).printed.endswith("0123456789" * 5)


@pytest.mark.parametrize("place", ["game", "bug", "calculator", "pdp8", "logbook"])
def test_every_place_learns_that_the_line_has_gone_and_come_back(place):
    tab = WiredTab().tell(opened="vt100", baud=9600).visit(f"#{place}")
    assert tab.tell(pluggedIn=False).site["line"].startswith("line lost")
    assert tab.tell(pluggedIn=True).site["line"] == "connected"


@pytest.mark.parametrize("chip", [*FTDI_SLOW_CHIPS, 0x6014])
def test_the_page_refuses_the_speeds_that_the_command_line_does_for_any_ftdi_chip(chip):
    refused = [speed.baud for speed in FACTS.speeds if not speed.suits_ftdi]
    assert refused == [110, 150]
    assert refused == [baud for baud, _ in FACTS.speeds if not ftdi_can_make(baud, chip)]
