"""The actions that apply now, as a view can list them."""

from collections.abc import Iterator
from typing import NamedTuple

from lander.controllers.actions import Action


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


def items_in(menu: Menu) -> Iterator[MenuItem]:
    """List every item of a menu, with the choices that any of them leads to."""
    for group in menu:
        for item in group.items:
            yield from (item, *item.choices)
