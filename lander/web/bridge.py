"""Between the page and the controllers. All that crosses is JSON, and files within it are base64.

    bridge = Bridge('{"files": {}}')
    bridge.receive('{"action": {"kind": "Type", "text": "170\\r"}}')
    bridge.step()    # What has changed, and how long to wait before the next step.

The worker, in page/python/worker.ts, does no more than make those three calls.
"""

import json
import time
from base64 import b64decode, b64encode

from lander.host.pacing import Clock
from lander.storage.originals import FOCAL_TAPE, STORER
from lander.web.json_values import action_from_json, changes
from lander.web.site import SiteController, SiteSnapshot
from lander.web.store import BrowserStore

ORIGINALS_FOLDER = "originals"


class Bridge:
    """Takes the page's messages, and gives it an update after each step of work."""

    def __init__(self, start: str, clock: Clock = time.monotonic) -> None:
        """`start` has the files that the browser kept, and any originals that the server offers."""
        fields = json.loads(start)
        self._store = BrowserStore(
            {name: b64decode(text) for name, text in fields["files"].items()}
        )
        kept = [
            data for name, data in self._store.kept.items() if name.startswith(ORIGINALS_FOLDER)
        ]
        for data in (*kept, *map(b64decode, fields.get("originals", ()))):
            self._install(data)
        self.site = SiteController(self._store, clock)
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
        elif self._install(b64decode(file["data"])):
            self.site.use_originals()
        else:
            self._remark = f"{file['name']} is neither {STORER.title} nor {FOCAL_TAPE.title}."

    def step(self) -> str:
        self.site.advance()
        snapshot, before = self.site.snapshot(), self._sent
        self._sent, remark, self._remark = snapshot, self._remark, ""
        stored = self._store.take_changes().items()
        update = {
            "changes": changes(before, snapshot) if snapshot != before else None,
            "stored": {name: None if data is None else _as_text(data) for name, data in stored},
            "downloads": [
                {"name": name, "data": _as_text(data)}
                for name, data in self._store.take_downloads()
            ],
            "remark": remark,
            "received": self._received,
            "delay": self.site.delay(),
        }
        return json.dumps(update, allow_nan=False)

    def _install(self, data: bytes) -> bool:
        """Install whichever original has this checksum, and return whether one has."""
        for original in (STORER, FOCAL_TAPE):
            if copy := original.recognise(data):
                original.install(copy)
                self._store.put(f"{ORIGINALS_FOLDER}/{original.name}", copy)
                return True
        return False


def _as_text(data: bytes) -> str:
    return b64encode(data).decode()
