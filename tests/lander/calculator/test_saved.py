"""The calculator comes back as the very machine that it was."""

import copy
import json

import pytest

from emulators.mathemagician.board import FRAME, Mathemagician, SavedBoard
from lander.calculator.actions import DoSums, Press, ShowTakeOff, ToggleInside
from lander.calculator.firmware import ours
from lander.controllers.actions import TakeBack, ToggleAutopilot
from lander.controllers.stepping import RunOrPause, RunToKey, StepOnce
from lander.storage import json_values
from tests.lander.calculator.owner import Owner
from tests.lander.player import MemoryStore

STATE = "state/calculator.json"


def reloaded(owner):
    """Return a new owner with a copy of the files as they are now, as after a sudden reload."""
    owner.tick(0)
    return Owner(store=copy.deepcopy(owner.store))


def board_of(owner):
    return owner.app.calculator.host.machine


def test_a_board_that_is_saved_at_any_instruction_goes_on_alike():
    board = Mathemagician(ours().rom)
    for key in "7x8=":
        board.press(key)
    steady = board.copy()
    steady.run(1000)
    while not board.settled:
        for _ in range(FRAME // 3 - 1):
            if not board.settled:
                board.step()
        saved = json_values.from_file(SavedBoard, json_values.as_file(board.saved()))
        board = Mathemagician.restored(ours().rom, saved)
    assert board.saved() == steady.saved()


def test_a_restored_board_lacks_nothing_that_the_first_had():
    def parts(board):
        chip = {name: value for name, value in vars(board.chip).items() if name[0] != "_"}
        return vars(board) | {"chip": chip, "_display": vars(board._display)}

    board = Mathemagician(ours().rom)
    board.press("7"), board.press("x")
    for _ in range(10 * FRAME + 200):
        board.step()
    assert parts(board.copy()) == parts(board)


@pytest.mark.parametrize("steps", [0, 1, 700, 3000, 6000, 9000])
@pytest.mark.parametrize(
    ("before", "keys"), [(Press("3"), "60"), (Press("3"), "NXT 4"), (DoSums(), "7x")], ids=str
)
def test_after_a_reload_at_any_instruction_the_same_keys_give_the_same_display(before, keys, steps):
    owner = Owner()
    owner.do(before, RunOrPause(), Press(keys))
    for _ in range(steps):
        owner.app.do(StepOnce())
    owner.wait()
    later = reloaded(owner)
    assert board_of(later).saved() == board_of(owner).saved() and later.sees == owner.sees
    for action in (ToggleInside(), Press("8"), TakeBack()):
        owner.do(action), later.do(action)
        assert later.sees == owner.sees and later.flights == owner.flights


def test_a_chip_that_has_just_read_a_key_comes_back_with_that_key_down():
    owner = Owner()
    owner.app.do(RunToKey())
    owner.do(Press("5"), StepOnce())
    later = reloaded(owner)
    assert later.sees.keypad.down == ("5",) and later.running_line == ["found:", "LDX", "STATE"]


@pytest.mark.parametrize("ticks", [30, 170])
def test_robves_demonstration_goes_on_from_where_it_was(ticks):
    owner = Owner()
    owner.app.do(ShowTakeOff())
    owner.tick(times=ticks)
    owner.do(RunOrPause())
    later = reloaded(owner)
    assert later.sees == owner.sees and 0 < later.sees.descent.height < 300
    later.do(ToggleInside())
    assert later.sees.burns == (3, 6, 0, 0, 0, *[9] * 9) and later.flights == []


def test_a_key_that_the_autopilot_had_pressed_is_not_taken_for_the_players():
    owner = Owner()
    owner.app.do(ToggleAutopilot())
    while not owner.app.calculator.has_keys_waiting:
        owner.tick(0.01)
    owner.do(RunOrPause())
    later = reloaded(owner)
    later.do(ToggleInside())
    assert later.shown == " 9  0    0" and later.flights == []


def test_an_open_chip_at_true_speed_is_not_written_on_every_frame():
    owner = Owner()
    owner.app.do(ToggleInside())
    written = {owner.tick(1 / 60) and owner.store.kept.read(STATE) for _ in range(180)}
    assert len(written) == 2
    owner.app.leave()
    assert json.loads(owner.store.kept.read(STATE))["board"]["chip"]["registers"]["time"] == (
        board_of(owner).chip.time
    )


def test_a_board_that_ran_another_release_of_our_firmware_gives_way_to_its_flight():
    owner = Owner()
    owner.do(Press("36"), RunOrPause())
    state = json.loads(owner.store.kept.read(STATE)) | {"rom_checksum": 1}
    owner.store.kept.write(STATE, json.dumps(state).encode())
    later = Owner(store=owner.store)
    assert later.shown == "90 21  258" and not later.sees.paused


def test_a_paused_sum_from_release_0_3_0_comes_back_with_its_switches_and_its_waiting_key():
    store = MemoryStore()
    old = {"keys": ["7", "x", "8", "="], "keys_waiting": 1, "two_players": True}
    old |= {"v": 1, "chip_is_open": True, "paused": True, "paused_at": [960, 0, 0, 0, 0, 0]}
    store.kept.write(STATE, json.dumps(old).encode())
    owner = Owner(store=store)
    assert owner.sees.paused and owner.sees.inside and owner.sees.keypad.two_players
    owner.do(ToggleInside())
    assert owner.shown == " 7x 8=  56"


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ('"pc":', '"pc":999'),
        ('"pc":', '"lost":'),
        ('"ram":[', '"ram":[0,'),
        ('"brightness":[', '"brightness":[0,'),
        ('"driven":[', '"driven":[[1,99,1]'),
        ('"closed":[', '"closed":["FLY"'),
        ('"into_frame":', '"into_frame":999'),
        ('"in_flight":', '"waiting_keys":"OFF","in_flight":'),
        ('"in_flight":', '"take_off_row":-1,"in_flight":'),
        ('"entry":{', '"entry":{"usual_firmware":false,"image":"AAAA",'),
    ],
)
def test_a_state_that_no_calculator_can_be_in_is_passed_over(part, damage):
    owner = Owner()
    owner.press("36")
    state = owner.store.kept.read(STATE).decode().replace(part, damage)
    assert json.loads(state)
    owner.store.kept.write(STATE, state.encode())
    assert Owner(store=owner.store).shown == "99 20  300"
