"""Whether a racer has gone round: it comes to the finish line on the side that it did not leave."""

from dataclasses import dataclass

from game.components import Checkpoint, Player
from game.ecs.fields import bookkeeping
from game.engine.world import World
from game.level.course import Course, course_of
from game.systems.interruption import are_touching, place_at
from game.systems.room import Point, way_between
from game.util.trig import hypot


@dataclass
class Round:
    side: int  # of the finish line, by which it last left
    came_by: int = -1  # the side by which it last came onto the line, if it has
    is_on_line: bool = False
    is_complete: bool = False  # it is on the line, having gone round to it


@dataclass
class Rounds:
    by_player: dict[int, Round] = bookkeeping(dict)


def round_of(world: World, body: int, course: Course) -> Round:
    rounds, number = world.resource(Rounds).by_player, world.get(body, Player).number
    return rounds.get(number) or Round(course.start)


def has_gone_round(world: World, body: int, gate: int, time: float) -> bool:
    """Note that a racer touches a gate. False only at the finish, where the map shows a cheat."""
    course = course_of(world.level)
    if course is None or gate != course.finish:
        return True
    this = round_of(world, body, course)
    world.resource(Rounds).by_player[world.get(body, Player).number] = this
    if not this.is_on_line:
        is_right_way = this.side == course.start or not course.is_one_way
        this.came_by = _side_at(world, course, place_at(world, body, time))
        this.is_on_line, this.is_complete = True, is_right_way and this.came_by != this.side
    return this.is_complete


def begin_round(world: World, body: int) -> None:
    if this := world.resource(Rounds).by_player.get(world.get(body, Player).number):
        this.is_complete = False


def leave_finish_line(world: World) -> None:
    rounds = world.resource(Rounds).by_player
    on_line = {number: each for number, each in rounds.items() if each.is_on_line}
    if not on_line or (course := course_of(world.level)) is None:
        return
    staying = set()
    for body, gate in world.contacts_between(Player, Checkpoint):
        number = world.get(body, Player).number
        if number in on_line and world.get(gate, Checkpoint).number == course.finish:
            on_line[number].side = _side_at(world, course, place_at(world, body, 1.0))
            if are_touching(world, body, gate, 1.0):
                staying.add(number)
    for number, each in on_line.items():
        if number not in staying:
            each.is_on_line = False


def _side_at(world: World, course: Course, place: Point) -> int:
    distances = [
        min(hypot(*way_between(world, place, world.tiles.centre_of(*cell))) for cell in side)
        for side in course.sides
    ]
    return distances.index(min(distances))


def survey_course(world: World) -> None:
    """At the start, so that the first gate is no hitch."""
    course_of(world.level)
