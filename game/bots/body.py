"""What a bot knows of its own body."""

from itertools import repeat
from math import inf
from typing import Any, get_args

import numpy as np

from game.bots import planner_types
from game.bots.measures import spanned_by
from game.components import (
    Collider,
    Friction,
    Heading,
    Health,
    Lifetime,
    Motor,
    Position,
    Trail,
    Velocity,
    Walk,
)
from game.components.body import OnWall
from game.ecs.entities import Blueprint
from game.engine.traits import Borrows, Harms, Resists, Shoots, Steers, Straddles
from game.engine.world import World
from game.systems.room import reach_of
from game.systems.steering import faces_its_way
from game.util.kernel_types import Record
from game.util.trig import direction

_WALL_COSTS = {"slide": 0.2, "bounce": 1.0, "rebound": 1.5, "die": 1.5, "pass": -1.0}
_LONGEST_SHOT = 260.0  # px; further off, a target has moved before the shot arrives
_GROWTH = 4  # segments that a trail may gain while the bot looks ahead
_SHIELD_MARGIN = 1.0  # s of shield left, at which routes shun harmful ground again
_SHIELDED_COST = 0.5  # so that it still keeps to safe ground where that costs little
SPANNING_COST = 3.0
_SPAN_MARGIN = 4.0  # px of a span that it does not count on
_WALL_MARGIN = 0.05  # px; keeps rounding from deciding whether a wall kills


def describe_body(world: World, entity: int, caution: float) -> planner_types.Bodies:
    """An array of one body, as kernels take it."""
    collider = world.find(entity, Collider) or Collider(on_wall="pass")
    friction, health = world.find(entity, Friction), health_at_stake(world, entity)
    shield = shielded_for(world, entity)
    fields = {
        "friction": friction.scale if friction else -1.0,
        "health": health.points if health else planner_types.FAR,
        "caution": caution if health else 0.0,
        "mercy": health.mercy if health else 0.0,
        "shielded_for": shield,
        "burn_cost": _SHIELDED_COST if shield > _SHIELD_MARGIN else planner_types.HARM_COST,
        "dt": world.dt,
    }
    fields |= _steering(world, entity) | _trail(world, entity) | _gun(world, entity)
    if (trail := world.find(entity, Trail)) and world.traits_of(entity, Straddles):
        fields["span"] = trail.length * trail.spacing - _SPAN_MARGIN
        fields["span_cost"] = SPANNING_COST
    fields["turn_cos"], fields["turn_sin"] = direction(fields.get("turn_rate", 0.0) * world.dt)
    return describe_shape(collider, **fields)


def describe_shape(collider: Collider, **fields: float) -> planner_types.Bodies:
    """A body of this shape. Fields that are not given are 0."""
    fields |= {
        "radius": collider.radius + _WALL_MARGIN * (collider.on_wall == "die"),
        "half_width": 0.0 if collider.radius else collider.width / 2,
        "half_height": 0.0 if collider.radius else collider.height / 2,
        "restitution": collider.restitution,
        "on_wall": get_args(OnWall).index(collider.on_wall),
        "wall_cost": _WALL_COSTS[collider.on_wall],
    }
    record = tuple(map(fields.get, planner_types.BODY.names or (), repeat(0)))
    return planner_types.Bodies(np.array([record], planner_types.BODY))


def health_at_stake(world: World, entity: int) -> Health | None:
    """None if nothing can ever harm it."""
    return None if shielded_for(world, entity) >= planner_types.FAR else world.find(entity, Health)


def shielded_for(world: World, entity: int) -> float:
    """In s; FAR for a shield that never ends."""
    shields = [each.kind for each in world.traits_of(entity, Resists) if each.least == inf]
    if not shields:
        return 0.0
    loans = world.traits_of(entity, Borrows)
    names = map(world.registry.definitions.name_of, shields)
    ends = [each.until[name] for name in names for each in loans if name in each.until]
    return max(max(ends) - world.tick, 0) * world.dt if ends else planner_types.FAR


