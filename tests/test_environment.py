"""The tests' environment: none of the user's variables or files reaches a test."""

import json
import os
import subprocess
import sys
from pathlib import Path

import textual.constants

from tests.environment import known_environment

FOLDERS = """
import json, pathlib, platformdirs
folders = [pathlib.Path.home(), platformdirs.user_data_path(), platformdirs.user_cache_path()]
print(json.dumps(list(map(str, folders))))
"""


def test_a_variable_that_is_not_on_the_list_is_left_out(monkeypatch, tmp_path):
    usual = known_environment(tmp_path)
    for name in ("PYTHONUNBUFFERED", "LC_ALL", "TZ", "COLUMNS", "XDG_DATA_HOME", "NEVER_HEARD_OF"):
        monkeypatch.setenv(name, "1")
    assert known_environment(tmp_path) == usual


def test_a_command_that_a_test_starts_has_the_tests_own_empty_home(home):
    assert list(Path.home().iterdir()) == [] and "PYTHONUNBUFFERED" not in os.environ
    folders = json.loads(subprocess.check_output([sys.executable, "-c", FOLDERS]))
    assert [Path(folder).is_relative_to(home.parent) for folder in folders] == [True] * 3


def test_textual_has_its_usual_settings():
    assert (textual.constants.ESCAPE_DELAY, textual.constants.MAX_FPS) == (0.1, 60)


def test_textual_has_them_even_if_the_user_has_set_its_variables():
    test = f"{__file__}::test_textual_has_its_usual_settings"
    command = [sys.executable, "-m", "pytest", "-n0", "-p", "no:cacheprovider", test]
    users = os.environ | {"ESCDELAY": "25", "TEXTUAL_FPS": "5"}
    assert subprocess.run(command, env=users, capture_output=True, timeout=120).returncode == 0
