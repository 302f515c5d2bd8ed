"""lander ports"""

import click

from lander.terminals.ports import attached


@click.command()
def ports() -> None:
    """List the serial ports that are attached.

    \b
    Example:
      lander ports
    """
    found = attached()
    for device, description in found.items():
        click.echo(f"{device}  {description}")
    if not found:
        click.echo("No serial ports are attached.", err=True)
