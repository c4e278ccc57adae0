"""Checking a table's values against the declaration of a dataclass."""

import json
import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
import pydantic

from game.ecs.fields import About, FieldInfo, NameKind, settings_of
from game.level.definitions import Definitions, Table
from game.level.model import Settings
from game.level.problems import Findings, Place
from game.util import limits
from game.util.colours import HASH_COLOUR, parse_colour
from game.util.errors import unknown

TOP_LEVEL_VALUES = (*settings_of(Settings), "tiles", "size", "map", "flips")
INVALID: Any = object()


@cache
def _adapter(value_type: Any) -> pydantic.TypeAdapter[Any]:
    config = pydantic.ConfigDict(strict=True, allow_inf_nan=False, extra="forbid")
    # The tuple lets the config reach a dataclass too, which pydantic refuses to do directly.
    return pydantic.TypeAdapter(tuple[value_type], config=config)


def quoted(value: Any) -> str:
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= 40 else f"{text[:39]}…"


def is_tile(about: About) -> bool:
    """Whether a field holds a tile's number, or a list of them."""
    return about.refers_to == "tile" or about.high == limits.TILE_NUMBER


def as_ranges(numbers: Iterable[int]) -> str:
    """Such as 1,4-7, which is also how --solid takes them."""
    by_run = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in by_run]
    return ",".join(f"{run[0]}-{run[-1]}" if run[2:] else ",".join(map(str, run)) for run in runs)


class Validator:
    def __init__(self, findings: Findings, definitions: Definitions) -> None:
        self.findings = findings
        self.names = definitions.names()
        self._tiles = definitions.tiles

    def table(self, value: Any, place: Place, label: str, example: str) -> Table:
        if isinstance(value, dict):
            return value
        complaint = f"{label} must be a table like {example}, not {quoted(value)}."
        self.findings.error(place, _slipped(place) or complaint)
        return {}

    def unknown_key(self, place: Place, kind: str, known: Collection[str]) -> None:
        if complaint := _slipped(place):
            self.findings.error(place, complaint)
        else:
            self.findings.unknown_name(place, unknown(kind, place[-1], known))

    def fields(self, kind: type, table: Table, place: Place, label: str) -> Table:
        """The valid ones among a table's values."""
        declared, valid = settings_of(kind), {}
        for key, given in table.items():
            if key not in declared:
                self.unknown_key((*place, key), f"{label} field", declared)
                continue
            name = f"{label}.{key}" if place else key
            if (value := self.value(declared[key], given, (*place, key), name)) is not INVALID:
                valid[key] = value
        return valid

    def value(self, field: FieldInfo, given: Any, place: Place, label: str) -> Any:
        """The value as the field's type, or INVALID."""
        if field.about.words and isinstance(given, str):
            if given in field.about.words:
                return given
            plain = "true" if field.type is bool else "a number"
            choices = " or ".join([plain, *map(quoted, field.about.words)])
            self.findings.error(place, f"{label} must be {choices}, not {quoted(given)}.")
            return INVALID
        if field.about.is_colour and isinstance(given, str):
            if not re.fullmatch(HASH_COLOUR, given):
                self.findings.error(
                    place, f'{label} is written like "#ff8800", not {quoted(given)}.'
                )
                return INVALID
            given = parse_colour(given)
        is_whole = isinstance(given, float) and given.is_integer() and field.type is int
        try:
            as_json = json.dumps([int(given) if is_whole else given], default=str)
            (value,) = _adapter(field.type).validate_json(as_json)
        except pydantic.ValidationError as error:
            complaint = _type_complaint(error, given, label)
            if field.type == settings_of(Settings)["seed"].type:
                complaint = f'{label} is a whole number, "random" or "daily", not {quoted(given)}.'
            elif is_tile(field.about) and field.type is int and isinstance(given, str):
                complaint = self._tile_complaint(label, given)
        except (pydantic.PydanticUserError, ValueError):
            complaint = f"{label} cannot be set to that in a level file."
        else:
            if field.about.names and not self._are_known(field.about.names, value, place):
                return INVALID
            complaint = _range_complaint(field.about, value, given, label)
            if field.about.place == "route" and np.abs(value).max(initial=0) > limits.MAP_SIDE:
                complaint = f"{label} has a place that is beyond any map."
        if complaint:
            self.findings.error(place, complaint)
            return INVALID
        return value

    def _tile_complaint(self, label: str, given: str) -> str:
        numbers = {each[0].table.get("name"): number for number, each in self._tiles.items()}
        name = given.lower() if given.lower() in numbers else "paving"
        example = f"such as {numbers.get(name, 0)} for {name}"
        return f"{label} must be a tile's number, {example}, not {quoted(given)}."

    def _are_known(self, kind: NameKind, value: Any, place: Place) -> bool:
        for name in texts_in(value):
            means_none = not name and kind != "prefab"  # no sound, say
            if name not in self.names[kind] and not means_none:
                self.findings.unknown_name(place, self._unknown_name(kind, name))
                return False
        return True

    def _unknown_name(self, kind: NameKind, name: str) -> str:
        if kind in ("image", "sound") and "." in name:
            return (
                f"unknown {kind} {quoted(name)}. To use a file, name it under [{kind}s], as in "
                f"mine = {quoted(name)}, and write that name here."
            )
        if kind == "music" and "." in name:
            return f"unknown music {quoted(name)}. A file's name must end in .wav, .ogg or .mp3."
        return unknown(kind, name, self.names[kind])


def _slipped(place: Place) -> str:
    if len(place) > 1 and place[-1] in TOP_LEVEL_VALUES:
        return f'"{place[-1]}" is a top-level setting. Move it up, above the first [table].'
    return ""


def texts_in(value: Any) -> list[str]:
    """The value itself, or the items of a list and the keys of a table, however deep."""
    if isinstance(value, tuple | list | dict):
        return [text for item in value for text in texts_in(item)]
    return [value]


def _range_complaint(about: About, value: Any, given: Any, label: str) -> str:
    low = -limits.COLUMN_VALUE / 10 if about.low is None else about.low
    high = limits.COLUMN_VALUE / 10 if about.high is None else about.high
    if not isinstance(value, int | float) or low <= value <= high:
        return ""
    bound = f"at least {low:,.15g}" if value < low else f"at most {high:,.15g}"
    return f"{label} must be {bound} {about.unit}".rstrip() + f", not {quoted(given)}."


def _type_complaint(error: pydantic.ValidationError, given: Any, label: str) -> str:
    first = error.errors()[0]
    if first["type"] == "literal_error" and isinstance(first["input"], str):
        choices = first["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return unknown(label, first["input"], choices)
    expected = {
        "int_type": "must be a whole number",
        "float_type": "must be a number",
        "bool_type": "must be true or false",
        "string_type": "must be text in quotes",
        "tuple_type": "must be a list in [brackets]",
    }.get(first["type"], first["msg"].replace("Input should", "must").replace("be True", "be true"))
    if len(first["loc"]) > 1:
        return f"an item of {label} {expected}, not {quoted(first['input'])}."
    return f"{label} {expected}, not {quoted(given)}."


def merged(kind: type, base: Table, changes: Table) -> Table:
    """`changes` over `base`, field by field, less the fields that a change replaces."""
    declared = settings_of(kind)
    replaced = {name for key in changes for name in declared[key].about.replaces}
    return {key: value for key, value in base.items() if key not in replaced} | changes
