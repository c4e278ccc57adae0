"""Bodies that walk a beat."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Annotated, Literal

import numpy as np

from game.components import Heading, Motor, Position
from game.ecs.columns import record_type_of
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
from game.util.limits import DURATION, MAP_SIDE, SPEED
from game.util.trig import direction, heading_of, hypot

_WAYPOINT_REACH = 1 / 8  # tiles; a body that skids never arrives exactly
_ROUNDING = 1e-6  # ticks; a shorter pause is none
_FIELDS = "stops column row course speed acceleration pause rests_until has_arrived"
_BEAT = np.dtype((np.record, [(name, "f8") for name in _FIELDS.split()]), align=True)
_Columns = tuple[
    Annotated[Records, record_type_of(Position)],
    Annotated[Records, record_type_of(Motor)],
    Annotated[Records, record_type_of(Heading)],
]


@dataclass
class Patrol:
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
    course: float | None = bookkeeping(None)  # the heading that it resumes after a chase
    reached: int = bookkeeping(0)  # waypoints, over all rounds
    rests_until: int = bookkeeping(0)  # tick

    def __post_init__(self) -> None:
        for column, row in self.waypoints:
            if max(abs(column), abs(row)) > MAP_SIDE:
                raise ValueError(f"the waypoint [{column:g}, {row:g}] is beyond any map.")


def walk_beats(world: World) -> None:
    """A kernel walks them all, and tells which have come to a waypoint or a wall."""
    if not world.count(Patrol) or not (patrols := world.query(Patrol, Position, Motor, Heading)):
        return
    rows = world.rows_of(map(itemgetter(0), patrols))
    beats = np.array([_beat_now(patrol, heading) for _, (patrol, _, _, heading) in patrols], _BEAT)
    is_chasing, is_aiming, is_at_wall = np.zeros((3, len(world.entity_at)), np.bool_)
    if world.count(Chase):
        chases = world.records(Chase)
        is_chasing = world.mask_with(Chase) & (chases["sees"] + chases["mood"] > 0)
    is_aiming[world.rows_of(e for e, (aim, _) in world.query(Aim, Patrol) if aim.seen_for)] = True
    is_at_wall[
        world.rows_of(
            each.entity for each in world.wall_hits(Patrol) if each.entity in world.row_of
        )
    ] = True
    columns = world.records(Position), world.records(Motor), world.records(Heading)
    flags = is_chasing, is_aiming, is_at_wall
    _walk(rows, beats, columns, flags, world.tiles.size, world.tick, world.dt)
    for (_, parts), course in zip(patrols, beats["course"].tolist(), strict=True):
        parts[0].course = course
    for index in beats["has_arrived"].nonzero()[0].tolist():
        patrol = patrols[index][1][0]
        patrol.reached += bool(patrol.waypoints)
        patrol.rests_until = world.tick + max(world.ticks(patrol.pause), bool(patrol.waypoints))


def _beat_of(patrol: Patrol) -> tuple[tuple[float, float], ...]:
    return patrol.waypoints + (patrol.waypoints[-2:0:-1] if patrol.at_end == "reverse" else ())


def _beat_now(patrol: Patrol, heading: Heading) -> tuple[float, ...]:
    beat = patrol.waypoints and _beat_of(patrol)
    column, row = beat[patrol.reached % len(beat)] if beat else (0.0, 0.0)
    course = heading.degrees if patrol.course is None else patrol.course
    pace = patrol.speed, patrol.acceleration, patrol.pause
    return len(beat), column, row, course, *pace, patrol.rests_until, False


@kernel
def _walk(
    rows: Ints,
    beats: Annotated[Records, _BEAT],
    columns: _Columns,
    flags: tuple[Flags, Flags, Flags],
    tile_size: float,
    tick: int,
    dt: float,
) -> None:
    (positions, motors, headings), (is_chasing, is_aiming, is_at_wall) = columns, flags
    for index in range(len(rows)):
        row, beat, is_resting = rows[index], beats[index], tick < beats[index].rests_until
        if is_chasing[row]:
            continue
        if beat.stops:
            dx = (beat.column + 0.5) * tile_size - positions[row].x
            dy = (beat.row + 0.5) * tile_size - positions[row].y
            beat.course = heading_of(dx, dy)
            if hypot(dx, dy) <= max(beat.speed * dt, tile_size * _WAYPOINT_REACH):
                beat.has_arrived, is_resting = True, True
        elif is_at_wall[row]:
            beat.course = (beat.course + 180.0) % 360.0
            beat.has_arrived, is_resting = True, beat.pause > dt * _ROUNDING
        if is_resting or is_aiming[row]:
            drive(motors[row], 0.0, 0.0, 0.0, 0.0)
        else:
            headings[row].degrees, (x, y) = beat.course, direction(beat.course)
            drive(motors[row], x, y, beat.speed, beat.acceleration)


def setup(mod: Mod) -> None:
    mod.add_component(Patrol, brings=[Motor, Heading])
    mod.add_trait(Patrol, Travels, waypoints=_beat_of)
    mod.changes_only()
    mod.add_system(walk_beats, Phase.INPUT, before="steer_by_walk")
