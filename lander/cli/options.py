"""What several commands take, and say, in the same way."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lander import LanderError, printable

if TYPE_CHECKING:
    from decimal import Decimal

FILE = click.Path(path_type=Path, readable=False)  # Whatever opens it says what is wrong.
DASHES_ALLOWED = {"ignore_unknown_options": True}


def _seconds(context: click.Context, option: click.Parameter, text: str | None) -> "Decimal | None":
    if text is None:
        return None
    from decimal import Decimal

    least = 0 if option.name == "margin" else 1e-12
    if not least <= click.FLOAT(text, option, context) <= 1:  # A FloatRange would let NaN by.
        raise click.BadParameter(f"must be from {least} to 1 second")
    return Decimal(repr(abs(float(text)))) if float(text) > 1e-99 else Decimal(0)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
raw_option = click.option(
    "--raw", is_flag=True, help="Translate nothing: the Teletype's exact bytes, in and out."
)
rom_option = click.option(
    "--rom",
    metavar="FILE|original",
    help="For the calculator: a 2,048-byte image, bare or zipped, or assembler source.",
)
margin_option = click.option(
    "--margin", callback=_seconds, metavar="SECONDS", help="In place of the .05 in line 08.10."
)
tolerance_option = click.option(
    "--tolerance", callback=_seconds, metavar="SECONDS", help="In place of the contact's .005."
)


def notice(words: str | None) -> None:
    if words:
        click.echo(printable(words), err=True)


@contextmanager
def parsing(arguments: tuple[str, ...]) -> Iterator[str]:
    """Yield arguments such as -5 as one text, and report an error in the block as wrong usage."""
    if unknown := [word for word in arguments if word.startswith("--")]:
        raise click.NoSuchOption(printable(unknown[0]))
    try:
        yield " ".join(arguments)
    except LanderError as error:
        raise click.UsageError(str(error)) from None


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Check before the work starts that each output can be written, and is named only once."""
    from lander.storage.saving import check_writable, real_path

    taken = [real_path(path) for path in filter(None, inputs)]
    for path in filter(None, outputs):
        check_writable(path)
        if real_path(path) in taken and (path.is_file() or not path.exists()):
            raise click.UsageError(f"{path} is named twice, and would be written over")
        taken.append(real_path(path))
