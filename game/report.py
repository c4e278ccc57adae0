"""A world's state as `sidewinder run` prints it."""

from typing import Any

from game.engine.world import World
from game.level.seeds import varies
from game.pieces.counters import Counters
from game.pieces.speech import Speech
from game.systems.seats import Seats, total_score, vitals_of
from game.util.values import describe


def state_of(world: World, with_entities: bool = False) -> dict[str, Any]:
    seats = world.resource(Seats)
    numbers = sorted(seats.by_number)
    state: dict[str, Any] = {
        "tick": world.tick,
        "status": world.status,
        "score": total_score(world),
        "contacts": len(world.touches),
        "digest": world.digest(),
        "players": [describe(vitals_of(world, number)) for number in numbers],
    }
    if varies(world.level):
        state["seed"] = world.seed
    if world.reason:
        state["reason"] = world.reason
    if len(numbers) > 1 and seats.winner:
        state["winner"] = seats.winner
    if said := world.resource(Speech).said:
        state["said"] = list(said)
    if counters := world.resource(Counters).values:
        state["counters"] = dict(counters)
    if with_entities:
        state["entities"] = [entity_state(world, entity) for entity in world.living]
    return state


def entity_state(world: World, entity: int) -> dict[str, Any]:
    held = world.components_of(entity).items()
    components = {kind.__name__: describe(component) for kind, component in held}
    return {"id": entity, "prefab": world.prefab_of(entity), **components}
