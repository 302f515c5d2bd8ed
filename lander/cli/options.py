"""What several commands take in the same way."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lander import LanderError

FILE = click.Path(path_type=Path, readable=False)  # whatever reads it says what is wrong
DASHES_ALLOWED = {"ignore_unknown_options": True}

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
raw_option = click.option(
    "--raw", is_flag=True, help="Translate nothing: the teletype's exact bytes, in and out."
)


@contextmanager
def parsing(arguments: tuple[str, ...]) -> Iterator[str]:
    """Arguments such as -5, which may start with one dash, as text. A mistake is wrong usage."""
    if unknown := [word for word in arguments if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    try:
        yield " ".join(arguments)
    except LanderError as error:
        raise click.UsageError(str(error)) from None
