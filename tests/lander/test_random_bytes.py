"""Whatever our readers are given, they give a result or a clear message."""

import signal
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulators.focal.interpreter import Interpreter
from emulators.mathemagician.assembler import AssemblyError, assemble
from emulators.pdp8 import tape
from lander import LanderError
from lander.focal.dialects import later_dialect
from lander.focal.listing import parse_listing
from lander.focal.loading import load
from lander.lunar.flight.typed_rates import allowed
from lander.lunar.formats import schedule_files
from lander.storage import files
from tests import needs
from tests.recorded import INPUTS
from tests.samples import some


def read_listing(data):
    listing = parse_listing(data, "a")
    later_dialect(listing)
    machine = Interpreter()
    load(machine, listing)
    assert machine.program() == listing.lines


def read_schedule(data):
    assert all(map(allowed, schedule_files.from_lines(files.split_lines(data, "a"), "a").rates))


def read_tape(data):
    words = tape.load(tape.read_sections(data))
    assert all(0 <= address <= 0o77777 and 0 <= word <= 0o7777 for address, word in words.items())


def read_source(data):
    assert len(assemble(data.decode(errors="replace")).rom) == 2048


def damaged(paths):
    """Make noise, and splice some into real files, as pure noise seldom passes the first check."""
    samples = [path.read_bytes() for path in sorted(paths)]
    noise = st.binary(max_size=12) | st.text(max_size=6).map(str.encode)
    noise |= st.text(list('019.,;"e- \n\r_*K=:@\x7f'), max_size=8).map(str.encode)

    def splice(sample, cuts):
        for place, length, inserted in cuts:
            at = place % (len(sample) + 1)
            sample = sample[:at] + inserted + sample[at + length :]
        return sample

    cuts = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 5), noise), max_size=4)
    return st.binary() | st.builds(splice, st.sampled_from(samples), cuts)


READERS = {
    read_listing: damaged((INPUTS / "listings").iterdir()),
    read_schedule: damaged((INPUTS / "schedules").iterdir()),
    read_tape: damaged((INPUTS / "tapes").iterdir()),
    read_source: damaged([files.bundled("roms", "mathemagician.asm")]),
}
CLEAR_MESSAGES = (LanderError, tape.TapeError, AssemblyError)


@pytest.mark.parametrize("reader", READERS)
@given(st.data())
@settings(max_examples=some(300))
def test_random_bytes_give_a_result_or_a_clear_message(reader, data):
    with suppress(*CLEAR_MESSAGES):
        reader(data.draw(READERS[reader]))


@pytest.fixture
def no_hanging():
    """Fail the test if a reader never comes back. Even a regular expression heeds the signal."""
    needs.now(needs.posix_signals)
    usual = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the reader has not come back"))
    signal.alarm(60)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, usual)


@pytest.mark.parametrize(
    "unit", [b" ", b"0", b"1 ", b"\0", b"\xff", b'"', b"*", b"\x7f", b"K=:", b"a,", b"\n", b"B\0"]
)
@pytest.mark.parametrize(
    ("reader", "start"),
    [
        (read_listing, b"1.1 "),
        (read_listing, b"\x80\x80\x80\x80B\0"),
        (read_schedule, b"1.1 "),
        (read_schedule, b"turn,rate\n"),
        (read_tape, b"\x80\x80\x80\x80B\0"),
        (read_source, b"1.1 "),
    ],
)
def test_the_largest_repetitive_file_causes_no_hang(reader, unit, start, no_hanging):
    """A reader that took quadratic time would not finish these."""
    with suppress(*CLEAR_MESSAGES):
        reader(start + unit * (files.MAX_BYTES // len(unit)) + b"x")
