"""Fetching, against a server on loopback and a stand-in for an original."""

import errno
import hashlib
import socket
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from lander import LanderError
from lander.cli import main
from lander.storage import originals
from lander.storage.downloads import download

CONTENT = b"01.10 Q\r\n"
STAND_IN = originals.Original(
    "ours.fc", "A stand-in", f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"
)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = b"something else" if self.path == "/wrong" else CONTENT
            self.send_response(404 if self.path == "/missing" else 200)
            self.send_header("Content-Length", len(body) + (self.path in ("/cut", "/stalled")))
            self.end_headers()
            self.wfile.write(body)
            if self.path == "/stalled":
                finished.wait(10)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield lambda *paths: replace(
            STAND_IN, urls=[f"http://127.0.0.1:{http.server_port}{p}" for p in paths]
        )
        finished.set()
        http.shutdown()


@pytest.fixture
def fetch(monkeypatch):
    def run(original, *arguments):
        for name in list(originals.ORIGINALS):
            monkeypatch.delitem(originals.ORIGINALS, name)
        monkeypatch.setitem(originals.ORIGINALS, original.name, original)
        return CliRunner().invoke(main, ["fetch", *map(str, arguments)])

    return run


def test_the_list_option_is_refused_together_with_a_folder_to_install_from(fetch, tmp_path):
    result = fetch(STAND_IN, "--list", "--from", tmp_path)
    assert (result.exit_code, "leave out --list" in result.stderr) == (2, True)


def test_fetch_replaces_a_damaged_copy(server, fetch, home):
    STAND_IN.install(b"damaged")
    assert "missing" in fetch(server("/good"), "--list").stdout
    result = fetch(server("/good"))
    assert (result.exit_code, STAND_IN.read()) == (0, CONTENT)
    assert "installed" in result.stdout


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/wrong", "checksum"),
        ("/missing", "404"),
        ("/cut", "connection"),
        ("/stalled", "no answer"),
    ],
)
def test_a_failed_download_leaves_nothing_and_says_what_to_do(server, home, path, cause):
    with pytest.raises(LanderError, match=cause) as failure:
        download(server(path), timeout=0.3)
    assert str(home / "ours.fc") in str(failure.value)
    assert list(home.iterdir()) == []


def test_the_second_source_is_tried_when_the_first_fails(server):
    download(server("/missing", "/good"))
    assert STAND_IN.read() == CONTENT
    assert len(originals.FOCAL_TAPE.urls) == 2


@pytest.mark.parametrize("proxy", ["{scheme}://127.0.0.1:{port}", "http://[", "http://"])
@pytest.mark.parametrize("scheme", ["http", "socks5", "nonsense"])
def test_a_proxy_that_cannot_be_used_is_named(server, monkeypatch, proxy, scheme):
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.delenv("no_proxy")
        monkeypatch.setenv("http_proxy", proxy.format(scheme=scheme, port=deaf.getsockname()[1]))
        with pytest.raises(LanderError, match="the proxy cannot be used"):
            download(server("/good"), timeout=2)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (ValueError("Missing dependencies for SOCKS support."), "(it needs SOCKS support)"),
        (OSError("Unable to connect to proxy"), "(it is wrong, or does not answer)"),
        (ValueError("Failed to parse: http://["), "(it is wrong, or does not answer)"),
        (OSError("Read timed out."), "no answer in 15 s"),
        (OSError("[SSL: CERTIFICATE_VERIFY_FAILED]"), "certificate could not be checked"),
        (OSError(errno.ENOSPC, "No space left"), "home (No space left)"),
        (OSError("Connection aborted."), "the connection failed"),
    ],
    ids=str,
)
def test_a_fault_at_both_addresses_is_put_in_plain_words_once(server, monkeypatch, fault, cause):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr("pooch.retrieve", fail)
    with pytest.raises(LanderError) as failure:
        download(server("/first", "/second"))
    assert str(failure.value).count(cause) == 1


def test_a_tilde_in_lander_home_means_the_same_folder_for_downloading_and_for_reading(
    server, monkeypatch, home
):
    monkeypatch.setenv("LANDER_HOME", "~/kept")
    download(server("/good"))
    assert (STAND_IN.read(), STAND_IN.path) == (CONTENT, home.parent / "kept" / "ours.fc")


def test_fetch_from_a_folder_goes_by_checksum(fetch, tmp_path):
    folder = tmp_path / "downloads"
    (folder / "deep").mkdir(parents=True)
    assert "none of the originals" in fetch(STAND_IN, "--from", folder).stderr
    (folder / "ours.fc").write_bytes(b"01.10 T 1")
    assert "wrong checksum" in fetch(STAND_IN, "--from", folder).stderr
    (folder / "deep" / "renamed.txt").write_bytes(b"01.10 Q\n")
    assert fetch(STAND_IN, "--from", folder).exit_code == 0
    assert STAND_IN.path.read_bytes() == CONTENT


def test_a_rom_is_found_inside_a_zip(fetch, tmp_path):
    image = bytes(range(256)) * 8
    rom = originals.Original("rom", "A ROM", f"sha1:{hashlib.sha1(image).hexdigest()}")
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        archive.writestr("dump", image)
    assert fetch(rom, "--from", tmp_path).exit_code == 0
    assert rom.read() == image
