"""A bot that is told where to go, and aims with a pointer."""

from dataclasses import dataclass

import numpy as np

from game.bots.aiming import pointer_at, take_aim
from game.bots.bot import Bot
from game.bots.following.lines import along_and_off, field_along, offsets, trusted_ground
from game.bots.keys import Keys
from game.bots.measures import distance, point_of
from game.bots.perception import Perception
from game.bots.planner_types import (
    DELICATE,
    FAR,
    GOAL,
    HARMFUL,
    QUARRY,
    SOLID,
    Bodies,
    FlowField,
)
from game.bots.routes import Route, Way
from game.bots.strengths import Strength
from game.bots.targets import WINS, TargetChoice
from game.components import Collider, TrailSegment
from game.engine.traits import Blocks, Movable
from game.engine.world import World
from game.physics.tilemap import Terrain
from game.systems.room import Point, reach_of
from game.util.kernel_types import Record

_DOOR_COST = 60.0  # for each px, so that it goes to a shut door only if there is no other way
_BERTH = 2.0  # px that it keeps from what a brush could shove
_SQUEEZES_AFTER = 0.5  # s without getting nearer, after which it risks that brush
_OFF_LINE = 16.0  # px


@dataclass(frozen=True)
class Objective:
    """With none of the first four, the pilot makes for the level's goals as any bot does."""

    place: Point | None = None
    line: tuple[Point, ...] = ()  # the leg that it is on, and perhaps the next
    touch: tuple[int, ...] = ()
    quarry: tuple[int, ...] = ()
    within: float = 0.0  # px from the place, at which it has arrived
    stays: bool = False  # at the place
    is_last_leg: bool = False
    may_fire: bool = False
    hands_over: bool = False  # the next step takes care of all that follows its arrival
    is_held_up: bool = False  # on its line

    @property
    def is_free(self) -> bool:
        return not (self.place or self.line or self.touch or self.quarry)


