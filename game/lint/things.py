"""What stands in a level at its start, and what may come of it."""

from collections.abc import Iterator
from functools import cache, cached_property
from math import floor, inf
from typing import Any, NamedTuple, TypeVar

from game import api
from game.components import Collider, Player, Velocity
from game.ecs.entities import Blueprint
from game.ecs.fields import settings_of
from game.level.definitions import Table
from game.level.model import Level, Spawn
from game.level.problems import Severity
from game.level.tilemap import Mask, walls_of
from game.level.values import texts_in
from game.lint.issue import Cell, LintIssue
from game.pieces.grants import Grant
from game.pieces.respawning import Respawn
from game.pieces.spawners import Spawner
from game.pieces.waves import Waves

C = TypeVar("C")


class Shape(NamedTuple):
    """A box with rounded corners, which covers both discs and boxes. In px."""

    half_width: float = 0.0
    half_height: float = 0.0
    radius: float = 0.0

    @property
    def reach(self) -> tuple[float, float]:
        return self.half_width + self.radius, self.half_height + self.radius


def part(blueprint: Blueprint, kind: type[C]) -> C | None:
    return blueprint.components.get(kind)


def shape_of(blueprint: Blueprint) -> Shape:
    body = part(blueprint, Collider) or Collider()
    return Shape(body.width / 2, body.height / 2, body.radius)


def meets_walls(blueprint: Blueprint) -> bool:
    body = part(blueprint, Collider)
    return body is not None and body.on_wall != "pass"


def moves(blueprint: Blueprint) -> bool:
    return Velocity in blueprint.components


def gifts_of(blueprint: Blueprint) -> Table:
    """The components that it grants, by name."""
    grant = part(blueprint, Grant)
    return grant.gives if grant else {}


def has_or_gives(blueprint: Blueprint, *kinds: type) -> bool:
    gifts = gifts_of(blueprint)
    return any(kind in blueprint.components or kind.__name__ in gifts for kind in kinds)


class Things:
    def __init__(self, level: Level) -> None:
        self.level, self.tile_size = level, level.settings.tile_size
        self._alike: dict[int, list[Spawn]] = {}  # thousands may share one blueprint
        for spawn in level.spawns:
            self._alike.setdefault(id(spawn.blueprint), []).append(spawn)
        self._descendants = cache(self._find_descendants)
        placed = [spawns[0].blueprint for spawns in self._alike.values()]
        possible = {id(each): each for first in placed for each in self.family(first)}
        self.possible = list(possible.values())  # all that can ever be in the level
        self.players = self.having(Player)
        self.has_mods = bool(level.settings.mods) or any(
            getattr(api, kind.__name__, None) is not kind
            for blueprint in self.possible
            for kind in blueprint.components
        )

    @cached_property
    def walls(self) -> Mask:
        return walls_of(self.level.tiles, self.level.tile_kinds)

    def groups(self) -> Iterator[tuple[Blueprint, list[Spawn]]]:
        return ((spawns[0].blueprint, spawns) for spawns in self._alike.values())

    def having(self, kind: type) -> list[Spawn]:
        return [
            each for first, spawns in self.groups() if kind in first.components for each in spawns
        ]

    def any_has(self, *kinds: type) -> bool:
        return any(has_or_gives(blueprint, *kinds) for blueprint in self.possible)

    def family(self, blueprint: Blueprint) -> list[Blueprint]:
        """Itself, and all that it may spawn, fire, trail or turn a player into."""
        return [blueprint, *self._descendants(frozenset(prefabs_named(blueprint)))]

    def _find_descendants(self, names: frozenset[str]) -> list[Blueprint]:
        found, waiting = {}, sorted(names)
        while waiting:
            if (name := waiting.pop()) not in found and name in self.level.prefabs:
                found[name] = self.level.prefabs[name]
                waiting += prefabs_named(found[name])
        return list(found.values())

    def supply(self, blueprint: Blueprint, kind: type) -> float:
        """At most how many things with this component one spawn brings in all."""
        spawner, waves = part(blueprint, Spawner), part(blueprint, Waves)
        batches = [each for group in waves.groups for each in group.items()] if waves else []
        batches += [(spawner.prefab, spawner.times)] if spawner else []
        if any(kind.__name__ in gifts_of(each) for each in self.family(blueprint)):
            return inf
        total, named = float(kind in blueprint.components), prefabs_named(blueprint)
        for name in set(named) & self.level.prefabs.keys():
            child, *later = self.family(self.level.prefabs[name])
            counts = [count for prefab, count in batches if prefab == name]
            if named.count(name) > len(counts):  # a gun, a trail or a pad makes it too
                counts.append(-1)
            if any(kind in each.components for each in later):
                total = inf
            elif kind in child.components and any(counts):
                total += inf if -1 in counts else sum(counts) * _lives(child)
        return total * _lives(blueprint) if total else 0.0  # 0 × inf is not a number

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


def _lives(blueprint: Blueprint) -> float:
    respawn = part(blueprint, Respawn)
    return 1 if respawn is None else inf if respawn.times < 0 else 1 + respawn.times


def prefabs_named(blueprint: Blueprint) -> list[str]:
    values: list[Any] = [
        getattr(component, name)
        for kind, component in blueprint.components.items()
        for name in _prefab_fields(kind)
    ]
    for name, fields in gifts_of(blueprint).items():
        if isinstance(fields, dict) and (kind := getattr(api, name, None)):
            values += [
                fields.get(each, settings_of(kind)[each].default) for each in _prefab_fields(kind)
            ]
    return texts_in(values)


@cache
def _prefab_fields(kind: type) -> list[str]:
    return [name for name, field in settings_of(kind).items() if field.about.names == "prefab"]
