"""Plays NAME.route on its level, and writes NAME.replay. docs/routes.md explains routes."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.fairness.runs import attempt, good_ticks
from game.bots.following.report import failure_of, scene_of, steps_of
from game.bots.following.route_file import Plan, read_route
from game.bots.following.run import Run, quickest
from game.level.catalogue import find_level
from game.loading import LoadedLevel, load_level
from game.profile.medals import Medal, Par, lasts_a_set_time
from game.profile.secrets import secrets_found, secrets_in
from game.replay.file import Replay, write_replay
from game.util.errors import GameError
from game.util.kernel import compile_kernels

_STEPS_BEFORE_A_FAILURE = 3


@click.command(help=__doc__)
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
@click.option("--gold", is_flag=True, help="Try for a quicker run, and set the medal times.")
@click.option("--steps", is_flag=True, help="List when and where each step ended.")
@click.option("--map", "with_map", is_flag=True, help="Show the whole map and the whole path.")
@click.option("--to", type=int, metavar="LINE", help="Stop after this line, and show the scene.")
@click.option("--person", type=int, metavar="SEED", help="Watch one run of the fair player.")
@click.option("--secret", is_flag=True, help="Watch the run that fetches the secrets too.")
def main(
    levels: tuple[str, ...],
    gold: bool,
    steps: bool,
    with_map: bool,
    to: int,
    person: int | None,
    secret: bool,
) -> None:
    compile_kernels()
    has_failed = False
    for name in levels:
        try:
            path = find_level(name)
            path = path.with_suffix(".toml") if path.suffix == ".route" else path
            loaded = load_level(path)
            plan = read_route(path.with_suffix(".route"), "secret" if secret else "plain")
            run = _played(loaded, plan, to, person)
            if run.is_won and person is None and not secret:
                click.echo(f"{path.stem}: {_keep(run, path.with_suffix('.replay'), gold)}")
            elif run.is_won:
                click.echo(f"{path.stem}: won in {run.world.time:.1f} s")
            if secret:
                click.echo(f"secrets: {secrets_found(run.world)} of {secrets_in(loaded.level)}")
            for line in _told(run, steps, with_map):
                click.echo(line)
            has_failed |= run.failure is not None
        except GameError as error:
            click.echo(str(error))
            has_failed = True
    sys.exit(has_failed)


def _played(loaded: LoadedLevel, plan: Plan, last_line: int | None, person: int | None) -> Run:
    if person is not None:
        return attempt(loaded, plan, person)
    run = Run(loaded, plan)

    def is_enough() -> bool:
        latest = (each for follower in run.followers for each in follower.bookmark.passed[-1:])
        return last_line is not None and any(each.step.line >= last_line for each in latest)

    return run.persist(is_enough)


def _told(run: Run, with_steps: bool, with_map: bool) -> list[str]:
    lines = [f"FAIL {failure_of(run)}"] if run.failure else []
    if with_steps or not run.is_won:
        lines += steps_of(run, None if with_steps else _STEPS_BEFORE_A_FAILURE)
    return lines + (scene_of(run, with_map) if with_map or not run.is_won else [])


def _keep(run: Run, path: Path, is_for_gold: bool) -> str:
    """Write the replay, and say how it went."""
    if is_for_gold:
        run = quickest(run.loaded, run.plan, run)
    replay, world = run.replay(), run.world
    said = [f"won in {world.time:.1f} s"]
    if run.tries:
        said.append(f"after {run.tries} deaths that it took back")
    if unused := [
        each.step.line for each in run.followers if each.step and each.step != each.steps[-1]
    ]:
        said.append(f"EARLY, in line {unused[0]}")
    if is_for_gold and not lasts_a_set_time(run.loaded.level.goal):
        replay = replace(replay, gold=good_ticks(run.loaded, run.plan, world.time))
        said.append(_medals(replay, world.dt))
    write_replay(path, replay)
    return ", ".join(said)


def _medals(replay: Replay, dt: float) -> str:
    gold, silver = (Par(replay, False).most_ticks(each) * dt for each in (Medal.GOLD, Medal.SILVER))
    remark = "" if replay.gold else " (the fair player won none of six runs)"
    return f"gold {gold:.1f} s, silver {silver:.1f} s{remark}"


if __name__ == "__main__":
    main()
