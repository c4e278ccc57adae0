"""Shots that follow a target."""

from math import copysign
from typing import Annotated, Literal

import numpy as np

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

_GENTLE, _SLOPE = 25.0, 0.02  # °, and what a tangent gains for each degree up to there, at most


class Homing(ColumnComponent):
    """A shot that turns towards the nearest target that it can see, keeping its speed."""

    target: Literal["players", "enemies"] = setting("players", "Whom it follows.")
    sight: float = setting(400.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(100.0, "The lower, the easier to dodge.", "°/s", low=0, high=SPEED)


_Columns = tuple[
    Annotated[Records, record_type_of(Homing)],
    Annotated[Records, record_type_of(Position)],
    Annotated[Records, record_type_of(Heading)],
    Annotated[Records, record_type_of(Velocity)],
]


def guide_missiles(world: World) -> None:
    rows, homings = world.rows_with(Homing, Heading, Velocity, Position), world.records(Homing)
    columns = homings, world.records(Position), world.records(Heading), world.records(Velocity)
    for choice, kind in enumerate((Player, Enemy)):
        if len(missiles := rows[homings["target"][rows] == choice]):
            around, targets = surroundings_of(world, rows[:0]), np.empty_like(missiles)
            count = _seek(missiles, columns, around, quarry_of(world, kind), targets)
            _turn(missiles[:count], targets, columns, world.dt)


@kernel
def _seek(
    rows: Ints, columns: _Columns, around: Surroundings, quarry: Quarry, targets: Ints
) -> int:
    """Keep the rows that fly and see a target, and count them."""
    (homings, _, _, velocities), count = columns, 0
    for row in rows:
        if hypot(velocities[row].x, velocities[row].y) > 0.0:
            target = nearest_seen(around, quarry, row, homings[row].sight, 0.0, 360.0)
            rows[count], targets[count] = row, target
            count += target >= 0
    return count


@kernel
def _turn(rows: Ints, targets: Ints, columns: _Columns, dt: float) -> None:
    """In two short loops, a processor works on several missiles at once."""
    homings, positions, headings, velocities = columns
    for index, row in enumerate(rows):
        velocity, at, there = velocities[row], positions[row], positions[targets[index]]
        course, most = heading_of(velocity.x, velocity.y), homings[row].turn_rate * dt
        dx, dy = there.x - at.x, there.y - at.y
        ahead, aside = velocity.x * dx + velocity.y * dy, velocity.x * dy - velocity.y * dx
        is_wide = most <= _GENTLE and abs(aside) > abs(ahead) * _SLOPE * (abs(most) + 1.0)
        # Mostly it turns as hard as it can, and then only the side matters.
        bearing = course + copysign(90.0, aside) if is_wide else heading_of(dx, dy)
        headings[row].degrees = turn_towards(course, bearing, most)
    for row in rows:
        velocity, (x, y) = velocities[row], direction(headings[row].degrees)
        speed = hypot(velocity.x, velocity.y)
        velocity.x, velocity.y = x * speed, y * speed


def setup(mod: Mod) -> None:
    mod.add_component(Homing, brings=[Velocity, Heading])
    mod.add_trait(Homing, Pursues, swerve=4.0)
    mod.changes_only()
    mod.add_system(guide_missiles, Phase.INPUT, before="steer_by_walk", needs=Homing)
