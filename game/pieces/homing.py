"""Shots that follow a target."""

from typing import Annotated, Literal

from game.components import Heading, Player, Position, Velocity
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Pursues
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.systems.seeing import Quarry, nearest_seen, quarry_of
from game.systems.surroundings import Surroundings, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import SPEED
from game.util.trig import direction, heading_of, hypot, turn_towards


class Homing(ColumnComponent):
    """A shot that turns towards the nearest target that it can see, keeping its speed."""

    target: Literal["players", "enemies"] = setting("players", "Whom it follows.")
    sight: float = setting(400.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(100.0, "The lower, the easier to dodge.", "°/s", low=0, high=SPEED)


_Columns = tuple[
    Annotated[Records, record_type_of(Homing)],
    Annotated[Records, record_type_of(Heading)],
    Annotated[Records, record_type_of(Velocity)],
]


def guide_missiles(world: World) -> None:
    rows, homings = world.rows_with(Homing, Heading, Velocity, Position), world.records(Homing)
    columns = homings, world.records(Heading), world.records(Velocity)
    for choice, kind in enumerate((Player, Enemy)):
        if len(missiles := rows[homings["target"][rows] == choice]):
            around = surroundings_of(world, rows[:0])
            _guide(missiles, columns, around, quarry_of(world, kind), world.dt)


@kernel
def _guide(rows: Ints, columns: _Columns, around: Surroundings, quarry: Quarry, dt: float) -> None:
    homings, headings, velocities = columns
    for row in rows:
        homing, velocity, at = homings[row], velocities[row], around.positions[row]
        speed = hypot(velocity.x, velocity.y)
        target = nearest_seen(around, quarry, row, homing.sight, 0.0, 360.0) if speed > 0.0 else -1
        if target >= 0:
            there, course = around.positions[target], heading_of(velocity.x, velocity.y)
            bearing = heading_of(there.x - at.x, there.y - at.y)
            headings[row].degrees = turn_towards(course, bearing, homing.turn_rate * dt)
            x, y = direction(headings[row].degrees)
            velocity.x, velocity.y = x * speed, y * speed


def setup(mod: Mod) -> None:
    mod.add_component(Homing, brings=[Velocity, Heading])
    mod.add_trait(Homing, Pursues, swerve=4.0)
    mod.changes_only()
    mod.add_system(guide_missiles, Phase.INPUT, before="steer_by_walk", needs=Homing)
