"""The ground decides how much of its wanted velocity a body gets."""

from game.components import Friction, Motor, Position, Velocity
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.physics.arrays import Frictions, Motors, Positions, Velocities, unsigned
from game.physics.sweep import ground_index_under
from game.physics.tilemap import Terrain
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Ints, Record
from game.util.trig import hypot

BRAKING_PER_FRICTION = 900.0  # px/s²
_SPENT_PUSH = 1e-3  # px/s

_Bodies = tuple[Positions, tuple[Velocities, Flags], tuple[Frictions, Flags], tuple[Motors, Flags]]


def apply_ground(world: World) -> None:
    placed, bodies, grounds = world.memo(_arrays_of, world.layout)
    _feel_all(placed, bodies, world.tiles.terrain, world.dt, grounds)


def _arrays_of(world: World) -> tuple[Flags, _Bodies, Ints]:
    frictions, motors = world.records_and_presence(Friction), world.records_and_presence(Motor)
    velocities = world.records_and_presence(Velocity)
    bodies = world.table(Position).records, velocities, frictions, motors
    return world.placed(), bodies, world.scratch.rows


@tick_kernel
def _feel_all(placed: Flags, bodies: _Bodies, terrain: Terrain, dt: float, grounds: Ints) -> None:
    positions, (velocities, has_velocity), (frictions, has_friction), (motors, has_motor) = bodies
    # The processor overlaps the rounds of two short loops better than those of one long one.
    for row in range(len(placed)):
        x, y = positions[row].x, positions[row].y
        grounds[row] = ground_index_under(terrain, x, y) if has_friction[row] else 0
    for row in range(len(placed)):
        if not (placed[row] and has_velocity[row]):
            continue
        feels = has_friction[row]
        if frictions[row].is_lifted and feels:  # what it stands on has full grip
            frictions[row].is_lifted = feels = False
            if not has_motor[row]:
                velocities[row].x, velocities[row].y = 0.0, 0.0
        feet = terrain.ground[unsigned(grounds[row])], frictions[row].scale, feels
        feel_ground(feet, velocities[row], motors[row], has_motor[row], dt)


def feel_ground(
    feet: tuple[Record, float, bool], velocity: Record, motor: Record, has_motor: bool, dt: float
) -> None:
    """With full grip, a body goes as its motor wants, or stands. Without, it skids and brakes.

    `feet` is the ground under it, the scale of its Friction, and whether it has one.
    """
    ground, scale, has_friction = feet
    _fade_push(velocity, dt)
    velocity.carry_x, velocity.carry_y = 0.0, 0.0
    has_grip, braking, speed_scale = bool(has_motor), 0.0, 1.0
    if has_friction:
        if not ground.solid:  # a body that passes through a wall does not feel it
            has_grip = ground.friction == 0.0 and scale > 0.0
            braking = ground.friction * BRAKING_PER_FRICTION * scale * dt
        speed_scale = ground.speed_scale
        velocity.carry_x, velocity.carry_y = ground.push_x, ground.push_y
    if has_motor:
        motor.speed_scale = speed_scale
        if has_grip:
            velocity.x, velocity.y = motor.wanted_x * speed_scale, motor.wanted_y * speed_scale
        else:
            _skid(velocity, motor, braking, dt)
    elif has_grip:
        velocity.x, velocity.y = 0.0, 0.0
    elif braking > 0.0:
        speed = hypot(velocity.x, velocity.y)
        _set_speed(velocity, speed, speed - braking)


def _skid(velocity: Record, motor: Record, braking: float, dt: float) -> None:
    """`braking` is the px/s that the ground takes this tick."""
    coasting_speed = hypot(velocity.x, velocity.y) - braking
    thrust = hypot(motor.thrust_x, motor.thrust_y)
    if thrust > 0.0:
        # Ground that brakes harder also gives more purchase, so no ground can hold a body fast.
        velocity.x += motor.thrust_x * (dt + braking / thrust)
        velocity.y += motor.thrust_y * (dt + braking / thrust)
    speed, top_speed = hypot(velocity.x, velocity.y), motor.top_speed * motor.speed_scale
    if motor.keep_speed and thrust > 0.0:
        _set_speed(velocity, speed, top_speed)
    else:
        _set_speed(velocity, speed, min(speed - braking, max(top_speed, coasting_speed)))


def _fade_push(velocity: Record, dt: float) -> None:
    if velocity.push_x != 0.0 or velocity.push_y != 0.0:
        # With this form, a push carries a body equally far at every tick rate.
        kept = 1.0 / (1.0 + abs(velocity.push_fade) * dt)
        is_spent = abs(velocity.push_x) + abs(velocity.push_y) < _SPENT_PUSH
        velocity.push_x *= 0.0 if is_spent else kept
        velocity.push_y *= 0.0 if is_spent else kept


def _set_speed(velocity: Record, speed: float, new_speed: float) -> None:
    if speed > 0.0:
        share = max(new_speed, 0.0) / speed
        velocity.x *= share
        velocity.y *= share


def setup(mod: Mod) -> None:
    mod.add_component(Friction)
    mod.add_component(Motor, brings=[Velocity])
    mod.add_system(apply_ground, Phase.FRICTION)
