"""What the things of a world are to one body: walls, dangers, foes and ways through."""

from functools import partial
from typing import TypeVar

import numpy as np

from game.bots import planner_types
from game.bots.body import harm_of, health_at_stake, shielded_for
from game.bots.measures import portal_rings
from game.bots.planner_types import DEADLY, FAR, FOE, HARMFUL, OWN_TRAIL, PORTAL, SOLID
from game.bots.things import things_around, walls_among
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
from game.ecs.entities import Blueprint
from game.engine.traits import (
    Belongs,
    Blocks,
    Carries,
    Devours,
    Harms,
    Movable,
    Opens,
    Pursues,
    Pushes,
    Resists,
    Shoots,
    Spares,
    Supplies,
    Trait,
    Weightless,
)
from game.engine.world import World
from game.outlook.passage import gives_way, link_of
from game.systems.room import room_at
from game.systems.seats import measure_vitals
from game.systems.trail import segments_of
from game.util.kernel_types import Flags, Ints
from game.util.trig import direction

T = TypeVar("T", bound=Trait)
# What a px through each adds to the length of a route.
_TRAIL_COST, _PULSE_COST, _CRATE_COST, _PORTAL_COST = 25.0, 0.5, 5.0, 1.0
_RAM_COST = 2.0
_FOOTHOLD = 2.0  # px of a platform's margin that it does not count on
_GROWS = "length"  # what is supplied to a trail
_TRAIL_WIDTH = 20.0  # px, about
_MOST_PORTALS = 8  # the further ones are taken to have room at their far ends
_MOST_DANGERS = 32  # of those that move; the further ones are overlooked


