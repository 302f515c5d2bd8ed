"""What a view is told of the printing, so that it can make the sounds."""

from lander.controllers.printer import TELETYPE_COLUMNS, Printer
from tests.terminal import Clock


def test_every_character_and_every_bell_is_counted_once():
    printer = Printer(TELETYPE_COLUMNS, Clock())
    for text in ("A\a\r\n", "", "\aB"):
        printer.terminal.print(text)
        printer.print_what_is_due()
    printed = printer.snapshot()
    assert (printed.lines, printed.characters, printed.bells) == (("A", "B"), 6, 2)
