"""The human-like player keeps to its handicaps."""

from itertools import pairwise

from benchmarks.fairness.person import KEY_CHANGES, LAG, Person
from benchmarks.fairness.runs import attempt
from game.level.catalogue import find_level
from game.loading import load_level


def test_it_wins_with_at_most_six_changes_of_keys_a_second():
    run = attempt(load_level(find_level("first_lap")), seed=0)
    changes = [tick for tick, (old, new) in enumerate(pairwise(run.keys)) if old != new]
    assert run.is_won
    assert min(later - earlier for earlier, later in pairwise(changes)) >= 60 / KEY_CHANGES


def test_runs_differ_by_seed_and_repeat_with_it():
    level = load_level(find_level("first_bite"))
    assert attempt(level, 1) == attempt(level, 1) != attempt(level, 2)


def test_it_sees_the_world_as_it_was_200_ms_ago(monkeypatch):
    world = load_level(find_level("first_lap")).new_world(0)
    person, digests, ages = Person(world, 1, seed=0), [world.digest()], set()
    monkeypatch.setattr(
        person, "act", lambda seen: ages.add(world.tick - digests.index(seen.digest()))
    )
    for _ in range(90):
        person.hold()
        world.step({1: ("up",)})
        digests.append(world.digest())
        person.witness({1: ("up",)})
    assert ages == {world.ticks(LAG)} == {12}
