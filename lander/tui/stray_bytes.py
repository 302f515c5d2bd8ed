"""Bytes from the terminal that are not UTF-8, at which Textual would end the program."""

import codecs
import sys
from functools import partial


def read_stray_bytes_as_latin_1() -> None:
    """Have Textual read any byte that is not UTF-8 as Latin-1. Call this before the app runs.

    An 8-bit terminal starts a special key with such a byte.
    """
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    codecs.register_error("latin-1", _as_latin_1)
    # Textual has no setting for this, so its driver is handed another decoder.
    decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="latin-1")
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end
