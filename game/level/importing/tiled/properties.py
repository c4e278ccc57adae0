"""The custom properties of a map and its parts, as values that a level can hold."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from game.ecs.fields import FieldInfo
from game.level.definitions import Table

_LONGEST_WRITTEN = 100_000  # characters of a list or a table that is typed into a property
_MOST_PARTS = 32  # of a dotted key, over which tomllib grows slow


class Reference(int):
    """An object's id. 0 is none."""


class Tint(str):
    """Tiled's #AARRGGBB, or "" for a colour that is not set."""

    __slots__ = ()


class Members(dict[str, Any]):
    """The value of a property whose type is a class."""

    kind = ""


def by_name(properties: Any) -> Any:
    """Tiled before 1.2 wrote a table, and has written a list since."""
    if isinstance(properties, list) and all(map(_is_named, properties)):
        return {each["name"]: _typed(each) for each in properties}
    return _without_lines(properties)


def _is_named(item: Any) -> bool:
    return isinstance(item, dict) and isinstance(item.get("name"), str)


def _without_lines(value: Any) -> Any:
    """`read_document` notes a line in every table, even in those that the map's maker filled."""
    if not isinstance(value, dict):
        return value
    return {key: _without_lines(inner) for key, inner in value.items() if key != "_line"}


def _typed(item: Table) -> Any:
    value, kind = item.get("value"), item.get("type")
    if kind == "class" and isinstance(inner := by_name(value), dict):
        members = Members(inner)
        members.kind = str(item.get("propertytype") or item.get("propertyType") or "")
        return members
    with suppress(ValueError):
        if kind == "object" and isinstance(value, str | int):
            return Reference(value)
        if isinstance(value, str) and kind in ("int", "float", "bool"):
            return value == "true" if kind == "bool" else float(value)
    return Tint(value) if kind == "color" and isinstance(value, str) else _without_lines(value)


def channels(colour: str) -> bytes:
    """Alpha, red, green and blue. No colour is white."""
    return bytes.fromhex(colour.removeprefix("#").rjust(8, "f"))


def is_colour(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("#[0-9a-fA-F]{8}", value))


def as_value(value: Any) -> Any:
    """Tiled has no lists, so text in [brackets] or { braces } is read as a level file's is."""
    if is_colour(value):
        return f"#{value[3:]}"
    if isinstance(value, dict):
        return {key: as_value(inner) for key, inner in value.items() if not is_unset(inner)}
    if isinstance(value, str):
        return _written(value) if value.lstrip().startswith(("[", "{")) else str(value)
    return int(value) if isinstance(value, Reference) else value


def is_unset(value: Any) -> bool:
    return isinstance(value, Tint | Reference) and not value


def as_field(field: FieldInfo | None, value: Any) -> Any:
    """A new property's type is text unless its maker picks another, so "3" and "true" count too."""
    if field and field.type is str:
        return str(value) if isinstance(value, str) else value
    if field and field.type == tuple[str, ...] and isinstance(value, str) and "[" not in value:
        return value.replace(",", " ").split()
    if isinstance(value, str) and not value.startswith("#"):
        value = _written(value.lower() if value.lower() in ("true", "false") else value)
    return int(value) if isinstance(value, float) and value.is_integer() else as_value(value)


def _written(text: str) -> Any:
    if len(text) <= _LONGEST_WRITTEN and not re.search(rf"(?:\.[\w\s]+){{{_MOST_PARTS}}}", text):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {text.strip()}")["value"]
    return str(text)
