"""Finding links among other text, such as a chat or a spreadsheet."""

import re

from lander.lunar.formats.links import CLOSING_MARKS, ELLIPSES, LONGEST_NAME, OPTION_KEYS

_OPTION = f"&(?:{'|'.join(OPTION_KEYS)})="

# A link ends where a chat or a spreadsheet would end it: at a space, a quote or a separator.
_UNBROKEN_TEXT = re.compile(
    r"""
    \#?
    (?:
        name=(?:
            [\w%+.~*'-]
            # A browser may have decoded a name, so it may have whatever is not ASCII or a stop.
            | [^\0-\x7f\s“”«»‒–—―、。，！？：；（）「」]
        )*
        | [\w%+&=.~*'’…-]
    )+
    """,
    re.VERBOSE,
)
_SIGN_OF_A_LINK = re.compile(
    rf"""
    ^\#v=\d
    | (?:^\#? | & | %26) rates (?:= | %3D)  # A mailer may have encoded it a second time.
    | {_OPTION}
    """,
    re.VERBOSE,
)
# If a link's spaces or brackets were decoded, it goes on to an option that is joined to a word.
_DECODED_MIDDLE = re.compile(
    rf"""
    [^\#=\t"\n]{{1,{2 * LONGEST_NAME}}}?
    (?<![\s(\[<*_~`'‘“])  # An option after one of these is a word of the sentence.
    (?={_OPTION} | &name=)
    """,
    re.VERBOSE,
)


def links_in(text: str) -> list[str]:
    """Return all that is meant as a link in some text, whether it is whole or damaged."""
    lines = text.replace("&amp;", "&").split("\n")
    return [link for line in lines for link in _links_in_line(line)]


def _links_in_line(line: str) -> list[str]:
    found, end, follows_words = [], 0, False
    while piece := _UNBROKEN_TEXT.search(line, end):
        end = piece.end()
        # After ordinary words, options on their own are only a mention. Otherwise they may have
        # broken off a link.
        is_talk = follows_words and piece[0].lstrip(CLOSING_MARKS).startswith("&")
        if _SIGN_OF_A_LINK.search(piece[0]) and not is_talk:
            end = _end_of_link(line, end)
            link = line[piece.start() : end]
            is_cut_short = link.rstrip("*_~").endswith(ELLIPSES)
            found.append(link.rstrip("*_~" if is_cut_short else CLOSING_MARKS))
            follows_words = False
        else:
            follows_words = True
    return found


def _end_of_link(line: str, end: int) -> int:
    """Return where a link ends, given where its first unbroken piece does."""
    while middle := _DECODED_MIDDLE.match(line, end):
        rest = _UNBROKEN_TEXT.match(line, middle.end())
        assert rest
        end = rest.end()
    return end
