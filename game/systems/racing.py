"""Checkpoints, taken in order, make laps."""

from math import inf

import esper

from game.components import Checkpoint, Player, Position, Racer
from game.ecs.schedule import Phase
from game.engine.events import PassedGate, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.players import add_score
from game.systems.rounds import begin_round, has_gone_round, leave_finish_line, survey_course
from game.systems.tally import note_advance, uncounted_contacts
from game.util.trig import heading_of, hypot


def gate_numbers(world: World) -> list[int]:
    world.make_current()
    return sorted({checkpoint.number for _, checkpoint in esper.get_component(Checkpoint)})


def next_gate(world: World, entity: int) -> int | None:
    """The number of the checkpoints that this body must reach next."""
    gates = gate_numbers(world)
    return gates[(world.find(entity, Racer) or Racer()).passed % len(gates)] if gates else None


def pass_gates(world: World) -> None:
    if world.count(Checkpoint):
        pass_gates_before(world, inf)
        leave_finish_line(world)


def pass_gates_before(world: World, until: float) -> None:
    for time, entity, checkpoint in uncounted_contacts(world, Checkpoint, until):
        number, gates = world.get(checkpoint, Checkpoint).number, gate_numbers(world)
        if not has_gone_round(world, entity, number, time) or number != next_gate(world, entity):
            continue
        # A lone gate counts only as it is entered, or standing in it would win a race.
        if len(gates) == 1 and _was_in_gate(world, entity):
            continue
        if not world.has(entity, Racer):
            esper.add_component(entity, Racer())
        racer, ends_lap = world.get(entity, Racer), number == gates[-1]
        racer.passed += 1
        if ends_lap:
            note_advance(world, "laps", racer.laps, time)
            racer.laps += 1
            begin_round(world, entity)
        path, place = world.path_of(entity), world.get(checkpoint, Position)
        racer.crossed_at = place.x, place.y
        racer.course = heading_of(path[-1][0] - path[0][0], path[-1][1] - path[0][1])
        add_score(world, entity, 1, time)
        world.emit(PassedGate(entity, number, ends_lap))
        world.emit(Sound("lap" if ends_lap else "checkpoint"))


def _was_in_gate(world: World, entity: int) -> bool:
    if any(passed.racer == entity for passed in world.events(PassedGate)):
        return True
    contacts = world.timed_contacts(Player, Checkpoint)
    return any(time == 0.0 and body == entity for time, body, _ in contacts)


def places_in_last_gate(world: World, racer: Racer) -> list[tuple[float, float]]:
    """The checkpoints of the gate that a racer last passed, from where it crossed outwards."""
    gates, (x, y) = gate_numbers(world), racer.crossed_at
    places = [
        (at.x, at.y)
        for _, (checkpoint, at) in esper.get_components(Checkpoint, Position)
        if checkpoint.number == gates[(racer.passed - 1) % len(gates)]
    ]
    return sorted(places, key=lambda place: hypot(place[0] - x, place[1] - y))


def setup(mod: Mod) -> None:
    mod.add_component(Checkpoint)
    mod.add_component(Racer)
    mod.on_start(survey_course)
    mod.add_system(pass_gates, Phase.RULES)
