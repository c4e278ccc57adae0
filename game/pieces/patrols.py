"""Bodies that walk a beat."""

from typing import Annotated, Literal

import numpy as np

from game.components import Heading, Motor, Position
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Travels
from game.engine.world import World
from game.pieces.aiming import Aim
from game.pieces.chasing import Chase
from game.systems.steering import drive
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints, Records
from game.util.limits import DURATION, SPEED
from game.util.ticks import ticks_in
from game.util.trig import direction, heading_of, hypot

_WAYPOINT_REACH = 1 / 8  # tiles; a body that skids never arrives exactly


class Patrol(ColumnComponent):
    """Walks a beat, except while its Chase or its Aim sees someone, or its Chase is searching."""

    waypoints: tuple[tuple[float, float], ...] = setting(
        (),
        "Places as [column, row], joined by straight lines. Without any, it follows its heading "
        "and turns round at walls.",
        place="route",
    )
    at_end: Literal["loop", "reverse"] = setting(
        "loop", "After the last waypoint it makes for the first, or retraces its steps."
    )
    speed: float = setting(70.0, "Between waypoints.", "px/s", low=0, high=SPEED)
    pause: float = setting(0.0, "Its rest at each waypoint or wall.", "s", low=0, high=DURATION)
    acceleration: float = setting(200.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    has_set_out: bool = bookkeeping(False)
    course: float = bookkeeping(0.0)  # the heading that it resumes after a chase
    reached: int = bookkeeping(0)  # waypoints, over all rounds
    rests_until: int = bookkeeping(0)  # tick
    # Its next waypoint, and the beat from which that was taken. An empty one asks for the next.
    column: float = bookkeeping(0.0)
    row: float = bookkeeping(0.0)
    taken_from: tuple[tuple[float, float], ...] = bookkeeping(())


_Columns = tuple[
    Annotated[Records, record_type_of(Patrol)],
    Annotated[Records, record_type_of(Position)],
    Annotated[Records, record_type_of(Motor)],
    Annotated[Records, record_type_of(Heading)],
]


def walk_beats(world: World) -> None:
    rows, patrols = world.rows_with(Patrol, Position, Motor, Heading), world.records(Patrol)
    _choose_waypoints(world, rows[(patrols["taken_from"] != patrols["waypoints"])[rows]])
    is_chasing, is_aiming, is_at_wall = np.zeros((3, len(world.entity_at)), np.bool_)
    if world.count(Chase):
        chases = world.records(Chase)
        is_chasing = world.mask_with(Chase) & (chases["sees"] + chases["mood"] > 0)
    if world.count(Aim):
        is_aiming = world.mask_with(Aim) & (world.records(Aim)["seen_for"] > 0)
    stopped = (hit.entity for hit in world.wall_hits(Patrol))
    is_at_wall[world.rows_of(filter(world.row_of.__contains__, stopped))] = True
    columns = patrols, world.records(Position), world.records(Motor), world.records(Heading)
    clock = world.tick, float(world.level.settings.tick_rate)
    _walk(rows, columns, (is_chasing, is_aiming, is_at_wall), world.tiles.size, clock)


def _beat_of(patrol: Patrol) -> tuple[tuple[float, float], ...]:
    return patrol.waypoints + (patrol.waypoints[-2:0:-1] if patrol.at_end == "reverse" else ())


def _choose_waypoints(world: World, rows: Ints) -> None:
    for entity in world.entity_at[rows].tolist():
        patrol = world.get(entity, Patrol)
        if beat := _beat_of(patrol):
            patrol.column, patrol.row = beat[patrol.reached % len(beat)]
    world.records(Patrol)["taken_from"][rows] = world.records(Patrol)["waypoints"][rows]


@kernel
def _walk(
    rows: Ints,
    columns: _Columns,
    flags: tuple[Flags, Flags, Flags],
    tile_size: float,
    clock: tuple[int, float],
) -> None:
    (patrols, positions, motors, headings), (is_chasing, is_aiming, is_at_wall) = columns, flags
    tick, tick_rate = clock
    for row in rows:
        patrol = patrols[row]
        if not patrol.has_set_out:
            patrol.has_set_out, patrol.course = True, headings[row].degrees
        if is_chasing[row]:
            continue
        pause = ticks_in(patrol.pause, tick_rate)
        if patrol.waypoints:
            dx = (patrol.column + 0.5) * tile_size - positions[row].x
            dy = (patrol.row + 0.5) * tile_size - positions[row].y
            patrol.course = heading_of(dx, dy)
            if hypot(dx, dy) <= max(patrol.speed * (1.0 / tick_rate), tile_size * _WAYPOINT_REACH):
                patrol.reached, patrol.taken_from = patrol.reached + 1, 0.0
                patrol.rests_until = tick + max(pause, 1)
        elif is_at_wall[row]:
            patrol.course, patrol.rests_until = (patrol.course + 180.0) % 360.0, tick + pause
        if tick < patrol.rests_until or is_aiming[row]:
            drive(motors[row], 0.0, 0.0, 0.0, 0.0)
        else:
            headings[row].degrees, (x, y) = patrol.course, direction(patrol.course)
            drive(motors[row], x, y, patrol.speed, patrol.acceleration)


def set_out(world: World) -> None:
    """So that the first tick of a crowd is no hitch."""
    _choose_waypoints(world, world.rows_with(Patrol))


def setup(mod: Mod) -> None:
    mod.add_component(Patrol, brings=[Motor, Heading])
    mod.add_trait(Patrol, Travels, waypoints=_beat_of)
    mod.changes_only()
    mod.on_start(set_out)
    mod.add_system(walk_beats, Phase.INPUT, before="steer_by_walk", needs=Patrol)
