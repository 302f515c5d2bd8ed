"""An exhibit's idle screen. It has machines of its own, so none of it reaches the Teletype.

It draws only two or three times a second, since it may be on all day.
"""

from collections.abc import Iterator
from functools import cached_property

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from lander.app.controller import Machines
from lander.calculator.assistant import demonstration
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import PDP8_1969
from lander.lunar.flight.paths import FlightPath
from lander.lunar.pilot.search import best_landing
from lander.tui.calculator.leds import Leds
from lander.tui.calculator.pane import HEIGHTS, LANDER_OVERLAY, view_between
from lander.tui.game.gauges import ALTITUDES, Gauges, Readings, view_of
from lander.tui.widgets.chart_view import ChartView
from lander.tui.widgets.pane import Words
from lander.tui.widgets.scene import Scene

FRAME_SECONDS = 0.4
STORY_STEPS = (1, 2)
Frames = Iterator[float]
"""Each draws a frame, and gives the seconds until the next."""


class AttractScreen(Screen[None]):
    def __init__(self, machines: Machines) -> None:
        super().__init__()
        self._machines = machines
        self._heading, self.words = Words(classes="heading"), Words(classes="telling")
        self._invitation = Words(id="invitation")
        self._sky, self._gauges = Scene(ALTITUDES), Gauges()
        self._small_sky, self._leds, self._chart = Scene(HEIGHTS), Leds(), ChartView()
        self._frames = self._acts()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self.words
        yield Horizontal(self._leds, self._sky, self._small_sky, self._gauges, self._chart)
        yield self._invitation

    def on_mount(self) -> None:
        self.next_frame()

    def next_frame(self) -> None:
        best = self._machines.deck.spectator.best
        record = (
            f"Today's best landing is {best.report.impact} MPH. Can you beat it?"
            if best
            else "Nobody has landed yet today."
        )
        self._invitation.say(f"PRESS ANY KEY TO FLY\n{record}")
        self.set_timer(next(self._frames), self.next_frame)

    def _acts(self) -> Frames:
        while True:
            yield from self._lunar_flight()
            for number in STORY_STEPS:
                step = self._machines.story.step(number)
                self._set_stage(
                    f"The bug that hid for 55 years: {step.title.lower()}", step.words, self._chart
                )
                self._chart.draw(step.chart)
                yield 14
            yield from self._calculator_flight()

    def _set_stage(self, heading: str, words: str, *actors: object) -> None:
        self._heading.say(heading)
        self.words.say(words)
        for widget in (self._sky, self._gauges, self._small_sky, self._leds, self._chart):
            widget.display = widget in actors

    @cached_property
    def _path(self) -> FlightPath:
        return FlightPath(best_landing(launch(PDP8_1969), thorough=False))

    def _lunar_flight(self) -> Frames:
        words = (
            "In 1969 a schoolboy, Jim Storer, wrote this game for a PDP-8. The autopilot is "
            "flying it."
        )
        self._set_stage("Land on the Moon, as they did in 1969", words, self._sky, self._gauges)
        end = self._path.flight.craft
        for time in (*range(0, 140, 5), *range(140, int(end.time))):
            craft = self._path.at(time)
            self._sky.look_at(view_of(craft, self._path.rate_at(time), landed=False))
            self._gauges.read(Readings(craft))
            yield FRAME_SECONDS
        self._sky.look_at(view_of(end, 0, landed=True))
        self._gauges.read(Readings(end._replace(altitude=0), landed=True))
        yield 4

    def _calculator_flight(self) -> Frames:
        words = "By 1980 a lunar lander fitted in a child's calculator, the APF Mathemagician."
        self._set_stage("The same idea, on a four-bit chip", words, self._small_sky, self._leds)
        for segments, positions in demonstration():
            self._leds.light(segments, LANDER_OVERLAY)
            self._small_sky.look_at(view_between(positions, len(positions) - 1))
            yield 4 if positions[-1].ending else 2 * FRAME_SECONDS
