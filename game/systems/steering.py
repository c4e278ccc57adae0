"""Actions become a heading and a wanted velocity."""

import esper

from game.components import (
    Collider,
    Compass,
    Controls,
    Heading,
    Motor,
    Rudder,
    Throttle,
    Velocity,
    Walk,
)
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.util.trig import direction, heading_of, hypot, turn_between

_ROUNDING = 1e-9  # px a tick; without it, a speed exactly at a threshold falls on either side


def axes(controls: Controls) -> tuple[int, int]:
    """The direction held, as −1, 0 or 1 on each axis. Opposite keys cancel."""
    held = controls.held
    return ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)


def drive(motor: Motor, x: float, y: float, speed: float, acceleration: float) -> None:
    """Ask to go along the unit vector (x, y), or to stop for (0, 0)."""
    motor.wanted_x, motor.wanted_y = x * speed, y * speed
    motor.thrust_x, motor.thrust_y = x * acceleration, y * acceleration
    motor.top_speed = speed


def steer_by_walk(world: World) -> None:
    for _, (walk, controls, motor, heading) in esper.get_components(Walk, Controls, Motor, Heading):
        x, y = axes(controls)
        length = hypot(x, y) or 1.0
        drive(motor, x / length, y / length, walk.speed, walk.acceleration)
        is_strafing = walk.face == "travel_unless_firing" and "fire" in controls.held
        if (x or y) and walk.face != "fixed" and not is_strafing:
            heading.degrees = heading_of(x, y)


def steer_by_compass(world: World) -> None:
    query = esper.get_components(Compass, Controls, Motor, Heading)
    for _, (compass, controls, motor, heading) in query:
        x, y = axes(controls)
        if x or y:
            aim = heading_of(x, y)
            if not compass.started:
                compass.started, compass.aim, heading.degrees = True, aim, aim
            elif compass.turn_rate or abs(turn_between(heading.degrees, aim)) < 180.0:
                compass.aim = aim
        if not compass.started:
            continue
        turn, most = turn_between(heading.degrees, compass.aim), compass.turn_rate * world.dt
        if compass.turn_rate and abs(turn) > most:
            heading.degrees = (heading.degrees + (most if turn > 0 else -most)) % 360.0
        else:
            heading.degrees = compass.aim
        ahead_x, ahead_y = direction(heading.degrees)
        speed = compass.speed / (abs(ahead_x) + abs(ahead_y)) if compass.on_grid else compass.speed
        drive(motor, ahead_x, ahead_y, speed, compass.acceleration)


def steer_by_rudder(world: World) -> None:
    query = esper.get_components(Rudder, Controls, Motor, Heading)
    for _, (rudder, controls, motor, heading) in query:
        ahead = _turn(heading, controls, rudder.turn_rate * world.dt)
        drive(motor, *ahead, rudder.speed, rudder.acceleration)


def steer_by_throttle(world: World) -> None:
    query = esper.get_components(Throttle, Controls, Motor, Heading)
    for entity, (car, controls, motor, heading) in query:
        velocity = world.find(entity, Velocity) or Velocity()
        old_x, old_y = direction(heading.degrees)
        power = car.acceleration * ("up" in controls.held) - car.reverse * ("down" in controls.held)
        speed = (velocity.x * old_x + velocity.y * old_y) / motor.speed_scale + power * world.dt
        if (abs(speed) - car.drag_above) * world.dt > _ROUNDING:
            # This form gives the same top speed at every tick rate.
            speed /= 1.0 + car.drag * world.dt
        if not power and abs(speed) < car.stops_below:
            speed = 0.0
        ahead = _turn(heading, controls, car.turn_rate * world.dt)
        drive(motor, *ahead, speed, power * (1.0 - car.wheelspin))
        motor.top_speed = (car.reverse if power < 0 else car.acceleration) / car.drag


def _turn(heading: Heading, controls: Controls, degrees: float) -> tuple[float, float]:
    # Rounding keeps whole turns whole, where a rate times a tick's length is a hair off.
    heading.degrees = round(heading.degrees + axes(controls)[0] * degrees, 9) % 360.0
    return direction(heading.degrees)


def turn_with_bounces(world: World) -> None:
    """A body that always advances would otherwise drive straight back into the wall."""
    for kind in (Compass, Rudder):
        for hit in world.wall_hits(kind):
            if not (parts := esper.try_components(hit.entity, Collider, Heading, Velocity)):
                continue
            collider, heading, velocity = parts
            if collider.on_wall in ("bounce", "rebound"):
                heading.degrees = heading_of(velocity.x, velocity.y)
                if compass := world.find(hit.entity, Compass):
                    compass.aim = heading.degrees


def setup(mod: Mod) -> None:
    for kind in (Walk, Compass, Rudder, Throttle):
        mod.add_component(kind, brings=[Controls, Motor, Heading], slot="steering")
    for system in (steer_by_walk, steer_by_compass, steer_by_rudder, steer_by_throttle):
        mod.add_system(system, Phase.INPUT)
    mod.add_system(turn_with_bounces, Phase.MOTION)
