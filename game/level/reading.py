"""Turning a level's tables into a Level, with every problem found on the way."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from game.components import Player
from game.ecs.fields import About, FieldInfo, settings_of
from game.level.audio import AudioReader, music_files
from game.level.definitions import Definitions, Table
from game.level.images import ImageReader
from game.level.layers import LayerReader
from game.level.model import CLASSIC_TILES, FORMAT, Level, Settings, Spawn
from game.level.prefabs import Prefabs
from game.level.problems import Findings, Place
from game.level.rule_names import referred_to
from game.level.rule_reading import RuleReader
from game.level.source import Source
from game.level.spawns import SpawnReader
from game.level.stand_in import free_cell
from game.level.themes import theme_named
from game.level.tilemap import TOO_LARGE, Tiles, TileText, read_flips, read_size, read_tile_arrays
from game.level.values import INVALID, TOP_LEVEL_VALUES, Validator, merged, quoted
from game.physics.tilemap import TileKind
from game.util import limits

_TABLES = ("legend", "tile", "prefabs", "images", "sounds", "layer", "goal")
_TOP_LEVEL_KEYS = (*TOP_LEVEL_VALUES, *_TABLES, "spawn", "zone", "when")


def read_level(source: Source, definitions: Definitions, findings: Findings) -> Level | None:
    """None if there is no map to be had. A Level is fit to play only if no errors were found."""
    top = source.table
    if type(top.get("format")) is int and top["format"] > FORMAT:
        message = f"this level has format {top['format']}, and this game reads up to {FORMAT}."
        findings.error(("format",), f"{message} Update the game.")
        return None
    validator = Validator(findings, definitions)
    for key in top:
        if key not in _TOP_LEVEL_KEYS:
            validator.unknown_key((key,), "key", _TOP_LEVEL_KEYS)
    tables = {key: validator.table(top.get(key, {}), (key,), key, f"[{key}]") for key in _TABLES}
    validator.names["prefab"] = dict.fromkeys((*definitions.prefabs, *tables["prefabs"]))
    validator.names["image"] = dict.fromkeys((*definitions.images, *tables["images"]))
    validator.names["sound"] = dict.fromkeys((*definitions.sounds, *tables["sounds"]))
    audio, music = AudioReader(source.path.parent, findings), dict[str, Path]()
    own_music = {name: at for name, at in music_files(top).items() if name not in definitions.music}
    validator.names["music"] = (*definitions.music, *own_music)
    for piece, place in own_music.items():
        music |= audio.music(piece, place)
    sounds = audio.sounds(tables["sounds"])

    plain = {key: value for key, value in top.items() if key in settings_of(Settings)}
    given = validator.fields(Settings, plain, (), "level")
    settings = Settings(**theme_named(given.get("theme", "")).settings | given)
    settings = replace(settings, name=settings.name or source.path.stem)
    tile_kinds = _read_tile_kinds(definitions, tables["tile"], validator, settings)
    lent = source.conversion.pictures if source.conversion else source.lent_pictures
    images = ImageReader(source.path.parent, lent, validator).read(tables["images"])
    layers = LayerReader(validator).read(tables["layer"])
    prefabs = Prefabs(definitions, tables["prefabs"], validator, settings)
    blueprints = prefabs.all()
    goal = _read_goal(definitions, tables["goal"], validator)
    reader = SpawnReader(settings, prefabs, validator)
    reader.read_legend(tables["legend"])
    tiles, spawns, row_places = _read_map(source, settings, reader, findings)
    spawns += reader.from_tables(top.get("spawn", []))
    if tiles is None:
        return None
    if not findings.errors and not any(Player in spawn.blueprint.components for spawn in spawns):
        cell = free_cell(tiles, tile_kinds, settings, spawns)
        spawns += _stand_in(cell, reader, findings)
    tiles.flags.writeable = False
    flips = read_flips(top["flips"], tiles, findings) if "flips" in top else None
    numbers = {*tile_kinds, *np.unique(tiles).tolist()} if "when" in top else ()
    rule_reader = RuleReader(definitions, prefabs, validator, numbers, tiles.shape)
    zones = rule_reader.zones(top.get("zone", []))
    rules = rule_reader.rules(top.get("when", []))
    clauses = (clause for rule in rules for clause in (*rule.conditions, *rule.effects))
    return Level(
        settings,
        tiles,
        tile_kinds,
        blueprints,
        tuple(spawns),
        goal,
        images,
        flips,
        row_places,
        sounds=sounds,
        music=music,
        layers=layers,
        zones=zones,
        rules=rules,
        names_used=frozenset(name for clause in clauses for name in referred_to(clause)),
    )


def check_declarations(definitions: Definitions, findings: Findings) -> None:
    """Check the prefabs and tiles that code declared. Each place starts with a file and a line."""
    validator = Validator(findings, definitions)
    _read_tile_kinds(definitions, {}, validator, Settings())
    Prefabs(definitions, {}, validator, Settings()).all()


def _read_map(
    source: Source, settings: Settings, reader: SpawnReader, findings: Findings
) -> tuple[Tiles | None, list[Spawn], tuple[Place, ...]]:
    given = source.table.get("tiles")
    if "size" in source.table and given is None:
        floor = read_size(source.table["size"], settings.floor, findings)
        return floor, [], () if floor is None else (("size",),) * len(floor)
    if "size" in source.table:
        findings.error(("size",), "size stands for an empty map. Leave it out, or else the tiles.")
    if isinstance(given, list):
        places = tuple(("tiles", row) for row in range(min(len(given), limits.MAP_SIDE)))
        return read_tile_arrays(given, findings), [], places
    if isinstance(given, str):
        if given.strip().count("\n") >= limits.MAP_SIDE:  # before millions of rows are split
            findings.error(("tiles",), TOO_LARGE)
            return None, [], ()
        text = TileText(given, source.tiles_start_below, reader.tile_of)
        if (tiles := text.read(findings)) is None:
            return None, [], ()
        return tiles, reader.from_text(text), tuple(map(text.place_of, range(len(tiles))))
    if given is None:
        findings.error((), "a level needs tiles = '''…''' at its top, above the first [table].")
    else:
        findings.error(("tiles",), f"tiles must be text or nested arrays, not {quoted(given)}.")
    return None, [], ()


def _stand_in(cell: tuple[int, int] | None, reader: SpawnReader, findings: Findings) -> list[Spawn]:
    if cell is None:
        findings.warn(("tiles",), "there is no player, and no free tile for a walker.")
        return []
    findings.warn(
        ("tiles",),
        f"there is no player, so a walker starts at {list(cell)}. "
        "Add player = 1 to a spawn or a legend entry.",
    )
    return [reader.walker_at(*cell)]


def _read_tile_kinds(
    definitions: Definitions, own: Table, validator: Validator, settings: Settings
) -> dict[int, TileKind]:
    layers: list[tuple[int, Any, Place]] = [
        (number, declared.table, (declared.file, declared.line))
        for number, changes in definitions.tiles.items()
        if number < settings.own_tiles_from
        for declared in changes
    ]
    for key, table in own.items():
        if re.fullmatch(r"-1|[0-9]{1,10}", key) and int(key) <= limits.TILE_NUMBER:
            layers.append((int(key), table, ("tile", key)))
        else:
            validator.unknown_key(("tile", key), "tile number (write it like [tile.40])", ())
    values: dict[int, Table] = {}
    for number, given, place in layers:
        table = validator.table(given, place, f"tile {number}", f"[tile.{number}]")
        changes = validator.fields(TileKind, table, place, "tile")
        is_new_kind = place[0] == "tile" and _is_another_kind(
            number, values.get(number, {}), changes
        )
        values[number] = merged(TileKind, {} if is_new_kind else values.get(number, {}), changes)
    return {number: TileKind(**fields) for number, fields in values.items()}


def _is_another_kind(number: int, known: Table, changes: Table) -> bool:
    """A level that gives tile 8 a friction means its own ground, and not slippery lava."""
    had, given = (
        fields.keys() - {"name", "image", "damage_interval"} for fields in (known, changes)
    )
    return number not in CLASSIC_TILES and bool(had and given) and not had & given


def _read_goal(definitions: Definitions, table: Table, validator: Validator) -> Table:
    goal = {}
    for key, given in table.items():
        if key not in definitions.goal_types:
            validator.unknown_key(("goal", key), "goal", definitions.goal_types)
            continue
        value_type = definitions.goal_types[key]
        about = About(low={int: 1, float: 0}.get(value_type), words=definitions.goal_words[key])
        value = validator.value(FieldInfo(key, value_type, None, about), given, ("goal", key), key)
        if value is not INVALID and value is not False:
            goal[key] = value
    return goal
