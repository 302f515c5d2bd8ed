"""Reading files: the user's, and the ones that come with the package."""

import io
import re
from pathlib import Path

from lander import LanderError

MAX_BYTES = 256 * 1024


def bundled(folder: str, name: str) -> Path:
    """A file in programs/ or roms/, which are inside an installed package and beside a checkout."""
    package = Path(__file__).parents[1]
    return (package if (package / folder).is_dir() else package.parent) / folder / name


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise LanderError(f"cannot read {path}: {cause}") from None
    if len(data) > MAX_BYTES:
        raise LanderError(f"{path} is too large: the limit is {MAX_BYTES // 1024} KB")
    return data


def unzip(data: bytes, name: str, size: int) -> list[bytes]:
    """The files in a zip that have this size."""
    import zipfile  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [archive.read(file) for file in archive.infolist() if file.file_size == size]
    except Exception as error:  # each kind of compression fails in a way of its own
        raise LanderError(f"{name} is a damaged or unreadable zip file: {error}") from None


def split_lines(data: bytes, name: str) -> list[str]:
    """Bytes that are not UTF-8 become U+FFFD, so that they do no harm in a comment."""
    if b"\0" in data:
        raise LanderError(f"{name} is binary or UTF-16, not plain text; save it as UTF-8")
    return re.split(r"\r\n?|\n", data.decode("utf-8-sig", errors="replace"))
