"""`converse` types at any machine, and gives up on one that never comes to wait."""

import pytest

from emulators.focal.interpreter import Interpreter
from emulators.machine import Endless, converse


def test_a_program_that_never_waits_again_is_reported_and_not_taken_as_finished():
    converse(machine := Interpreter(), '1.1 T "X";G 1.1\r')
    with pytest.raises(Endless):
        converse(machine, "G\r", limit=100)
