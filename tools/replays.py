"""Keeps a winning NAME.replay beside every shipped level but the arenas.

    python -m tools.replays [LEVEL…]

Actions that still win are only sealed again, so a good run outlives changes to its level.
Otherwise the level's route is played, or without one the level is solved.
"""

import sys
from pathlib import Path

from game.bots.following.report import failure_of
from game.bots.following.route_file import read_route
from game.bots.following.run import Run
from game.bots.solving import solve
from game.level.catalogue import find_level, marked, name_of, shipped_levels
from game.level.lineup import seat_tables
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.replay.file import Replay, read_replay, write_replay
from game.replay.recording import sealed
from game.util.errors import GameError

_SEEDS = range(3)


def resealed(loaded: LoadedLevel, path: Path) -> Replay | None:
    """The replay in this file, as far as its win, if it still has one."""
    try:
        old = read_replay(path)
        old.check_actions(loaded.mods.registry.actions)
    except GameError:
        return None
    loaded = loaded.starting_with(old.kept_values)
    world, played = loaded.new_world(old.seed), Replay(made_by=old.made_by, gold=old.gold)
    for actions in old:
        if world.status == "playing":
            world.step(actions)
            played.append(actions)
    is_sound = world.status == "won" and not world.guard.faults
    return sealed(played, loaded, world) if is_sound else None


def refresh(level: Path) -> str:
    """Say what was done. Raises GameError if the level has a goal and no win is found."""
    loaded, path = load_level(level), level.with_suffix(".replay")
    if replay := resealed(loaded, path):
        write_replay(path, replay)
        return "still wins"
    if level.with_suffix(".route").exists():
        run = Run(loaded, read_route(level.with_suffix(".route"))).persist()
        if not run.is_won:
            raise GameError(failure_of(run))
        write_replay(path, run.replay())
        return "its route wins; set its medal times again with tools.route --gold"
    for seed in _SEEDS:
        outcome = solve(loaded, seed)
        if outcome.replay:
            write_replay(path, outcome.replay)
        if outcome.replay or outcome.ticks == 0:
            return outcome.report
    raise GameError(outcome.report)


def _is_solo(level: Path) -> bool:
    return not seat_tables(Source(level)) and level.resolve() not in marked("title")


def main(names: list[str]) -> int:
    failures = 0
    for level in [find_level(name) for name in names] or filter(_is_solo, shipped_levels()):
        try:
            print(f"{name_of(level)}: {refresh(level)}", flush=True)
        except GameError as error:
            print(f"{name_of(level)}: {error}", file=sys.stderr)
            failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
