"""A world as sets of tiles. A set is one whole number, with a bit for each tile."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.components import Position
from game.engine.world import World
from game.systems.room import Point


class Gate(NamedTuple):
    """All the doors of one name."""

    tiles: int
    is_inverted: bool
    plates: int  # it is open while a player is on one of these
    crate_plates: int  # or a crate on one of these
    keys: int  # or for good, once one of these is touched


class State(NamedTuple):
    players: tuple[int, ...]  # a tile each
    crates: int
    opened: int = 0  # the tiles of the doors that are open for good
    taken: int = 0  # of the wanted tiles and the keys
    home: int = 0  # a bit for each player who has been to an exit


@dataclass(frozen=True)
class Board:
    stride: int  # bits from one row to the next; the one spare bit keeps rows apart
    floor: int  # where a player may go, with a raft's help if need be
    afloat: int  # where that takes a raft
    room: int  # where a crate may go
    ice: int
    belts: tuple[tuple[int, int], ...]  # the step in bits, and the tiles that carry that way
    gates: tuple[Gate, ...]
    # What no door is named for probably sets off a rule, which opens the doors that have no key.
    loose_plates: int
    ruled_doors: int
    wanted: int
    prey: int  # those of the wanted that are to be killed, which is the bot's own business
    enough: int  # of the wanted
    exits: int
    awaited: int  # a bit for each player who must get to an exit; 0 if any will do
    pushers: tuple[bool, ...]

    @property
    def steps(self) -> tuple[int, int, int, int]:
        return 1, self.stride, -1, -self.stride

    def spread(self, tiles: int) -> int:
        return tiles | tiles << 1 | tiles >> 1 | tiles << self.stride | tiles >> self.stride

    def rings(self, start: int, ways: int) -> Iterator[int]:
        """The start, the tiles that are one step from it, two steps, and so on."""
        ring = seen = start
        while ring:
            yield ring
            ring = self.spread(ring) & ways & ~seen
            seen |= ring


def moved(tiles: int, step: int) -> int:
    return tiles << step if step > 0 else tiles >> -step


def each_of(tiles: int) -> Iterator[int]:
    while tiles:
        yield (tile := tiles & -tiles)
        tiles ^= tile


def tile_at(world: World, x: float, y: float) -> int:
    """0 outside the map."""
    tiles, (column, row) = world.tiles, world.tiles.cell_at(x, y)
    is_on_map = 0 <= column < tiles.columns and 0 <= row < tiles.rows
    return 1 << row * (tiles.columns + 1) + column if is_on_map else 0


def tile_of(world: World, entity: int) -> int:
    at = world.find(entity, Position)
    return tile_at(world, at.x, at.y) if at else 0


def centre_of(world: World, tile: int) -> Point:
    row, column = divmod(tile.bit_length() - 1, world.tiles.columns + 1)
    return world.tiles.centre_of(column, row)
