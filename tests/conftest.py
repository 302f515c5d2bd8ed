import os
import subprocess
import sys

import pytest

from lander.lunar import listings as game
from lander.storage.originals import FOCAL_TAPE, STORER

# Read before any test moves LANDER_HOME.
INSTALLED = {original: original.read() for original in (STORER, FOCAL_TAPE) if original.installed}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts with no originals and a plain terminal, whatever the user has."""
    monkeypatch.setenv("LANDER_HOME", str(tmp_path / "home"))
    for setting in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(setting, raising=False)
    return tmp_path / "home"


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
    return game.original()


@pytest.fixture(params=["bundled", "storer"])
def program(request):
    return game.bundled() if request.param == "bundled" else request.getfixturevalue("storer")


@pytest.fixture
def lander():
    """Run the command as a process, with pipes."""

    def run(*arguments, keys="", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "lander", *map(str, arguments)],
            input=keys.encode(),
            capture_output=True,
            env=os.environ | environment,
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        return done

    return run
