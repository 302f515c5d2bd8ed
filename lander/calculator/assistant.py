"""Help with the calculator's game: hints, the autopilot, a debrief, and robve's take-off."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Protocol

from emulators.mathemagician.board import PATIENCE_FRAMES, Mathemagician
from emulators.mathemagician.display import Segments
from lander.calculator import firmware
from lander.calculator.keys import START_GAME
from lander.calculator.log import Track
from lander.calculator.reference.rules import FULL_BURN, GRAVITY, START, Ending, Position
from lander.calculator.solver.routes import advise, perfect_landings
from lander.calculator.solver.takeoff import take_off
from lander.controllers.assistant import Helper
from lander.host.pacing import Clock

PAUSE_SECONDS, TAKE_OFF_SECONDS = 0.5, 0.9
OTHER_RULES = "This firmware does not keep the usual rules, so there is no advice for it."


class Player(Protocol):
    """What the tutor may see and do."""

    track: Track

    @property
    def waiting(self) -> bool: ...

    def queue_keys(self, *keys: str) -> None: ...


class Tutor(Helper):
    def __init__(self, player: Player, clock: Clock) -> None:
        super().__init__(clock)
        self._player = player
        self._show: Iterator[None] | None = None
        self.taking_off: tuple[Position, int] | None = None
        """Where robve's take-off has got to, and its burn."""

    def show_take_off(self) -> None:
        """A flight must have just been started."""
        self.engage()
        self._show = self._take_off_and_land()

    def let_go(self) -> None:
        super().let_go()
        self._show = self.taking_off = None

    @property
    def _ready(self) -> bool:
        return self._player.waiting

    def _give_hint(self) -> None:
        if position := self._position():
            burn, outlook = best_burn(position)
            self.words = f"Hint: burn {burn}. {outlook}"

    def _fly(self) -> None:
        if self._show:
            if next(self._show, "over"):
                self.let_go()
        elif self._player.track.ending:
            self.let_go()
        elif position := self._position():
            burn, outlook = best_burn(position)
            self.words = f"Autopilot; any key takes over. {outlook}"
            self._player.queue_keys(str(burn))
            self.pause(PAUSE_SECONDS)

    def _position(self) -> Position | None:
        positions = self._player.track.positions
        if not positions or positions[-1].ending:
            self.give_up("There is no flight under way. Ctrl-N starts one.")
        elif not self._player.track.keeps_the_rules:
            self.give_up(OTHER_RULES)
        else:
            return positions[-1]
        return None

    def _take_off_and_land(self) -> Iterator[None]:
        burns = next(take_off(START, GRAVITY).sequences())
        positions = list(accumulate(burns, Position.after, initial=START))
        for turn in reversed(range(len(positions))):
            burn, (height, speed, _) = [*burns, 0][turn], positions[turn]
            self.taking_off = (positions[turn], burn)
            self.words = (
                f"robve's method: a landing is a take-off, run backwards. Burn {FULL_BURN} from "
                f"the ground, then ease off to reach height {START.height} at speed "
                f"{START.velocity}. Now: burn {burn}, height {height}, speed {speed}."
            )
            self.pause(TAKE_OFF_SECONDS)
            yield
        self.taking_off = None
        for burn in burns:
            self.words = (
                f"And now the same burns in reverse, as a landing: {' '.join(map(str, burns))}."
            )
            self._player.queue_keys(str(burn))
            self.pause(PAUSE_SECONDS)
            yield


@cache
def most_fuel() -> int:
    return perfect_landings(START).fuel_left


def best_burn(position: Position) -> tuple[int, str]:
    """The burn that leaves the most ways open, and the outlook."""
    if not (routes := perfect_landings(position)).count:
        burn, ending = advise(position)
        rest = "a repairable one is" if ending is Ending.REPAIRABLE else "a crash is certain"
        return burn, f"A perfect landing is no longer possible; {rest}."
    burn = max(range(min(FULL_BURN, position.fuel) + 1), key=routes.count_after)
    kind = "best" if routes.fuel_left == most_fuel() else "perfect"
    count = f"{routes.count:,} {kind} landing{'s remain' if routes.count > 1 else ' remains'}"
    lost = "" if kind == "best" else "No best landing is left, but "
    return burn, f"{lost}{count}, with {routes.fuel_left} fuel to spare."


def demonstration() -> Iterator[tuple[Segments, list[Position]]]:
    """A best landing on a calculator of its own: the display, and the flight, after each turn."""
    board, positions, pressed = Mathemagician(firmware.ours().rom), [START], START_GAME
    while True:
        for key in pressed:
            board.press(key)
        board.run(8 * PATIENCE_FRAMES)
        yield board.segments, positions
        if positions[-1].ending:
            return
        burn, _ = best_burn(positions[-1])
        positions, pressed = [*positions, positions[-1].after(burn)], [str(burn)]


@lru_cache(maxsize=1)  # the line under the calculator asks at every tick
def last_chance(positions: tuple[Position, ...]) -> tuple[int, str] | None:
    """The turn that lost the last of the best landings, and words for it."""
    for turn, (before, after) in enumerate(pairwise(positions)):
        if after.ending:
            kept = after.ending is Ending.PERFECT and after.fuel == most_fuel()
        else:
            kept = (routes := perfect_landings(after)).count > 0 and routes.fuel_left == most_fuel()
        if not kept:
            return turn, (
                f"Your {before.fuel - after.fuel} in turn {turn + 1} lost the last of the best "
                f"landings; {best_burn(before)[0]} would have kept one."
            )
    return None
