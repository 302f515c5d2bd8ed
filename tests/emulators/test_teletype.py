"""The paper in a Teletype, and how its print head moves."""

from emulators.teletype import Paper


def printed(text, **options):
    paper = Paper(**options)
    paper.print(text)
    return list(paper.lines)


def test_return_and_line_feed_each_move_the_head_in_only_one_direction():
    assert printed("AB\nC\rD") == ["AB", "D C"]


def test_a_space_leaves_the_ink_under_it():
    assert printed("ABC\r X") == ["AXC"]


def test_a_long_line_stays_legible_and_can_be_corrected():
    assert printed("-" * 70 + "12345") == ["-" * 70 + "12", "345"]
    assert printed("-" * 70 + "123" + "\b \b" * 2 + "9") == ["-" * 70 + "19"]


def test_control_characters_print_nothing():
    assert printed("\x1b[2J\x7f\0\x0c") == ["[2J"]


def test_the_roll_keeps_only_its_last_lines():
    assert printed("1\r\n2\r\n3", length=2) == ["2", "3"]
