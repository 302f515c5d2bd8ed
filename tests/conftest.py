import gc
import importlib
import os
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import pytest
import textual.constants
from hypothesis import HealthCheck, settings

from lander.focal.runtimes import Runtime
from lander.lunar.listing import listings
from lander.lunar.pilot import outlook
from lander.storage.originals import BIN_LOADER, DOWNLOADABLE, FOCAL_AS_SOLD, FOCAL_TAPE, STORER
from lander.web.builder import packages
from tests.environment import home_at, known_environment
from tests.terminal import Adapter

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Only these two things are taken from the user's home: the originals, and the site's packages.
INSTALLED = {original: original.read() for original in DOWNLOADABLE if original.installed}
SITE_CACHE = packages.cache()


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session):
    """Replace the environment, after xdist has started its workers and before any test is read."""
    scratch = tempfile.TemporaryDirectory(prefix="lander-tests-", ignore_cleanup_errors=True)
    session.config.add_cleanup(scratch.cleanup)
    variables = known_environment(Path(scratch.name))
    os.environ.clear()
    os.environ.update(variables)
    if sys.platform != "win32":
        time.tzset()
    # A plugin of pytest's has already imported Textual, which took its settings from the user's
    # variables.
    importlib.reload(textual.constants)
    packages.cache = lambda: SITE_CACHE


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Group the tests by worker, so that those which share fixtures or pages run together.

    The terminal app's tests are spread out, as they share nothing and are too slow for one worker.
    """
    for item in items if config.pluginmanager.has_plugin("xdist") else ():
        if (folder := item.path.parent.name) != "tui":
            group = folder if folder == "browser" else f"{folder}-{item.path.stem}"
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Use one more worker than there are cores, since tests of terminals often wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Keep the garbage collector from searching thousands of collected tests over and over."""
    gc.freeze()
    gc.set_threshold(200_000)


def pytest_sessionfinish():
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def signals():
    """Reset the signals, which commands would inherit as ignored if we run under nohup or &."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def searches():
    """Hundreds of tests fly the same turns, so each of the pilot's searches is made only once.

    A search that is remembered takes as many steps as it did, so the order of tests has no effect.
    """
    search, known = outlook.find_landing, {}

    def find_landing(flight, *, thorough):
        key = flight.model, flight.craft, " ".join(map(str, flight.rates)), thorough
        if key not in known:
            steps, count = search(flight, thorough=thorough), 0
            try:
                while True:
                    yield next(steps)
                    count += 1
            except StopIteration as end:
                known[key] = count, end.value
        else:
            yield from [None] * known[key][0]
        return known[key][1]

    outlook.find_landing = find_landing


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """Every test has an empty home of its own. Return its data folder, which does not exist yet."""
    (users_home := homes / uuid.uuid4().hex).mkdir()
    folder = users_home / "lander-home"
    for name, value in (home_at(users_home) | {"LANDER_HOME": str(folder)}).items():
        monkeypatch.setenv(name, value)
    return folder


def _install(original):
    if original not in INSTALLED:
        pytest.skip(f"{original.title} is not installed; `lander fetch` gets it")
    original.install(INSTALLED[original])
    return INSTALLED[original]


@pytest.fixture
def tape(home):
    return _install(FOCAL_TAPE)


@pytest.fixture
def storer(home):
    _install(STORER)
    return listings.original()


@pytest.fixture
def cold_start_tapes(storer):
    return _install(BIN_LOADER), _install(FOCAL_AS_SOLD)


@pytest.fixture(params=["bundled", "storer"])
def program(request):
    return listings.bundled() if request.param == "bundled" else request.getfixturevalue("storer")


@pytest.fixture
def lander():
    """Run the command as a process, with pipes. This system's line ends are given as LF."""

    def run(*arguments, keys="", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "lander", *map(str, arguments)],
            input=keys.encode() if isinstance(keys, str) else keys,
            capture_output=True,
            env=os.environ | environment,
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        done.stderr = done.stderr.replace(os.linesep, "\n")
        if "--raw" not in arguments:
            done.stdout = done.stdout.replace(os.linesep, "\n")
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def adapter(tmp_path):
    adapter = Adapter(tmp_path / "tty")
    yield adapter
    adapter.unplug()


@pytest.fixture(params=["interpreter", "cpu"])
def runtime(request):
    if request.param == "cpu":
        request.getfixturevalue("tape")
    return Runtime(on_tape=True) if request.param == "cpu" else Runtime()


@pytest.fixture
def runtime_option(runtime):
    return ["--engine", "cpu" if runtime.on_tape else "interpreter"]
