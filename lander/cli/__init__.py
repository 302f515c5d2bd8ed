"""The command line. Each command has a module of its name, imported only when it is needed."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from lander import LanderError

COMMANDS = ["play", "focal", "compare", "solve", "calc", "fetch", "ports", "pdp8"]


class _Lander(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"lander.cli.{name}"), name) if name in COMMANDS else None

    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a file's name, in an ASCII-only locale
        try:
            return super().invoke(context)
        except LanderError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:  # such as a full disk
            raise click.ClickException(str(error)) from None


@click.group(
    "lander",
    cls=_Lander,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="lander")
@click.pass_context
def main(context: click.Context) -> None:
    """Two early lunar landing games, on the machines they were written for.

    With no command, opens both machines on one screen.

    \b
    Examples:
      lander
      lander play
      lander compare
    """
    if context.invoked_subcommand:
        return
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise LanderError(
            "the full screen needs a terminal; `lander play` also works through pipes"
        )
    from lander.tui.app import LanderApp

    app = LanderApp()
    app.run()
    context.exit(app.return_code or 0)
