"""The level that a replay carries, so that it plays wherever it lies and whatever changes.

It is the level's table, with the built-in prefabs and tiles that it stands on, as JSON that is
compressed and written in Base64. Files are left out, both their contents and their names.
"""

import base64
import copy
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import pydantic

from game.level.audio import effect_tables
from game.level.definitions import BuiltIns, Declared, Table
from game.level.model import Settings
from game.level.source import Source
from game.loading import LoadedLevel
from game.modding.loading import LoadedMods
from game.replay.file import Replay
from game.util import limits
from game.util.files import FileError
from game.util.text import printable

_NAME_FILES = ("images", "sounds")  # a level's tables that do
_LARGEST = 2 * limits.FILE_BYTES  # unpacked; JSON spells a level out a little longer than TOML
_EFFORT = 1  # of 9; more would make the first retry of a huge map hitch


@dataclass(frozen=True)
class _Carried:
    level: Table
    built_ins: BuiltIns = field(default_factory=BuiltIns)


_AS_JSON = pydantic.TypeAdapter(_Carried)


@lru_cache(maxsize=1)  # every retry of a level keeps a replay
def pack_level(loaded: LoadedLevel) -> str:
    table = {key: value for key, value in loaded.source.table.items() if key not in _NAME_FILES}
    if loaded.source.table.get("images"):
        table.pop("layer", None)
    if loaded.level.music:
        table = _without_music(table, loaded.level.music)
    data = _AS_JSON.dump_json(_Carried(table, loaded.source.built_ins or _built_ins_of(loaded)))
    return base64.b64encode(zlib.compress(data, _EFFORT)).decode()


def _without_music(table: Table, files: Collection[str]) -> Table:
    """Where a rule named a file, the level's default music stands in."""
    if table.get("music") in files:
        del table["music"]
    if "when" in table:
        table["when"] = copy.deepcopy(table["when"])
    for _, effect in effect_tables(table):
        if effect.get("music") in files:
            effect["music"] = Settings().music
    return table


def unpack_level(replay: Replay) -> Source:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(replay.play), _LARGEST)
        carried = _AS_JSON.validate_json(data)
    except (ValueError, zlib.error) as error:
        cause = f"its play line is damaged, cut off, or holds more than {_LARGEST >> 20} MB."
        raise FileError(replay.path, f"{cause} Copy the file again, whole.") from error
    source = Source.of_table(replay.path, {"name": printable(replay.level)} | carried.level)
    source.built_ins, source.seats = carried.built_ins, replay.seats
    return source


def _built_ins_of(loaded: LoadedLevel) -> BuiltIns:
    """Each name and number that the level uses or declares, even if the game has none such."""
    definitions, table = LoadedMods().registry.definitions, loaded.source.table
    own: Table = table.get("prefabs", {})
    prefabs: dict[str, Table | None] = {}
    waiting = [*loaded.play.prefabs_in_use(), *own]
    while waiting:
        if (name := waiting.pop()) not in prefabs:
            prefabs[name] = _first(definitions.prefabs.get(name))
            layers = prefabs[name] or {}, own.get(name, {})
            waiting += [layer["extends"] for layer in layers if "extends" in layer]
    numbers = {*np.unique(loaded.level.tiles).tolist(), *map(int, table.get("tile", ()))}
    numbers |= {int(name) for kind, name in loaded.level.names_used if kind == "tile"}
    tiles = {number: _first(definitions.tiles.get(number)) for number in sorted(numbers)}
    return BuiltIns(dict(sorted(prefabs.items())), tiles)


def _first(layers: list[Declared] | None) -> Any:
    return layers[0].table if layers else None
