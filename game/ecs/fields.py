"""Declaring a component's fields once, for validation, the docs and the tools alike."""

import dataclasses
import typing
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

T = TypeVar("T")
NameKind = Literal["prefab", "image", "sound", "music"]


@dataclass(frozen=True)
class About:
    """What a field means and which values it takes."""

    meaning: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    names: NameKind | None = None  # the text must name one of these, or be empty
    replaces: tuple[str, ...] = ()  # giving this field drops these from the prefab
    settable: bool = True


@dataclass(frozen=True)
class FieldInfo:
    name: str
    type: Any
    default: Any  # dataclasses.MISSING when a value must be given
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
) -> T:
    """A field that level files may set."""
    about = About(meaning, unit, low, high, names, replaces)
    return dataclasses.field(default=default, metadata={"about": about})


def state(default: Callable[[], T] | T) -> T:
    """A field that systems keep up and level files cannot set. Pass `list` for a fresh list."""
    metadata = {"about": About(settable=False)}
    if callable(default):
        return dataclasses.field(default_factory=default, metadata=metadata)
    return dataclasses.field(default=default, metadata=metadata)


@cache
def settings_of(kind: type) -> dict[str, FieldInfo]:
    """The fields of a dataclass that level files may set."""
    types = typing.get_type_hints(kind, include_extras=True)
    settings = {}
    for field in dataclasses.fields(kind):
        about = field.metadata.get("about", About())
        if field.init and about.settable:
            factory = field.default_factory
            default = field.default if factory is dataclasses.MISSING else factory()
            settings[field.name] = FieldInfo(field.name, types[field.name], default, about)
    return settings
