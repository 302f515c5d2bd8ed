"""A pipe, and the console of Windows as its C library presents it."""

import pytest

from lander.host.escapes import UP
from lander.terminals import standard_input
from lander.terminals.standard_input import is_windows_console, windows_keys


class Msvcrt:
    """It has one place for a character, which holds the second half of a special key."""

    def __init__(self, keys):
        self._keys, self._held = iter(keys), ""

    def getwch(self):
        key = self._held or next(self._keys, "")
        self._held = key[1:]
        return key[:1]

    def ungetwch(self, key):
        if self._held:
            raise OSError
        self._held = key


@pytest.mark.parametrize(
    ("pressed", "typed"),
    [
        (["1", "0", "àK", "\0;", "\r"], "10\r"),
        (["à", "1", "6"], "à16"),
        (["à", "H", "àH", "à", "à", "\r"], f"àH{UP}àà\r"),
    ],
    ids=ascii,
)
def test_a_special_key_is_two_characters_and_a_real_a_grave_is_one(pressed, typed):
    console = Msvcrt(pressed)
    assert "".join(windows_keys(console.getwch, console.ungetwch)) == typed


@pytest.mark.parametrize("has_a_mode", [0, 1], ids=["NUL", "a console"])
def test_on_windows_only_a_console_is_a_terminal(has_a_mode):
    class Kernel32:
        def GetStdHandle(self, which):
            return {-10: 7}[which]

        def GetConsoleMode(self, handle, mode):
            return has_a_mode * (handle == 7)

    assert is_windows_console(Kernel32()) == bool(has_a_mode)


@pytest.mark.parametrize("chunks", [[b"1\r", b"\n2\r\n"], [b"1", b"\n2"]], ids=ascii)
def test_a_line_ends_once_wherever_a_pipe_parts_it(monkeypatch, chunks):
    monkeypatch.setattr(standard_input, "_chunks", lambda: iter(chunks))
    keys = standard_input.piped(raw=False)
    assert "".join(iter(lambda: keys.get(timeout=30), "")) == "1\r2\r"
