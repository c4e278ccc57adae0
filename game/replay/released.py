"""Format 1 replays. They hold no level, only its name and a hash of its file.

levels/released.json has the table of each level that shipped with that format, so those levels
may change or go, and their replays still play. Where a rule was mended since, the table has the
setting that brings the old one back.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from game.level.definitions import Table
from game.level.source import Source
from game.loading import LoadedLevel
from game.util.folders import SHIPPED_LEVELS

_NOT_HASHED = ("name", "hint", "music", "view_height", "images", "flips", "layer", "zone")


@cache
def released_tables() -> dict[str, Table]:
    """By names such as campaign/first_bite."""
    tables: dict[str, Table] = json.loads((SHIPPED_LEVELS / "released.json").read_bytes())
    return tables


def released_level(name: str) -> Source | None:
    table = released_tables().get(name)
    return Source.of_table(Path(f"{name}.toml"), table) if table else None


def format_1_hash(loaded: LoadedLevel) -> str:
    """The first word of the fingerprint that format 1 gives this level."""
    rules = {key: value for key, value in loaded.source.table.items() if key not in _NOT_HASHED}
    if loaded.source.conversion and "spawn" in rules:
        rules["spawn"] = [_as_first_converted(spawn) for spawn in rules["spawn"]]
    text = json.dumps(rules | {"tiles": None}, default=str)
    places = str([(spawn.blueprint.prefab, spawn.x, spawn.y) for spawn in loaded.level.spawns])
    data = text.encode() + loaded.level.tiles.astype("<i4").tobytes() + places.encode()
    return hashlib.sha256(data).hexdigest()[:12]


def _as_first_converted(spawn: Table) -> Table:
    """A Tiled object's name and its tile's picture were no part of it."""
    is_tile = "tiled_thing_" in str(spawn.get("Sprite"))
    return {key: each for key, each in spawn.items() if key not in ("tag", *["Sprite"] * is_tile)}
