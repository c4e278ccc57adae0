"""The JSON Schema of level files, from the same declarations that validate them."""

import inspect
import json
from typing import Any

import pydantic

from game.components import Player
from game.ecs.fields import FieldInfo, settings_of
from game.level.decoration import Decoration, LayerSettings
from game.level.definitions import Definitions, Table
from game.level.images import OwnImage
from game.level.model import Settings
from game.level.rules import RuleSettings, Word, Zone
from game.level.spawns import TAG
from game.physics.tilemap import TileKind
from game.util import limits
from game.util.colours import HASH_COLOUR

_TILE = {"type": "integer", "minimum": -1, "maximum": limits.TILE_NUMBER}


def schema_text(definitions: Definitions) -> str:
    return json.dumps(_schema(definitions), indent=1, ensure_ascii=False) + "\n"


def summary_of(kind: type) -> str:
    """Its docstring on one line, unless that is only the signature that dataclasses write."""
    text = " ".join((inspect.getdoc(kind) or "").split())
    return "" if text.startswith(f"{kind.__name__}(") else text


def _schema(definitions: Definitions) -> Table:
    components = {name: _ref(name) for name in definitions.components}
    thing = {
        "prefab": _ref("prefab"),
        "player": _field(settings_of(Player)["number"]),
        "tag": _field(TAG),
        **components,
    }
    cell = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
    at = cell | {"description": "[column, row], from 0. Whole numbers are the centres of tiles."}
    rows = {"type": "array", "items": {"type": "array", "items": _TILE}}
    properties = _fields(Settings)["properties"] | {
        "tiles": {
            "description": "The map: rows of characters, or nested arrays of tile numbers.",
            "anyOf": [{"type": "string"}, rows],
        },
        "size": cell
        | {
            "description": "[columns, rows]: in place of tiles, an empty floor for a mod to fill.",
            "items": {"type": "integer", "minimum": 1, "maximum": limits.MAP_SIDE},
        },
        "map": {
            "description": "In place of tiles: a Tiled map or a bare array, read at each load.",
            "type": "string",
        },
        "solid_layers": {
            "description": "The layers of the Tiled map whose tiles are walls.",
            "type": "array",
            "items": {"type": "string"},
        },
        "classes": _named(
            "What the classes and names of the Tiled map's objects stand for.",
            {"anyOf": [_ref("prefab"), _table(thing)]},
        ),
        "flips": {
            "description": "A character for each tile, which flips its picture: a dot, or the sum "
            "of 1 (left to right), 2 (top to bottom) and 4 (about the diagonal).",
            "type": "string",
        },
        "legend": _named(
            "What each character of the map stands for. Built in: . 0, ~ 2, # 3, and the digits.",
            {"anyOf": [_TILE, _table({"tile": _TILE, **thing})]},
            "^.$",
        ),
        "tile": _named("Kinds of ground, by number.", _fields(TileKind), "^(-1|[0-9]+)$"),
        "images": _named(
            "The level's own pictures, by name.", {"anyOf": [{"type": "string"}, _fields(OwnImage)]}
        ),
        "sounds": _named("The level's own sounds, by name: WAV, Ogg or MP3.", {"type": "string"}),
        "layer": _named("Pictures that only show, under or over the bodies.", _layer(rows)),
        "prefabs": _named(
            "New prefabs, and changes to others.", _table({"extends": _ref("prefab"), **components})
        ),
        "spawn": {
            "description": "Things placed by column and row.",
            "type": "array",
            "items": _table({"at": at, **thing}),
        },
        "zone": {
            "description": summary_of(Zone),
            "type": "array",
            "items": _fields(Zone) | {"required": ["name", "rect"]},
        },
        "when": {
            "description": "Rules. Each does its effects when all its conditions hold.",
            "type": "array",
            "items": _rule(definitions, components),
        },
        "goal": _table({name: _goal(name, definitions) for name in definitions.goal_types})
        | {"description": "All must be met. Without any, the level is free play."},
    }
    # The list is for completion. Any text passes, since a level adds names of its own.
    schemas: Table = {
        kind: {"anyOf": [{"enum": sorted(known)}, {"type": "string"}]}
        for kind, known in definitions.names().items()
    }
    for name, kind in definitions.components.items():
        fields = _fields(kind)
        for field in settings_of(kind).values():
            if field.about.holds_components:
                fields["properties"][field.name] |= _table(components)
        schemas[name] = {
            "description": f"{summary_of(kind)} false removes it.".strip(),
            "anyOf": [fields, {"type": "boolean"}],
        }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Sidewinder level",
        **_table(properties),
        "anyOf": [{"required": [key]} for key in ("tiles", "size", "map")],
        "definitions": schemas,
    }


