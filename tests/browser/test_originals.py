"""Getting the originals, from files or from a stand-in for GitHub on this computer."""

import json
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from lander.storage.originals import DOWNLOADABLE, FOCAL_TAPE, ORIGINALS, STORER
from tests.browser.host import StaticHost
from tests.browser.visitor import PHONE, expect

GITHUB = "https://raw.githubusercontent.com"
STORERS_GREETING = "CONTROL CALLING LUNAR MODULE"


@pytest.fixture
def github(host, tmp_path):
    """The stand-in. This test's copy of the site has its address wherever GitHub's was."""
    with StaticHost(tmp_path / "github", {"Access-Control-Allow-Origin": "*"}) as github:

        def redirected(data):
            return data.replace(GITHUB.encode(), github.origin.encode())

        index = host.site / "index.html"
        index.write_bytes(redirected(index.read_bytes()))
        with ZipFile(host.assets / "lander.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        with ZipFile(host.assets / "lander.zip", "w") as archive:
            for name, data in files.items():
                archive.writestr(name, redirected(data) if name.endswith(".toml") else data)
        yield github


@pytest.fixture
def downloader(newcomer, github):
    """A visitor at the dialog, whose button is known to lead only to the stand-in."""
    visitor = newcomer().open()
    visitor.allowed_origins.append(github.origin)
    urls = [url for source in visitor.page.evaluate("probe.sources") for url in source["urls"]]
    assert urls and all(url.startswith(f"{github.origin}/") for url in urls)
    visitor.choose("Download Storer's listing")
    assert github.requests == []
    return visitor


def publish(github, url, data):
    path = github.folder / urlsplit(url).path[1:]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def test_the_built_site_has_no_original(site):
    contents = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    with ZipFile(site / site.name / "lander.zip") as archive:
        contents += map(archive.read, archive.namelist())
    assert not any(each.recognise(data) for each in ORIGINALS.values() for data in contents)
    assert json.loads((site / "originals.json").read_text("utf-8")) == []


def test_a_download_that_fails_or_has_the_wrong_checksum_is_refused(downloader, github):
    downloader.press("Get them from GitHub")
    downloader.hears(f"{STORER.title} could not be downloaded.")
    for original in DOWNLOADABLE:
        publish(github, original.urls[0], b"01.10 T 1\r\n")
    downloader.press("Get them from GitHub")
    downloader.hears("What arrived is not one of")
    downloader.wait_for_rest()
    expect(downloader.dialog.get_by_role("listitem")).to_contain_text(["not here yet"] * 4)


def test_the_button_gets_them_from_any_source_that_answers(storer, tape, downloader, github):
    publish(github, STORER.urls[0], STORER.read())
    publish(github, FOCAL_TAPE.urls[-1], tape)
    downloader.press("Get them from GitHub", "Done")
    downloader.reads(STORERS_GREETING)
    assert github.requests[:3] == [urlsplit(url).path for url in STORER.urls + FOCAL_TAPE.urls]


def test_a_file_that_is_neither_is_refused(phone):
    phone.go_to("PDP-8")
    phone.press("The game")
    phone.give_files(lambda: phone.press("Choose my own copies…"), notes=b"01.10 T 1\r\n")
    phone.hears("notes is not one of")
    expect(phone.dialog.get_by_role("listitem")).to_contain_text(["not here yet"] * 4)


def test_with_ones_own_copies_the_game_runs_on_decs_tape(storer, tape, newcomer):
    visitor = newcomer(PHONE).open()
    visitor.choose("Move the game to the emulated PDP-8/I")
    visitor.give_files(lambda: visitor.press("Choose my own copies…"), a=tape, b=STORER.read())
    visitor.press("Watch it on the PDP-8")
    expect(visitor.place).to_contain_text("PDP-8")
    visitor.go_to("game")
    expect(visitor.button("on DEC's tape: undo")).to_be_visible()
    visitor.burn("170")
    visitor.hears("10 seconds.")
    visitor.reads(STORERS_GREETING)
    visitor.reads("14300.0 K=:")
