"""A flight between its turns, where the game itself does not look.

Each turn is followed by the true equations from the model's own state at the start of that turn.
"""

from lander.lunar.reference import exact
from lander.lunar.reference.craft import Craft, Flight, powered_seconds


def craft_at(flight: Flight, time: float) -> Craft:
    start, rate = next((t for t in reversed(flight.turns) if t.start.time <= time), flight.turns[0])
    craft = exact.after(start, rate, powered_seconds(start, rate, time - start.time))
    return exact.after(craft, 0, time - craft.time)


def lowest_points(flight: Flight) -> list[Craft]:
    """Wherever the path turns from descent to climb, or would have but for the ground."""
    return [
        exact.after(start, rate, seconds)
        for start, rate in flight.turns
        if (seconds := exact.seconds_to_lowest_point(start, rate))
    ]
