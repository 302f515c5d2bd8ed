"""Print the snapshots and the actions as TypeScript types, to check the page against them."""

import dataclasses
import json
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import lander.calculator.controller  # noqa: F401 (Each action must have been defined.)
import lander.pdp8.controller  # noqa: F401
from lander.controllers.actions import Action
from lander.web.json_values import kinds_of_action, spelling_of
from lander.web.site import SiteSnapshot

PLAIN = {
    str: "string",
    Decimal: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "readonly number[]",
    NoneType: "null",
    Action: "Action",
}
names: dict[type, str] = {}


def spell(kind: Any) -> str:
    parts = get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        return f"({' | '.join(map(spell, parts))})"
    if get_origin(kind) is tuple and parts[-1] is ...:
        return f"ReadonlyArray<{spell(parts[0])}>"
    if get_origin(kind) is tuple:
        return f"readonly [{', '.join(map(spell, parts))}]"
    return PLAIN.get(kind) or names.get(kind) or declare(kind)


def declare(kind: type) -> str:
    """Print a class's type. The second class of one name takes its package's name in front."""
    is_taken = kind.__name__ in names.values()
    name = names[kind] = (kind.__module__.split(".")[1].title() if is_taken else "") + kind.__name__
    if issubclass(kind, Enum):
        body = " | ".join(json.dumps(spelling_of(member)) for member in kind)
    else:
        fields = [f'kind: "{kind.__name__}"'] if issubclass(kind, Action) else []
        for field, hint in get_type_hints(kind).items():
            fields.append(f"{field}{'?' if may_be_left_out(kind, field) else ''}: {spell(hint)}")
        body = f"{{ {'; '.join(fields)} }}"
    print(f"export type {name} = {body};")
    return name


def may_be_left_out(kind: type, name: str) -> bool:
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return any(f.name == name and f.default is not dataclasses.MISSING for f in fields)


spell(SiteSnapshot)
print(f"export type Action = {' | '.join(map(spell, kinds_of_action()))};")
