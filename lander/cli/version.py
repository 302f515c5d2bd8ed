"""The `--version` option, which also says whether this is the compiled build."""

import click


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
