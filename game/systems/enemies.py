"""Bodies that steer and shoot by themselves."""

import esper

from game.components import (
    Aim,
    Chase,
    Collider,
    Controls,
    Enemy,
    Heading,
    Homing,
    Motor,
    Patrol,
    Player,
    Position,
    Velocity,
)
from game.components.enemies import Side
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.systems import pursuit
from game.systems.steering import drive
from game.util.trig import direction, heading_of, hypot, turn_between

_WAYPOINT_REACH = 1 / 8  # tiles; a body that skids never arrives exactly


def bearing_of_nearest(world: World, entity: int, side: Side, sight: float) -> float | None:
    """The heading from an entity to the nearest player or enemy that it can see."""
    targets = world.rows_with(Position, Player if side == "players" else Enemy)
    x, y = pursuit.way_to_nearest(
        world.tiles.terrain, world.table(Position).records, targets, world.row_of[entity], sight
    )
    return heading_of(x, y) if x or y else None


def _turn_to(heading: Heading, bearing: float, most: float) -> None:
    turn = min(max(turn_between(heading.degrees, bearing), -most), most)
    heading.degrees = (heading.degrees + turn) % 360.0


def chase_players(world: World) -> None:
    if world.count(Chase):
        chases = world.table(Chase)
        pursuit.chase(
            world.rows_with(Chase, Position, Motor, Heading),
            world.rows_with(Position, Player),
            world.touches,
            world.table(Position).records,
            world.table(Collider).records,
            world.table(Heading).records,
            chases.records,
            chases.present,
            world.table(Motor).records,
            world.tiles.terrain,
        )


def aim_guns(world: World) -> None:
    if not world.count(Aim):
        return
    query = esper.get_components(Aim, Controls, Heading, Position)
    for entity, (aim, controls, heading, _) in query:
        if not world.has(entity, Player):
            controls.before, controls.held = controls.held, ()
        bearing = bearing_of_nearest(world, entity, aim.target, aim.sight)
        aim.seen_for = 0 if bearing is None else aim.seen_for + 1
        if bearing is not None:
            _turn_to(heading, bearing, aim.turn_rate * world.dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            if is_facing and aim.seen_for > world.ticks(aim.delay):
                controls.held = (*controls.held, "fire")


def walk_beats(world: World) -> None:
    if not world.count(Patrol):
        return
    at_wall = {hit.entity for hit in world.wall_hits(Patrol)}
    query = esper.get_components(Patrol, Position, Motor, Heading)
    for entity, (patrol, position, motor, heading) in query:
        chase, aim = world.find(entity, Chase), world.find(entity, Aim)
        if patrol.course is None:
            patrol.course = heading.degrees
        if chase and chase.sees:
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


def _course_to_waypoint(world: World, patrol: Patrol, position: Position) -> float:
    beat = patrol.waypoints + (patrol.waypoints[-2:0:-1] if patrol.at_end == "reverse" else ())
    x, y = world.tiles.centre_of(*beat[patrol.reached % len(beat)])
    near_enough = max(patrol.speed * world.dt, world.tiles.size * _WAYPOINT_REACH)
    if hypot(x - position.x, y - position.y) <= near_enough:
        patrol.reached += 1
        patrol.rests_until = world.tick + max(world.ticks(patrol.pause), 1)
    return heading_of(x - position.x, y - position.y)


def guide_missiles(world: World) -> None:
    if not world.count(Homing):
        return
    query = esper.get_components(Homing, Heading, Velocity, Position)
    for entity, (homing, heading, velocity, _) in query:
        bearing = bearing_of_nearest(world, entity, homing.target, homing.sight)
        if bearing is not None and (speed := hypot(velocity.x, velocity.y)):
            heading.degrees = heading_of(velocity.x, velocity.y)
            _turn_to(heading, bearing, homing.turn_rate * world.dt)
            x, y = direction(heading.degrees)
            velocity.x, velocity.y = x * speed, y * speed


def setup(mod: Mod) -> None:
    mod.add_component(Chase, brings=[Motor, Heading], slot="steering")
    mod.add_component(Patrol, brings=[Motor, Heading])
    mod.add_component(Aim, brings=[Controls, Heading])
    mod.add_component(Homing, brings=[Velocity, Heading])
    for system in (chase_players, aim_guns, walk_beats, guide_missiles):
        mod.add_system(system, Phase.INPUT)
