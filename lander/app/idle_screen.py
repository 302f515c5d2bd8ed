"""What an exhibit shows while nobody is there.

It has machines of its own, so the game's Teletype prints nothing. It changes only two or three
times a second, since it may be on all day.
"""

from typing import NamedTuple

from emulators.mathemagician.board import Mathemagician
from emulators.mathemagician.display import Segments
from lander.calculator import firmware
from lander.calculator import snapshot as calculator
from lander.calculator.constants import Constants, press_and_wait
from lander.calculator.keys import START_GAME
from lander.calculator.reference import rules
from lander.calculator.solver.advice import find_hint
from lander.charts.chart import Chart
from lander.controllers.descent import Descent
from lander.focal.listing import Listing
from lander.jobs import Clock, Job, TimedSteps
from lander.lunar.bug.buggy_line import MarkedLine
from lander.lunar.bug.story import MISSING_TWO_CHAPTER, Story
from lander.lunar.flight.flight import launch
from lander.lunar.flight.models import PDP8_1969
from lander.lunar.flight.paths import FlightPath
from lander.lunar.game import snapshot as lunar
from lander.lunar.game.forecast import Readings, readings_of
from lander.lunar.pilot.outlook import find_outlook
from lander.lunar.reference.craft import FULL_RATE

FRAME_SECONDS, ENDING_SECONDS, READING_SECONDS = 0.4, 4, 9


class IdleFrame(NamedTuple):
    """One picture of the idle screen. It has only those parts that its scene needs."""

    heading: str
    words: str
    lunar_descent: Descent | None = None
    readings: Readings | None = None
    chart: Chart | None = None
    line: MarkedLine | None = None
    calculator_descent: Descent | None = None
    segments: Segments | None = None


class IdleScreen:
    """Goes round for ever: the 1969 game, the story as far as the missing 2, and the calculator."""

    def __init__(self, listing: Listing, clock: Clock) -> None:
        self.frame = IdleFrame("", "")
        self._story = Story(listing)
        self._job = Job(self._play(), clock)

    def poll(self) -> None:
        self._job.poll()

    def _play(self) -> TimedSteps:
        path = FlightPath((yield from find_outlook(launch(PDP8_1969))).landing)
        while True:
            yield from self._lunar_flight(path)
            for number in range(MISSING_TWO_CHAPTER + 1):
                chapter = yield from self._story.chapter(number)
                heading = "The bug that hid for 55 years"
                self.frame = IdleFrame(
                    heading, chapter.in_brief, chart=chapter.chart, line=chapter.line
                )
                yield READING_SECONDS
            yield from self._calculator_flight()

    def _lunar_flight(self, path: FlightPath) -> TimedSteps:
        scene = IdleFrame(
            "Land on the Moon, as they did in 1969",
            "A schoolboy, Jim Storer, wrote this game for a PDP-8 computer. The autopilot is "
            "flying.",
        )
        end, arithmetic = path.flight.craft, path.flight.model.arithmetic
        # Each frame is five seconds of the flight at first, and one second near the ground.
        for time in (*range(0, 140, 5), *range(140, int(end.time))):
            craft = path.at(time)
            trail = tuple(
                turn.start.altitude for turn in path.flight.turns if turn.start.time < time
            )
            descent = lunar.view_of(craft, False, path.rate_at(time) / FULL_RATE)._replace(
                trail=trail
            )
            self.frame = scene._replace(
                lunar_descent=descent, readings=readings_of(craft, arithmetic)
            )
            yield FRAME_SECONDS
        self.frame = scene._replace(
            lunar_descent=lunar.view_of(end, is_down=True),
            readings=readings_of(end, arithmetic, landed=True),
        )
        yield ENDING_SECONDS

    def _calculator_flight(self) -> TimedSteps:
        board, positions = Mathemagician(firmware.ours().rom), [rules.START]
        press_and_wait(board, START_GAME)
        while True:
            here = positions[-1]
            self.frame = IdleFrame(
                "The same idea, on a four-bit chip",
                "By 1980 a lunar lander fitted in a child's calculator, the APF Mathemagician.",
                calculator_descent=calculator.descent_at(
                    positions, len(positions) - 1, here.ending
                ),
                segments=board.segments,
            )
            yield ENDING_SECONDS if here.ending else 2 * FRAME_SECONDS
            if here.ending:
                return
            burn = find_hint(here, Constants(rules.START, rules.GRAVITY)).burn
            press_and_wait(board, [str(burn)])
            positions.append(here.after(burn))
