"""Writing files, so that nothing is ever lost or left half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from lander import LanderError


def home() -> Path:
    """The data folder, which holds the originals and any program that was not saved."""
    import platformdirs  # slow to import, and seldom needed

    chosen = os.environ.get("LANDER_HOME") or platformdirs.user_data_dir("lander", False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises for an unknown user)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise LanderError(f"cannot write {path}: {cause}") from None


def check_writable(path: Path) -> None:
    """Better to say so at the start than after an hour's work."""
    with writing_to(path):
        if path.is_dir():
            raise ValueError("it is a folder")
        if not path.parent.is_dir():
            raise ValueError("there is no such folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise ValueError("permission denied")


def write_whole(path: Path, data: bytes) -> None:
    """The file has its old contents or its new ones, whenever the power fails."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


def write_with_backup(path: Path, data: bytes) -> Path | None:
    """Returns where the old contents went, if there were any and they differ."""
    check_writable(path)
    with writing_to(path):
        old = path.read_bytes() if path.is_file() else b""
    backup = write_new(path.parent, f"{path.name}.", ".bak", old) if old and old != data else None
    write_whole(path, data)
    return backup


def write_new(folder: Path, before: str, after: str, data: bytes) -> Path:
    """To a name with the first free number in the middle."""
    names = (folder.absolute() / f"{before}{number}{after}" for number in count(1))
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := next(names)).touch(exist_ok=False)
                break
    try:
        write_whole(path, data)
    except LanderError:
        path.unlink()
        raise
    return path
