"""No two modules, and no two public classes, share a name."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = [path for package in ("emulators", "lander") for path in (ROOT / package).rglob("*.py")]


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_modules():
    assert repeated(path.stem for path in SOURCES) == ["__init__"]


def test_classes():
    texts = (path.read_text("utf-8") for path in SOURCES)
    assert (
        repeated(name for text in texts for name in re.findall(r"^class ([A-Z]\w*)", text, re.M))
        == []
    )
