"""Building and serving the site, with a stand-in for npm. The browser's tests use the real one."""

import hashlib
import http.client
import io
import json
import re
import shutil
import socket
import sys
import tarfile
import threading
from base64 import b64decode
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from lander import LanderError
from lander.cli import web as web_command
from lander.storage.originals import STORER
from lander.web.builder import build, packages
from lander.web.builder.server import open_server

CHECKOUT = Path(__file__).parents[3]
OLD, NEW = "lander-000000000000", "lander-111111111111"
INDEX = (build.PAGE / "index.html").read_text("utf-8")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Start with an empty cache, and with no program on the path."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for module in (packages, build):
        monkeypatch.setattr(module, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Stand in for npm with one package, the only one pinned. Return the list of its calls."""
    archive, calls = tmp_path / "archive", tmp_path / "calls"
    with tarfile.open(archive, "w:gz") as files:
        entry = tarfile.TarInfo("package/LICENSE")
        entry.size = 4
        files.addfile(entry, io.BytesIO(b"Free"))
    record = f"print(*sys.argv[1:], file=open({str(calls)!r}, 'a', encoding='utf-8'), flush=True)"
    put_program(tmp_path / "bin/npm", f"{record}; shutil.copy({str(archive)!r}, 'a.tgz')")
    pin = {"version": "1.2.3", "sha256": hashlib.sha256(archive.read_bytes()).hexdigest()}
    monkeypatch.setattr(packages, "PINS", {"@some/thing": pin})
    return calls


def put_program(path, code):
    """Make a command that runs this Python. On Windows it is a batch file, as npm is."""
    script = path.with_name(f"{path.name}-code")
    script.write_text(f"import shutil, sys; {code}", "utf-8")
    command = f'"{sys.executable}" "{script}"'
    if sys.platform == "win32":
        path.with_suffix(".cmd").write_text(f"@{command} %*\n", "oem")
    else:
        path.write_text(f'#!/bin/sh\nexec {command} "$@"\n', "utf-8")
        path.chmod(0o755)


def cached_site(cache, name):
    site = cache / "sites" / name
    (site / name).mkdir(parents=True)
    (site / name / "page.js").write_text(name, "utf-8")
    (site / "index.html").write_text(INDEX.replace("VERSION/", f"{name}/"), "utf-8")
    (site / "service-worker.js").write_text(
        f'const VERSION = "{name}";\nconst FILES = ["page.js"];', "utf-8"
    )
    (site / "originals.json").write_bytes(b"[]\n")
    for page in set(build.PAGES) - {"index.html"}:
        (site / page).write_text(name, "utf-8")
    for file in build.TOP_FILES:
        shutil.copy(site / file, site / name)
    return site


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def web(*arguments):
    return CliRunner().invoke(web_command.web, list(map(str, arguments)), catch_exceptions=False)


# Packages


def test_with_no_npm_one_message_says_what_to_install(lander, tmp_path):
    done = lander("web", "--build", tmp_path / "site")
    assert (done.returncode, done.stdout) == (1, "")
    [message] = done.stderr.splitlines()
    assert "needs Node.js" in message and not (tmp_path / "site").exists()


def test_a_package_is_fetched_once_and_none_of_its_scripts_is_run(npm):
    said = []
    for _ in range(2):
        packages.fetch_packages(said.append)
    assert (packages.node_modules() / "@some/thing/LICENSE").read_text("utf-8") == "Free"
    assert npm.read_text("utf-8") == "pack --ignore-scripts --loglevel=error @some/thing@1.2.3\n"
    assert said == ["Getting @some/thing 1.2.3 through npm..."]


def test_a_wrong_checksum_is_refused_and_nothing_is_cached(npm, cache):
    packages.PINS["@some/thing"]["sha256"] = "0" * 64
    with pytest.raises(LanderError, match="@some/thing@1.2.3 that has the wrong checksum"):
        build.built_site(print)
    assert files_in(cache) == [] and not (packages.node_modules() / "@some/thing").exists()


def test_a_failure_of_npm_is_given_in_its_own_words(npm, cache, tmp_path):
    put_program(tmp_path / "bin/npm", "sys.exit('The network is down.')")
    with pytest.raises(LanderError, match="npm failed, and said:\nThe network is down."):
        packages.fetch_packages(print)
    assert files_in(cache) == []


def test_an_old_node_is_named_as_the_cause(npm, tmp_path):
    put_program(tmp_path / "bin/node", "print('v16.20.2')")
    with pytest.raises(LanderError, match="needs Node.js 18 or later"):
        build.built_site(print)


def test_a_build_that_fails_leaves_no_site_in_the_cache(npm, cache, tmp_path):
    put_program(tmp_path / "bin/node", "print('v18.0.0')")
    with pytest.raises(OSError):  # The stand-in has no Pyodide.
        build.built_site(print)
    assert list((cache / "sites").iterdir()) == []


# Building


def test_the_browser_gets_our_programs_and_nothing_that_it_cannot_run():
    names = build.python_files()
    assert {"lander/web/bridge.py", "lander/programs/lander.fc"} <= set(names)
    assert not [name for name in names if name.startswith(("lander/tui", "lander/web/builder"))]
    assert not [name for name, path in names.items() if STORER.recognise(path.read_bytes())]


def test_the_sites_version_changes_when_the_pages_source_does(tmp_path, monkeypatch):
    (page := tmp_path / "page").mkdir()
    monkeypatch.setattr(build, "PAGE", page)
    versions = []
    for text in ("a", "b", "a"):
        (page / "main.tsx").write_text(text, "utf-8")
        versions.append(build.version())
    assert versions[0] == versions[2] != versions[1]
    assert re.fullmatch("lander-[0-9a-f]{12}", versions[0])


def test_a_site_that_is_cached_is_written_without_npm_and_without_originals(
    cache, tmp_path, storer, tape
):
    name, target = cached_site(cache, build.version()).name, tmp_path / "new" / "public"
    assert web("--build", target).exit_code == 0
    assert files_in(target) == files_in(cache / "sites" / name) and len(files_in(target)) == 13
    assert json.loads((target / "originals.json").read_text("utf-8")) == []


@pytest.mark.parametrize("name", build.TOP_FILES)
def test_somebody_elses_file_is_not_written_over(tmp_path, name):
    (target := tmp_path / "public").mkdir()
    (target / name).write_text("mine", "utf-8")
    with pytest.raises(LanderError, match=f"{name} is not as lander wrote it"):
        web("--build", target)
    assert (files_in(target), (target / name).read_text("utf-8")) == ([name], "mine")


def test_a_file_is_no_folder_for_the_site(tmp_path):
    (tmp_path / "public").write_text("mine", "utf-8")
    with pytest.raises(LanderError, match="is a file"):
        web("--build", tmp_path / "public")


def test_an_older_version_is_replaced_and_other_files_stay(cache, tmp_path, monkeypatch):
    target = tmp_path / "public"
    (target / "lander-notes").mkdir(parents=True)
    (target / "lander-notes" / "a.txt").write_text("mine", "utf-8")
    for name in (OLD, NEW, NEW):
        monkeypatch.setattr(build, "version", lambda url, name=name: name)
        if not (cache / "sites" / name).exists():
            cached_site(cache, name)
        assert web("--build", target).exit_code == 0
    assert [path.name for path in sorted(target.glob("lander-*"))] == [NEW, "lander-notes"]
    assert f"{NEW}/page.js" in (target / "index.html").read_text("utf-8")
    assert NEW in (target / "service-worker.js").read_text("utf-8")


def contents_of(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


@pytest.fixture
def published(cache, tmp_path, monkeypatch):
    """Return a folder that has an older site, with a newer one ready to be built."""
    build.copy_site(cached_site(cache, OLD), target := tmp_path / "public")
    monkeypatch.setattr(build, "version", lambda url: NEW)
    cached_site(cache, NEW)
    return target


@pytest.mark.parametrize("name", build.TOP_FILES)
def test_a_file_that_was_changed_after_a_build_is_not_written_over(published, name):
    (published / name).write_text((published / name).read_text("utf-8") + "mine", "utf-8")
    before = contents_of(published)
    with pytest.raises(LanderError, match="not as lander wrote it"):
        web("--build", published)
    assert contents_of(published) == before


def test_a_file_that_was_added_to_an_older_version_stays(published):
    (published / OLD / "mine.txt").write_text("mine", "utf-8")
    web("--build", published)
    assert files_in(published / OLD) == ["mine.txt"]


def test_a_site_of_the_last_release_is_replaced(published):
    for name in ("originals.json", "service-worker.js"):
        (published / OLD / name).unlink()
    assert web("--build", published).exit_code == 0 and not (published / OLD).exists()


@pytest.mark.parametrize("room", range(13))
def test_a_disk_that_fills_leaves_the_old_site_whole(published, monkeypatch, room):
    before, copies, copy = contents_of(published), count(), shutil.copyfile

    def copy_while_there_is_room(source, target, **options):
        if next(copies) >= room:
            raise OSError(28, "No space left on device")
        return copy(source, target, **options)

    monkeypatch.setattr(shutil, "copyfile", copy_while_there_is_room)
    with pytest.raises(LanderError, match="No space left") as failure:
        web("--build", published)
    assert str(failure.value) == f"cannot write {published}: No space left on device"
    assert contents_of(published) == before


# Serving


@pytest.fixture
def server(cache):
    with open_server(cached_site(cache, NEW), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path):
    connection = http.client.HTTPConnection(*server.server_address, timeout=30)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_the_server_answers_this_computer_alone_and_gives_workers_the_pages_policy(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert f"{NEW}/page.js".encode() in get(server, "/")[2]
    status, headers, _ = get(server, f"/{NEW}/page.js")
    assert (status, headers["Content-Type"]) == (200, "text/javascript")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'")


def test_the_server_offers_no_original_when_none_is_installed(server):
    assert json.loads(get(server, "/originals.json")[2]) == []


def test_the_server_offers_the_originals_that_are_installed(server, tape):
    assert [b64decode(text) for text in json.loads(get(server, "/originals.json")[2])] == [tape]


@pytest.mark.parametrize(
    "path", ["/../secret", "/%2e%2e/secret", f"/{NEW}/../../secret", "/empty/"]
)
def test_the_server_serves_nothing_outside_the_site_and_lists_no_folder(server, cache, path):
    (cache / "sites" / "secret").write_text("secret", "utf-8")
    (cache / "sites" / NEW / "empty").mkdir()
    assert get(server, path)[0] == 404


def test_a_busy_port_is_refused_with_advice_to_choose_another(cache):
    cached_site(cache, build.version())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LanderError, match=f"cannot serve on port {port}.* another --port"):
            web("--port", port, "--no-open")


@pytest.mark.parametrize("opens", [True, False])
def test_the_command_prints_the_address_opens_it_and_ends_on_ctrl_c(cache, monkeypatch, opens):
    cached_site(cache, build.version())
    opened, has_opened = [], threading.Event()

    def open_browser(address):
        opened.append(address)
        has_opened.set()

    def serve_until_ctrl_c(server):
        assert not opens or has_opened.wait(60)
        raise KeyboardInterrupt

    monkeypatch.setattr(web_command.webbrowser, "open", open_browser)
    monkeypatch.setattr("socketserver.BaseServer.serve_forever", serve_until_ctrl_c)
    done = web("--port", 0, "--open" if opens else "--no-open")
    assert done.exit_code == 0 and done.stdout.startswith("http://127.0.0.1:")
    assert opened == ([done.stdout.strip()] if opens else [])


@pytest.mark.parametrize("given", ["--url https://a.org/", "--build public --url a.org"])
def test_a_public_address_is_accepted_only_for_a_build_and_only_if_it_is_complete(given):
    assert "takes an address such as" in web(*given.split()).output
