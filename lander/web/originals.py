"""The two originals that the page can use. They come as bytes, and are known by their checksums."""

from lander.storage.originals import FOCAL_TAPE, STORER
from lander.web.store import BrowserStore

WANTED = (STORER, FOCAL_TAPE)
FOLDER = "originals/"


def install(data: bytes, store: BrowserStore) -> bool:
    """Install the original in `data`, and keep it for the next visit. Return False if none is."""
    for original in WANTED:
        if copy := original.recognise(data):
            original.install(copy)
            store.put(FOLDER + original.name, copy)
            return True
    return False


def install_kept(store: BrowserStore) -> None:
    for name, data in list(store.kept.items()):
        if name.startswith(FOLDER):
            install(data, store)


def installed_titles() -> tuple[str, ...]:
    return tuple(original.title for original in WANTED if original.installed)
