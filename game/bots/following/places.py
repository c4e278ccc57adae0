"""What the names in a route stand for: tiles, marks on the map, prefabs, tags and doors."""

import re

from game.bots.measures import point_of
from game.components import Player, Position, Tag, TrailSegment
from game.engine.traits import Blocks
from game.engine.world import World
from game.level.definitions import Table
from game.level.rules import Cell
from game.level.tilemap import TileText
from game.systems.room import Point
from game.systems.seats import body_of
from game.util.errors import unknown

_TILE = re.compile(r"(-?[0-9]{1,6}(?:\.[0-9]+)?),(-?[0-9]{1,6}(?:\.[0-9]+)?)")
_MARK = re.compile(r"(\S)([1-9][0-9]{0,5})?")  # a character of the map, and which of those


class Places:
    """`world` is at its start, when each thing is still on its mark. `table` is its file."""

    def __init__(self, world: World, table: Table) -> None:
        tiles = table.get("tiles")
        rows = TileText(tiles, False, table.get("legend", {})).rows if type(tiles) is str else []
        self._cells: dict[str, list[Cell]] = {}
        for row, text in enumerate(rows):
            for column, character in enumerate(text):
                self._cells.setdefault(character, []).append((column, row))
        self._began_on: dict[Cell, list[int]] = {}
        for entity, (at,) in world.query(Position):
            if _is_a_thing(world, entity):
                self._began_on.setdefault(world.tiles.cell_at(at.x, at.y), []).append(entity)
        self.mark_of = {
            entity: character
            for character in table.get("legend", {})
            for cell in self._cells.get(character, ())
            for entity in self._began_on.get(cell, ())[:1]
        }
        doors = (door.name for _, door in world.registry.traits.each(world, Blocks))
        self._names = {"me", *world.level.prefabs, *doors, *_tags_in(table)}

    def check(self, name: str) -> None:
        """Raises ValueError for a name that can mean nothing in this level."""
        if _TILE.fullmatch(name) or name in self._names or self._marked(name):
            return
        if mark := _MARK.fullmatch(name):
            count = len(self._cells.get(mark[1], ()))
            raise ValueError(
                f'"{name}" is no place: the map has {count} of "{mark[1]}". '
                "A tile is written column,row, as in 12,3."
            )
        raise ValueError(unknown("prefab, tag or door", name, self._names))

    def things(self, world: World, name: str, player: int) -> list[int]:
        if name == "me":
            return list(filter(None, [body_of(world, player)]))
        if tile := _TILE.fullmatch(name):
            x, y = world.tiles.centre_of(float(tile[1]), float(tile[2]))
            near = world.near(x, y, world.tiles.size * 0.45)
            return [each for each in near if _is_a_thing(world, each)]
        if name not in self._names:
            began = (each for cell in self._marked(name) for each in self._began_on.get(cell, ()))
            return [each for each in began if world.is_alive(each)]
        named = [each for each, made in world.blueprint_of.items() if made.prefab == name]
        named += [e for e, door in world.registry.traits.each(world, Blocks) if door.name == name]
        named += [each for each, (tag,) in world.query(Tag) if tag.name == name]
        return [each for each in named if world.is_alive(each) and world.has(each, Position)]

    def points(self, world: World, name: str, player: int) -> list[Point]:
        """Where its things are now. A tile stays where it is, as does a mark with nothing left."""
        if tile := _TILE.fullmatch(name):
            return [world.tiles.centre_of(float(tile[1]), float(tile[2]))]
        points = [point_of(world, each) for each in self.things(world, name, player)]
        marks = [] if points or name in self._names else self._marked(name)
        return points + [world.tiles.centre_of(*cell) for cell in marks]

    def _marked(self, name: str) -> list[Cell]:
        mark = _MARK.fullmatch(name)
        cells = self._cells.get(mark[1], []) if mark else []
        return cells[int(mark[2]) - 1 : int(mark[2])] if mark and mark[2] else cells


def _is_a_thing(world: World, entity: int) -> bool:
    return not (world.has(entity, Player) or world.has(entity, TrailSegment))


def _tags_in(value: object) -> list[str]:
    """Wherever a level's tables give one, so that those of things yet to come count too."""
    if isinstance(value, dict):
        own = [value["tag"]] if isinstance(value.get("tag"), str) else []
        return own + _tags_in(list(value.values()))
    return [tag for each in value for tag in _tags_in(each)] if isinstance(value, list) else []