class Perception:
    """`things` has one item for each row of the world. Those without roles do not matter."""

    def __init__(
        self, world: World, body: int, may_fire: bool = True, form: Blueprint | None = None
    ) -> None:
        """With a `form`, it is what the body would make of things if it took that."""
        self._world, self._body, self._health = world, body, health_at_stake(world, body)
        self._traits, self._form = world.registry.traits, form
        self._gun = next(iter(self._own(Shoots)), None) if may_fire else None
        self._harms = self._own(Harms)
        self.has_gun, self.can_ram = self._gun is not None, bool(self._harms)
        self.is_weightless = bool(self._own(Weightless))
        self._player, self._team = world.find(body, Player), world.find(body, Team)
        self._keys = self._own(Opens)
        self._is_tangible: Flags = world.mask_with(Collider, Position)
        self._is_tangible[world.row_of[body]] = False
        things, self.gaps = things_around(world, world.get(body, Position))  # px, roughly
        self.things = things
        self._is_still: Flags = ~world.table(Velocity).present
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
        rows: Ints = (self._roles & roles).nonzero()[0]
        return rows

    def can_break(self, entity: int) -> bool:
        """Whether this body's gun harms it."""
        world, gun = self._world, self._gun
        if gun is None or not world.has(entity, Health) or self._is_friend(entity):
            return False
        points = max((each.points for each in harm_of(world, gun.prefab)), default=FAR)
        return all(points >= each.least for each in self._traits.of_entity(world, entity, Resists))

    def _is_friend(self, entity: int) -> bool:
        world, player = self._world, self._player
        if self._team is not None and self._team == world.find(entity, Team):
            return True
        owners = [each.player for each in world.traits_of(entity, Belongs)]
        return player is not None and player.number in owners

    def _own(self, trait: type[T]) -> list[T]:
        own = self._world.traits_of(self._body, trait)
        if self._form is None:
            return own
        kept = [each for each in own if self._world.is_of_player(each.kind)]
        return kept + self._traits.of(self._form.components, trait)

    def _having(self, kind: type) -> Flags:
        return self._is_tangible & self._world.table(kind).present

    def _with_trait(self, trait: type[Trait], **fields: str) -> Flags:
        return self._is_tangible & self._traits.mask(self._world, trait, **fields)

    def _with_entities(self, rows: Ints) -> list[tuple[int, int]]:
        return list(zip(rows.tolist(), self._world.entity_at[rows].tolist(), strict=True))

    def _note_solids(self) -> None:
        world = self._world
        shape = (
            self._form.components.get(Collider) if self._form else world.find(self._body, Collider)
        )
        is_solid = walls_among(world, self._is_tangible, self._body, shape or Collider())
        keys = {
            (key.what, name): key.speed
            for key in self._keys
            for name in (key.names if key.by == "carrier" else ())
        }
        for entity, door in self._traits.each(world, Blocks) if keys else ():
            if (speed := keys.get(link_of(door))) is not None:
                is_solid[world.row_of[entity]] &= speed > 0.0
                self.things["yields_at"][world.row_of[entity]] = speed
        self._roles[is_solid] = SOLID
        self._costs[is_solid & self._is_still] = FAR
        if self._traits.count(world, Movable):
            is_at_rest = (self.things["speed_x"] == 0.0) & (self.things["speed_y"] == 0.0)
            self._costs[is_solid & self._with_trait(Movable) & is_at_rest] = FAR
        if keys:
            self._costs[is_solid & (self.things["yields_at"] > 0.0)] = _RAM_COST
        if self._gun:
            self._roles[self._with_trait(Supplies, by="death") & self._having(Health)] |= FOE
            breakable = (is_solid & self._having(Health)).nonzero()[0]
            for row, entity in self._with_entities(self.nearest(breakable, 200)):
                if self.can_break(entity):
                    self._costs[row] = _CRATE_COST

    def _note_dangers(self) -> None:
        world, things, health = self._world, self.things, self._health
        if health is None:
            return
        is_danger = self._with_trait(Harms) & ~world.table(TrailSegment).present
        for devours in self._own(Devours):
            is_danger &= ~self._having(devours.prey)
        blow = self._ramming_blow()
        fixed = (is_danger & self._is_still).nonzero()[0]
        self._costs[fixed] = np.maximum(self._costs[fixed], planner_types.HARM_COST)
        moving = self.nearest((is_danger & ~self._is_still).nonzero()[0], _MOST_DANGERS)
        for row, entity in self._with_entities(np.concatenate((self.nearest(fixed, 64), moving))):
            harms = self._traits.of_entity(world, entity, Harms)
            for each in harms:
                self._time_pulse(row, each)
            points = max((each.points for each in harms), default=0)
            shooters = [each.shooter for each in self._traits.of_entity(world, entity, Spares)]
            is_harmless = not points or self._body in shooters or self._is_friend(entity)
            if is_harmless or (blow and self._falls_to(entity, blow)):
                self._costs[row] *= self._roles[row] & SOLID
                continue
            self._roles[row] |= HARMFUL | DEADLY * (points >= health.points)
            for pursuit in self._traits.of_entity(world, entity, Pursues):
                things["pursuit"][row] += pursuit.speed
                things["radius"][row] += pursuit.swerve

    def _ramming_blow(self) -> float:
        """The health that the body takes from what it meets, at the speed that it has now."""
        least = max((each.speed for each in self._keys), default=0.0)
        if not least or abs(measure_vitals(self._world, self._body).speed) < least:
            return 0.0
        return max((each.points for each in self._harms), default=0.0)

    def _falls_to(self, entity: int, blow: float) -> bool:
        health = self._world.find(entity, Health)
        is_frail = health is not None and health.points <= blow
        return is_frail and not self._traits.of_entity(self._world, entity, Resists)

    def _time_pulse(self, row: int, pulse: Harms) -> None:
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
        is_harmful = self._having(TrailSegment) & self._with_trait(Harms)
        self._roles[is_harmful] |= HARMFUL | DEADLY * (health.points <= 1)
        self._costs[is_harmful] = np.maximum(self._costs[is_harmful], _TRAIL_COST)
        trail, own = world.find(self._body, Trail), segments_of(world, self._body)
        if trail and own and self._roles[rows := world.rows_of(own)].any():
            # The tail lingers if the head eats on the way.
            growth = self._most_growth()
            lasts = (
                trail.length + growth * trail.growth + 1 - np.arange(len(rows))
            ) * trail.spacing
            self._roles[rows] |= OWN_TRAIL * is_harmful[rows]
            self.things["lasts"][rows] = lasts
            # Crossing a segment costs about the wait until it is gone, which may be no wait at all.
            waits = np.maximum(lasts - self.gaps[rows], 0.0) * is_harmful[rows]
            self._costs[rows] = np.minimum(waits / _TRAIL_WIDTH, _TRAIL_COST)
            self._costs[rows[:3]] = 0.0

    def _most_growth(self) -> float:
        """Of a few of the things that lengthen a trail."""
        world = self._world
        meals = world.entity_at[self._with_trait(Supplies, goal=_GROWS)][:8].tolist()
        found = (each for meal in meals for each in self._traits.of_entity(world, meal, Supplies))
        return max((each.amount for each in found if each.goal == _GROWS), default=0)

    def _has_room_at(self, portal: int) -> bool:
        world, body, at = self._world, self._body, self._world.get(portal, Position)
        ignoring = partial(gives_way, world, body, portal)
        return room_at(world, world.find(body, Collider), (at.x, at.y), ignoring) is not None

    def _note_fixtures(self) -> None:
        world, things = self._world, self.things
        rings = [world.rows_of(ring).tolist() for ring in portal_rings(world)]
        for ring in rings:
            following = [*ring[1:], ring[0]]
            things["to_x"][ring] = things["x"][following]
            things["to_y"][ring] = things["y"][following]
            self._roles[ring], self._costs[ring] = PORTAL, _PORTAL_COST
        for row in self.nearest(self.rows_in(PORTAL), _MOST_PORTALS).tolist():
            ring = next(each for each in rings if row in each)
            onward = ring[ring.index(row) + 1 :] + ring[: ring.index(row)]
            ends = (each for each in onward if self._has_room_at(world.entity_at.item(each)))
            if (end := next(ends, None)) is not None:
                things["to_x"][row], things["to_y"][row] = things["x"][end], things["y"][end]
            else:
                self._roles[row], self._costs[row] = 0, 0.0
        if margins := self._traits.values(world, Carries, "margin"):
            rows, widths = world.rows_of(margins), np.fromiter(margins.values(), float)
            self._roles[rows] |= planner_types.FOOTING
            things["radius"][rows] += np.maximum(widths - _FOOTHOLD, 0.0)
        for entity, booster in self._traits.each(world, Pushes):
            heading = world.find(entity, Heading) or Heading()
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
