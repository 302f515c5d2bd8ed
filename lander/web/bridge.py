"""The bridge from the page to the controllers. All that crosses it is JSON, with files in base64.

    bridge = Bridge('{"files": {}}')
    bridge.receive('{"action": {"kind": "Type", "text": "170\\r"}}')
    bridge.step()    # What has changed, and how long to wait before the next step.

The worker, in page/python/worker.ts, does no more than make those three calls.
"""

import json
import time
from base64 import b64decode, b64encode
from contextlib import suppress

from lander.jobs import Clock
from lander.web import originals
from lander.web.json_values import action_from_json, changes
from lander.web.site import SiteController, SiteSnapshot
from lander.web.store import BrowserStore


class Bridge:
    """Takes the page's messages, and gives it an update after each step of work."""

    def __init__(self, start: str, clock: Clock = time.monotonic) -> None:
        """Start from JSON that has the browser's kept files, and any originals from the server."""
        fields = json.loads(start)
        self._store = BrowserStore()
        for name, text in fields["files"].items():
            with suppress(ValueError):  # One damaged file must not keep the page from starting.
                self._store.restore(name, b64decode(text))
        originals.install_kept(self._store)
        for text in fields.get("originals", ()):
            originals.install(b64decode(text), self._store)
        self.site = SiteController(self._store, fields.get("is_reload", False), clock)
        self._sent: SiteSnapshot | None = None
        self._received, self._remark = 0, ""

    def receive(self, message: str) -> None:
        """Take an action, which may come with the file that it is about, or take an original."""
        fields = json.loads(message)
        self._received += 1
        file = fields.get("file")
        if action := fields.get("action"):
            if file:
                self._store.upload(file["name"], b64decode(file["data"]))
            self.site.do(action_from_json(action))
        elif originals.install(b64decode(file["data"]), self._store):
            self.site.use_originals()
        else:
            titles = " nor ".join(each.title for each in originals.WANTED)
            self._remark = f"{file['name']} is neither {titles}."

    def step(self) -> str:
        """Do a slice of work, and return JSON that says what has changed and when to step next."""
        self.site.advance()
        snapshot, before = self.site.snapshot(), self._sent
        self._sent = snapshot
        stored = self._store.take_changes().items()
        update = {
            "changes": changes(before, snapshot) if snapshot != before else None,
            "stored": {name: None if data is None else _as_text(data) for name, data in stored},
            "downloads": [
                {"name": name, "data": _as_text(data)}
                for name, data in self._store.take_downloads()
            ],
            "remark": self._remark,
            "received": self._received,
            "delay": self.site.delay(),
        }
        self._remark = ""
        return json.dumps(update, allow_nan=False)


def _as_text(data: bytes) -> str:
    return b64encode(data).decode()
