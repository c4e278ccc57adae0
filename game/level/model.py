"""A level after validation. Nothing in it changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ecs.entities import Blueprint
from game.ecs.fields import look, setting
from game.level.decoration import Layer
from game.level.definitions import Cutout
from game.level.problems import Place
from game.level.rules import Name, Rule, Zone
from game.physics.tilemap import TileKind
from game.util import limits

FORMAT = 1
CLASSIC_TILES = range(4)  # paving, stone, wax and block, on which bare arrays and mods can count


@dataclass(frozen=True)
class Settings:
    """A level's plain top-level keys."""

    format: int = setting(FORMAT, "The version of the file format.", low=1)
    name: str = look("", "Shown in the menu; by default the file's name.")
    hint: str = look("", "One line, shown before the first key press.")
    solution: str = look("", "How to win. It is offered only after three losses.")
    tile_size: float = setting(30.0, "The side of a tile.", "px", low=1, high=1024)
    tick_rate: float = setting(60.0, "Steps of the simulation.", "1/s", low=1, high=1000)
    wrap: bool = setting(False, "What leaves by one edge enters by the opposite one.")
    floor: int = setting(0, "The tile under a legend's prefabs.", low=-1, high=limits.TILE_NUMBER)
    own_tiles_from: int = setting(
        limits.TILE_NUMBER,
        "Tile numbers from this one up lose their built-in meanings, and are plain ground unless "
        "the level declares them.",
        low=-1,
        high=limits.TILE_NUMBER,
    )
    view_height: float = look(
        540.0, "How much of a larger map the window shows.", "px", low=50, high=20_000
    )
    theme: str = setting("", "A world's look, with its music and its dark.", names="theme")
    dark: float = look(0.0, "0 is daylight. At 1, only what a Light falls on shows.", low=0, high=1)
    music: str = setting(
        "menu",
        'Loops during play: a name or a WAV, Ogg or MP3 file. "" is silence.',
        names="music",
    )
    seed: int | Literal["random", "daily"] = setting(
        0,
        'Of the random numbers. "random" is a new one each run, and "daily" is the date in UTC. A '
        "replay keeps it.",
    )
    mods: tuple[str, ...] = setting((), "The installed mods that the level needs.")


class Spawn(NamedTuple):
    """One thing that a level starts with."""

    blueprint: Blueprint
    x: float  # px
    y: float
    place: Place  # where the file asks for it


@dataclass(frozen=True, eq=False)
class Level:
    """A level as it began, which is `world.level`. Do not change it."""

    settings: Settings
    tiles: NDArray[np.int32]  # by row and column
    tile_kinds: Mapping[int, TileKind]
    prefabs: Mapping[str, Blueprint]
    spawns: tuple[Spawn, ...]
    goal: Mapping[str, Any]
    images: Mapping[str, Cutout] = field(default_factory=dict)  # its own
    flips: NDArray[np.uint8] | None = None  # of each tile's picture; see FLIP_MARKS
    row_places: tuple[Place, ...] = ()  # where the file has each row of tiles
    sounds: Mapping[str, Path] = field(default_factory=dict)  # its own
    music: Mapping[str, Path] = field(default_factory=dict)  # its own, by the name that it gives
    layers: tuple[Layer, ...] = ()
    zones: Mapping[str, tuple[Zone, ...]] = field(default_factory=dict)  #: its rectangles, by name
    rules: tuple[Rule, ...] = ()  #: its [[when]] tables
    names_used: frozenset[Name] = frozenset()  #: by kind and name, all that its rules refer to
