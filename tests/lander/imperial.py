"""A search for the units of 1969 in text that should be in SI, and for unspelled figures."""

import re

_FUEL_RATE = re.compile(r"lbs/s|lbs\s+(of fuel )?a second")
_UNIT = re.compile(r"\b(?:mph|lbs?|pounds?|mi|miles?|ft|feet|foot|inch|inches)\b|\d in \(", re.I)
_MARK = re.compile(r"[\ufff9-\ufffb]|\\ufff[9ab]")


def is_spelled(text):
    """Whether no figure still holds both spellings, even with its marks escaped."""
    return not _MARK.search(text)


def imperial_units_in(text):
    """List each imperial unit, with the words before it. The fuel rate K is always in lbs/s."""
    text = _FUEL_RATE.sub("", text)
    return [text[max(unit.start() - 40, 0) : unit.end()] for unit in _UNIT.finditer(text)]
