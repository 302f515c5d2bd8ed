"""The way that most games move a lander, for the story to set beside Storer's."""

from lander.lunar.reference.craft import Craft


def step(craft: Craft, rate: float, seconds: float) -> Craft:
    """Return the craft after a burn, with its acceleration held as it was at the start."""
    time, altitude, velocity, mass, _, gravity, exhaust_speed = craft
    acceleration = gravity - exhaust_speed * rate / mass
    return craft.moved(
        time + seconds,
        altitude - seconds * (velocity + acceleration * seconds / 2),
        velocity + acceleration * seconds,
        mass - seconds * rate,
    )