def _rule(definitions: Definitions, components: Table) -> Table:
    conditions = {name: _condition(word) for name, word in definitions.conditions.items()}
    # One table of all keys, so that an editor can complete them before it knows the effect.
    keys = {
        name: _field(field)
        for word in definitions.effects.values()
        for name, field in word.fields.items()
        if name != word.component_field
    }
    for name, word in definitions.effects.items():
        keys[name] = _field(word.fields[name]) | {"description": word.meaning}
    effect = _table(keys | components)
    parts = {
        "do": {"description": "Its effects, in order.", **_one_or_several(effect)},
        "unless": _table(conditions) | {"description": "Conditions of which none may hold."},
    }
    return _table(_fields(RuleSettings)["properties"] | conditions | parts)


def _condition(word: Word) -> Table:
    schema = _one_or_several(_fields(word.form)) if word.form else _field(word.fields[word.name])
    if schema.get("items") == {"type": "string"}:
        schema = _one_or_several(schema["items"])
    return schema | {"description": word.meaning}


def _one_or_several(each: Table) -> Table:
    return {"anyOf": [each, {"type": "array", "items": each}]}


def _layer(rows: Table) -> Table:
    picture, grid = ({"anyOf": [{"type": "string"}, each]} for each in (_fields(Decoration), rows))
    parts = {
        "cells": grid | {"description": "Rows of characters or of numbers. A dot or 0 is empty."},
        "flips": grid | {"description": "As the level's flips, for these cells."},
        "legend": _named("The picture that each character or number stands for.", picture),
        "pictures": {
            "description": "Each at a place of its own.",
            "type": "array",
            "items": picture,
        },
    }
    return _table(_fields(LayerSettings)["properties"] | parts)


def _ref(name: str) -> Table:
    return {"$ref": f"#/definitions/{name}"}


def _table(properties: Table) -> Table:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _named(description: str, each: Table, pattern: str = "") -> Table:
    keys = {"propertyNames": {"pattern": pattern}} if pattern else {}
    return {"description": description, "type": "object", "additionalProperties": each, **keys}


def _fields(kind: type) -> Table:
    return _table({name: _field(field) for name, field in settings_of(kind).items()})


def _field(field: FieldInfo) -> Table:
    about, is_name = field.about, field.about.names and field.type is str
    schema = {"allOf": [_ref(str(about.names))]} if is_name else _of_type(field.type)
    if about.is_colour:
        schema = {"type": ["integer", "string"], "pattern": f"^{HASH_COLOUR}$"}
    notes = {
        "description": f"{about.meaning} In {about.unit}." if about.unit else about.meaning or None,
        "minimum": about.low,
        "maximum": about.high,
    }
    if isinstance(field.default, int | float | str):
        notes["default"] = field.default
    return schema | {key: value for key, value in notes.items() if value is not None}


def _goal(name: str, definitions: Definitions) -> Table:
    meaning = definitions.goal_meanings[name] or "A mod's goal."
    schema = _of_type(definitions.goal_types[name])
    if words := definitions.goal_words[name]:
        schema = {"anyOf": [schema, {"enum": list(words)}]}
    return schema | {"description": meaning}


def _of_type(value_type: Any) -> Table:
    """Anything passes for a mod's type that cannot be described in place."""
    try:
        schema = pydantic.TypeAdapter(value_type).json_schema()
    except pydantic.PydanticUserError:
        return {}
    return {} if "$defs" in schema else schema
