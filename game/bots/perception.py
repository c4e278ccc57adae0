"""What the things of a world are to one body: walls, dangers, foes and ways through."""

import numpy as np

from game.bots import planner_types
from game.bots.body import health_at_stake, shielded_for
from game.bots.planner_types import DEADLY, FAR, FOE, HARMFUL, OWN_TRAIL, PORTAL, SOLID, Things
from game.components import (
    Collider,
    Heading,
    Health,
    Player,
    Position,
    Team,
    Trail,
    TrailSegment,
    Velocity,
)
from game.engine.world import World
from game.pieces.boosters import Booster
from game.pieces.chasing import Chase
from game.pieces.damage import Armour, Damage
from game.pieces.doors import Door, Keyring
from game.pieces.enemies import Enemy
from game.pieces.food import Food
from game.pieces.guns import Gun, Shot
from game.pieces.hazards import Pulse
from game.pieces.homing import Homing
from game.pieces.portals import Portal, exit_of
from game.systems.trail import segments_of
from game.util.kernel_types import Flags, Floats, Ints
from game.util.trig import direction

# What a px through each adds to the length of a route.
_TRAIL_COST, _PULSE_COST, _CRATE_COST, _PORTAL_COST = 25.0, 0.5, 5.0, 1.0
_TRAIL_WIDTH = 20.0  # px, about
_MOST_PORTALS = 8  # the further ones are taken to have room at their far ends
_MOST_DANGERS = 32  # of those that move; the further ones are overlooked


