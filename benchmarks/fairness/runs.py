"""One attempt at a level by the human-like player."""

from typing import NamedTuple

from benchmarks.fairness.person import Person
from game.bots.rivals import Rivals
from game.loading import LoadedLevel

PATIENCE = 150.0  # s, after which a run counts as lost


class Run(NamedTuple):
    is_won: bool
    seconds: float
    reason: str  # why it was lost
    keys: list[tuple[str, ...]]  # held in each tick


def attempt(loaded: LoadedLevel, seed: int) -> Run:
    world, rivals, keys = loaded.new_world(seed), Rivals(), []
    person = Person(world, 1, seed)
    while world.status == "playing" and world.time < PATIENCE:
        keys.append(person.hold())
        actions = {**rivals.act(world), 1: keys[-1]}
        world.step(actions)
        person.witness(actions)
    reason = "It found no way on." if world.status == "playing" else world.reason
    return Run(world.status == "won", world.time, reason, keys)
