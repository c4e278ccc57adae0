"""A world at one moment, as tiles. A cell is a tile's index, in a map with a rim of wall."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import takewhile

import numpy as np

from game.bots.feats.arrays import as_array
from game.bots.feats.rays import beams_of, streams_of, swept_by
from game.bots.forms.abilities import Form
from game.bots.measures import portal_rings
from game.components import Collider, Heading, Health, Player, Position, Team, Velocity
from game.engine.traits import (
    Belongs,
    Blocks,
    Carries,
    Harms,
    Movable,
    Opens,
    Settles,
    Shines,
    Travels,
)
from game.engine.world import World
from game.outlook.passage import Link, keys_of, link_of, links_opened_by
from game.systems.room import Point, reach_of
from game.systems.zones import cells_of
from game.util.kernel_types import Flags, Floats
from game.util.trig import direction, hypot

_LONGEST_RUN, _LONGEST_RAY = 14, 40  # tiles
_ELBOW_ROOM = 5.0  # px round a solid thing, within which a tile's centre counts as taken


class Obstacle(IntEnum):
    """What is on a tile."""

    NONE = 0
    DANGER = 1
    GRATE = 2
    BRITTLE = 3
    BREAKABLE = 4
    CRATE = 5
    DOOR = 6
    FIXTURE = 7
    WALL = 8


class NavGrid:
    def __init__(self, world: World, body: int, forms: list[Form]) -> None:
        self.world, self.size, self.width = world, world.tiles.size, world.tiles.columns + 2
        self.sides = 1, self.width, -1, -self.width
        ground, indexes = world.tiles.terrain.ground, world.tiles.indexes
        self._walls = np.pad(ground["solid"][indexes] > 0, 1, constant_values=True)
        self.obstacles: list[int] = (self._walls.ravel() * Obstacle.WALL).tolist()
        self.is_pit: list[bool] = np.pad(ground["damage"][indexes] > 0, 1).ravel().tolist()
        self.harms = self.is_pit.copy()  # but for what bridges it
        self.frictions: Floats = np.pad(ground["friction"][indexes], 1).ravel()
        self.paces: Floats = np.pad(ground["speed_scale"][indexes], 1).ravel()
        self.things: dict[int, int] = {}  # the solid one, by cell
        self.doors: dict[int, Link] = {}  # open ones too, by cell
        self.portals: dict[int, int] = {}  # where each portal leads
        self.rafts: dict[int, Point] = {}  # half the width and height of each, in px
        self.own_beams: list[int] = []  # the cells along which its own side's beams would shine
        self.bridged: set[int] = set()  # the cells under a platform that stays put
        self.streams: set[int] = set()  # the cells that a stream of shots crosses
        self.rams: set[Link] = set()  # the doors that one of its forms can ram
        self._gap = 0.0  # px, of the narrowest grate
        traits = world.registry.traits
        # The cells in which no body can change form.
        self.settling = set(self.cells_where(traits.mask(world, Settles)))
        self._note_solids(body, forms)
        self._note_dangers(world.find(body, Team))
        self._note_passages()

    def cell_at(self, x: float, y: float) -> int:
        tiles = self.world.tiles
        column = min(max(int(x // self.size), 0), tiles.columns - 1)
        return self.cell(column, min(max(int(y // self.size), 0), tiles.rows - 1))

    def cell(self, column: int, row: int) -> int:
        return int((row + 1) * self.width + column + 1)

    def cell_of(self, entity: int) -> int:
        at = self.world.get(entity, Position)
        return self.cell_at(at.x, at.y)

    def cells_where(self, rows: np.ndarray) -> list[int]:
        return [self.cell_of(each) for each in self.entities_where(rows)]

    def entities_where(self, rows: np.ndarray) -> list[int]:
        """Of those that have a place."""
        return list(self.world.entity_at[rows & self.world.table(Position).present].tolist())

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.width)
        return (column - 0.5) * self.size, (row - 0.5) * self.size

    def distance(self, one: int, other: int) -> float:
        """In tiles."""
        width = self.width
        return float(hypot(one % width - other % width, one // width - other // width))

    def zone(self, name: str) -> list[int]:
        return [self.cell(*each) for each in cells_of(self.world.level, name)]

    def beat_of(self, entity: int) -> list[int]:
        """The cells of the waypoints that it `Travels` round."""
        points = (it for each in self.world.traits_of(entity, Travels) for it in each.waypoints)
        return [self.cell(int(column), int(row)) for column, row in points]

    def side_faced_by(self, entity: int) -> int:
        """The step to the cell that it faces."""
        x, y = direction((self.world.find(entity, Heading) or Heading()).degrees)
        return int(round(x) + round(y) * self.width)

    def across(self, side: int) -> int:
        """A step at right angles to another."""
        return self.width if abs(side) == 1 else 1

    def district(self, cell: int, side: int) -> tuple[int, int]:
        """The square of so many tiles a side that a cell is in."""
        row, column = divmod(cell, self.width)
        return column // side, row // side

    def is_a_hurdle(self, cell: int) -> bool:
        """Whether speed might get a body past it."""
        obstacle = self.obstacles[cell]
        is_choked = any(self.obstacles[cell + side] == Obstacle.BREAKABLE for side in self.sides)
        return obstacle == Obstacle.BRITTLE or (self.harms[cell] and not (obstacle or is_choked))

    def is_solid(self, cell: int) -> bool:
        return self.obstacles[cell] > Obstacle.DANGER

    def is_danger(self, cell: int) -> bool:
        return self.obstacles[cell] == Obstacle.DANGER

    def dangers(self) -> list[int]:
        return [cell for cell, each in enumerate(self.obstacles) if each == Obstacle.DANGER]

    def is_footing(self, cell: int) -> bool:
        return not (self.obstacles[cell] or self.harms[cell])

    def bears(self, x: float, y: float) -> bool:
        """Whether a body could stand there now, on the ground or on a raft."""
        if not self.harms[self.cell_at(x, y)]:
            return True
        places = ((self.world.find(each, Position), half) for each, half in self.rafts.items())
        return any(at and abs(at.x - x) < w and abs(at.y - y) < h for at, (w, h) in places)

    def lane(
        self, start: int, side: int, most: int, passes: Obstacle = Obstacle.DANGER
    ) -> Iterator[int]:
        """The cells after `start`, as far as an obstacle that is worse than `passes`."""
        for cell in range(start + side, start + side * (most + 1), side):
            if self.obstacles[cell] > passes:
                return
            yield cell

    def between(self, start: int, end: int) -> list[int]:
        """The cells of a straight line, but for its first."""
        (x, y), (to_x, to_y) = self.centre(start), self.centre(end)
        steps = int(self.distance(start, end)) + 1
        shares = (n / steps for n in range(1, steps + 1))
        return [self.cell_at(x + (to_x - x) * it, y + (to_y - y) * it) for it in shares]

    def run_up(self, edge: int, back: int) -> list[int]:
        """The cells of a run-up to an edge, last first."""
        cells = self.lane(edge, back, _LONGEST_RUN, passes=Obstacle.GRATE)
        return list(takewhile(lambda cell: not self.harms[cell], cells))

    def fits_grates(self, form: Form) -> bool:
        return 2 * reach_of(form.shape) <= self._gap

    def room_for(self, form: Form) -> Flags:
        """By cell. A form that is wider than a tile needs a square of four."""
        worst = Obstacle.GRATE if self.fits_grates(form) else Obstacle.DANGER
        is_open = as_array(self.obstacles).reshape(self._walls.shape) <= worst
        if 2 * reach_of(form.shape) > self.size:
            squares = np.pad(is_open[1:, 1:] & is_open[1:, :-1] & is_open[:-1, 1:], 1)
            squares[1:-1, 1:-1] &= is_open[:-1, :-1]
            is_open = squares[1:, 1:] | squares[1:, :-1] | squares[:-1, 1:] | squares[:-1, :-1]
        return is_open.ravel()

    def _note_solids(self, body: int, forms: list[Form]) -> None:
        world, traits, shapes = self.world, self.world.registry.traits, self.world.records(Collider)
        self.rams = rams = links_opened_by(
            key for each in forms for key in traits.of(each.blueprint.components, Opens)
        )
        keys, locks = keys_of(world, body), dict(traits.each(world, Blocks))
        is_crate, speeds = traits.mask(world, Movable), world.records(Velocity)
        is_moving = world.table(Velocity).present & ((speeds["x"] != 0) | (speeds["y"] != 0))
        is_solid = world.mask_with(Collider, Position) & (shapes["solid"] != 0)
        is_solid &= ~traits.mask(world, Belongs) & (is_crate | ~is_moving)
        for entity, lock in locks.items():
            if world.has(entity, Position):
                self.doors[self.cell_of(entity)] = link_of(lock)
        rows, places = is_solid.nonzero()[0], world.records(Position)
        fields = shapes[rows][["gap", "radius", "width", "height"]].tolist()
        for row, (x, y), (gap, radius, width, height) in zip(
            rows.tolist(), places[rows][["x", "y"]].tolist(), fields, strict=True
        ):
            entity = world.entity_at.item(row)
            if entity in locks:
                link = link_of(locks[entity])
                obstacle = Obstacle.NONE if link in keys else Obstacle.DOOR
                obstacle = Obstacle.BRITTLE if link in rams else obstacle
            elif gap:
                obstacle, self._gap = Obstacle.GRATE, min(self._gap or gap, gap)
            elif is_crate[row]:
                obstacle, radius, width, height = Obstacle.CRATE, 0.0, 0.0, 0.0
            else:
                obstacle = Obstacle.BREAKABLE if world.has(entity, Health) else Obstacle.FIXTURE
            half = (radius, radius) if radius else (width / 2, height / 2)
            for cell in self.covered(x, y, *half, _ELBOW_ROOM):
                if obstacle > self.obstacles[cell]:
                    self.obstacles[cell], self.things[cell] = obstacle, entity

    def _note_dangers(self, team: Team | None) -> None:
        """Only what is always there. The rest is a matter of timing."""
        world, traits, cells = self.world, self.world.registry.traits, list[int]()
        is_still = traits.mask(world, Harms) & ~world.table(Velocity).present
        for entity in self.entities_where(is_still & ~world.table(Player).present):
            is_friend = team and world.find(entity, Team) == team
            if not (is_friend or any(each.off for each in world.traits_of(entity, Harms))):
                cells.append(self.cell_of(entity))
        for entity, beam in traits.each(world, Shines):
            cells += [self.cell_at(*each) for each in swept_by(world, entity, beam)]
            if not (beam.is_steady and world.has(entity, Position)):
                continue
            if team and world.find(entity, Team) == team:
                side = self.side_faced_by(entity)
                self.own_beams += self.lane(self.cell_of(entity), side, _LONGEST_RAY, Obstacle.DOOR)
                continue
            for ray in beams_of(world, entity, beam):
                cells += [self.cell_at(*each) for each in ray.points(self.size / 3, ray.reach)]
        for ray in streams_of(world):  # over harmful ground one flies, and can roll through them
            self.streams |= {self.cell_at(*each) for each in ray.points(self.size / 2, ray.reach)}
        cells += [each for each in self.streams if not self.is_pit[each]]
        for cell in cells:
            self.obstacles[cell] = self.obstacles[cell] or Obstacle.DANGER

    def _note_passages(self) -> None:
        world, traits = self.world, self.world.registry.traits
        for entity, platform in traits.each(world, Carries):
            at, shape = world.find(entity, Position), world.find(entity, Collider)
            if not (at and shape):
                continue
            half = shape.radius or shape.width / 2, shape.radius or shape.height / 2
            if world.traits_of(entity, Travels):
                self.rafts[entity] = half
                continue
            for cell in self.covered(at.x, at.y, *half, platform.margin - _ELBOW_ROOM):
                self.harms[cell] = False
                self.bridged.add(cell)
                self.is_pit[cell] &= bool(world.traits_of(entity, Belongs))
        for ring in portal_rings(world):
            cells = list(map(self.cell_of, ring))
            self.portals.update(zip(cells, cells[1:] + cells[:1], strict=True))

    def covered(self, x: float, y: float, wide: float, high: float, more: float) -> list[int]:
        """The cells whose centres are in a box, or else the one under its own."""
        wide, high = wide + more - self.size / 2, high + more - self.size / 2
        first, last = self.cell_at(x - wide, y - high), self.cell_at(x + wide, y + high)
        columns = range(first % self.width, last % self.width + 1)
        rows = range(first // self.width, last // self.width + 1)
        cells = [row * self.width + column for row in rows for column in columns]
        return cells or [self.cell_at(x, y)]
