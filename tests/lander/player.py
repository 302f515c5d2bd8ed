"""Someone at the controllers, with no screen, no disk, and a clock that only the test moves."""

from itertools import count

from lander import LanderError
from lander.app.controller import AppController, Command
from lander.app.screens import Screen
from lander.controllers.actions import ShowLogbook, Type
from lander.controllers.menus import with_choices
from lander.controllers.messages import spelled
from lander.focal.runtimes import Runtime
from lander.host.line import LineState
from lander.host.pacing import LinePace, character_seconds
from lander.host.terminal import Terminal
from lander.lunar.formats import schedule
from lander.lunar.listing import listings
from lander.lunar.listing.rules import Rules
from lander.storage.kept import KeptFiles
from tests.terminal import Clock


def items_in(menu):
    """Return every item of a menu, with the choices that any of them leads to."""
    return list(with_choices(item for group in menu for item in group.items))


class Kept(KeptFiles):
    """Kept files that are numbered as on a disk, which can be `full`."""

    full = False

    def write(self, name, data):
        super().write(name, data)
        self.failure = f"cannot write {name}: No space left" if self.full else ""

    def new_name(self, kind):
        names = (f"{kind.prefix}{number}{kind.suffix}" for number in count(1))
        return next(name for name in names if name not in self.files)

    def path(self, name):
        return name


class MemoryStore(dict):
    """A FileStore whose user's files are the entries of a dictionary."""

    full = False

    def __init__(self):
        self.kept = Kept()

    def __bool__(self):
        return True

    def read(self, name):
        if name not in self:
            raise LanderError(f"cannot read {name}: No such file")
        return self[name]

    def save(self, name, data):
        backup = self.save_numbered(name, ".bak", self[name]) if name in self else None
        self._write(name, data)
        return backup

    def save_numbered(self, stem, suffix, data):
        name = next(name for n in count(1) if (name := f"{stem}-{n}{suffix}") not in self)
        return self._write(name, data)

    def _write(self, name, data):
        if self.full:
            raise LanderError(f"cannot write {name}: No space left")
        self[name] = data
        return name


class MemoryLine:
    """A serial line with no wire: the test sends keys, and reads what was printed."""

    POLL_SECONDS = 0.05

    def __init__(self, clock, baud=9600):
        self.baud, self.state, self.printed, self.sent = baud, LineState.CONNECTED, "", ""
        self.terminal = Terminal(pace=LinePace(character_seconds(baud), 0.1, clock), clock=clock)

    def step(self):
        self.terminal.type(self.sent)
        self.sent, self.terminal.unplugged = "", self.state is LineState.LOST
        if self.state is LineState.CONNECTED:
            self.printed += self.terminal.take()

    def release_xoff(self):
        if self.state is LineState.PAUSED:
            self.state = LineState.CONNECTED


class ChartsAsText:
    suggested_name = "chart.txt"

    def contents(self, chart, title, name):
        return f"{title}: {', '.join(curve.label for curve in chart.curves)}".encode()


class Player:
    """Starts the app as a command does. With `on_page`, it comes back as the store has it."""

    def __init__(
        self,
        listing=None,
        *,
        rules=Rules(),  # noqa: B008
        runtime=Runtime(),  # noqa: B008
        idle=None,
        line_baud=None,
        firmware=None,
        baud=None,
        fetch=None,
        store=None,
        on_page=False,
        app=AppController,
        **settings,
    ):
        self.clock = Clock()
        self.store = None if idle else store or MemoryStore()
        self.line = MemoryLine(self.clock, line_baud) if line_baud else None
        settings |= {"rules": rules.on(runtime.arithmetic), "on_tape": runtime.on_tape}
        settings |= {"prints_slowly": True} if baud else {}
        command = Command(listing or listings.bundled(), settings, firmware, baud, self.line, idle)
        self.app = app(
            None if on_page else command,
            self.store,
            fetch=fetch,
            write_chart=ChartsAsText(),
            clock=self.clock,
        )
        self.lunar, self.game = self.app.lunar, self.app.lunar.game
        self._come_to_rest()

    def tick(self, seconds=0.1, times=1):
        for _ in range(times):
            self.clock.now += seconds
            self.app.advance()
        return self.caption

    def wait(self):
        self._come_to_rest()
        return self.caption

    def _come_to_rest(self):
        for _ in range(20_000):
            self.clock.now += 0.1
            self.app.advance()
            if not self.app.busy:
                return
        raise AssertionError("it never came to rest")

    def do(self, *actions):
        for action in actions:
            self.app.do(action)
            self._come_to_rest()
        return self.caption

    def type(self, keys):
        return self.do(Type(keys))

    def fly(self, text):
        return self.type("".join(f"{rate}\r" for rate in schedule.parse(text)))

    @property
    def sees(self):
        return self.app.snapshot().content

    @property
    def caption(self):
        return spelled(
            getattr(self.sees, "caption", ()), lambda action: f"<{action}>".replace("()", "")
        )

    @property
    def menu(self):
        return {item.label: item for item in items_in(self.app.snapshot().menu)}

    @property
    def logbook(self):
        """Each group of the logbook's list under its heading, with no change of screen."""
        controller = self.app.controller_of(Screen.LOGBOOK)
        controller.do(ShowLogbook())
        return dict(self.lunar.units.spell(controller.snapshot().groups))

    @property
    def flights(self):
        return [item.label for item in self.logbook.get("Flights, newest first", ())]

    @property
    def settings(self):
        settings = self.lunar.units.spell(self.lunar.snapshot().changed_settings)
        return [setting.label for setting in settings]

    @property
    def program(self):
        return self.game.host.machine.program()

    @property
    def paper(self):
        return self.lunar.teletypes.printer.paper.text
