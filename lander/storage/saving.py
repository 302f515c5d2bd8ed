"""Writing files, so that nothing is ever lost or left half written."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path

from lander import LanderError

LOCK_SECONDS = 5
"""No save takes this long, so a lock that is held for longer was left by a crash."""


def home() -> Path:
    """Return the data folder, which holds the originals, the logbook and any unsaved work."""
    if not (chosen := os.environ.get("LANDER_HOME")):
        import platformdirs  # It is slow to import, and a browser has no copy of it.

        chosen = platformdirs.user_data_dir("lander", False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises for an unknown user)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn a failure in the block into a message that names the file and the cause."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise LanderError(f"cannot write {path}: {cause}") from None


def real_path(path: Path) -> Path:
    """Return a path with its symlinks followed. Unlike Path.resolve, this survives a loop."""
    return Path(os.path.realpath(path))


def check_writable(path: Path) -> None:
    """Raise the error that a save would, so that it comes before an hour's work and not after."""
    with writing_to(path):
        target = _target(path)
        if path.is_dir():
            raise ValueError("it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise ValueError("permission denied")
        if _is_device(path):
            return
        if not target.parent.is_dir():
            raise ValueError("there is no such folder")
        _check_can_create_beside(target)
        # The file will need a backup, which goes beside the name that was given.
        if path.exists() and path.stat().st_size:
            path.open("rb").close()
            _check_can_create_beside(path)


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that it has its old contents or its new ones, whenever the power fails."""
    with writing_to(path):
        if _is_device(path):
            path.write_bytes(data)
            return
        target = _target(path)
        partial = _partial(target)
        try:
            with partial.open("wb") as file:
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


def write_with_backup(path: Path, data: bytes) -> Path | None:
    """Write a file. Return where its old contents went, if there were any and they differ."""
    check_writable(path)
    if _is_device(path):
        write_whole(path, data)
        return None
    with writing_to(path), _locked(_beside(_target(path), "lock")):
        old, backup = path.read_bytes() if path.exists() else b"", None
        if old and old != data:
            backup = write_new(path.parent, f"{path.name}.", ".bak", old, path.stat().st_mode)
        write_whole(path, data)
    return backup


def write_new(folder: Path, before: str, after: str, data: bytes, mode: int = 0o666) -> Path:
    """Write a new file, with the first free number in the middle of its name, and return it."""
    names = (folder.absolute() / f"{before}{number}{after}" for number in count(1))
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(name for name in names if _create(name, mode))
    try:
        write_whole(path, data)
    except BaseException:
        path.unlink()
        raise
    return path


def _locked(lock_file: Path) -> AbstractContextManager[object]:
    """Make saves to one file take turns, so that each backs up what the one before it wrote."""
    from filelock import SoftFileLock, Timeout  # A browser has no copy of it.

    # The lock's own `lifetime` option is not used. It prints a warning, and it trusts the file's
    # date, which another computer's clock may have set.
    lock = SoftFileLock(lock_file)
    try:
        return lock.acquire(LOCK_SECONDS)
    except Timeout:
        lock_file.unlink(missing_ok=True)
        return lock.acquire(LOCK_SECONDS)


def _create(path: Path, mode: int = 0o666) -> bool:
    """Make an empty file, unless the name is taken. Of two that try at once, only one succeeds."""
    try:
        path.touch(mode, exist_ok=False)
    except FileExistsError:
        return False
    return True


def _target(path: Path) -> Path:
    """Return the file that a name leads to, which need not exist. A loop of symlinks raises."""
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
    return real_path(path)


def _is_device(path: Path) -> bool:
    """Whether this is something like a printer or a pipe, which is written to and not replaced."""
    return path.exists() and not path.is_file()


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{ending}")


def _partial(path: Path) -> Path:
    return _beside(path, f"{os.getpid()}.partial")


def _check_can_create_beside(path: Path) -> None:
    try:
        _partial(path).touch()
    except PermissionError:
        raise ValueError("its folder is read-only") from None
    _partial(path).unlink()
