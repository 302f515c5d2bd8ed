"""The controls for watching a processor, which are the same for both machines."""

from enum import Enum


class Speed(Enum):
    TRUE = "true speed"
    SLOW = "slow motion"
    CRAWL = "a crawl"

    @property
    def next(self) -> "Speed":
        speeds = list(Speed)
        return speeds[(speeds.index(self) + 1) % len(speeds)]

    def as_share(self, instructions_per_second: float) -> float:
        """Slow motion is 200 instructions a second, and a crawl is 4."""
        wanted = {Speed.TRUE: instructions_per_second, Speed.SLOW: 200, Speed.CRAWL: 4}[self]
        return wanted / instructions_per_second


class Stepper:
    speed = Speed.TRUE

    @property
    def paused(self) -> bool:
        raise NotImplementedError

    def run_or_pause(self) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Pause, and do one instruction."""
        raise NotImplementedError

    def run_to_key(self) -> None:
        """Run until the program has read a key, and pause there."""
        raise NotImplementedError

    def change_speed(self) -> None:
        self.speed = self.speed.next
