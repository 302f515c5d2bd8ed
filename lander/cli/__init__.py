"""The command line. Each command has a module of its name, imported only when it is needed."""

import atexit
import errno
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from lander import LanderError, printable
from lander.cli.lazy_group import LazyGroup
from lander.cli.leaving import signals_as_exits
from lander.cli.machine_options import exhibit_options, game_options, machine_options
from lander.cli.options import options_given, rom_option, units_option
from lander.cli.this_terminal import correct_the_environment

COMMANDS = [
    "play",
    "web",
    "focal",
    "compare",
    "sweep",
    "solve",
    "rank",
    "calc",
    "fetch",
    "ports",
    "pdp8",
    "punch",
]
HEADINGS = {
    "--flight": "The game",
    "--physics": "Experiments",
    "--rom": "Other options",
    "--port": "A serial terminal",
}
"""The headings that divide --help into sections. Each is keyed by its section's first option."""


def _show_version(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if not asked:
        return
    from importlib.metadata import version  # This is slow to import, and nothing else needs it.

    from emulators.focal import interpreter

    build = "plain Python" if str(interpreter.__file__).endswith(".py") else "compiled"
    click.echo(f"lander, version {version('lander-1969')}, {build}")
    context.exit()


version_option = click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether it is compiled.",
)


@contextmanager
def _failures_as_messages() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if type(error) is click.UsageError:  # Click quotes arguments without escaping them.
            raise click.UsageError(printable(error.message), error.ctx) from None
        raise
    except (LanderError, OSError) as error:  # A full disk is one such OSError.
        if isinstance(error, OSError) and _is_a_closed_pipe(error):
            sys.exit(1)  # A reader such as `head` has stopped reading, which needs no message.
        raise click.ClickException(printable(str(error))) from None


def _is_a_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the program that was reading our output has ended.

    Windows reports that as an invalid argument with no file's name, and not as a broken pipe.
    """
    is_as_on_windows = error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_as_on_windows)


class _Lander(LazyGroup):
    """The top command. It reports an expected failure in one line, with no traceback."""

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands first, and then the options under their headings."""
        self.format_commands(context, formatter)
        heading = ""
        sections: dict[str, list[tuple[str, str]]] = {each: [] for each in HEADINGS.values()}
        for option in self.get_params(context):
            heading = HEADINGS.get(option.opts[0], heading)
            sections[heading] += filter(None, [option.get_help_record(context)])
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        with _failures_as_messages():  # The help and the version are printed from here.
            return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> Any:
        with _failures_as_messages():
            if sys.stdout is None:
                raise LanderError("standard output is closed, so there is nowhere to print")
            if isinstance(sys.stdout, io.TextIOWrapper):
                # A file's name may have letters that the locale's encoding lacks.
                sys.stdout.reconfigure(errors="replace")
            with signals_as_exits():
                return super().invoke(context)


@click.group(
    "lander",
    cls=_Lander,
    modules={name: f"lander.cli.{name}" for name in COMMANDS},
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.option(
    "--flight",
    metavar="LINK|FILE",
    help="Open a flight, to go on or go back. Other options take the place of its own.",
)
@units_option
@game_options
@machine_options
@rom_option
@exhibit_options
@version_option
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Two early lunar landing games, on the machines they were written for.

    With no command, it opens the terminal app, and these options are for that.

    \b
    Examples:
      lander
      lander play
      lander compare
      lander --exhibit --port /dev/ttyUSB0 --terminal asr33
    """
    if not context.invoked_subcommand:
        from lander.cli.terminal_app import open_terminal_app

        open_terminal_app(**options)
    elif options_given():
        raise click.UsageError(f"put the options after `{context.invoked_subcommand}`")


def run() -> None:
    atexit.register(_drop_unwritable_output)
    correct_the_environment()
    try:
        main()
    finally:
        gc.freeze()  # This spares Python a search for garbage as it ends.


def _drop_unwritable_output() -> None:
    """Close standard output or standard error if it can no longer be written.

    Otherwise Python would try it again as it ends, and change the exit status to 120.
    """
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()
