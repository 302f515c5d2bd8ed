"""The `lander web` command, which serves the page or writes it out."""

import re
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from lander.cli.options import FILE, notice
from lander.cli.repeated_options import OneOfEachOption
from lander.storage.saving import writing_to
from lander.web.builder.build import built_site, check_target, copy_site
from lander.web.builder.server import HOST, open_server

# A browser keeps separate storage for each port, so the default never varies. On another port, the
# player's saved flights would seem to have gone.
USUAL_PORT = 1969


@click.command(cls=OneOfEachOption)
@click.option("--build", type=FILE, metavar="DIR", help="Only write the site, for any static host.")
@click.option("--url", default="", help="With --build: its address, so that links show a picture.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=USUAL_PORT, help="0 is any."
)
@click.option("--open/--no-open", "opens", default=True, help="Open the browser.")
def web(build: Path | None, url: str, port: int, opens: bool) -> None:
    """Play in a browser, or write a site that anyone can play on.

    The first run needs npm and the network, to get Python for the browser.

    \b
    Examples:
      lander web
      lander web --build public
    """
    if url and not (build and re.fullmatch(r"https?://[^\s?#]+", url)):
        raise click.UsageError(
            "--url is for --build, and takes an address such as https://a.org/b/"
        )
    if build:
        check_target(build)
        site = built_site(notice, url and url.rstrip("/") + "/")
        with writing_to(build):
            copy_site(site, build)
        notice(f"The site is in {build}. Copy that folder to any static host.")
        return
    with open_server(built_site(notice), port) as server, suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{server.server_port}/"
        click.echo(address)
        notice("The page is at that address, for this computer only. Ctrl-C stops it.")
        # A thread opens the browser, since some browsers do not return until they are closed.
        if opens:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
