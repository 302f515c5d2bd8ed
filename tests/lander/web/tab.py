"""A browser's tab without the browser: it speaks JSON to the bridge, as the page's worker does."""

import json
from base64 import b64decode, b64encode

from lander.web.bridge import Bridge
from lander.web.json_values import CHANGED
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


class Tab:
    """It knows only what has crossed the bridge."""

    def __init__(self, storage=None, fragment="", originals=(), waits=True, is_reload=False):
        self.storage, self.downloads, self.remarks = dict(storage or {}), {}, []
        self.clock, self.site, self.update = BusyClock(), None, None
        files = {name: as_text(data) for name, data in self.storage.items()}
        start = {
            "files": files,
            "is_reload": is_reload,
            "originals": [as_text(data) for data in originals],
        }
        self.bridge = Bridge(json.dumps(start), self.clock)
        self.send("Visit", fragment=fragment)
        if waits:
            self.wait()

    def reloaded(self, fragment=""):
        return Tab(self.storage, fragment, is_reload=True)

    def send(self, kind=None, file=None, **fields):
        """Send an action, a file as a name and its bytes, or both."""
        request = {"action": {"kind": kind, **fields}} if kind else {}
        if file:
            request["file"] = {"name": file[0], "data": as_text(file[1])}
        self.bridge.receive(json.dumps(request))

    def step(self, seconds=0.1):
        self.clock.now += seconds
        self.update = update = json.loads(self.bridge.step(), parse_constant=refuse_constant)
        if update["changes"]:
            self.site = with_changes(self.site, update["changes"])
        for name, text in update["stored"].items():
            if text is None:
                self.storage.pop(name, None)
            else:
                self.storage[name] = b64decode(text)
        self.downloads |= {file["name"]: b64decode(file["data"]) for file in update["downloads"]}
        if update["remark"]:
            self.remarks.append(update["remark"])
        return update

    def step_until(self, is_so):
        for _ in range(5000):
            self.step()
            if is_so():
                return self
        raise AssertionError("it never came about")

    def wait(self):
        """Step until the worker would stop. The PDP-8 may never rest, and gets only one step."""
        return self.step_until(lambda: self.update["delay"] is None or self.site["panel"])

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
        return self.site["game"]

    @property
    def now(self):
        return self.game["instruments"]["now"]

    @property
    def paper(self):
        return "\n".join((self.game or self.site["panel"])["paper"]["lines"])

    @property
    def caption(self):
        parts = (self.game or self.site["calculator"] or self.site["panel"])["caption"]
        return "".join(part if isinstance(part, str) else f"<{part['kind']}>" for part in parts)

    @property
    def settings(self):
        return [switch["label"] for switch in self.game["changed_settings"]]
