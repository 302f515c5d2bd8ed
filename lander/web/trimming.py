"""A roll of paper and a tape can be long, and the page is sent only the parts that it can show."""

from lander.controllers.printer import Printed
from lander.pdp8.snapshot import Tape

LINES_OF_PAPER, FRAMES_EACH_SIDE = 400, 60


def trim_paper(paper: Printed) -> Printed:
    return paper._replace(lines=paper.lines[-LINES_OF_PAPER:])


def trim_tape(tape: Tape) -> Tape:
    first = max(tape.position - FRAMES_EACH_SIDE, 0)
    frames = tape.frames[first : tape.position + FRAMES_EACH_SIDE]
    return tape._replace(frames=frames, position=tape.position - first)
