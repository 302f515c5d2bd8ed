"""The file that brings both games back after a reload. It is JSON, and this is its version 1.

{"v": 1, "link": "#v=1&rates=0x7+170", "program": "", "turns_given": 0, "practice": null,
 "had_help": false, "calculator": "SEL 6 NXT 3 6\\n"}
"""

import json

from lander.lunar.bookmarks import Bookmark
from lander.web.json_values import from_json, to_json

NAME = "bookmark.json"
VERSION = 1


def as_file(bookmark: Bookmark, calculator_keys: str) -> bytes:
    return json.dumps({"v": VERSION, **to_json(bookmark), "calculator": calculator_keys}).encode()


def parse(data: bytes) -> tuple[Bookmark, str]:
    """Return the game's bookmark and the calculator's keys, or empty ones if the file is damaged.

    Nothing is lost by that: unfinished flights and changed programs have kept files of their own.
    """
    try:
        fields = json.loads(data)
        if fields["v"] == VERSION:
            return from_json(Bookmark, fields), str(fields["calculator"])
    except (LookupError, TypeError, ValueError):
        pass
    return Bookmark(), ""
