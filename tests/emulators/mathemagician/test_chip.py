"""The calculator's TMS1100 chip, its board and its assembler."""

import pytest

from emulators.mathemagician import display
from emulators.mathemagician.assembler import AssemblyError, assemble
from emulators.mathemagician.board import Mathemagician
from emulators.mathemagician.tms1100 import NEXT_PC, OPCODES, spelled_out


def board(source):
    """Return a board that runs this source, whose statements are separated by bars."""
    return Mathemagician(assemble(".page 15\n" + source.replace("|", "\n")).rom)


def test_every_byte_is_one_instruction():
    assert sorted(OPCODES.values()) == list(range(256))


def test_every_mnemonic_is_spelled_out():
    assert all(map(spelled_out, range(256)))
    assert spelled_out(OPCODES["TAY", None]) == "Transfer A to Y."


def test_a_copy_runs_independently_of_the_original():
    original = board("top: IMAC|TAM|BR top")
    original.step(30)
    twin = original.copy()
    twin.step(6)
    assert (original.chip.m, twin.chip.m) == (10, 12)


def test_the_program_counter_visits_every_address_of_a_page():
    order = [0]
    while NEXT_PC[order[-1]]:
        order.append(NEXT_PC[order[-1]])
    assert order[:10] == [0x00, 0x01, 0x03, 0x07, 0x0F, 0x1F, 0x3F, 0x3E, 0x3D, 0x3B]
    assert (len(order), order[-1]) == (64, 0x20)


def test_the_assembler_mirrors_operands_and_places_instructions_in_the_counters_order():
    rom = assemble(".page 15\nTCY 1\nhere: LDX 1\nSBIT 1\nA2AAC\nBR here").rom
    assert [rom[0x3C0 + pc] for pc in (0, 1, 3, 7, 15)] == [0x48, 0x2C, 0x32, 0x78, 0x81]


@pytest.mark.parametrize(
    ("statement", "before", "after"),  # A, Y, the nibble that Y pointed at; then the status too
    [
        ("MNEA", (3, 0, 3), (3, 0, 3, False)),
        ("ALEM", (3, 0, 3), (3, 0, 3, True)),
        ("ALEM", (4, 0, 3), (4, 0, 3, False)),
        ("YNEA", (2, 2, 0), (2, 2, 0, False)),
        ("XMA", (1, 0, 2), (2, 0, 1, True)),
        ("DYN", (0, 0, 0), (0, 15, 0, False)),
        ("IYC", (0, 15, 0), (0, 0, 0, True)),
        ("AMAAC", (9, 0, 8), (1, 0, 8, True)),
        ("DMAN", (5, 0, 0), (15, 0, 0, False)),
        ("IMAC", (5, 0, 15), (0, 0, 15, True)),
        ("SAMAN", (5, 0, 3), (14, 0, 3, False)),
        ("SAMAN", (0, 0, 0), (0, 0, 0, True)),
        ("CPAIZ", (1, 0, 0), (15, 0, 0, False)),
        ("TAY", (7, 0, 0), (7, 7, 0, True)),
        ("TYA", (7, 2, 0), (2, 2, 0, True)),
        ("TMA", (7, 2, 4), (4, 2, 4, True)),
        ("TMY", (7, 2, 4), (7, 4, 4, True)),
        ("TAMDYN", (7, 2, 4), (7, 1, 7, True)),
        ("TAMIYC", (7, 2, 4), (7, 3, 7, False)),
        ("TAMZA", (7, 2, 4), (0, 2, 7, True)),
        ("TCMIY 9", (7, 2, 4), (7, 3, 9, True)),
        ("SBIT 1", (0, 0, 4), (0, 0, 6, True)),
        ("RBIT 2", (0, 0, 6), (0, 0, 2, True)),
        ("TBIT1 0", (0, 0, 6), (0, 0, 6, False)),
        ("MNEZ", (0, 0, 0), (0, 0, 0, False)),
        ("YNEC 4", (0, 4, 0), (0, 4, 0, False)),
        ("DAN", (0, 0, 0), (15, 0, 0, False)),
        ("CLA", (9, 0, 0), (0, 0, 0, True)),
    ],
)
def test_each_instruction_changes_the_registers_and_status_as_it_should(statement, before, after):
    chip = board(statement).chip
    chip.a, chip.y, chip.ram[before[1]] = before
    chip.run(1)
    assert (chip.a, chip.y, chip.ram[before[1]], chip.status) == after


