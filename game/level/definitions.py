"""The names that a level may use. The built-in systems and mods fill it."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game.ecs.fields import NameKind
from game.level.rules import Word
from game.util.folders import ASSETS

Table = dict[str, Any]  # a TOML table, not yet validated
# Those of level format 1. A level may have taken any other name before the game did.
FIRST_PREFABS = frozenset(
    """
    apple blue_door blue_key blue_portal blue_switch body_pad booster bullet car chaser checkpoint
    classic_car classic_ring classic_snake360 classic_snake8 crate door enemy_bullet exit finish
    gold_door gold_key gold_portal gold_switch golden_apple guard gunner gunship heart
    homing_missile key missile missile_turret nest patroller playable portal powerup raider red_door
    red_key red_portal red_switch rock shield snake snake_body spikes swarmer switch target
    timed_spikes trail_dot turret walker
    """.split()  # noqa: SIM905
)


@cache
def asset_tables(pattern: str) -> dict[str, Table]:
    """The tables of those TOML files among the game's assets that match."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(ASSETS.glob(pattern))]
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


@dataclass(frozen=True)
class Declared:
    """A prefab or a kind of tile from outside the level, and the line of code that made it."""

    table: Table
    file: str
    line: int


@dataclass(frozen=True)
class BuiltIns:
    """Some of the game's own prefabs and tiles as they once were. None stands for a free name."""

    prefabs: dict[str, Table | None] = field(default_factory=dict)
    tiles: dict[int, Table | None] = field(default_factory=dict)


class Cutout(NamedTuple):
    """A picture, or a part of one."""

    file: Path
    box: tuple[int, int, int, int] | None = None  # left, top, right and bottom, in px
    stretch: bool = False
    transparent: int = -1  # 0xRRGGBB
    over: "Cutout | None" = None
    frames: int = 1  # of a sheet, which is read row by row
    rows: int = 1
    flip: int = 0  # 1 mirrors it left to right, 2 top to bottom, and 3 does both
    modified: int = 0  # ns; a file that is saved again is another picture


@dataclass
class Definitions:
    components: dict[str, type] = field(default_factory=dict)
    companions: dict[type, tuple[type, ...]] = field(default_factory=dict)
    slots: dict[type, str] = field(default_factory=dict)  # a body has one component a slot
    # The first of each list declares the thing, and the rest change it.
    prefabs: dict[str, list[Declared]] = field(default_factory=dict)
    tiles: dict[int, list[Declared]] = field(default_factory=dict)
    # A level's table of such a name starts afresh, unless it `extends` that name.
    later_prefabs: set[str] = field(default_factory=set)
    goal_types: dict[str, type] = field(default_factory=dict)
    goal_words: dict[str, tuple[str, ...]] = field(default_factory=dict)  # such as "all"
    goal_meanings: dict[str, str] = field(default_factory=dict)
    conditions: dict[str, Word] = field(default_factory=dict)
    effects: dict[str, Word] = field(default_factory=dict)
    images: dict[str, Path | Cutout] = field(default_factory=dict)
    sounds: dict[str, Path] = field(default_factory=dict)
    music: dict[str, Path] = field(default_factory=dict)

    def names(self) -> dict[NameKind, Collection[str]]:
        return {
            "prefab": self.prefabs,
            "image": self.images,
            "sound": self.sounds,
            "music": self.music,
            "theme": asset_tables("themes/*.toml"),
        }

    def go_back_to(self, built_ins: BuiltIns) -> None:
        _put(self.prefabs, built_ins.prefabs)
        _put(self.tiles, built_ins.tiles)

    def name_of(self, kind: type) -> str:
        """What level files call a component."""
        return next(name for name, each in self.components.items() if each is kind)


def _put(layers: dict[Any, list[Declared]], tables: Mapping[Any, Table | None]) -> None:
    for key, table in tables.items():
        if table is None:
            layers.pop(key, None)
        else:
            layers[key] = [Declared(table, "the replay", 1)]
