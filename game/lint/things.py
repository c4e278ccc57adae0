"""What stands in a level at its start, and what may come of it."""

from collections.abc import Iterator
from functools import cached_property
from math import floor
from typing import NamedTuple

from game.components import Collider, Player
from game.ecs.entities import Blueprint
from game.engine.registry import Registry
from game.level.model import Level, Spawn
from game.level.problems import Severity
from game.level.tilemap import Mask, slopes_of, walls_of
from game.lint.issue import Cell, LintIssue
from game.outlook.stock import Group, Stock, part
from game.physics.slopes import Slopes


class Shape(NamedTuple):
    """A box with rounded corners, which covers both discs and boxes. In px."""

    half_width: float = 0.0
    half_height: float = 0.0
    radius: float = 0.0

    @property
    def reach(self) -> tuple[float, float]:
        return self.half_width + self.radius, self.half_height + self.radius


def shape_of(blueprint: Blueprint) -> Shape:
    body = part(blueprint, Collider) or Collider()
    return Shape(body.width / 2, body.height / 2, body.radius)


class Things(Stock):
    """The stock of a level that has not begun, with each thing's place."""

    def __init__(self, level: Level, registry: Registry) -> None:
        super().__init__(level, registry)
        self.tile_size = level.settings.tile_size
        self.groups: dict[Blueprint, list[Spawn]] = {}  # thousands may share one blueprint
        for spawn in level.spawns:
            self.groups.setdefault(spawn.blueprint, []).append(spawn)
        self.players = self.having(Player)

    def present(self, *kinds: type) -> Iterator[Group]:
        for blueprint, spawns in self.groups.items():
            if not blueprint.components.keys().isdisjoint(kinds):
                yield blueprint, len(spawns)

    def having(self, *kinds: type) -> list[Spawn]:
        return [each for blueprint, _ in self.present(*kinds) for each in self.groups[blueprint]]

    @cached_property
    def has_harmful_ground(self) -> bool:
        level = self.level
        return any(kind.damage and tile in level.tiles for tile, kind in level.tile_kinds.items())

    @cached_property
    def walls(self) -> Mask:
        return walls_of(self.level.tiles, self.level.tile_kinds)

    @cached_property
    def slopes(self) -> Slopes:
        return slopes_of(self.level.tiles, self.level.tile_kinds, self.level.settings.wrap)

    def cell_of(self, spawn: Spawn) -> Cell:
        column, row = floor(spawn.x / self.tile_size), floor(spawn.y / self.tile_size)
        rows, columns = self.level.tiles.shape
        return (column % columns, row % rows) if self.level.settings.wrap else (column, row)

    def is_on_map(self, cell: Cell) -> bool:
        rows, columns = self.level.tiles.shape
        return 0 <= cell[0] < columns and 0 <= cell[1] < rows

    def issue(self, spawn: Spawn, severity: Severity, complaint: str) -> LintIssue:
        """`complaint` ends a sentence about the spawn."""
        cell, player = self.cell_of(spawn), part(spawn.blueprint, Player)
        name = f"player {player.number}" if player else f"the {spawn.blueprint.prefab or 'spawn'}"
        message = f"{name} at [{cell[0]}, {cell[1]}] {complaint}"
        return LintIssue(spawn.place, severity, message, cell if self.is_on_map(cell) else None)
