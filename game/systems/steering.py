"""Controls become a heading and a wanted velocity.

The rule of each kind of steering is a pure function, which its system calls. The bots' look-ahead
compiles the same function, and hands it a record with the component's fields.
"""

from math import inf
from operator import attrgetter
from typing import NamedTuple

from game.components import (
    Collider,
    Compass,
    Controls,
    Drive,
    Heading,
    Motor,
    Position,
    Rudder,
    Throttle,
    Velocity,
    Walk,
)
from game.ecs.schedule import Phase
from game.engine.controls import aim_of, nearest_way, pedals_of, stick_of
from game.engine.mod import Mod
from game.engine.traits import Steers
from game.engine.world import World
from game.util.trig import cos, direction, heading_of, hypot, turn_between, turn_towards

_ROUNDING = 1e-9  # px a tick; without it, a speed exactly at a threshold falls on either side
_STICK_REVERSAL = 157.5  # °; a stick is never exactly opposite, so this near counts
_CORNERING = 0.7  # of its top speed, that a car keeps up on a real route
_GLANCE = 62.0  # °; a car that meets a wall at less is turned along it


class Advance(NamedTuple):
    """What a body that goes the way it faces asks of the ground."""

    heading: float
    speed: float
    acceleration: float
    top_speed: float


def drive(motor: Motor, x: float, y: float, speed: float, acceleration: float) -> None:
    """Steer as the built-in bodies do: along the unit vector (x, y), or to a stop for (0, 0)."""
    motor.wanted_x, motor.wanted_y = x * speed, y * speed
    motor.thrust_x, motor.thrust_y = x * acceleration, y * acceleration
    motor.top_speed = speed


def drive_ahead(motor: Motor, ahead_x: float, ahead_y: float, advance: Advance) -> None:
    drive(motor, ahead_x, ahead_y, advance.speed, advance.acceleration)
    motor.top_speed = advance.top_speed


def _advance(motor: Motor, heading: Heading, advance: Advance) -> None:
    heading.degrees = advance.heading
    drive_ahead(motor, *direction(advance.heading), advance)


def walk_rule(walk: Walk, x: float, y: float) -> tuple[float, float, float, float]:
    """The unit vector, speed and acceleration to `drive` with, for a stick at (x, y)."""
    length = hypot(x, y) or 1.0
    effort = min(length, 1.0)
    return x / length, y / length, walk.speed * effort, walk.acceleration * effort


def faces_its_way(walk: Walk, is_firing: bool) -> bool:
    return walk.face == "travel" or (walk.face == "travel_unless_firing" and not is_firing)


def steer_by_walk(world: World) -> None:
    query = world.query(Walk, Controls, Motor, Heading)
    for entity, (walk, controls, motor, heading) in query:
        (x, y), is_firing = stick_of(controls), "fire" in controls.held
        drive(motor, *walk_rule(walk, x, y))
        if is_firing and controls.pointer and walk.face == "travel_unless_firing":
            heading.degrees = aim_of(controls, world.find(entity, Position), heading)
        elif (x or y) and faces_its_way(walk, is_firing):
            heading.degrees = heading_of(x, y)


def compass_rule(
    compass: Compass, started: bool, aim: float, heading: float, x: float, y: float, dt: float
) -> tuple[bool, float, Advance]:
    """Whether it has started, the heading that it is turning to, and how it goes in this tick."""
    if compass.on_grid:
        x, y = nearest_way(x, y)
    if x or y:
        wanted = heading_of(x, y)
        reversal = 180.0 if x == 0.0 or y == 0.0 or abs(x) == abs(y) else _STICK_REVERSAL
        if not started:
            started, aim, heading = True, wanted, wanted
        elif compass.turn_rate or abs(turn_between(heading, wanted)) < reversal:
            aim = wanted
    if not started:
        return False, aim, Advance(heading, 0.0, 0.0, 0.0)
    most = compass.turn_rate * dt
    is_turning = compass.turn_rate and abs(turn_between(heading, aim)) > most
    heading = turn_towards(heading, aim, most) if is_turning else aim
    speed = compass.speed
    if compass.on_grid:
        ahead_x, ahead_y = direction(heading)
        speed /= abs(ahead_x) + abs(ahead_y)
    return True, aim, Advance(heading, speed, compass.acceleration, speed)


def steer_by_compass(world: World) -> None:
    query = world.query(Compass, Controls, Motor, Heading)
    for _, (compass, controls, motor, heading) in query:
        compass.started, compass.aim, advance = compass_rule(
            compass, compass.started, compass.aim, heading.degrees, *stick_of(controls), world.dt
        )
        if compass.started:
            _advance(motor, heading, advance)


def rudder_rule(rudder: Rudder, heading: float, x: float, dt: float) -> Advance:
    heading = _turned(heading, x * (rudder.turn_rate * dt))
    return Advance(heading, rudder.speed, rudder.acceleration, rudder.speed)


def steer_by_rudder(world: World) -> None:
    query = world.query(Rudder, Controls, Motor, Heading)
    for _, (rudder, controls, motor, heading) in query:
        x, _y = stick_of(controls)
        _advance(motor, heading, rudder_rule(rudder, heading.degrees, x, world.dt))


