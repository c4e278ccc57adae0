"""What stands in a level at its start, and what may come of it."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import floor
from typing import NamedTuple

from game.components import Collider, Player
from game.ecs.entities import Blueprint
from game.engine.registry import Registry
from game.engine.words import Does
from game.level.model import Level, Spawn
from game.level.problems import Place, Severity
from game.level.rules import PLAYERS
from game.level.tilemap import Mask, Tiles, slopes_of, walls_of
from game.lint.issue import Cell, LintIssue
from game.outlook.deeds import Arrival, Deeds
from game.outlook.plot import Step
from game.outlook.stock import Group, Stock, part
from game.physics.slopes import Slopes
from game.systems.zones import area_of, cells_of

_LARGEST_ZONE = 256  # tiles; what arrives in a larger one may be anywhere
_ENDLESS = 10**12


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
    """The stock of a level that has not begun, with each thing's place.

    What the `steps` spawn is there already, and the walls that they take away are gone.
    """

    def __init__(self, level: Level, registry: Registry, steps: Iterable[Step] = ()) -> None:
        super().__init__(level, registry, Deeds(level, registry, steps))
        self.tile_size = level.settings.tile_size
        self.groups: dict[Blueprint, list[Spawn]] = {}  # thousands may share one blueprint
        for spawn in level.spawns:
            self.groups.setdefault(spawn.blueprint, []).append(spawn)
        self.at_start = dict(self.groups)
        self.scattered: set[Blueprint] = set()  # each has a Spawn wherever it may arrive
        self._numbers: dict[Blueprint, int] = {}  # of those that rules spawn
        for each in self.deeds.arrivals:
            made = Blueprint(each.blueprint.prefab, each.blueprint.components)
            if spawns := self._spawns_for(made, each.does, each.place):
                self.groups[made], self._numbers[made] = spawns, int(min(each.number, _ENDLESS))
                self.scattered.update([made] if each.does.zone else [])
        self.players = self.having(Player)
        self.landings = self._landings()  # where rules put the players

    def arrivals_anywhere(self) -> list[Arrival]:
        return [each for each in self.deeds.arrivals if not self._cells_of(each.does)]

    def _cells_of(self, does: Does) -> Sequence[tuple[float, float]]:
        """None at all if they are unknown, or too many to follow."""
        if does.zone in self.level.zones and area_of(self.level, does.zone) <= _LARGEST_ZONE:
            return cells_of(self.level, does.zone)
        return [does.at] if does.at else []

    def _spawns_for(self, thing: Blueprint, does: Does, place: Place) -> list[Spawn]:
        size, cells = self.tile_size, self._cells_of(does)
        return [Spawn(thing, (x + 0.5) * size, (y + 0.5) * size, place) for x, y in cells]

    def _landings(self) -> list[Spawn]:
        landings, bodies = [], {each.blueprint for each in self.players}
        for does in self.deeds.moves:
            if does.tag == PLAYERS or any(self.deeds.may_be_among(b, {does.tag}) for b in bodies):
                landings += (spawns := self._spawns_for(Blueprint(), does, ()))
                cells = filter(self.is_on_map, map(self.cell_of, spawns))
                if all(self.walls[row, column] for column, row in cells):  # it gets out either way
                    self.changes = replace(self.changes, ways=True)
        return landings

    def present(self, *kinds: type) -> Iterator[Group]:
        for blueprint, spawns in self.groups.items():
            if not blueprint.components.keys().isdisjoint(kinds):
                yield blueprint, self._numbers.get(blueprint, len(spawns))

    def having(self, *kinds: type) -> list[Spawn]:
        return [each for blueprint, _ in self.present(*kinds) for each in self.groups[blueprint]]

    @cached_property
    def has_harmful_ground(self) -> bool:
        level, laid = self.level, {tile for each in self.deeds.layings for tile in each.lays}
        harmful = (tile for tile, kind in level.tile_kinds.items() if kind.damage)
        return any(tile in laid or tile in level.tiles for tile in harmful)

    @cached_property
    def _tiles(self) -> Tiles:
        level, kinds = self.level, self.level.tile_kinds
        tiles = level.tiles.copy() if self.deeds.layings else level.tiles
        for does in self.deeds.layings:
            floors = [each for each in does.lays if not (each in kinds and kinds[each].blocks)]
            rects = [each.rect for each in level.zones.get(does.zone, ())]
            rects += [(floor(does.at[0] + 0.5), floor(does.at[1] + 0.5), 1, 1)] if does.at else []
            rects = rects or [(0, 0, tiles.shape[1], tiles.shape[0])]
            for left, top, width, height in rects if floors else ():
                tiles[top : top + height, left : left + width] = floors[0]
        return tiles

    @cached_property
    def walls(self) -> Mask:
        return walls_of(self._tiles, self.level.tile_kinds)

    @cached_property
    def slopes(self) -> Slopes:
        return slopes_of(self._tiles, self.level.tile_kinds, self.level.settings.wrap)

    def without_walls_under(self, spawns: Iterable[Spawn]) -> "Things":
        opened = copy(self)
        opened.walls, opened.slopes = self.walls.copy(), self.slopes.copy()
        for column, row in map(self.cell_of, spawns):
            opened.walls[row, column] = opened.slopes[row, column] = 0
        return opened

    def cell_of(self, spawn: Spawn) -> Cell:
        column, row = floor(spawn.x / self.tile_size), floor(spawn.y / self.tile_size)
        rows, columns = self.level.tiles.shape
        return (column % columns, row % rows) if self.level.settings.wrap else (column, row)

    def is_on_map(self, cell: Cell) -> bool:
        rows, columns = self.level.tiles.shape
        return 0 <= cell[0] < columns and 0 <= cell[1] < rows

    def label(self, spawn: Spawn) -> str:
        (column, row), player = self.cell_of(spawn), part(spawn.blueprint, Player)
        name = f"player {player.number}" if player else f"the {spawn.blueprint.prefab or 'spawn'}"
        return f"{name} at [{column}, {row}]"

    def issue(self, spawn: Spawn, severity: Severity, complaint: str) -> LintIssue:
        """`complaint` ends a sentence about the spawn."""
        cell, message = self.cell_of(spawn), f"{self.label(spawn)} {complaint}"
        return LintIssue(spawn.place, severity, message, cell if self.is_on_map(cell) else None)
