"""The command line. Each command imports what it needs when it runs, to start quickly."""

import io
import sys
from typing import Any

import click

from lander.cli import calc, compare, fetch, focal, solve
from lander.errors import LanderError


class _Lander(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a file's name, in an ASCII-only locale
        try:
            return super().invoke(context)
        except LanderError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    "lander",
    cls=_Lander,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    commands=[
        focal.play,
        focal.focal,
        focal.pdp8,
        focal.ports,
        compare.compare,
        solve.solve,
        calc.calc,
        fetch.fetch,
    ],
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
