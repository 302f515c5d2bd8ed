"""Load every file in a folder here and on SIMH, and compare the core.

    uv run python -m benchmarks.archive_tapes PDP8misc/alltapes

That folder is in WarlockD/pdp8win32, on GitHub. SIMH's `pdp8` must be on the path.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from emulators.pdp8.tape import TapeError, load, read_sections

SAME, SAME_IN_FIRST, REFUSED = "the same", "the same in its first section", "refused by SIMH"


def simh_core(tape: Path) -> dict[int, int] | None:
    """Return the words that are not zero, or None if SIMH reports an error."""
    with tempfile.TemporaryDirectory() as folder:
        name = f"tape{tape.suffix}"  # SIMH knows a RIM tape by its suffix, and takes no spaces.
        shutil.copy(tape, Path(folder, name))
        Path(folder, "script").write_text(f"set cpu 32k\nload {name}\nexamine 0-77777\nquit\n")
        done = subprocess.run(["pdp8", "script"], cwd=folder, input=b"", capture_output=True)
    said = done.stdout.decode(errors="replace")
    if "error" in said:
        return None
    pairs = re.findall(r"^([0-7]+):\t([0-7]{4})$", said, re.MULTILINE)
    assert len(pairs) == 0o100000, said[:200]
    return without_zeros({int(address, 8): int(word, 8) for address, word in pairs})


def without_zeros(words: dict[int, int]) -> dict[int, int]:
    return {address: word for address, word in words.items() if word}


def compare(tape: Path) -> str:
    if (theirs := simh_core(tape)) is None:
        return REFUSED
    try:
        sections = read_sections(tape.read_bytes())
        if without_zeros(load(sections)) == theirs:
            return SAME
    except TapeError as error:
        return f"REFUSED BY US: {error}"
    return SAME_IN_FIRST if without_zeros(load(sections[:1])) == theirs else "DIFFERENT"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    if not shutil.which("pdp8"):
        raise click.ClickException("SIMH's `pdp8` is not on the path")
    outcomes: Counter[str] = Counter()
    for tape in sorted(path for path in folder.iterdir() if path.is_file()):
        outcomes[outcome := compare(tape)] += 1
        if outcome != SAME:
            print(f"{tape.name}: {outcome}")
    print("; ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    sys.exit(0 if outcomes.keys() <= {SAME, SAME_IN_FIRST, REFUSED} else 1)


if __name__ == "__main__":
    main()
