"""Every command that the manual, the help or a message prints can be pasted into any shell."""

import ast
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from lander.cli import main

ROOT = Path(__file__).parents[3]
PROGRAMS = r"lander|uv|pip|apt|brew|sudo|systemctl|sed|printf|socat|picocom|\.ci/\w+"
COMMAND = re.compile(rf"(?:[A-Z_]+=\S+ )*(?:{PROGRAMS})(?: .*)?")
NAMES_A_SHELL = re.compile(r"\b(bash|zsh|PowerShell|cmd)\b")
# The four shells agree on these. On Windows, click expands ~ and * in the shell's place.
WORD = r'(?:[\w./:+*~-]+|=|"[^"$`!%\\]*")'
PORTABLE = re.compile(rf"[a-z]+(?: {WORD})*")
SHELLS = {
    "bash": ["bash", "--norc", "--noediting", "-i"],
    "zsh": ["zsh", "-f", "+o", "zle", "-is"],
}
if sys.platform == "win32":
    SHELLS = {
        "cmd": ["cmd", "/q", "/c", "lines.cmd"],
        "Windows PowerShell": ["powershell", "-NoProfile", "-Command", "-"],
    }
SHELLS["PowerShell 7"] = ["pwsh", "-NoProfile", "-Command", "-"]


def commands_in(text):
    """Yield each command that is indented or in backquotes, unless its shell is named beside it."""
    paragraphs = re.split(r"\n\n|\n(?=\|)", text)
    for before, paragraph in zip(["", *paragraphs], paragraphs, strict=False):
        is_block = paragraph.startswith("    ")
        if not NAMES_A_SHELL.search(before if is_block else paragraph):
            quoted = re.findall(r"`([^`]+)`", " ".join(paragraph.split()))
            lines = map(str.strip, paragraph.splitlines()) if is_block else quoted
            yield from filter(COMMAND.fullmatch, lines)


def helps(command):
    # Click keeps the help option that it first makes, so this must have the product's settings.
    wide = {"terminal_width": 500, "max_content_width": 500}
    context = click.Context(command, **main.context_settings, **wide)
    yield re.sub(r"  Examples?:\n", "", command.get_help(context))
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from helps(command.get_command(context, name))


def strings_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield inspect.cleandoc(node.value)


@pytest.fixture(scope="module")
def printed():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/*/*.md")]
    sources = {
        "pages": [path.read_text("utf-8") for path in pages],
        "help": list(helps(main)),
        "messages": [text for path in ROOT.glob("lander/**/*.py") for text in strings_in(path)],
    }
    found = [{c for text in texts for c in commands_in(text)} for texts in sources.values()]
    assert all(len(commands) > 10 for commands in found)
    return sorted(set().union(*found))


def test_each_command_has_only_what_all_four_shells_read_alike(printed):
    assert [command for command in printed if not PORTABLE.fullmatch(command)] == []


@pytest.mark.parametrize(
    "command",
    [
        "uv run lander # the game",
        "uv tool install '.[plot]'",
        "lander --flight #v=1&rates=0",
        "lander pdp8 TAPE < /dev/null",
        "lander compare 0,0,170",
        "LANDER_COMPILE=1 uv tool install .",
        "lander pdp8 TAPE \\",
    ],
)
def test_a_command_that_some_shell_misreads_is_found_unless_its_shell_is_named(command):
    for text in (f"Run this:\n\n    {command}\n", f"Run `{command}`."):
        assert list(commands_in(text)) == [command] and not PORTABLE.fullmatch(command)
        assert list(commands_in(f"In bash: {text}")) == []


@pytest.mark.parametrize("name", ["mine.fc", "my lander.fc", "Ann's (2) & Bo's.fc"])
def test_a_command_that_names_the_users_file_can_be_pasted_too(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "programs" / "lander.fc", name)
    solved = CliRunner().invoke(main, ["solve", "lunar", "--arithmetic", "ieee", "--program", name])
    [command] = re.findall(r"lander play .*", solved.stdout)
    assert PORTABLE.fullmatch(command) and shlex.split(command)[-1] == name


@pytest.mark.parametrize("shell", SHELLS)
def test_a_real_shell_passes_on_the_words_of_each_command(shell, printed, tmp_path):
    if not shutil.which(SHELLS[shell][0]):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ann.txt").touch()
    echo = "import json, sys\nprint(json.dumps(sys.argv[1:]), file=open('words', 'a'))"
    (tmp_path / "echo.py").write_text(echo, "utf-8")
    python = Path(sys.executable)
    lines = "".join(f"{python.name} -S echo.py {command}\n" for command in printed) + "exit\n"
    (tmp_path / "lines.cmd").write_text(lines, "utf-8")
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        SHELLS[shell],
        input=lines,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "POWERSHELL_TELEMETRY_OPTOUT": "1"},
        capture_output=True,
        start_new_session=True,  # An interactive shell would otherwise take over the terminal.
        timeout=600,
    )

    def expanded(words):
        return [os.path.expanduser(word).replace("*", "ann") for word in words]  # noqa: PTH111

    passed_on = map(json.loads, (tmp_path / "words").read_text("utf-8").splitlines())
    assert list(map(expanded, passed_on)) == [expanded(shlex.split(each)) for each in printed]
