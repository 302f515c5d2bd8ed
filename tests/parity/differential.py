"""Type generated dialogues at our interpreter and at DEC's FOCAL, and compare the papers.

    python -m tests.parity.differential COUNT [FIRST SEED]

It needs DEC's tape, uses every core, and is several times as fast on the compiled build.
"""

import re
import sys
from collections import Counter
from functools import cache
from multiprocessing import Pool

from emulators.focal.interpreter import Interpreter
from emulators.focal.on_tape import TapeFocal
from emulators.machine import Endless, State, converse
from tests.parity.dialogues import dialogue

OUT_OF_CORE = re.compile(r"\x7f\?(02\.79|06\.54|10\.:5)")
ZEROS_FOR_EVER = re.compile(r"(= +0[.0E+]*){20}")
NAMED_QUERY = re.compile(r"(\?.|.\?)\(\d\d\)|(\?\?..|..\?\?)\(\(\d\d\)\)")
# The command *, which reads a tape. A slip can make one, or an answer that reaches the prompt.
READER_COMMAND = re.compile(r"(^|[\r\n ,;}]|D [\d.]+)\*")
WAITING_IN_FADC = (0o1346, 0o1347)  # for a converter. A slip such as FAT# is the same function
BATCH = 1000


@cache
def booted(tape):
    return TapeFocal(tape)


def paper(machine, keys, limit):
    try:
        return converse(machine, keys, limit), True
    except Endless:
        return machine.take_output(), False


def compare(keys, tape, interpreter=Interpreter):
    """Say how far the two agree. Where they are known to differ, all before that must agree."""
    machine, decs = interpreter(), booted(tape).copy()
    ours, we_finished = paper(machine, keys, 2000)
    theirs, they_finished = paper(decs, keys, 300_000 if we_finished else 30_000)
    if not they_finished:  # its time may have run out in the middle of an error code
        theirs = re.sub(r"\x7f[^\n]{0,6}\Z", "", theirs)
    if they_finished and not we_finished:
        ours, we_finished = paper(machine := interpreter(), keys, 20_000)
    zeros_at = None
    if not they_finished and ZEROS_FOR_EVER.search(theirs):
        zeros_at = _refusal(ours, theirs, "08.47|07.22")
    if full := OUT_OF_CORE.search(theirs):
        kind, common = "out of core", min(full.start(), len(ours.split("\x7f?02.79")[0]))
    elif named_query := NAMED_QUERY.search(ours[:zeros_at]):  # The earlier departure counts.
        kind, common = "a variable named ?", named_query.start()
    elif zeros_at:
        kind, common = "zeros for ever", zeros_at
    elif READER_COMMAND.search(keys) and (at := _refusal(ours, theirs, "03.28")):
        kind, common = "the tape reader", at
    elif decs.processor.pc in WAITING_IN_FADC and (at := _refusal(ours, theirs, "31.<7")):
        kind, common = "FADC", at
    elif not we_finished and not they_finished:
        # Ours must get at least as far, or it could be hanging where DEC's goes on.
        for _ in range(200):
            if len(ours) < len(theirs) and machine.state is State.RUNNING:
                machine.run(100)
                ours += machine.take_output()
        kind, common = "endless", len(theirs)
    else:
        kind, common = "whole", None
        if we_finished != they_finished:
            return "different"
    return kind if ours[:common] == theirs[:common] else "different"


def _refusal(ours, theirs, codes):
    """Return where our paper first reports one of these errors that DEC's does not."""
    refusals = (found.start() for found in re.finditer(rf"\x7f\?({codes})", ours))
    return next((at for at in refusals if theirs[at : at + 1] != "\x7f"), None)


def tally(seeds, tape):
    kinds, different = Counter(), []
    for seed in seeds:
        keys, discarded = dialogue(seed)
        kinds.update({(kind := compare(keys, tape)): 1, "draws discarded": discarded})
        different += [seed] * (kind == "different")
    return kinds, different


def _batch(seeds):
    from lander.storage.originals import FOCAL_TAPE

    return len(seeds), *tally(seeds, FOCAL_TAPE.read())


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    seeds, total, done = range(first, first + count), Counter(), 0
    with Pool() as pool:
        batches = (seeds[at : at + BATCH] for at in range(0, count, BATCH))
        for size, kinds, different in pool.imap(_batch, batches):
            done, total = done + size, total + kinds
            print(done, dict(total), *(f"seed {seed}" for seed in different), flush=True)
    sys.exit(bool(total["different"]))
