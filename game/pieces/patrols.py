"""Bodies that walk a beat."""

from dataclasses import dataclass
from typing import Literal

from game.components import Heading, Motor, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Travels
from game.engine.world import World
from game.pieces.aiming import Aim
from game.pieces.chasing import Chase
from game.systems.steering import drive
from game.util.limits import DURATION, MAP_SIDE, SPEED
from game.util.trig import direction, heading_of, hypot

_WAYPOINT_REACH = 1 / 8  # tiles; a body that skids never arrives exactly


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
    if not world.count(Patrol):
        return
    at_wall = {hit.entity for hit in world.wall_hits(Patrol)}
    for entity, (patrol, position, motor, heading) in world.query(Patrol, Position, Motor, Heading):
        chase, aim = world.find(entity, Chase), world.find(entity, Aim)
        if patrol.course is None:
            patrol.course = heading.degrees
        if chase and (chase.sees or chase.mood != "calm"):
            continue
        if patrol.waypoints:
            patrol.course = _course_to_waypoint(world, patrol, position)
        elif entity in at_wall:
            patrol.course = (patrol.course + 180.0) % 360.0
            patrol.rests_until = world.tick + world.ticks(patrol.pause)
        if world.tick < patrol.rests_until or (aim and aim.seen_for):
            drive(motor, 0.0, 0.0, 0.0, 0.0)
        else:
            heading.degrees = patrol.course
            drive(motor, *direction(patrol.course), patrol.speed, patrol.acceleration)


def _beat_of(patrol: Patrol) -> tuple[tuple[float, float], ...]:
    return patrol.waypoints + (patrol.waypoints[-2:0:-1] if patrol.at_end == "reverse" else ())


def _course_to_waypoint(world: World, patrol: Patrol, position: Position) -> float:
    beat = _beat_of(patrol)
    x, y = world.tiles.centre_of(*beat[patrol.reached % len(beat)])
    near_enough = max(patrol.speed * world.dt, world.tiles.size * _WAYPOINT_REACH)
    if hypot(x - position.x, y - position.y) <= near_enough:
        patrol.reached += 1
        patrol.rests_until = world.tick + max(world.ticks(patrol.pause), 1)
    return heading_of(x - position.x, y - position.y)


def setup(mod: Mod) -> None:
    mod.add_component(Patrol, brings=[Motor, Heading])
    mod.add_trait(Patrol, Travels, waypoints=_beat_of)
    mod.changes_only()
    mod.add_system(walk_beats, Phase.INPUT, before="steer_by_walk")
