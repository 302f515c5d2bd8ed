"""`lander calc`: its errors, and the firmware files that it reads and saves."""

import json
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from lander.calculator import firmware
from lander.cli import calc
from lander.storage import files
from lander.terminals import standard_input
from tests.recorded import INPUTS


def test_an_error_stays_on_show(lander):
    steps = json.loads(lander("calc", "--json", "50+60+1=").stdout)["steps"]
    assert [step["text"].strip() for step in steps[-3:]] == ["E", "E", "E"]


def test_the_games_three_numbers_are_labelled_and_those_of_a_sum_are_not(lander):
    assert lander("calc", "SEL6NXT3").stdout.endswith("fuel 96, speed 22, height 280\n")
    assert "fuel" not in lander("calc", "12x34=").stdout


def test_an_unknown_directive_is_named(lander, tmp_path):
    (tmp_path / "other.asm").write_text(".cpu tms1100\nloop: tcy 0\n br loop\n", "utf-8")
    done = lander("calc", "--rom", tmp_path / "other.asm")
    assert done.returncode == 1 and "line 1: there is no directive .cpu" in done.stderr


def test_a_name_that_ends_in_asm_gets_the_source(lander, tmp_path):
    saved = tmp_path / "OURS.ASM"
    assert [lander("calc", "--save-rom", saved).returncode for _ in range(2)] == [0, 0]
    assert saved.read_text("utf-8") == files.bundled("roms", "mathemagician.asm").read_text("utf-8")
    assert firmware.chosen(str(saved)) == firmware.ours()


def test_an_image_has_no_source_to_save(lander, tmp_path):
    done = lander("calc", "--rom", INPUTS / "firmware-0.1.0.bin", "--save-rom", tmp_path / "a.asm")
    assert done.returncode == 1 and "no source" in done.stderr
    assert not (tmp_path / "a.asm").exists()


def test_an_image_that_an_earlier_release_saved_as_asm_still_opens(tmp_path):
    shutil.copy(INPUTS / "firmware-0.2.0.bin", tmp_path / "ours.asm")
    assert firmware.chosen(str(tmp_path / "ours.asm")).has_our_lander


@pytest.mark.parametrize(
    ("system", "keys"), [("linux", "Ctrl-D"), ("darwin", "Ctrl-D"), ("win32", "Ctrl-Z and Return")]
)
def test_the_keys_that_end_the_input_are_named_for_each_system(monkeypatch, system, keys):
    monkeypatch.setattr(standard_input, "is_terminal", lambda: True)
    monkeypatch.setattr(calc, "sys", SimpleNamespace(platform=system, stdin=True))
    assert f"To leave, press {keys}." in CliRunner().invoke(calc.calc, input="").stderr


def test_the_game_starts_where_the_options_say(lander):
    done = lander("calc", "--height", "57", "--velocity", "-3", "--fuel", "8", "--json", "SEL6NXT9")
    texts = [step["text"] for step in json.loads(done.stdout)["steps"]]
    assert texts[-2:] == [" 8- 3   57", " 0- 6   60"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("calc --height 2000", "display cannot show"),
        ("calc --fuel 100", "from 0 to 99"),
        ("calc --fuel 99 --rom mine.asm", "--fuel is for our own firmware"),
        ("solve calc --weight 2", "only for --method takeoff"),
        ("solve calc --weight nan --method takeoff", "ordinary number"),
    ],
)
def test_a_start_or_a_weight_that_cannot_be_obeyed_is_a_usage_error(lander, arguments, cause):
    done = lander(*arguments.split())
    assert done.returncode == 2 and cause in done.stderr and not done.stdout


def test_a_greater_weight_finds_the_landing_from_robves_height(lander):
    take_off = ["solve", "calc", "--method", "takeoff", "--height", "100", "--json"]
    assert json.loads(lander(*take_off).stdout)["count"] == 0
    assert json.loads(lander(*take_off, "--weight", "5").stdout)["burns"] == [5, 5, *[9] * 5]


def test_the_full_burn_option_selects_the_take_off_method_and_so_allows_a_weight(lander):
    assert "Take-off method" in lander("solve", "calc", "--full-burn", "9", "--weight", "5").stdout