def gun_of(world: World, entity: int) -> Shoots | None:
    return next(iter(world.traits_of(entity, Shoots)), None)


def harm_of(world: World, prefab: str) -> list[Harms]:
    blueprint = world.level.prefabs.get(prefab)
    return world.registry.traits.of(blueprint.components, Harms) if blueprint else []


def steering_of(world: World, entity: int) -> Steers:
    return _first_steering(world.traits_of(entity, Steers))


def steering_in(world: World, blueprint: Blueprint) -> Steers:
    return _first_steering(world.registry.traits.of(blueprint.components, Steers))


def walk_of(world: World, entity: int) -> Walk | None:
    """Its steering, if that follows the rule of walking, and so has the fields of a Walk."""
    steers = steering_of(world, entity)
    return world.get(entity, steers.kind) if steers.rule == "walk" else None


def _first_steering(declared: list[Steers]) -> Steers:
    """One that says nothing of itself most likely goes the way that is held, at a walk."""
    return declared[0] if declared else Steers(Walk, Walk().speed)


def _steering(world: World, entity: int) -> dict[str, Any]:
    """The rule by which the look-ahead steers, and the fields that it reads."""
    steers = steering_of(world, entity)
    tuning = world.get(entity, steers.kind) if steers.rule else Walk()
    rule = planner_types.RULES.index(steers.rule or "walk")
    fields = vars(tuning) | {"steering": rule, "speed": steers.speed}
    if rule == planner_types.WALK:
        fields["turns"] = faces_its_way(tuning, is_firing=False)
        fields["turns_while_firing"] = faces_its_way(tuning, is_firing=True)
    return fields


def _trail(world: World, entity: int) -> dict[str, Any]:
    trail = world.find(entity, Trail)
    if trail is None or not harm_of(world, trail.segment):
        return {}
    radius = reach_of(_pattern(world, trail.segment, Collider))
    return {"trail_length": (trail.length + _GROWTH) * trail.spacing, "trail_radius": radius}


def _gun(world: World, entity: int) -> dict[str, Any]:
    gun = gun_of(world, entity)
    if gun is None or not gun.speed:
        return {}
    lifetime = _pattern(world, gun.prefab, Lifetime)
    return {
        "shot_speed": gun.speed,
        "shot_range": min(gun.speed * lifetime.seconds if lifetime else np.inf, _LONGEST_SHOT),
        "shot_radius": reach_of(_pattern(world, gun.prefab, Collider)),
    }


def _pattern(world: World, prefab: str, kind: type) -> Any:
    blueprint = world.level.prefabs.get(prefab)
    return blueprint.components.get(kind) if blueprint else None


def describe_moment(world: World, entity: int, move: int) -> Record:
    """The present, from which a bot looks ahead. `move` is the one that it has been making."""
    position, velocity = world.get(entity, Position), world.find(entity, Velocity) or Velocity()
    motor, steering = world.find(entity, Motor) or Motor(), _steering(world, entity)
    fields = {
        "at_x": position.x,
        "at_y": position.y,
        "x": velocity.x,
        "y": velocity.y,
        "push_x": velocity.push_x,
        "push_y": velocity.push_y,
        "push_fade": velocity.push_fade,
        "pace": velocity.pace,
        "speed_scale": motor.speed_scale,
        "keep_speed": motor.keep_speed,
        "started": steering.get("started", True),
        "aim": steering.get("aim", 0.0),
        "heading": (world.find(entity, Heading) or Heading()).degrees,
        "unfooted": spanned_by(world, entity),
        "parent": -1,
        "move": move,
    }
    fields["ahead_x"], fields["ahead_y"] = direction(fields["heading"])
    return tuple(map(fields.get, planner_types.MOMENT.names or (), repeat(0)))
