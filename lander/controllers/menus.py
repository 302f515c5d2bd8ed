"""The actions that apply now, as a view can list them."""

import time
from pathlib import PurePath
from typing import NamedTuple

from lander.controllers.actions import Action, FileAction
from lander.storage.store import FileStore, KeptFileKind


class MenuItem(NamedTuple):
    """A line of a menu, which either is an action or leads to a list of choices."""

    label: str
    action: Action | None = None
    choices: tuple["MenuItem", ...] = ()
    remark: str = ""


class MenuGroup(NamedTuple):
    """Items that belong together, under a heading."""

    heading: str
    items: tuple[MenuItem, ...]


Menu = tuple[MenuGroup, ...]


def kept_files_item(
    label: str, action: type[FileAction], kind: KeptFileKind, store: FileStore | None
) -> tuple[MenuItem, ...]:
    """Return an item whose choices open the kept files of one kind, if there are any."""
    choices = tuple(
        MenuItem(
            time.strftime("%d %B %Y, %H:%M", time.localtime(file.written_at)),
            action(file.name),
            remark=PurePath(file.name).name,
        )
        for file in (store.list_kept(kind) if store else ())
    )
    return (MenuItem(label, choices=choices),) if choices else ()
