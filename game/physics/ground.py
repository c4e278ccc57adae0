"""What the ground does to every body's velocity."""

from math import floor, sqrt

from game.physics.arrays import (
    Flags,
    Frictions,
    Ints,
    Motors,
    Positions,
    Record,
    Velocities,
    unsigned,
)
from game.physics.compiler import helper, kernel
from game.physics.tilemap import Terrain
from game.physics.walls import ground_at

BRAKING_PER_FRICTION = 900.0  # px/s²
_SPENT_PUSH = 1e-3  # px/s


@helper
def _length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


@helper
def _set_speed(velocity: Record, speed: float, new_speed: float) -> None:
    if speed > 0.0:
        share = max(new_speed, 0.0) / speed
        velocity.x *= share
        velocity.y *= share


@helper
def skid(velocity: Record, motor: Record, braking: float, dt: float) -> None:
    """`braking` is the px/s that the ground takes this tick."""
    coasting_speed = _length(velocity.x, velocity.y) - braking
    thrust = _length(motor.thrust_x, motor.thrust_y)
    if thrust > 0.0:
        # Ground that brakes harder also gives more purchase, so no ground can hold a body fast.
        velocity.x += motor.thrust_x * (dt + braking / thrust)
        velocity.y += motor.thrust_y * (dt + braking / thrust)
    speed, top_speed = _length(velocity.x, velocity.y), motor.top_speed * motor.speed_scale
    if motor.keep_speed and thrust > 0.0:
        _set_speed(velocity, speed, top_speed)
    else:
        _set_speed(velocity, speed, min(speed - braking, max(top_speed, coasting_speed)))


@helper
def _fade_push(velocity: Record, dt: float) -> None:
    if velocity.push_x != 0.0 or velocity.push_y != 0.0:
        # With this form, a push carries a body equally far at every tick rate.
        kept = 1.0 / (1.0 + abs(velocity.push_fade) * dt)
        is_spent = abs(velocity.push_x) + abs(velocity.push_y) < _SPENT_PUSH
        velocity.push_x *= 0.0 if is_spent else kept
        velocity.push_y *= 0.0 if is_spent else kept


@kernel
def apply_ground(
    rows: Ints,
    positions: Positions,
    velocities: Velocities,
    frictions: Frictions,
    has_friction: Flags,
    motors: Motors,
    has_motor: Flags,
    terrain: Terrain,
    dt: float,
) -> None:
    for each in rows:
        row = unsigned(each)
        velocity, motor = velocities[row], motors[row]
        _fade_push(velocity, dt)
        velocity.carry_x, velocity.carry_y = 0.0, 0.0
        has_grip, braking, speed_scale = bool(has_motor[row]), 0.0, 1.0
        if has_friction[row]:
            position, size, scale = positions[row], terrain.tile_size, frictions[row].scale
            ground = ground_at(terrain, floor(position.x / size), floor(position.y / size))
            if not ground.solid:  # a body that passes through a wall does not feel it
                has_grip = ground.friction == 0.0 and scale > 0.0
                braking = ground.friction * BRAKING_PER_FRICTION * scale * dt
            speed_scale = ground.speed_scale
            velocity.carry_x, velocity.carry_y = ground.push_x, ground.push_y
        if has_motor[row]:
            motor.speed_scale = speed_scale
            if has_grip:
                velocity.x, velocity.y = motor.wanted_x * speed_scale, motor.wanted_y * speed_scale
            else:
                skid(velocity, motor, braking, dt)
        elif has_grip:
            velocity.x, velocity.y = 0.0, 0.0
        elif braking > 0.0:
            speed = _length(velocity.x, velocity.y)
            _set_speed(velocity, speed, speed - braking)