class Perception:
    """`things` has one item for each row of the world. Those without roles do not matter."""

    def __init__(self, world: World, body: int) -> None:
        self._world, self._body, self._health = world, body, health_at_stake(world, body)
        colliders, velocities = world.table(Collider), world.table(Velocity)
        self._here = here = world.get(body, Position)
        self._is_tangible: Flags = colliders.present & world.table(Position).present
        self._is_tangible[world.row_of[body]] = False
        self.things = things = Things(np.zeros(len(world.entity_at), planner_types.THING))
        things["entity"], things["lasts"], things["sleeps"] = world.entity_at, FAR, FAR
        at, shapes = world.table(Position).records, colliders.records
        things["x"], things["y"] = at["x"], at["y"]
        if world.tiles.wrap:  # each is seen at its nearest copy
            width, height = world.tiles.width, world.tiles.height
            things["x"] -= np.round((at["x"] - here.x) / width) * width
            things["y"] -= np.round((at["y"] - here.y) / height) * height
        halved = 0.5 * (colliders.present & (shapes["radius"] == 0.0))
        things["radius"] = shapes["radius"] * colliders.present
        things["half_width"] = shapes["width"] * halved
        things["half_height"] = shapes["height"] * halved
        things["speed_x"] = velocities.records["x"] * velocities.present
        things["speed_y"] = velocities.records["y"] * velocities.present
        self.gaps: Floats = abs(things["x"] - here.x) + abs(things["y"] - here.y)  # px, roughly
        self._is_still: Flags = ~velocities.present
        self._roles, self._costs = things["roles"], things["cost"]
        self._note_solids()
        self._note_dangers()
        self._note_trails()
        self._note_fixtures()
        self._note_players()
        if shield := shielded_for(world, body):
            is_only_harm = (self._roles & (HARMFUL | SOLID)) == HARMFUL
            things["wakes"][is_only_harm] = np.maximum(things["wakes"][is_only_harm], shield)

    def nearest(self, rows: Ints, most: int) -> Ints:
        if len(rows) <= most:
            return rows
        return rows[np.argsort(self.gaps[rows], kind="stable")[:most]]

    def rows_in(self, roles: int) -> Ints:
        """Of the things with any of these roles."""
        return np.flatnonzero(self._roles & roles)

    def can_break(self, entity: int) -> bool:
        """Whether this body's gun harms it."""
        world, gun = self._world, self._world.find(self._body, Gun)
        if gun is None or not world.has(entity, Health) or self._is_friend(entity):
            return False
        shot, armour = world.level.prefabs.get(gun.shot), world.find(entity, Armour)
        damage = shot.components.get(Damage) if shot else None
        return armour is None or damage is None or damage.points >= armour.least

    def _is_friend(self, entity: int) -> bool:
        team = self._world.find(entity, Team)
        return team is not None and team == self._world.find(self._body, Team)

    def _having(self, kind: type) -> Flags:
        return self._is_tangible & self._world.table(kind).present

    def _with_entities(self, rows: Ints) -> list[tuple[int, int]]:
        return list(zip(rows.tolist(), self._world.entity_at[rows].tolist(), strict=True))

    def _note_solids(self) -> None:
        world = self._world
        is_solid = self._is_tangible & (world.table(Collider).records["solid"] != 0)
        keyring = world.find(self._body, Keyring)
        for entity, (door,) in world.query(Door) if keyring else ():
            if keyring and door.name in keyring.names:
                is_solid[world.row_of[entity]] = False
        self._roles[is_solid] = SOLID
        self._costs[is_solid & self._is_still] = FAR
        if world.has(self._body, Gun):
            self._roles[self._having(Enemy) & self._having(Health)] |= FOE
            breakable = (is_solid & self._having(Health)).nonzero()[0]
            for row, entity in self._with_entities(self.nearest(breakable, 200)):
                if self.can_break(entity):
                    self._costs[row] = _CRATE_COST

    def _note_dangers(self) -> None:
        world, things, health = self._world, self.things, self._health
        if health is None:
            return
        is_danger = self._having(Damage) & ~world.table(TrailSegment).present
        fixed = (is_danger & self._is_still).nonzero()[0]
        self._costs[fixed] = np.maximum(self._costs[fixed], planner_types.HARM_COST)
        moving = self.nearest((is_danger & ~self._is_still).nonzero()[0], _MOST_DANGERS)
        for row, entity in self._with_entities(np.append(self.nearest(fixed, 64), moving)):
            shot, points = world.find(entity, Shot), world.get(entity, Damage).points
            if pulse := world.find(entity, Pulse):
                points = points or pulse.withheld
                self._time_pulse(row, pulse)
            if not points or (shot and shot.shooter == self._body) or self._is_friend(entity):
                self._costs[row] *= self._roles[row] & SOLID
                continue
            self._roles[row] |= HARMFUL | DEADLY * (points >= health.points)
            if (chase := world.find(entity, Chase)) and chase.sees:
                things["pursuit"][row] = chase.speed
            elif world.has(entity, Homing):
                things["radius"][row] += 4.0  # px that it may swerve

    def _time_pulse(self, row: int, pulse: Pulse) -> None:
        period, slack = pulse.on + pulse.off, 3 * self._world.dt
        if pulse.off and pulse.on:
            phase = (self._world.time - pulse.delay - slack) % period + slack
            self.things["wakes"][row] = pulse.off - phase - slack
            self.things["sleeps"][row] = period - phase + slack
            self._costs[row] = _PULSE_COST

    def _note_trails(self) -> None:
        world, health = self._world, self._health
        if health is None or not world.count(TrailSegment):
            return
        is_harmful = self._having(TrailSegment) & self._having(Damage)
        self._roles[is_harmful] |= HARMFUL | DEADLY * (health.points <= 1)
        self._costs[is_harmful] = np.maximum(self._costs[is_harmful], _TRAIL_COST)
        trail, own = world.find(self._body, Trail), segments_of(world, self._body)
        if trail and own:
            rows = np.array([world.row_of[segment] for segment in own])
            # The tail lingers if the head eats on the way.
            growth = max((food.growth for _, (food,) in world.query(Food)[:8]), default=0)
            lasts = (
                trail.length + growth * trail.growth + 1 - np.arange(len(rows))
            ) * trail.spacing
            self._roles[rows] |= OWN_TRAIL * is_harmful[rows]
            self.things["lasts"][rows] = lasts
            # Crossing a segment costs about the wait until it is gone, which may be no wait at all.
            waits = np.maximum(lasts - self.gaps[rows], 0.0) * is_harmful[rows]
            self._costs[rows] = np.minimum(waits / _TRAIL_WIDTH, _TRAIL_COST)
            self._costs[rows[:3]] = 0.0

    def _note_fixtures(self) -> None:
        world, things = self._world, self.things
        rings: dict[str, list[int]] = {}
        for entity, (portal, _) in sorted(world.query(Portal, Position)):
            rings.setdefault(portal.name, []).append(world.row_of[entity])
        for ring in rings.values():
            if len(ring) > 1:
                following = [*ring[1:], ring[0]]
                things["to_x"][ring] = things["x"][following]
                things["to_y"][ring] = things["y"][following]
                self._roles[ring], self._costs[ring] = PORTAL, _PORTAL_COST
        for row, entity in self._with_entities(self.nearest(self.rows_in(PORTAL), _MOST_PORTALS)):
            if far_end := exit_of(world, entity, self._body):
                things["to_x"][row] = things["x"][world.row_of[far_end]]
                things["to_y"][row] = things["y"][world.row_of[far_end]]
            else:
                self._roles[row], self._costs[row] = 0, 0.0
        for entity, (booster, heading) in world.query(Booster, Heading):
            row, (x, y) = world.row_of[entity], direction(heading.degrees)
            things["to_x"][row], things["to_y"][row] = x * booster.speed, y * booster.speed
            self._roles[row] |= planner_types.BOOSTER

    def _note_players(self) -> None:
        world = self._world
        for row, entity in self._with_entities(self._having(Player).nonzero()[0]):
            if self.can_break(entity):
                self._roles[row] |= FOE
            if world.has(entity, Trail):  # where its head goes, its trail will be
                self._roles[row] |= HARMFUL
                self.things["radius"][row] += 6.0
