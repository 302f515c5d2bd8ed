"""One Chromium and one built site for all the tests here.

They need `uv sync --group browser`, `npm install`, Chromium, and one run of `lander web`. They
download nothing themselves, and skip if something is missing. LANDER_NEEDS_BROWSER=1 makes that a
failure. LANDER_CHROMIUM names a Chromium that is not on the path.
"""

import os
import shutil
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

from lander.web.builder import packages
from lander.web.builder.build import built_site, copy_site
from tests.browser.host import StaticHost
from tests.browser.visitor import LAPTOP, PHONE, Visitor

HERE = Path(__file__).parent
AXE = HERE.parents[1] / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# No name can be looked up, so nothing can leave this computer, whatever the page does.
CHROMIUM_OPTIONS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
]


def require(thing, reason):
    if not thing:
        (pytest.fail if os.environ.get("LANDER_NEEDS_BROWSER") else pytest.skip)(reason)
    return thing


@pytest.fixture(scope="package")
def browser():
    require(find_spec("playwright"), "Playwright is missing; `uv sync --group browser` gets it")
    names = [os.environ["LANDER_CHROMIUM"]] if "LANDER_CHROMIUM" in os.environ else CHROMIUM_NAMES
    found = next(filter(None, map(shutil.which, names)), None)
    chromium = require(found, "Chromium is not on the path, or where LANDER_CHROMIUM says")
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop running until it stops, and the TUI's tests need their own.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture(scope="package")
def site(browser):
    """The built site, in the user's cache. No test may change it."""
    require(shutil.which("node"), "Node.js is missing")
    has_packages = all((packages.node_modules() / name).is_dir() for name in packages.PINS)
    require(has_packages, "the site's packages are missing; one run of `lander web` gets them")
    return built_site(print)


@pytest.fixture(scope="package")
def axe():
    require(AXE.exists(), "axe is missing; `npm install` gets it")
    return AXE.read_text("utf-8")


@pytest.fixture(scope="package")
def shared_host(site, tmp_path_factory):
    with StaticHost(tmp_path_factory.mktemp("host")) as host:
        copy_site(site, host.site)
        yield host


@pytest.fixture
def host(site, tmp_path):
    """A host of the test's own, whose copy of the site it may change."""
    with StaticHost(tmp_path / "host") as host:
        copy_site(site, host.site)
        yield host


@pytest.fixture
def newcomer(browser, host):
    """Return a function that makes a visitor with nothing stored, who has not opened the page."""
    with ExitStack() as visitors:

        def make(device=LAPTOP, **options):
            visitor = Visitor.with_own_profile(browser, host, device, **options)
            visitors.callback(visitor.leave)
            return visitor

        yield make


@pytest.fixture(scope="package")
def regulars(browser):
    """The visitors whose pages stay open between tests, since Python takes seconds to start."""
    return {}


@pytest.fixture
def regular(request, browser, shared_host, regulars):
    """Return a function that gives a device's open page, at the start of a new game."""
    failures, used = request.session.testsfailed, []

    def take(device):
        if device not in regulars:
            regulars[device] = Visitor.with_own_profile(browser, shared_host, device).open()
        used.append(device)
        return regulars[device]

    yield take
    for device in used:
        visitor = regulars.pop(device)
        with ExitStack() as unless_tidy:  # A page is used again only if all went well on it.
            unless_tidy.callback(visitor.page.context.close)
            if request.session.testsfailed == failures:
                visitor.check_conduct()
                regulars[device] = visitor.start_over()
                unless_tidy.pop_all()


@pytest.fixture
def phone(regular):
    return regular(PHONE)


@pytest.fixture
def laptop(regular):
    return regular(LAPTOP)


@pytest.fixture(params=["phone", "laptop"])
def visitor(request):
    return request.getfixturevalue(request.param)
