"""Each place's main job in WebKit and in Firefox, with the site on nginx as Debian sets it up."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from lander.web.builder.build import copy_site
from tests.browser.conftest import require
from tests.browser.drivers import ENTER, eventually, firefox, free_port, running, webkit
from tests.browser.visitor import GOOD_LINK

RATE = '//form[contains(@class, "throttle")]//input[@type="text"]'
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root public; }}
}}
"""


@pytest.fixture(scope="module")
def address(site):
    nginx = require(shutil.which("nginx", path=f"{os.defpath}:/usr/sbin"), "nginx is missing")
    with tempfile.TemporaryDirectory() as folder:
        copy_site(site, Path(folder, "public"))
        Path(folder, "nginx.conf").write_text(NGINX.format(port=(port := free_port())), "utf-8")
        with running(nginx, "-p", folder, "-c", "nginx.conf"):
            eventually(lambda: socket.create_connection(("127.0.0.1", port)), "served").close()
            yield f"http://127.0.0.1:{port}/"


@pytest.fixture(scope="module", params=["WebKitWebDriver", "firefox-esr"])
def other(request, address, tmp_path_factory):
    require(shutil.which(request.param), f"{request.param} is missing")
    start = firefox if request.param == "firefox-esr" else webkit
    with start(tmp_path_factory.mktemp("profile")) as driver:
        driver.open(address)
        driver.reads("K=:")
        yield driver


def go_to(driver, page):
    driver.click(f'//nav/a[@href="#{page}"]')


def test_a_typed_flight_lands_and_yes_starts_another(other):
    go_to(other, "game")
    other.press("New game")
    other.click(RATE)
    other.type(ENTER.join([*"0" * 7, "164.31426784", *["200"] * 7, ""]))
    other.reads("IMPACT VELOCITY OF 5.58 M.P.H.")
    other.reads("A good landing, at 5.58 MPH.")
    other.type(f"yes{ENTER}")
    other.reads("0 seconds. Height 120 mi")


def test_a_click_on_the_rate_selects_it(other):
    go_to(other, "game")
    other.press("New game", "+")
    other.click(RATE)
    other.type(f"50{ENTER}")
    other.reads("K=:50 ")


def test_the_explorer_flies_through_the_moon_and_lands_with_the_fix(other):
    go_to(other, "bug")
    other.click('//input[@id="explored-rate"]')
    other.reads("It flies through the Moon!")
    other.click('//input[@role="switch"]')
    other.press("Softest landing")
    other.reads("It lands at 1.66 MPH.")


def test_the_calculator_flies_two_turns(other):
    go_to(other, "calculator")
    other.reads("Mathemagician")
    other.press("New game", "3", "6")
    other.reads("Fuel 90, speed 21, height 258.")


def test_the_pdp8s_lesson_can_be_done_with_its_buttons(other):
    go_to(other, "pdp8")
    other.press("Lesson")
    steps = [("0200", "Load Add"), ("7604", "Dep"), ("7040", "Dep"), ("7402", "Dep")]
    for word, switch in [*steps, ("0200", "Load Add")]:
        other.press(f"Set the switches to {word}", switch)
    other.press("Start")
    other.reads("the Accumulator has their opposite, 7577.")


def test_a_rival_from_a_link_outlasts_a_reload(other, address):
    other.open(f"{address}{GOOD_LINK}&name=Ann")
    other.press("Fly against it")
    other.reads("against Ann")
    other.script("document.body.replaceChildren(), location.reload()")  # So the old text is gone.
    other.reads("against Ann")
    other.open(f"{address}#logbook")
    other.reads("It is kept in this browser")
    warns = "seven days" in other.script("document.body.textContent")
    assert warns == ("WebKit" in other.script("navigator.userAgent"))


def test_only_safari_is_told_that_a_copy_on_the_home_screen_starts_empty(other):
    other.press("Menu", "About this page")
    other.reads("wrote the game at school")
    warns = "starts empty" in other.script("document.querySelector('dialog').textContent")
    other.click('//button[@aria-label="Close"]')
    assert warns == ("WebKit" in other.script("navigator.userAgent"))


@pytest.mark.parametrize(
    ("name", "fault"), [("page.js", 500), ("page.css", "dropped"), ("pyodide.asm.wasm", "dropped")]
)
def test_a_file_that_fails_gets_another_try(other, host, name, fault):
    host.faults = {name: fault}
    other.open(f"{host.address}#calculator")
    # Firefox answers null while one page gives way to the next, so the page itself does the search.
    offers = "[...document.querySelectorAll('button')].some((it) => it.textContent == 'Try again')"
    eventually(lambda: other.script(offers), "offered another try")
    host.faults = {}
    other.script("document.body.dataset.old = 'yes'")
    other.press("Try again")
    eventually(lambda: other.script("document.body && !document.body.dataset.old"), "loaded again")
    other.reads("Fuel 99, speed 20, height 300.")


def test_with_no_webassembly_the_story_opens_and_the_game_says_why_it_cannot(address, tmp_path):
    require(shutil.which("WebKitWebDriver"), "WebKitWebDriver is missing")
    with webkit(tmp_path, JSC_useWasm="0") as driver:
        driver.open(f"{address}#bug")
        driver.reads("It flies through the Moon!")
        go_to(driver, "game")
        driver.reads("It needs WebAssembly, which is turned off here.")


def test_web_serial_on_firefoxs_mock_port_which_sends_back_what_it_gets(address, tmp_path):
    require(shutil.which("firefox-esr"), "firefox-esr is missing")
    mock = {"dom.webserial.testing.enabled": True, "dom.webserial.gated": False}
    with firefox(tmp_path, **mock) as driver:
        driver.open(f"{address}#pdp8")
        driver.click('//option[.="A typewriter"]')
        driver.script("(window.wrappedJSObject ?? window).navigator.serial.autoselectPorts = true")
        driver.press("Menu", "Connect a real terminal", "Choose a port…")
        driver.reads("terminal connected")
        driver.click('//input[@aria-label="Type on its Teletype"]')
        driver.type("Q")
        # The typewriter prints each key, which the port sends back as another key.
        eventually(lambda: driver.script("document.body.textContent").count("Q") > 3, "echoed")
