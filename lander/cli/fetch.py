"""The `lander fetch` command, which installs the originals."""

from pathlib import Path

import click

from lander import LanderError, printable
from lander.cli.repeated_options import OneOfEachOption
from lander.storage.downloads import download
from lander.storage.originals import ORIGINALS, find_in
from lander.storage.saving import home


@click.command(cls=OneOfEachOption)
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take them from this folder, or any below it, and download nothing.",
)
@click.option("--list", "list_only", is_flag=True, help="Only show what is installed.")
def fetch(folder: Path | None, list_only: bool) -> None:
    """Get Storer's listing and DEC's tapes.

    They are other people's work, so lander does not carry them. Each is checked against its
    checksum. LANDER_HOME chooses the folder that keeps them.

    \b
    Examples:
      lander fetch
      lander fetch --from ~/Downloads
    """
    if list_only and folder:
        raise click.UsageError("to install from that folder, leave out --list")
    problems: list[str] = []
    if not list_only:
        problems = _copy_from(folder) if folder else _download()
    click.echo(printable(f"In {home()}:"))
    for original in ORIGINALS.values():
        status = "installed" if original.installed else "missing"
        is_out_of_reach = not (original.urls or original.installed)
        remark = " (optional: only for those who own it)" if is_out_of_reach else ""
        click.echo(f"  {original.name:20}{status:11}{original.title}{remark}")
    if problems:
        raise LanderError("\n".join(problems))


def _download() -> list[str]:
    """Download each missing original that has an address, and return what went wrong."""
    problems = []
    for original in ORIGINALS.values():
        if original.urls and not original.installed:
            click.echo(f"Fetching {original.title}...", err=True)
            try:
                download(original)
            except LanderError as error:
                problems.append(str(error))
    return problems


def _copy_from(folder: Path) -> list[str]:
    """Install each original that is in a folder or below it, and return what went wrong."""
    found = dict(find_in(folder))
    for original, data in found.items():
        original.install(data)
    problems = [
        f"{folder / original.name} has the wrong checksum for {original.title}"
        for original in ORIGINALS.values()
        if original not in found and (folder / original.name).exists()
    ]
    return problems if found or problems else [f"none of the originals is in {folder}"]
