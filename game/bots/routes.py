"""Keeping a bot's distance field up to date, at a bounded cost a tick."""

from operator import le
from typing import NamedTuple

import numpy as np

from game.bots import flow_field
from game.bots.planner_types import (
    FAR,
    GOAL,
    PORTAL,
    QUARRY,
    THING,
    Bodies,
    FlowField,
    Things,
    new_flow_field,
)
from game.bots.strengths import Strength
from game.bots.things import only
from game.engine.world import World
from game.physics.tilemap import Terrain
from game.util.kernel_types import Record
from game.util.trig import hypot

_WIDEST_SPACING = 16.0  # px between nodes
_AVOID_COST = 10.0
# Of a body, those that decide what the ground costs.
_GROUND_FIELDS = (
    "half_width",
    "half_height",
    "radius",
    "wall_cost",
    "friction",
    "burn_cost",
    "span",
    "slowness",
)
_STALE_AFTER = 0.25  # s, where nothing has changed but things that move by themselves


class Route(NamedTuple):
    distance: float  # px, its goal's detour included
    goal: Record | None
    blocker: int  # the first entity in the way, or 0

    @property
    def is_a_hunt(self) -> bool:
        return self.goal is not None and bool(self.goal.roles & QUARRY)


class Way(NamedTuple):
    """A route, and what a body steers by to keep to it."""

    route: Route
    terrain: Terrain
    field: FlowField


class Avoid(NamedTuple):
    """What a search has learnt from its losses, of dangers that no component declares."""

    tiles: frozenset[int] = frozenset()  # their numbers
    places: tuple[tuple[float, float], ...] = ()  # px


