"""Fly David Ahl's LUNAR on DEC's 8K BASIC, and check each recorded flight to the digit.

    uv run python -m benchmarks.ahl_on_basic dec-08-lbasa-a-pb.bin lunar.bas

Neither file is in this repository. docs/reference/pdp8.md says where they are published.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import click

from tests.recorded import FOLDER

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
LANDING = re.compile(r"ON MOON AT (\S+) SECONDS - IMPACT VELOCITY (\S+) MPH")


def for_decs_basic(listing: str) -> str:
    """Put a backslash between statements, where Microsoft's BASIC has a colon."""
    return re.sub(r'"[^"]*"|:', lambda found: "\\" if found[0] == ":" else found[0], listing)


def fly(basic: Path, listing: str, burns: list[str]) -> tuple[str, ...] | None:
    """Return the time and the impact that it prints, with everything piped in at once."""
    keys = "\n".join([*for_decs_basic(listing).splitlines(), "RUN", *burns, ""])
    command = [sys.executable, "-m", "lander", "pdp8", str(basic), "--start", "1000"]
    done = subprocess.run(command, input=keys, stdout=subprocess.PIPE, text=True, timeout=600)
    landing = LANDING.search(done.stdout)
    return landing.groups() if landing else None


@click.command(help=__doc__)
@click.argument("basic", type=FILE)
@click.argument("listing", type=FILE)
def main(basic: Path, listing: Path) -> None:
    wrong = 0
    for line in (FOLDER / "basic-flights.jsonl").read_text().splitlines():
        flight = json.loads(line)
        recorded = flight["time"], flight["impact_mph"]
        ours = fly(basic, listing.read_text(errors="replace"), flight["burns"])
        verdict = "the same" if ours == recorded else f"but we have {ours}"
        print(f"{flight['name']}: {recorded[0]} s and {recorded[1]} MPH, {verdict}")
        wrong += ours != recorded
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
