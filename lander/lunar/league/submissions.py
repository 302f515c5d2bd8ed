"""Finding the flights in what a class hands in: a form's spreadsheet, a chat, or a file each."""

import re
from pathlib import PurePath
from typing import NamedTuple

from lander import LanderError, one_line
from lander.lunar.formats import links, schedule, schedule_files
from lander.lunar.formats.link_finder import links_in
from lander.lunar.formats.links import FlightLink
from lander.lunar.league.class_table import answers_in

_SPREADSHEETS = (".csv", ".tsv")
_SPEAKER = re.compile(
    r"""
    (?:[\W\d] | [ap]m\b)*+                   # A date, a time, and the marks around them.
    ((?:[^\W\d][\w.'’-]*+[ ]*)+)  # Words, as far as a colon or the end of a cell.
    """,
    re.VERBOSE | re.IGNORECASE,
)
MOST_WORDS_IN_A_NAME = 4
_UNREADABLE = "\ufffd"


class Submission(NamedTuple):
    """One person's flight, and where it was found."""

    link: FlightLink
    source: str
    """The file, and its line if the file has several links."""
    stand_in_name: str
    """What a league calls the flight if neither its link nor its row has a name."""

    @property
    def name(self) -> str:
        return self.link.name or self.stand_in_name


class Submissions(NamedTuple):
    """The flights that could be read, and sentences about those that could not."""

    accepted: list[Submission]
    refused: list[str]
    notices: list[str]


def entries_in(lines: list[str], file_name: str) -> Submissions:
    """Return each link in a file as an entry. A file with no link is one schedule."""
    # Markdown and HTML give a link twice in a line: as its address, and as its text.
    found = [(n, text) for n, line in enumerate(lines, 1) for text in dict.fromkeys(links_in(line))]
    if not found:
        return _one_schedule(lines, file_name)
    if schedule_files.has_a_program(lines):
        return _refusal(f"{file_name} was flown on a changed program")
    path, result = PurePath(file_name), Submissions([], [], [])
    answers = answers_in(lines, is_a_spreadsheet=path.suffix.lower() in _SPREADSHEETS)
    names_by_line = {line: answer.name for answer in answers for line in answer.lines}
    for line, text in found:
        source = f"{file_name}, line {line}" if len(found) > 1 else file_name
        name_beside = names_by_line.get(line, "")
        speaker = "" if answers else _speaker_in(lines[line - 1])
        try:
            link = links.parse_link(text)
        except LanderError as error:
            result.refused.append(f"{with_name(source, name_beside or speaker)}: {error}.")
            continue
        link = link._replace(name=link.name or name_beside)
        if _UNREADABLE in link.name:
            result.notices.append(f"{source}: a letter of the name is lost; save it as UTF-8.")
        result.accepted.append(
            Submission(link, source, (speaker or source) if len(found) > 1 else path.stem)
        )
    lines_with_links = {line for line, _ in found}
    for answer in answers:
        if lines_with_links.isdisjoint(answer.lines):
            who = with_name(f"{file_name}, line {answer.lines[-1]}", answer.name)
            result.refused.append(f"{who}: there is no link in this row.")
    return result


def with_name(source: str, name: str) -> str:
    """Return the words by which a notice points to an entry."""
    return f"{source} ({one_line(name)})" if name and name != source else source


def _speaker_in(line: str) -> str:
    """Return the few words that open a line of a chat or a table, after any date and time."""
    before_the_link, _, _ = line.partition(links_in(line)[0][:4])
    found = _SPEAKER.match(
        re.sub(r"[^\s,;]*/[^\s,;]*$", "", before_the_link[: schedule.LONGEST_MATCH])
    )
    words = found[1].split() if found else []
    return " ".join(words) if len(words) <= MOST_WORDS_IN_A_NAME else ""


def _one_schedule(lines: list[str], file_name: str) -> Submissions:
    try:
        found = schedule_files.from_lines(lines, file_name)
    except LanderError as error:
        return _refusal(str(error))
    if found.used_a_program:
        return _refusal(f"{file_name} has results of --program, and does not hold that listing")
    link = FlightLink(tuple(found.rates))
    if model := found.model:
        if not model.tuning:
            return _refusal(f"{file_name} has results of exact physics, which no game flies")
        link = link._replace(
            tuning=model.tuning.without_usual_values(), arithmetic=model.arithmetic
        )
    notices = [f"{file_name}: {words}" for words in found.notices]
    return Submissions([Submission(link, file_name, PurePath(file_name).stem)], [], notices)


def _refusal(reason: str) -> Submissions:
    return Submissions([], [f"{reason}."], [])
