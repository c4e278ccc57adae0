"""Chasers run at the players that they can see, a whole swarm in one kernel."""

from typing import Annotated

from game.components import Collider, Heading, Motor, Player, Position
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Pursues
from game.engine.world import World
from game.physics.arrays import Touches
from game.physics.sight import way_to_nearest
from game.physics.tilemap import Terrain
from game.systems.room import reach_of
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints, Record, Records
from game.util.limits import SPEED
from game.util.trig import direction, heading_of, hypot

_HAIR = 1e-6  # px; two points have no reach to divide by
_MOST_ALARMS = 40
_GOLDEN_ANGLE = 137.5  # °; scatters evenly those that stand on the very same spot


class Chase(ColumnComponent):
    """Runs at the nearest player that it can see."""

    speed: float = setting(70.0, "While it sees one.", "px/s", low=0, high=SPEED)
    sight: float = setting(240.0, "How far it sees. Solid tiles hide a player.", "px", low=0)
    acceleration: float = setting(200.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    jostle: float = setting(
        60.0,
        "How fast it makes room for other chasers; 0 lets them heap up.",
        "px/s",
        low=0,
        high=SPEED,
    )
    sees: bool = bookkeeping(False)


# With these as its annotations, a kernel is compiled before its first call.
Chases = Annotated[Records, record_type_of(Chase)]
Colliders = Annotated[Records, record_type_of(Collider)]
Headings = Annotated[Records, record_type_of(Heading)]
Motors = Annotated[Records, record_type_of(Motor)]
Positions = Annotated[Records, record_type_of(Position)]


def chase_players(world: World) -> None:
    if world.count(Chase):
        _chase(
            world.rows_with(Chase, Position, Motor, Heading),
            world.rows_with(Position, Player),
            world.contact_rows(),
            world.records(Position),
            world.records(Collider),
            world.records(Heading),
            world.records(Chase),
            world.mask_with(Chase),
            world.records(Motor),
            world.tiles.terrain,
        )


@kernel
def _chase(
    rows: Ints,
    targets: Ints,
    touches: Touches,
    positions: Positions,
    colliders: Colliders,
    headings: Headings,
    chases: Chases,
    is_chaser: Flags,
    motors: Motors,
    terrain: Terrain,
) -> None:
    """Set each chaser's motor and heading. `touches` are those of the tick before."""
    for row in rows:
        chaser, motor = chases[row], motors[row]
        dx, dy = way_to_nearest(terrain, positions, targets, row, chaser.sight)
        distance = hypot(dx, dy)
        x, y = (dx / distance, dy / distance) if distance > 0.0 else (0.0, 0.0)
        motor.wanted_x, motor.wanted_y = x * chaser.speed, y * chaser.speed
        motor.top_speed, chaser.sees = chaser.speed, 1.0 if distance > 0.0 else 0.0
        if chaser.sees:
            headings[row].degrees = heading_of(dx, dy)
    _jostle(touches, positions, colliders, chases, is_chaser, motors)
    for row in rows:
        chaser, motor = chases[row], motors[row]
        speed, most = hypot(motor.wanted_x, motor.wanted_y), max(chaser.speed, chaser.jostle)
        if speed > most:
            motor.wanted_x *= most / speed
            motor.wanted_y *= most / speed
        # Thrust follows the outcome, so that a crowd keeps its distance on slippery ground too.
        rate = chaser.acceleration / min(speed, most) if min(speed, most) > 0.0 else 0.0
        motor.thrust_x, motor.thrust_y = motor.wanted_x * rate, motor.wanted_y * rate


def _jostle(
    touches: Touches,
    positions: Positions,
    colliders: Colliders,
    chases: Chases,
    is_chaser: Flags,
    motors: Motors,
) -> None:
    """A swarm heaped on one spot would make a contact of every pair of its members."""
    # Holding back comes first for all, or it would cancel the room that others have made.
    for makes_room in (False, True):
        for touch in touches:
            one, other = touch.first, touch.second
            if not (is_chaser[one] and is_chaser[other]):
                continue
            dx, dy = positions[other].x - positions[one].x, positions[other].y - positions[one].y
            distance = hypot(dx, dy)
            if distance > 0.0:
                x, y = dx / distance, dy / distance
            else:
                x, y = direction((one + other) * _GOLDEN_ANGLE)
            reach = reach_of(colliders[one]) + reach_of(colliders[other]) + _HAIR
            overlap = 1.0 - distance / reach
            for row, side in ((one, 1.0), (other, -1.0)):
                if makes_room:
                    speed = chases[row].jostle * max(overlap, 0.0)
                    _make_room(motors[row], speed, side * x, side * y)
                elif chases[row].jostle > 0.0:
                    _hold_back(motors[row], side * x, side * y)


def _hold_back(motor: Record, x: float, y: float) -> None:
    """Give up what it wants along the unit vector (x, y), and so go round what is there."""
    into = max(motor.wanted_x * x + motor.wanted_y * y, 0.0)
    motor.wanted_x -= into * x
    motor.wanted_y -= into * y


def _make_room(motor: Record, speed: float, x: float, y: float) -> None:
    motor.wanted_x -= speed * x
    motor.wanted_y -= speed * y


def draw_alarms(world: World, draw: Draw) -> None:
    """A mark over each chaser that has seen a player, unless they are a swarm."""
    if 0 < world.count(Chase) <= _MOST_ALARMS:
        rows = world.rows_with(Chase, Position)
        rows = rows[world.columns(Chase)["sees"][rows] > 0]
        if len(rows):
            x, y = draw.places(rows)
            draw.image(x + 7, y - 19, "effect_alarm", width=13)


def setup(mod: Mod) -> None:
    mod.add_component(Chase, brings=[Motor, Heading], slot="steering")
    mod.add_trait(Chase, Pursues, speed=lambda chase: chase.speed * chase.sees)
    mod.changes_only()
    mod.add_system(chase_players, Phase.INPUT, before="aim_guns")
    mod.add_drawing(draw_alarms, layer=8)