def throttle_rule(
    car: Throttle, heading: float, speed: float, x: float, pedals: tuple[float, float], dt: float
) -> Advance:
    """`speed` is its `forward_speed`."""
    forward, back = pedals
    power = car.acceleration * forward - car.reverse * back
    speed += power * dt
    if (abs(speed) - car.drag_above) * dt > _ROUNDING:
        speed /= 1.0 + car.drag * dt  # this form gives the same top speed at every tick rate
    if not power and abs(speed) < car.stops_below:
        speed = 0.0
    most_power = car.reverse * back if power < 0 else car.acceleration * (forward or 1.0)
    heading = _turned(heading, x * (car.turn_rate * dt))
    return Advance(heading, speed, power * (1.0 - car.wheelspin), most_power / car.drag)


def forward_speed(velocity: Velocity, motor: Motor, ahead_x: float, ahead_y: float) -> float:
    """As it would be on ground that neither slows nor speeds a body."""
    return (velocity.x * ahead_x + velocity.y * ahead_y) / motor.speed_scale


def steer_by_throttle(world: World) -> None:
    query = world.query(Throttle, Controls, Motor, Heading)
    for entity, (car, controls, motor, heading) in query:
        velocity = world.find(entity, Velocity) or Velocity()
        speed = forward_speed(velocity, motor, *direction(heading.degrees))
        (x, _y), pedals = stick_of(controls), pedals_of(controls)
        _advance(motor, heading, throttle_rule(car, heading.degrees, speed, x, pedals, world.dt))


def drive_rule(car: Drive, heading: float, speed: float, x: float, y: float, dt: float) -> Advance:
    """`speed` is its `forward_speed`. It has full power to 45° off its way; past 61° it brakes."""
    speed, tilt = max(speed, 0.0), min(hypot(x, y), 1.0)
    if not tilt:
        return Advance(heading, max(speed - car.braking * dt, 0.0), 0.0, 0.0)
    wanted, agility = heading_of(x, y), 2.5 - 1.5 * min(speed / car.speed, 1.0)
    heading = turn_towards(heading, wanted, car.turn_rate * agility * dt)
    ahead = cos(turn_between(heading, wanted))
    power = car.acceleration * tilt * min(max(4.4 * ahead - 2.1, -2.0), 1.0)
    speed = max(speed + power * dt, 0.0) / (1.0 + car.acceleration / car.speed * dt)
    return Advance(heading, speed, max(power, 0.0), car.speed * tilt)


def steer_by_drive(world: World) -> None:
    query = world.query(Drive, Controls, Motor, Heading, Velocity)
    for _, (car, controls, motor, heading, velocity) in query:
        speed = forward_speed(velocity, motor, *direction(heading.degrees))
        advance = drive_rule(car, heading.degrees, speed, *stick_of(controls), world.dt)
        _advance(motor, heading, advance)


def glance_off_walls(world: World) -> None:
    """Left facing a wall that it slides along, a car would lose most of its speed in each tick."""
    for hit in world.wall_hits(Drive):
        heading, velocity = world.find(hit.entity, Heading), world.find(hit.entity, Velocity)
        if heading and velocity and hypot(velocity.x, velocity.y) > 1.0:
            along = heading_of(velocity.x, velocity.y)
            if abs(turn_between(heading.degrees, along)) < _GLANCE:
                heading.degrees = along


def top_speed_of(world: World, body: int) -> float:
    """The most that a body's steering gives on plain ground, in px/s; infinite if it is a mod's."""
    if car := world.find(body, Throttle):
        return car.acceleration / car.drag if car.drag else 0.0
    kinds = world.find(body, Walk), world.find(body, Compass), world.find(body, Rudder)
    return next((each.speed for each in (*kinds, world.find(body, Drive)) if each), inf)


def _turned(heading: float, degrees: float) -> float:
    # Rounding keeps whole turns whole, where a rate times a tick's length is a hair off.
    return round(heading + degrees, 9) % 360.0


def turn_with_bounces(world: World) -> None:
    """A body that always advances would otherwise drive straight back into the wall."""
    for kind in (Compass, Rudder):
        for hit in world.wall_hits(kind):
            collider, heading = world.find(hit.entity, Collider), world.find(hit.entity, Heading)
            velocity = world.find(hit.entity, Velocity)
            if collider and heading and velocity and collider.on_wall in ("bounce", "rebound"):
                heading.degrees = heading_of(velocity.x, velocity.y)
                if compass := world.find(hit.entity, Compass):
                    compass.aim = heading.degrees


def setup(mod: Mod) -> None:
    for kind in (Walk, Compass, Rudder, Throttle, Drive):
        mod.add_component(kind, brings=[Controls, Motor, Heading], slot="steering")
    speed = attrgetter("speed")
    mod.add_trait(Walk, Steers, rule="walk", speed=speed)
    mod.add_trait(Compass, Steers, rule="compass", speed=speed, can_stop=False)
    mod.add_trait(Rudder, Steers, rule="rudder", speed=speed, can_stop=False, is_relative=True)
    mod.add_trait(
        Throttle,
        Steers,
        rule="throttle",
        speed=lambda car: car.acceleration / car.drag,
        cornering=_CORNERING,
        is_relative=True,
    )
    mod.add_trait(Drive, Steers, rule="drive", speed=speed, cornering=_CORNERING)
    mod.add_system(steer_by_walk, Phase.INPUT, needs=Walk)
    mod.add_system(steer_by_compass, Phase.INPUT, needs=Compass)
    mod.add_system(steer_by_rudder, Phase.INPUT, needs=Rudder)
    mod.add_system(steer_by_throttle, Phase.INPUT, needs=Throttle)
    mod.add_system(steer_by_drive, Phase.INPUT, needs=Drive)
    mod.add_system(turn_with_bounces, Phase.MOTION)
    mod.add_system(glance_off_walls, Phase.MOTION, needs=Drive)