class Routes:
    """Two fields: the bot steers by one while the other is flooded."""

    def __init__(self, strength: Strength) -> None:
        self._strength = strength
        self.field = self._next = self._spare = new_flow_field(0.0, 0.0, 1.0, 0, 0, False)
        self._things: Things | None = None  # that the field was flooded from
        self._flooding: tuple[Bodies, Things, Things] | None = None  # body, things and portals
        self._layout: object = None
        self._corner = (0, 0)  # the window's first column and row
        self._revision = -1
        self._essence: object = None
        self._details = b""
        self._begun = 0  # tick
        self._avoid = Avoid()

    def update(self, world: World, body: Bodies, things: Things, x: float, y: float) -> None:
        """Begin another flood, if the last one is complete and no longer holds."""
        if self._flooding is None:
            essence, details = _essence(things, world.tiles.wrap), things.tobytes()
            is_due = not 0 <= world.tick - self._begun < world.ticks(_STALE_AFTER)
            has_changed = details != self._details or world.tiles.revision != self._revision
            is_moved = self._lay_out(world, body, x, y)
            if is_moved or essence != self._essence or (is_due and has_changed):
                self._essence, self._details, self._begun = essence, details, world.tick
                self._begin(world, body, things)
        self.work(world)

    @property
    def is_flooding(self) -> bool:
        return self._flooding is not None

    def work(self, world: World) -> None:
        """Go on with the flood that is under way."""
        if self._flooding is not None:
            body, things, portals = self._flooding
            most = self._strength.flood_nodes
            if flow_field.flood(self.terrain(world), body, portals, self._next, most):
                self.field, self._next = self._next, self._spare
                self._spare, self._things, self._flooding = self.field, things, None

    def start_over(self, avoid: Avoid) -> None:
        """Flood afresh, as the world has jumped to another time."""
        if avoid.tiles != self._avoid.tiles:
            self._revision = -1
        self._flooding, self._essence, self._avoid = None, None, avoid

    def terrain(self, world: World) -> Terrain:
        """The map as the bot takes it to be."""
        terrain = world.tiles.terrain
        if self._avoid.tiles:
            terrain = terrain._replace(ground=terrain.ground.copy())
            terrain.ground["damage"] += np.isin(terrain.ground["number"], [*self._avoid.tiles])
        return terrain

    def route_from(self, x: float, y: float) -> Route:
        distance, index, blocker = flow_field.trace_route(self.field, x, y)
        goal = self._things[index] if index >= 0 and self._things is not None else None
        return Route(distance, goal, blocker)

    def harm_from(self, world: World, body: Bodies, x: float, y: float) -> float:
        """The px of route until the last harm on it is past."""
        return flow_field.trace_harm(self.terrain(world), body, self.field, x, y)

    def _lay_out(self, world: World, body: Bodies, x: float, y: float) -> bool:
        """Make new fields if the body is another, or is nearing the edge of their window."""
        tiles, window = world.tiles, self._strength.window
        columns, rows = min(tiles.columns, window), min(tiles.rows, window)
        column, row = tiles.cell_at(x, y)
        left = min(max(column - columns // 2, 0), tiles.columns - columns)
        top = min(max(row - rows // 2, 0), tiles.rows - rows)
        layout = tiles.fingerprint, tiles.size, [body[name].item() for name in _GROUND_FIELDS]
        drifts = (abs(left - self._corner[0]), abs(top - self._corner[1]))
        meets_edge = (left in (0, tiles.columns - columns), top in (0, tiles.rows - rows))
        slacks = (0 if meets else window // 4 for meets in meets_edge)
        if layout == self._layout and all(map(le, drifts, slacks)):
            return False
        self._layout, self._corner = layout, (left, top)
        # An even number puts nodes on the tiles' centres and edges, so every corridor has its axis.
        per_tile = 2 if tiles.size <= 2 * _WIDEST_SPACING else 4
        wraps = tiles.wrap and (columns, rows) == (tiles.columns, tiles.rows)
        lattice = (left * tiles.size, top * tiles.size, tiles.size / per_tile)
        counts = (columns * per_tile + (not wraps), rows * per_tile + (not wraps))
        self._next = new_flow_field(*lattice, *counts, wraps)
        self._spare = new_flow_field(*lattice, *counts, wraps)._replace(
            ground_costs=self._next.ground_costs
        )
        return True

    def _begin(self, world: World, body: Bodies, things: Things) -> None:
        if world.tiles.revision != self._revision:
            self._revision = world.tiles.revision
            self._next.ground_costs.fill(0.0)
        if not self._next.wraps:
            _stretch_into(self._next, things, world.tiles.size * self._strength.window / 8)
        if places := self._avoid.places:
            shunned = np.zeros(len(places), THING)
            shunned["x"], shunned["y"] = np.array(places).T
            shunned["radius"], shunned["cost"] = world.tiles.size, _AVOID_COST
            things = Things(np.concatenate((things, shunned), dtype=THING))
        flow_field.begin_flood(self.terrain(world), body, things, self._next)
        self._flooding = body, things, portals_among(things)


def portals_among(things: Things) -> Things:
    return only(things, (things["roles"] & PORTAL) > 0)


def _essence(things: Things, wraps: bool) -> object:
    """What makes a field wrong at once when it changes: the goals, and what blocks the way."""
    is_goal = (things["roles"] & GOAL) > 0
    is_still = (things["speed_x"] == 0.0) & (things["speed_y"] == 0.0) & (not wraps)
    deciding, fixed = is_goal | (things["cost"] >= FAR), is_goal & is_still
    columns = ("entity", deciding), ("detour", deciding), ("x", fixed), ("y", fixed)
    return [things[name][rows].tolist() for name, rows in columns]


def _stretch_into(field: FlowField, things: Things, overlap: float) -> None:
    """Swell the best goal that lies far beyond a field until it reaches `overlap` px into it."""
    half_width, half_height = field.columns * field.spacing / 2, field.rows * field.spacing / 2
    out_x = np.maximum(abs(things["x"] - field.left - half_width) - half_width, 0.0)
    out_y = np.maximum(abs(things["y"] - field.top - half_height) - half_height, 0.0)
    is_beyond = ((things["roles"] & GOAL) > 0) & (out_x + out_y > 0.0)
    if is_beyond.any():
        index = np.where(is_beyond, things["detour"] + out_x + out_y, np.inf).argmin()
        things["radius"][index] = hypot(out_x[index], out_y[index]) + overlap
        things["cost"][index] = 0.0
