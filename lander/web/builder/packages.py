"""Getting the pinned npm packages into a cache, and running Node."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

import platformdirs

from lander import LanderError

PINS_FILE = Path(__file__).with_name("packages.toml")
PINS: dict[str, dict[str, str]] = tomllib.loads(PINS_FILE.read_text("utf-8"))
OLDEST_NODE = 18
NEEDS_NODE = (
    f"building the site needs Node.js {OLDEST_NODE} or later, with npm. Install it from "
    "nodejs.org, or with `apt install nodejs npm` or `brew install node`. The rest of lander "
    "needs neither"
)


def cache() -> Path:
    return platformdirs.user_cache_path("lander", appauthor=False)


def node_modules() -> Path:
    """Return the folder that has every pinned package, once `fetch_packages` has been called."""
    digest = hashlib.sha256(PINS_FILE.read_bytes()).hexdigest()
    return cache() / f"packages-{digest[:12]}" / "node_modules"


def fetch_packages(say: Callable[[str], None]) -> None:
    """Download whichever packages are not in the cache yet. None of their scripts is run."""
    for name, pin in PINS.items():
        if not (folder := node_modules() / name).is_dir():
            # If npm is missing, this raises its error before a download is announced.
            _find_program("npm")
            say(f"Getting {name} {pin['version']} through npm...")
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache()) as scratch:
                unpacked = _unpack(f"{name}@{pin['version']}", pin["sha256"], Path(scratch))
                move_into_cache(unpacked, folder)


def check_node() -> None:
    if int(run("node", "--version").removeprefix("v").partition(".")[0]) < OLDEST_NODE:
        raise LanderError(NEEDS_NODE)


def move_into_cache(finished: Path, place: Path) -> None:
    """Put a folder in its place, unless another run has just put the same thing there."""
    try:
        finished.rename(place)
    except OSError:
        if not place.is_dir():
            raise


def run(program: str, *arguments: object, folder: Path | None = None) -> str:
    done = subprocess.run(
        [_find_program(program), *map(str, arguments)],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_lines = "\n".join(done.stderr.strip().splitlines()[-12:])
        raise LanderError(f"{program} failed, and said:\n{last_lines[-2000:]}")
    return done.stdout


def _find_program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise LanderError(NEEDS_NODE)
    return path


def _unpack(package: str, sha256: str, scratch: Path) -> Path:
    run("npm", "pack", "--ignore-scripts", "--loglevel=error", package, folder=scratch)
    [archive] = scratch.glob("*.tgz")
    if hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
        raise LanderError(f"npm gave a copy of {package} that has the wrong checksum")
    with tarfile.open(archive) as files:
        # Python has had this filter only since 3.11.4.
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(scratch)
    return scratch / "package"
