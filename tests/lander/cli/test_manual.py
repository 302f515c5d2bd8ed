"""Runs the manual's commands as they are printed, and checks the figures that it gives for them.

Commands that need a terminal, a port, the network or DEC's tapes are tested beside their code.
"""

import json
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from lander.cli import main

ROOT = Path(__file__).parents[3]
PAGES = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/**/*.md"))}
PAGES["README"] = (ROOT / "README.md").read_text("utf-8")
UNATTENDED = r"lander (?:compare|sweep|solve \w+|calc|punch|focal programs/)"
FIGURE = r"\d+\.\d+"


def commands_in(page):
    """Find each command that stands on an indented line, or between backquotes."""
    found = re.findall(rf"(?:^    |`)({UNATTENDED}[^`\n]*)", PAGES[page], re.M)
    return [command.strip() for command in found if "--rom original" not in command]


@cache
def output_of(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    assert result.exit_code == 0, (command, result.output)
    return result.stdout


def is_printed(figure, command):
    """Whether the command prints this figure, or one with more decimals that rounds to it."""
    decimals = len(figure.partition(".")[2])
    printed = re.findall(FIGURE, output_of(command))
    return figure in printed + [f"{float(each):.{decimals}f}" for each in printed]


def table_after(page, command):
    rest = PAGES[page].partition(f"    {command}\n")[2]
    return re.search(r"(^\|.*\n)+", rest, re.M)[0]


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)])
def test_the_commands_of_a_page_work_in_their_order(page, lander, tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    shutil.copytree(ROOT / "programs", tmp_path / "programs")
    shutil.copy(ROOT / "programs" / "lander.fc", tmp_path / "mine.fc")
    monkeypatch.chdir(tmp_path)
    for command in commands_in(page):
        files = set(tmp_path.iterdir())
        if command.startswith("lander focal"):  # It needs a real standard input.
            done = lander(*shlex.split(command)[1:], PYTHONPATH=str(ROOT))
            assert done.returncode == 0 and done.stdout, (command, done.stderr)
        else:
            assert output_of(command) or set(tmp_path.iterdir()) > files, command


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("bug", "lander solve lunar"),
        ("bug", "lander solve lunar --program newton"),
        ("proof", "lander solve lunar --goal perfect"),
    ],
)
def test_a_table_has_the_figures_of_the_command_above_it(page, command):
    figures = re.findall(FIGURE, table_after(page, command))
    assert len(figures) >= 8
    assert [figure for figure in figures if not is_printed(figure, command)] == []


def test_a_row_has_the_figures_of_the_command_that_starts_it():
    rows = re.findall(rf"^\| `({UNATTENDED}.*?)` (\|.*)", PAGES["bug"], re.M)
    assert len(rows) >= 4
    for command, cells in rows:
        figures = re.findall(FIGURE, cells)
        assert figures and all(is_printed(figure, command) for figure in figures), command


@pytest.mark.parametrize(
    ("page", "command", "words"),
    [
        ("bug", "lander compare", "164.31426785 1.56"),
        (
            "bug",
            "lander compare 0x7 170 200x6 170 0 0 30 0 8 10 9 100 --all",
            "21.36 226.12 21.35",
        ),
        ("bug", "lander compare 0x7 166.764 200x6 167.71971", "?30.05"),
        ("bug", "lander compare 0x7 168 200x6 167 15 0 8 11 9", "0.011"),
        ("bug", "lander solve lunar --physics 1969 --margin 0", "0.53 0.04"),
        ("proof", "lander solve lunar --goal perfect", "673.818 659.033"),
        ("pdp8", "lander compare 0x7 177.838 200x7 --fuel 16500 --all", "5.61 7.14"),
        ("play", "lander solve calc --first 5", "14 62,783"),
    ],
)
def test_the_figures_in_the_text_are_those_that_are_printed(page, command, words):
    assert command in commands_in(page)
    for figure in words.split():
        assert figure in PAGES[page] and figure in output_of(command), figure


def test_every_link_between_pages_leads_to_a_file_and_a_heading():
    for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        text = path.read_text("utf-8")
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = path.parent / file if file else path
            assert target.is_file(), (path.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in anchors, (path.name, file, anchor)


def test_the_exercise_of_one_line_gives_the_impact_that_its_page_says(tmp_path):
    [line] = re.findall(r"line 04.20 read\s+`(.*?)`", PAGES["bug"])
    ours = (ROOT / "programs" / "lander.fc").read_text("utf-8")
    (file := tmp_path / "mine.fc").write_text(f"{ours}04.20 {line}\n", "utf-8")
    printed = CliRunner().invoke(main, ["compare", "--program", str(file), "--json"]).stdout
    assert f"{json.loads(printed)['models'][-1]['impact_mph']:,.0f} MPH" in PAGES["bug"]
