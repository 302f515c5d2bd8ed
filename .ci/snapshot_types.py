"""Print the snapshots and the actions as TypeScript types, to check the page against them."""

import dataclasses
import json
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from lander.app.controller import Content
from lander.charts.chart import Chart
from lander.controllers.actions import Action
from lander.lunar.bug.explorer import CliffFlights
from lander.storage.json_values import spelling_of
from lander.web.bridge import kinds_of_action
from lander.web.plots import Plot
from lander.web.snapshot import Article, PageSnapshot, Slides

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
    if kind is Chart:
        return spell(Plot)
    if get_origin(kind) is Mapping:
        return f"Record<string, {spell(parts[1])}>"
    if get_origin(kind) in (Union, UnionType):
        return f"({' | '.join(map(spell, parts))})"
    if get_origin(kind) is tuple and parts[-1] is ...:
        return f"ReadonlyArray<{spell(parts[0])}>"
    if get_origin(kind) is tuple:
        return f"readonly [{', '.join(map(spell, parts))}]"
    return PLAIN.get(kind) or names.get(kind) or declare(kind)


def declare(kind: type) -> str:
    """Print a class's type, and return its name."""
    assert kind.__name__ not in names.values(), f"Two classes are called {kind.__name__}."
    name = names[kind] = kind.__name__
    if issubclass(kind, Enum):
        body = " | ".join(json.dumps(spelling_of(member)) for member in kind)
    else:
        fields = [f'kind: "{kind.__name__}"'] if issubclass(kind, Action | Content) else []
        for field, hint in get_type_hints(kind).items():
            fields.append(f"{field}{'?' if may_be_left_out(kind, field) else ''}: {spell(hint)}")
        body = f"{{ {'; '.join(fields)} }}"
    print(f"export type {name} = {body};")
    return name


def may_be_left_out(kind: type, name: str) -> bool:
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return any(f.name == name and f.default is not dataclasses.MISSING for f in fields)


for root in (PageSnapshot, Article, Slides, CliffFlights):
    spell(root)
print(f"export type Action = {' | '.join(map(spell, kinds_of_action()))};")
