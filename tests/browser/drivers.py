"""WebKit and Firefox, which Playwright cannot drive, through the same few WebDriver commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser.visitor import PATIENCE_MILLISECONDS

ENTER = "\ue007"
# Neither browser may call home, so all but this computer is sent to a port where nothing listens.
NOWHERE = {"http_proxy": "http://127.0.0.1:9", "https_proxy": "http://127.0.0.1:9"}
FIREFOX_SETTINGS = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.dns.disabled": True,
}


class Refused(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(attempt, what):
    deadline, error = time.monotonic() + PATIENCE_MILLISECONDS / 1000, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (OSError, Refused) as refusal:
            error = refusal
        time.sleep(0.05)
    raise AssertionError(f"never {what}: {error}")


@contextmanager
def running(*command, **environment):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | environment
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class Driver:
    """A subclass sends one command, which has a path for WebKit and a name for Firefox."""

    def open(self, url):
        self.send("url", "Navigate", url=url)

    def script(self, text):
        return self.send("execute/sync", "ExecuteScript", script=f"return {text}", args=[])

    def click(self, xpath):
        def attempt():
            [element] = self.send("element", "FindElement", using="xpath", value=xpath).values()
            self.send(f"element/{element}/click", "ElementClick", id=element)
            return True

        eventually(attempt, f"clicked {xpath}")

    def press(self, *names):
        for name in names:
            self.click(f'(//button[normalize-space()="{name}"])[last()]')

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send(
            "actions", "PerformActions", actions=[{"type": "key", "id": "k", "actions": strokes}]
        )

    def reads(self, words):
        def text():  # A script gets no answer while the page is being replaced.
            return " ".join((self.script("document.body?.textContent") or "").split())

        eventually(lambda: words in text(), f"read {words!r}")


class WebKit(Driver):
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        started = eventually(lambda: self.send("", "", capabilities={}), "started")
        self._address += f"/{started['sessionId']}"

    def send(self, path, _name, **fields):
        request = Request(f"{self._address}/{path}".rstrip("/"), json.dumps(fields).encode())
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            raise Refused(error.read()) from None


class Firefox(Driver):
    """Each message is its length, a colon, and JSON."""

    def __init__(self, port):
        connection = eventually(lambda: socket.create_connection(("127.0.0.1", port)), "started")
        self._line = connection.makefile("rwb")
        self._receive()
        self.send("", "NewSession")

    def send(self, _path, name, **fields):
        data = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
        self._line.write(b"%d:%s" % (len(data), data))
        self._line.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refused(error["message"])
        return result.get("value")

    def _receive(self):
        length = b"".join(iter(lambda: self._line.read(1) or b":", b":"))
        return json.loads(self._line.read(int(length)))


@contextmanager
def webkit(folder, **environment):
    port, homes = free_port(), {f"XDG_{kind}_HOME": str(folder) for kind in ("DATA", "CACHE")}
    command = ("xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}")
    with running(*command, no_proxy="127.0.0.1", **NOWHERE, **homes, **environment):
        yield WebKit(port)


@contextmanager
def firefox(folder, **settings):
    port = free_port()
    settings = FIREFOX_SETTINGS | {"marionette.port": port} | settings
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in settings.items()
    )
    (folder / "user.js").write_text("\n".join(lines), "utf-8")
    with running(
        "firefox-esr", "--headless", "--marionette", "--profile", folder, HOME=str(folder)
    ):
        yield Firefox(port)
