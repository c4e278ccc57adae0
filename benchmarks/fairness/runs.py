"""Attempts at a level by the human-like player, who knows the level's route."""

from dataclasses import replace

from benchmarks.fairness.person import Person
from game.bots.following.route_file import Plan, Step
from game.bots.following.run import Run
from game.loading import LoadedLevel

TUNING_SEEDS, JUDGING_SEED = range(100, 106), 1000
_FINISHING = Step("play", seconds=20.0, text="play")  # it goes back for what it has missed
_MOST_DEATHS = 4  # where there are checkpoints
_PATIENCE, _LEAST_PATIENCE = 3.0, 45.0  # times the gold run's length, and s


def attempt(loaded: LoadedLevel, plan: Plan, seed: int, gold_seconds: float = 50.0) -> Run:
    """The seed is the hand's, and the world's too unless the level fixes that."""
    plan = replace(plan, steps={player: [*each, _FINISHING] for player, each in plan.steps.items()})
    is_fixed = isinstance(loaded.source.table.get("seed"), int)
    run = Run(loaded, plan, lambda player: Person(player, seed), None if is_fixed else seed)
    run.longest = max(gold_seconds * _PATIENCE, _LEAST_PATIENCE)
    run.most_deaths = _MOST_DEATHS
    return run.finish()


def good_ticks(loaded: LoadedLevel, plan: Plan, gold_seconds: float) -> int:
    """What a good run of its takes: the second best of six, or its only win. 0 if it has none."""
    runs = (attempt(loaded, plan, seed, gold_seconds) for seed in TUNING_SEEDS)
    return max(sorted(run.world.tick for run in runs if run.is_won)[:2], default=0)