def test_a_status_lasts_for_one_instruction():
    chip = board("MNEZ|BR no|MNEZ|LDP 15|BR yes|no: TCY 1|yes: TYA|A5AAC").chip
    chip.run(7)
    assert chip.a == 5


def test_a_call_into_the_other_chapter_returns_but_leaves_the_chapter_buffer():
    chip = board("COMC|LDP far|CALL far|TCY 2|.page 19|far: IAC|RETN").chip
    chip.run(6)
    assert (chip.a, chip.y, chip.page, chip.chapter, chip.chapter_buffer) == (1, 2, 15, 0, 1)


def test_a_second_call_loses_the_return_address():
    chip = board("LDP one|CALL one|.page 3|one: CALL two|two: RETN").chip
    chip.run(4)
    assert (chip.page, chip.in_subroutine) == (3, False)


def test_the_r_pins_can_be_set_only_while_x_selects_one_of_the_first_four_files():
    chip = board("TCY 2|SETR|COMX|TCY 3|SETR|COMX|TCY 11|SETR").chip
    chip.run(8)
    assert chip.r == 0b100


def test_the_players_switch_is_on_r10():
    machine = board("TCY 10|SETR|TKA")
    machine.two_players = True
    machine.chip.run(3)
    assert machine.chip.a == 1


@pytest.mark.parametrize(("instructions", "lit"), [(4, 0), (5, 0x3F)])
def test_a_segment_is_seen_only_if_it_is_lit_more_than_one_percent_of_the_time(instructions, lit):
    leds = display.Display()
    for _ in range(20):
        leds.drive(r=1, o=0, instructions=instructions)
        leds.end_frame(486)
    assert leds.segments[0] == lit


def test_a_glyph_lingers_and_then_fades():
    leds, seen = display.Display(), []
    leds.drive(r=1, o=1, instructions=486)
    for _ in range(5):
        leds.end_frame(486)
        seen.append(leds.segments[0])
    assert seen == [6, 6, 0, 0, 0]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("CLA", "line 1: no room"),
        (".page 0\n\nFLY", "line 3: there is no instruction FLY"),
        ("ORG 0", "line 1: there is no instruction ORG"),
        (".cpu tms1100", r"line 1: there is no directive \.cpu"),
        (".page 0\na: .byte 1, 2", r"line 2: there is no directive \.byte"),
        ("a: .page 0", "line 1: .page cannot have a label"),
        (".names", "line 1: .names needs an operand"),
        (".page 1 2", "line 1: '1 2' is not a number"),
        (".PAGE 0\n.Page 0", "line 2: page 0 is in use"),
        (".page 0\nTCY 16", "line 2: TCY cannot take 16"),
        (".page 0\nTCY", "line 2: TCY needs an operand"),
        (".page 0\nCLA 1", "line 2: CLA cannot take 1"),
        (".page 0\nTCY Q", "line 2: 'Q' is not a number"),
        (".page 0\nBR away", "line 2: there is no label"),
        (".page 0\na: CLA\na: CLA", "line 3: a is defined twice"),
        (".page 0\nBR a\n.page 1\na: CLA", "line 2: a is on page 1"),
        (".page 15\nBR a\n.page 31\na: CLA", "line 2: .*needs a COMC"),
        (".page 15\nLDP far\nBR near\nnear: CLA\n.page 1\nfar: CLA", "line 3: .*needs LDP near"),
        (".page 15\nn: LDP f\nMNEZ\nBR f\nBR n\n.page 1\nf: CLA", "line 5: n is on page 15"),
        (".page 15\nn: COMC\nCALL f\nBR n\n.page 31\nf: RETN", "line 4: .*needs a COMC"),
        (".page 15\nCALL s\ns: LDP f\nBR f\n.page 1\nf: RETN", "line 4: .*cannot leave its page"),
        (".page 0\n.page 0", "line 2: page 0 is in use"),
        (".page 0\nTCY 1, 2", "line 2: cannot read"),
        (".page 0" + "\nCLA" * 65, "line 66: no room"),
    ],
    ids=lambda text: text[:20],
)
def test_assembler_errors_name_the_line(source, problem):
    with pytest.raises(AssemblyError, match=problem):
        assemble(source)
