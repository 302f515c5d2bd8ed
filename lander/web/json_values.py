"""Snapshots as JSON on their way to the page, and actions as JSON on their way back."""

import dataclasses
from collections.abc import Iterator
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from lander.controllers.actions import Action

Json = Any
CHANGED = "$changed"
"""An object with this key has only those fields that differ from the last snapshot's."""


def to_json(value: object) -> Json:
    if isinstance(value, Enum):
        return spelling_of(value)
    if isinstance(value, Action):
        fields = {f.name: to_json(getattr(value, f.name)) for f in dataclasses.fields(value)}
        return {"kind": type(value).__name__} | fields
    if names := getattr(value, "_fields", None):
        return {name: to_json(getattr(value, name)) for name in names}
    if isinstance(value, tuple | bytes):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, Decimal) else value


def changes(old: object, new: object) -> Json:
    """Return what the page needs to make the new snapshot from the old one, which it has."""
    names = getattr(new, "_fields", None)
    if not names or type(old) is not type(new):
        return to_json(new)
    pairs = ((name, getattr(old, name), getattr(new, name)) for name in names)
    return {CHANGED: True} | {name: changes(was, now) for name, was, now in pairs if was != now}


def spelling_of(member: Enum) -> str:
    return member.value if isinstance(member.value, str) else member.name


def kinds_of_action(kind: type[Action] = Action) -> Iterator[type[Action]]:
    """Yield each action that can be asked for, without the classes that only group them."""
    for each in kind.__subclasses__():
        if each.__subclasses__():
            yield from kinds_of_action(each)
        else:
            yield each


def action_from_json(fields: dict[str, Json]) -> Action:
    kind = next(kind for kind in kinds_of_action() if kind.__name__ == fields["kind"])
    action: Action = from_json(kind, fields)
    return action


def from_json(kind: Any, value: Json) -> Any:
    """Make a value of type `kind` from JSON. This undoes `to_json` for the types in actions."""
    if get_origin(kind) in (Union, UnionType):
        if value is None:
            return None
        return from_json(next(each for each in get_args(kind) if each is not NoneType), value)
    if get_origin(kind) is tuple:
        return tuple(from_json(get_args(kind)[0], item) for item in value)
    if issubclass(kind, Enum):
        return {spelling_of(member): member for member in kind}[value]
    if issubclass(kind, Action | tuple):
        hints = get_type_hints(kind).items()
        return kind(**{name: from_json(hint, value[name]) for name, hint in hints if name in value})
    return kind(value)
