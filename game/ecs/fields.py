"""Declaring a component's fields once, for validation, the docs and the tools alike."""

import dataclasses
import typing
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from functools import cache
from typing import Any, Literal, TypeVar, overload

T = TypeVar("T")
NameKind = Literal["prefab", "image", "sound", "music", "theme"]
Role = Literal["play", "look", "bookkeeping"]
# On the map: [column, row], a list of those, or [column, row, width, height].
PlaceKind = Literal["cell", "route", "area"]


@dataclass(frozen=True)
class About:
    """What a field means and which values it takes."""

    meaning: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    names: NameKind | None = None  # the text must name one of these, or be empty
    replaces: tuple[str, ...] = ()  # giving this field drops these from the prefab
    words: tuple[str, ...] = ()  # each may stand in place of a value
    settable: bool = True
    role: Role = "play"  # only play enters a world's digest and a level's fingerprint
    is_colour: bool = False  # 0xRRGGBB, which a level may also write as "#rrggbb"
    holds_components: bool = False  # it is a table of them, written as in a prefab
    place: PlaceKind | None = None  # the editor picks it on the map, and moves it with the map
    # The kind of name that it gives or uses, such as "tag" or "zone". Rules are tied by these.
    defines: str = ""
    refers_to: str = ""


@dataclass(frozen=True)
class FieldInfo:
    name: str
    type: Any
    default: Any  # MISSING when a value must be given
    about: About


def setting(
    default: T,
    meaning: str,
    unit: str = "",
    *,
    low: float | None = None,
    high: float | None = None,
    names: NameKind | None = None,
    replaces: tuple[str, ...] = (),
    place: PlaceKind | None = None,
    defines: str = "",
    refers_to: str = "",
) -> T:
    """A field that level files may set. One that names a picture or a sound is a look.

    A `place` is a "cell", a "route" of cells or an "area". The editor has it picked on the map.

    `low` and `high` are its range. With `names="prefab"`, `"image"` or `"sound"`, the name is
    checked. One that `defines` a kind of name, such as "tag", is what a word of a rule `refers_to`.
    """
    role: Role = "play" if names in (None, "prefab") else "look"
    about = About(meaning, unit, low, high, names, replaces, role=role, place=place)
    return _field(default, dataclasses.replace(about, defines=defines, refers_to=refers_to))


def look(
    default: T, meaning: str, unit: str = "", *, low: float | None = None, high: float | None = None
) -> T:
    """A setting that only shows. Changing it keeps a level's records, so no rule may read it."""
    return _field(default, About(meaning, unit, low, high, role="look"))


def colour_setting(default: int, meaning: str) -> int:
    """A look that holds a colour, as 0xRRGGBB."""
    about = f'{meaning} 0xRRGGBB or "#rrggbb".'
    return _field(default, About(about, low=0, high=0xFFFFFF, role="look", is_colour=True))


def component_table(meaning: str) -> dict[str, Any]:
    """A setting that holds components, as a prefab does: by name, their fields or False."""
    return _field(dict, About(meaning, holds_components=True))


def entity_setting(meaning: str) -> int:
    """A setting that holds an entity's id, or 0. Ids are no part of play."""
    return _field(0, About(meaning, low=0, role="bookkeeping"))


def state(default: Callable[[], T] | T) -> T:
    """A field that systems keep up and level files cannot set. Pass `list` for a fresh list."""
    return _field(default, About(settable=False))


@overload
def bookkeeping(default: Callable[[], T]) -> T: ...
@overload
def bookkeeping(default: T) -> T: ...
def bookkeeping(default: Callable[[], T] | T) -> T:
    """State that is one system's own business, such as a timer or an entity's id.

    It is saved and restored, but left out of the digest, so it can change its form freely.
    """
    return _field(default, About(settable=False, role="bookkeeping"))


def _field(default: Callable[[], T] | T, about: About) -> T:
    if callable(default):
        return dataclasses.field(default_factory=default, metadata={"about": about})
    return dataclasses.field(default=default, metadata={"about": about})


@cache
def fields_of(kind: type) -> dict[str, FieldInfo]:
    """Every field of a dataclass."""
    return {
        field.name: FieldInfo(
            field.name,
            field.type,
            field.default if field.default_factory is MISSING else field.default_factory(),
            field.metadata.get("about", About()),
        )
        for field in dataclasses.fields(kind)
    }


@cache
def settings_of(kind: type) -> dict[str, FieldInfo]:
    """The fields that level files may set, with their types resolved."""
    types, declared = typing.get_type_hints(kind, include_extras=True), fields_of(kind)
    return {
        field.name: dataclasses.replace(declared[field.name], type=types[field.name])
        for field in dataclasses.fields(kind)
        if field.init and declared[field.name].about.settable
    }


@cache
def is_look(kind: type) -> bool:
    """Whether a component only shows: it has a `look`, and no field that decides play."""
    fields = fields_of(kind).values() if dataclasses.is_dataclass(kind) else ()
    abouts = [field.about for field in fields]
    has_look = any(about.role == "look" and not about.names for about in abouts)
    return has_look and all(about.role != "play" for about in abouts)
