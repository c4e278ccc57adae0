"""A blueprint with some components merged over it, as a rule's `spawn` and `change` write them."""

from collections.abc import Mapping
from dataclasses import MISSING
from typing import Any

from game.components import Tag
from game.ecs.entities import Blueprint
from game.ecs.fields import settings_of
from game.level.definitions import Definitions
from game.level.values import merged


def is_complete(kind: type, fields: Mapping[str, Any]) -> bool:
    """Whether these fields are enough to make such a component from nothing."""
    return all(
        name in fields for name, each in settings_of(kind).items() if each.default is MISSING
    )


def changed(
    definitions: Definitions, base: Blueprint, table: Mapping[str, Any], tag: str
) -> Blueprint:
    """`table` has, by a component's name, its fields or False."""
    if not (table or tag):
        return base
    parts, slots = dict(base.components), definitions.slots
    for name, given in table.items():
        kind = definitions.components[name]
        if not isinstance(given, dict):
            parts.pop(kind, None)
        elif kind in parts:
            had = {field: getattr(parts[kind], field) for field in settings_of(kind)}
            parts[kind] = kind(**merged(kind, had, given))
        elif is_complete(kind, given):
            if kind in slots:
                parts = {k: each for k, each in parts.items() if slots.get(k) != slots[kind]}
            companions = {each: each() for each in definitions.companions.get(kind, ())}
            parts = companions | parts | {kind: kind(**given)}
    return Blueprint(base.prefab, parts | ({Tag: Tag(tag)} if tag else {}))
