"""The options that several commands share, and the way that they print a notice."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from lander import LanderError, printable
from lander.storage.saving import check_writable, real_path

if TYPE_CHECKING:
    from decimal import Decimal

Command = TypeVar("Command", bound=Callable[..., None])
# Click does not check the file, since the code that opens it gives a clearer error.
FILE = click.Path(path_type=Path, readable=False)
GETTING_A_LISTING = (
    "Give a file, or the name of one of ours, such as newton. "
    "To get one to edit, press Ctrl-S in `lander`, or copy programs/lander.fc."
)
DASHES_ALLOWED = {"ignore_unknown_options": True}  # This lets an argument such as -5 through.


class Seconds(click.FloatRange):
    """A time within some limits. Click's own range would accept "nan" as one."""

    def convert(
        self, value: Any, option: click.Parameter | None, context: click.Context | None
    ) -> Any:
        if math.isnan(seconds := super().convert(value, option, context)):
            self.fail(f"{value} is not a number of seconds", option, context)
        return seconds


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Return one decorator that adds all of these options."""

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def _parse_constant(
    context: click.Context, option: click.Parameter, text: str | None
) -> "Decimal | None":
    if text is None:
        return None
    from lander.lunar.listing.constants import parse_constant

    try:
        return parse_constant(str(option.name), text)
    except LanderError as error:
        raise click.BadParameter(str(error)) from None


def _constant_option(name: str, metavar: str, words: str) -> Callable[..., Any]:
    return click.option(name, callback=_parse_constant, metavar=metavar, help=words)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
units_option = click.option(
    "--units",
    "units_name",
    type=click.Choice(["imperial", "si"], case_sensitive=False),
    default="imperial",
    help="With si, figures are shown in metres and kilograms. Fuel rates, --fuel, --gravity "
    "and --cutoff stay in the listing's pounds, miles and feet.",
)
raw_option = click.option(
    "--raw", is_flag=True, help="Translate nothing: the Teletype's exact bytes, in and out."
)
rom_option = click.option(
    "--rom",
    metavar="FILE|original",
    help="For the calculator: a 2,048-byte image, bare or zipped, or assembler source.",
)
constant_options: Callable[..., Any] = together(
    _constant_option("--margin", "SECONDS", "In place of the .05 in line 08.10."),
    _constant_option(
        "--tolerance",
        "SECONDS",
        "How finely the game times the touchdown: it stops closing in on the ground after a step "
        "shorter than this. Usually .005.",
    ),
    _constant_option("--fuel", "LBS", "In place of the 16000 lbs at the start."),
    _constant_option("--gravity", "G", "In place of .001 miles a second squared."),
    _constant_option(
        "--cutoff", "FEET", "Stop the engine if the lander stops falling below this height."
    ),
)


def notice(words: str | None) -> None:
    """Print the words, if there are any, on standard error."""
    if words:
        click.echo(printable(words), err=True)


@contextmanager
def as_usage_errors(arguments: tuple[str, ...]) -> Iterator[str]:
    """Yield the arguments as one text, and report a LanderError in the block as wrong usage.

    A command with DASHES_ALLOWED gets unknown options as arguments, so they are refused here.
    """
    if unknown := [word for word in arguments if word.startswith("--")]:
        raise click.NoSuchOption(printable(unknown[0]))
    try:
        yield " ".join(arguments)
    except LanderError as error:
        raise click.UsageError(str(error)) from None


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    """Check before the work starts that each output can be written, and is named only once."""
    taken = [_identity(path) for path in filter(None, inputs)]
    for path in filter(None, outputs):
        check_writable(path)
        if _identity(path) in taken and (path.is_file() or not path.exists()):
            raise click.UsageError(f"{path} is named twice, and would be written over")
        taken.append(_identity(path))


def _identity(path: Path) -> object:
    """Return a value that is equal for any two names of one file.

    Comparing the names would not do, since on macOS they may differ in case.
    """
    try:
        status = path.stat()
    except (OSError, ValueError):
        return real_path(path)
    return status.st_dev, status.st_ino


def options_given() -> set[str]:
    """Return the names of the running command's parameters that the user typed."""
    context = click.get_current_context()
    return {
        name
        for name in context.params
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
