"""Serving the built site to this computer alone."""

import json
import re
import sys
from base64 import b64encode
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lander import LanderError
from lander.storage.originals import DOWNLOADABLE

HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # Windows may know other types for these, with which a browser would refuse to run them.
    extensions_map = {
        ".js": "text/javascript",
        ".css": "text/css",
        ".txt": "text/plain; charset=utf-8",
    }

    def do_GET(self) -> None:
        if self.path != "/originals.json":
            super().do_GET()
            return
        installed = (each.read() for each in DOWNLOADABLE if each.installed)
        body = json.dumps([b64encode(data).decode() for data in installed]).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        # The security policy in the page's <meta> does not apply to its workers, but a header does.
        index = Path(self.directory, "index.html").read_text("utf-8")
        if policy := re.search(r'content="(default-src[^"]*)"', index):
            self.send_header("Content-Security-Policy", policy[1])
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *arguments: object) -> None:
        """Say nothing of each request."""


class _Server(ThreadingHTTPServer):
    # On Windows, this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def handle_error(self, request: object, client_address: object) -> None:
        """Say nothing of a browser that leaves in the middle of a file."""


def open_server(site: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server((HOST, port), partial(_Handler, directory=str(site)))
    except OSError as error:
        raise LanderError(
            f"cannot serve on port {port}: {error.strerror}. If `lander web` is running already, "
            f"open http://{HOST}:{port}/ instead; otherwise choose another --port"
        ) from None
