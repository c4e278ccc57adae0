"""Checkpoints, taken in order, make laps.

Where the finish line spans a track, a lap also needs a round: the racer comes to the line on the
side that it did not leave by. The `Course` is what the map says about those sides.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from game.components import Health, Player, Position, Velocity
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.registry import Standing, Targets
from game.engine.traits import Supplies
from game.engine.world import World
from game.level.model import Level, Spawn
from game.level.problems import Severity
from game.outlook.course import Course, find_course
from game.outlook.stock import Stock
from game.pieces.doors import Door
from game.pieces.players import add_score, note_advance
from game.systems.grouping import grouped
from game.systems.interruption import are_touching, place_at
from game.systems.looks import sound_at
from game.systems.room import Point, way_between
from game.systems.seats import ReturnPoint, seat_of
from game.util.trig import heading_of, hypot

_ENOUGH_GATES = 3  # with fewer, both ways round pass them in the same order


@dataclass
class Checkpoint:
    """A lap passes every number in rising order. Checkpoints that share one form a gate."""

    number: int = setting(1, "The highest is the finish line.")


@dataclass
class Racer:
    """A player's progress round the checkpoints. The first one passed adds it."""

    passed: int = state(0)  # gates, over all laps
    laps: int = state(0)


@dataclass(frozen=True)
class PassedGate:
    """A racer reached its next checkpoint."""

    racer: int
    number: int
    ends_lap: bool


@dataclass(frozen=True)
class _CaughtUp:
    """The gates before this time of the tick have been counted already."""

    time: float


@dataclass
class Round:
    side: int  # of the finish line, by which it last left
    came_by: int = -1  # the side by which it last came onto the line, if it has
    is_on_line: bool = False
    is_complete: bool = False  # it is on the line, having gone round to it


@dataclass
class Rounds:
    by_player: dict[int, Round] = bookkeeping(dict)


def gate_numbers(world: World) -> list[int]:
    """Of a lap's gates, in order."""
    return sorted(grouped(world, Checkpoint, "number"))


def next_gate(world: World, entity: int) -> int | None:
    """The number of the checkpoints that this body must reach next."""
    gates = gate_numbers(world)
    return gates[(world.find(entity, Racer) or Racer()).passed % len(gates)] if gates else None


def pass_gates(world: World) -> None:
    pass_gates_before(world, inf)
    leave_finish_line(world)


def pass_gates_before(world: World, until: float) -> None:
    since = max((each.time for each in world.events(_CaughtUp)), default=0.0)
    world.emit(_CaughtUp(until))
    for time, entity, checkpoint in world.timed_contacts(Player, Checkpoint, until):
        if time < since:
            continue
        number, gates = world.get(checkpoint, Checkpoint).number, gate_numbers(world)
        if not has_gone_round(world, entity, number, time) or number != next_gate(world, entity):
            continue
        # A lone gate counts only as it is entered, or standing in it would win a race.
        if len(gates) == 1 and _was_in_gate(world, entity):
            continue
        if not world.has(entity, Racer):
            world.add(entity, Racer())
        racer, ends_lap = world.get(entity, Racer), number == gates[-1]
        racer.passed += 1
        if ends_lap:
            note_advance(world, "laps", racer.laps, time)
            racer.laps += 1
            begin_round(world, entity)
        _note_return_point(world, entity, checkpoint)
        add_score(world, entity, 1, time)
        world.emit(PassedGate(entity, number, ends_lap))
        sound_at(world, entity, "lap" if ends_lap else "checkpoint")


def _note_return_point(world: World, racer: int, checkpoint: int) -> None:
    number, at = world.get(checkpoint, Checkpoint).number, world.get(checkpoint, Position)
    gate = list(grouped(world, Checkpoint, "number")[number])
    path = world.path_of(racer)
    heading = heading_of(path[-1][0] - path[0][0], path[-1][1] - path[0][1])
    seat = seat_of(world, world.get(racer, Player).number)
    seat.returns_to = ReturnPoint(gate, (at.x, at.y), heading)


def _was_in_gate(world: World, entity: int) -> bool:
    if any(passed.racer == entity for passed in world.events(PassedGate)):
        return True
    contacts = world.timed_contacts(Player, Checkpoint)
    return any(time == 0.0 and body == entity for time, body, _ in contacts)


def judge_laps(world: World, count: int) -> Standing:
    """Pass every Checkpoint in order, this many times."""
    racers = dict(world.query(Player, Racer))
    done = max((racer.laps for player, racer in racers.values() if player.bot == "none"), default=0)
    # Of those who finish within one tick, the first over the line wins.
    in_order = [*(gate.racer for gate in world.events(PassedGate) if gate.ends_lap), *racers]
    finished = {body: each.number for body, (each, racer) in racers.items() if racer.laps >= count}
    winner = next((finished[body] for body in in_order if body in finished), 0)
    text = f"Laps {min(done, count)} / {count}"
    return Standing(bool(finished), text, winner=winner, share=done / max(count, 1))


def way_on(world: World, body: int) -> Targets:
    """The next gate. The shortest way to it may lead back, over the wrong side of the finish."""
    number, course, cells = next_gate(world, body), course_of(world.level), []
    if course and world.has(body, Player):
        this = round_of(world, body, course)
        if number == course.finish and not this.is_on_line:
            cells = course.sides[this.side]
        elif this.came_by >= 0 and len(gate_numbers(world)) < _ENOUGH_GATES:
            cells = course.sides[1 - course.start if course.is_one_way else this.came_by]
    return Targets(list(grouped(world, Checkpoint, "number").get(number, ())), cells)


def check_laps(stock: Stock, laps: int) -> tuple[Severity, str] | None:
    """With too few gates, a lap may look just like a short cut."""
    numbers = {thing.components[Checkpoint].number for thing, _ in stock.present(Checkpoint)}
    if not 0 < len(numbers) < _ENOUGH_GATES:
        return None
    course = course_of(stock.level)
    if course.is_one_way if course else laps == 1:
        return None
    doubt = (
        "which way round is the right one"
        if course
        else "a lap from turning back, as the finish line does not span a closed track"
    )
    gates = "one gate" if len(numbers) == 1 else "two gates"
    return "warning", (
        f"the game cannot tell {doubt}. Checkpoints that share a number are one gate, so this race "
        f"has only {gates}. Number at least three in the order of the lap, such as "
        "Checkpoint = { number = 2 }"
    )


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


@lru_cache(maxsize=4)
def course_of(level: Level) -> Course | None:
    gates: dict[int, list[Spawn]] = {}
    for spawn in level.spawns:
        if checkpoint := spawn.blueprint.components.get(Checkpoint):
            gates.setdefault(checkpoint.number, []).append(spawn)
    return find_course(level, gates, passing={Door, Health, Velocity})


def setup(mod: Mod) -> None:
    mod.add_component(Checkpoint)
    mod.add_component(Racer, of_player=True)
    mod.add_trait(Checkpoint, Supplies, goal="laps", step=lambda gate: gate.number)
    mod.add_trait(Checkpoint, Supplies, goal="score", amount=inf)
    mod.on_start(survey_course)
    mod.add_system(pass_gates, Phase.RULES, before="count_progress", needs=Checkpoint)
    mod.before_harm(lambda world, _body, time: pass_gates_before(world, time), part_of="pass_gates")
    mod.add_goal(
        "laps",
        judge_laps,
        things="checkpoints",
        runs_out="There are no checkpoints.",
        needs=lambda *_: 1,
        check=check_laps,
        targets=way_on,
    )