class Pilot(Bot):
    """Its timing is perfect. A kind with a person's hands overrides the last four methods."""

    def __init__(self, player_number: int, strength: Strength) -> None:
        super().__init__(player_number, strength)
        self.objective = Objective(may_fire=True)
        self.route = Route(FAR, None, 0)  # as it last found it
        self._mark: Point | None = None  # what it is shooting at
        self._charted: tuple[object, Terrain, FlowField] | None = None

    @property
    def solves_puzzles(self) -> bool:
        """Its route says how."""
        return False

    @property
    def is_thrifty(self) -> bool:
        return True

    def run(self, world: World, objective: Objective) -> Keys:
        """The words of its command for the coming tick."""
        if objective.line != self.objective.line:
            self.memory.decides_at = 0
        self.objective = objective
        keys = self.act(world)
        if self.driver:
            return keys
        moves = tuple(key for key in keys if not key.startswith(("fire", "point(")))
        return (*moves, "fire", self.pointing(world, self._mark)) if self._mark else moves

    def begin_step(self, world: World) -> None:
        self.memory.decides_at, self.memory.targets = 0, TargetChoice()
        self.memory.closest, self.memory.closer_at, self._mark = FAR, world.tick, None

    def describe(self, world: World, entity: int) -> Bodies:
        body = super().describe(world, entity)
        body["shot_speed"] *= self.objective.may_fire
        body["points"], body["hands_over"] = True, self.objective.hands_over
        return body

    def perceive(self, world: World, entity: int) -> Perception:
        return Perception(world, entity, self.objective.may_fire)

    def mark_targets(self, world: World, entity: int, perception: Perception) -> None:
        objective, things = self.objective, perception.things
        if objective.is_free:
            super().mark_targets(world, entity, perception)
            return
        is_solid = (things["roles"] & SOLID) > 0
        is_parked = is_solid & (things["cost"] == 0.0)
        is_parked &= (things["speed_x"] == 0.0) & (things["speed_y"] == 0.0)
        things["cost"][is_parked] = FAR
        is_delicate = is_solid & world.registry.traits.mask(world, Movable)
        is_delicate &= world.tick - self.memory.closer_at < world.ticks(_SQUEEZES_AFTER)
        things["radius"][is_delicate] += _BERTH
        things["roles"][is_delicate] |= DELICATE
        is_door = is_solid & world.registry.traits.mask(world, Blocks)
        things["cost"][is_door & (things["yields_at"] == 0.0)] = _DOOR_COST
        for role, entities in ((GOAL, objective.touch), (GOAL | QUARRY, objective.quarry)):
            rows = [world.row_of[each] for each in entities]
            things["roles"][rows] |= role
            things["detour"][rows] = WINS
            things["cost"][rows] = 0.0
        if objective.place:
            _stand_in(world, entity, perception, objective.place, objective.within)

    def find_way(
        self, world: World, entity: int, body: Bodies, moment: Record, perception: Perception
    ) -> Way:
        if self.objective.stays:
            self.memory.closer_at = world.tick  # so that it never grows daring
        if self.objective.line:
            way, self._form = self._along_the_line(world, entity, perception), 0
        else:
            way = super().find_way(world, entity, body, moment, perception)
        if self.objective.stays:
            perception.things["roles"][world.row_of[entity]] = 0
        self.route = way.route
        self._mark = take_aim(world, entity, body, perception, way.route.blocker)
        return way

    def _along_the_line(self, world: World, entity: int, perception: Perception) -> Way:
        objective, things = self.objective, perception.things
        (x, y), (start, end) = point_of(world, entity), objective.line[:2]
        _, aside = offsets((x, y), objective.line)
        is_astray = objective.is_held_up or abs(aside) > _OFF_LINE
        occasion = objective.line, is_astray, world.tiles.revision
        if not self._charted or self._charted[0] != occasion:
            field = field_along(world, objective.line, is_astray)
            self._charted = occasion, trusted_ground(world, objective.line), field
        # What stands on the line is there to be rammed or pushed, or will have gone.
        along, off = along_and_off(things["x"], things["y"], start, end)
        size = things["radius"] + np.maximum(things["half_width"], things["half_height"])
        is_met = (abs(off) < size) & (along > 0.0) & (along < distance(start, end) + size)
        is_met &= (things["sleeps"] >= FAR) & ~world.table(TrailSegment).present
        is_met &= (things["speed_x"] == 0.0) & (things["speed_y"] == 0.0)
        is_met &= ~world.registry.traits.mask(world, Blocks) | (things["yields_at"] > 0.0)
        things["roles"][is_met] &= ~(SOLID | HARMFUL)
        goal = _stand_in(world, entity, perception, objective.line[-1], world.tiles.size / 2)
        goal["detour"] = 0.0
        goal["roles"] *= objective.hands_over and objective.is_last_leg
        _, terrain, field = self._charted
        column, row = (x - field.left) // field.spacing, (y - field.top) // field.spacing
        node = min(max(int(row * field.columns + column), 0), len(field.distances) - 1)
        return Way(Route(field.distances.item(node), goal, 0), terrain, field)

    def pointing(self, world: World, at: Point) -> str:
        return pointer_at(at)

    def lateness(self, world: World, is_sudden: bool) -> int:
        """The ticks from the end of a step to the press that follows it."""
        return 0

    def duration(self, world: World, seconds: float) -> int:
        """The ticks for which it does what should take so long."""
        return world.ticks(seconds)

    def note_keys(self, words: Keys) -> None:
        """A step has held these in its stead."""


def _stand_in(world: World, body: int, perception: Perception, at: Point, within: float) -> Record:
    """The body's own row is of no other use, so it serves as a goal at a point."""
    goal = perception.things[world.row_of[body]]
    goal["x"], goal["y"], goal["roles"], goal["detour"] = *at, GOAL, WINS
    goal["half_width"] = goal["half_height"] = goal["speed_x"] = goal["speed_y"] = 0.0
    goal["radius"] = max(within - reach_of(world.find(body, Collider)) - 2.0, 0.0)
    return goal
