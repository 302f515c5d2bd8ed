"""A browser's tab without the browser: it speaks JSON to the bridge, as the page's worker does."""

import json
from base64 import b64decode, b64encode

from lander.web.bridge import Bridge
from lander.web.snapshot import CHANGED
from tests.terminal import Clock


def as_text(data):
    return b64encode(data).decode()


def with_changes(old, changes):
    """Do what `withChanges` does in the page."""
    if not isinstance(changes, dict) or CHANGED not in changes:
        return changes
    changed = {name: value for name, value in changes.items() if name != CHANGED}
    return old | {name: with_changes(old[name], value) for name, value in changed.items()}


def figures(readings):
    return [readings[name] for name in ("altitude", "speed", "fuel", "verdict")]


def refuse_constant(name):
    raise AssertionError(f"JSON.parse would refuse {name}")


class BusyClock(Clock):
    """Each reading takes a millisecond, so that a slice of work ends, as it does in a browser."""

    def __call__(self):
        self.now += 0.001
        return self.now


def is_state(name):
    return name.startswith("state/")


class Tab:
    """A tab that knows only what crossed the bridge. Tabs with one `storage` share a browser."""

    def __init__(self, storage=None, fragment="", originals=(), waits=True, session=None):
        self.storage = {} if storage is None else storage
        self.session = {name: data for name, data in self.storage.items() if is_state(name)}
        self.session = self.session if session is None else dict(session)
        self.downloads, self.remarks, self._known = {}, [], dict(self.storage)
        self.clock, self.site, self.update = BusyClock(), None, None
        shared = {name: data for name, data in self.storage.items() if not is_state(name)}
        files = {name: as_text(data) for name, data in (shared | self.session).items()}
        start = {"files": files, "originals": [as_text(data) for data in originals]}
        self.bridge = Bridge(json.dumps(start), self.clock)
        self.app = self.bridge.app
        self.send("Visit", fragment=fragment)
        if waits:
            self.wait()

    def reloaded(self, fragment=None):
        """Return this tab after a reload, at its own address unless another is given."""
        fragment = self.address if fragment is None else fragment
        return Tab(self.storage, fragment, session=self.session)

    def _tell_of_other_tabs(self):
        names = (name for name in {*self.storage, *self._known} if not is_state(name))
        stored = {
            name: as_text(self.storage[name]) if name in self.storage else None
            for name in names
            if self.storage.get(name) != self._known.get(name)
        }
        if stored:
            self.bridge.receive(json.dumps({"stored": stored}))
        self._known = dict(self.storage)

    def send(self, kind=None, file=None, **fields):
        """Send an action, a file as a name and its bytes, or both."""
        self._tell_of_other_tabs()
        self.address = fields["fragment"] if kind == "Visit" else self.address
        request = {"action": {"kind": kind, **fields}} if kind else {}
        if file:
            request["file"] = {"name": file[0], "data": as_text(file[1])}
        self.bridge.receive(json.dumps(request))

    def step(self, seconds=0.1):
        self.clock.now += seconds
        self._tell_of_other_tabs()
        self.update = update = json.loads(self.bridge.step(), parse_constant=refuse_constant)
        if update["changes"]:
            self.site = with_changes(self.site, update["changes"])
        for name, text in update["stored"].items():
            if text is None:
                self.storage.pop(name, None)
            else:
                self.storage[name] = b64decode(text)
            if is_state(name):
                self.session[name] = self.storage[name]
        self._known = dict(self.storage)
        self.downloads |= {file["name"]: b64decode(file["data"]) for file in update["downloads"]}
        if update["remark"]:
            self.remarks.append(update["remark"])
        if self.site and self.site["screen"] not in ("link", self.address.strip("#") or "game"):
            self.send("Visit", fragment=f"#{self.site['screen']}")  # The page does this too.
            return self.step(0)
        return update

    def step_until(self, is_so):
        for _ in range(5000):
            self.step()
            if is_so():
                return self
        raise AssertionError("it never came about")

    def wait(self):
        """Step until the worker would stop. The PDP-8 may never rest, and gets only one step."""
        return self.step_until(lambda: self.update["delay"] is None or self.shows("pdp8"))

    def shows(self, page):
        return bool(self.site) and self.site["screen"] == page

    def do(self, kind=None, file=None, **fields):
        self.send(kind, file, **fields)
        return self.wait()

    def visit(self, fragment):
        return self.do("Visit", fragment=fragment)

    def burn(self, rates):
        for rate in rates.split():
            self.send("Burn", text=rate)
        return self.wait()

    def kept(self, folder):
        return [data for name, data in self.storage.items() if name.startswith(f"{folder}/")]

    @property
    def game(self):
        return self.content if self.shows("game") else None

    @property
    def content(self):
        return self.site["content"]

    @property
    def now(self):
        return self.game["instruments"]["now"]

    @property
    def paper(self):
        return "\n".join(self.content["paper"]["lines"])

    @property
    def caption(self):
        parts = self.content["caption"]
        return "".join(part if isinstance(part, str) else f"<{part['kind']}>" for part in parts)

    @property
    def settings(self):
        return [switch["label"] for switch in self.game["changed_settings"]]
