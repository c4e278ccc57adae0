"""Judges levels: by default the whole campaign. Exits with 1 if any test fails."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.fairness.runs import JUDGING_SEED
from game.level.catalogue import catalogue, find_level, shipped_levels
from game.util.errors import GameError, unknown
from game.util.kernel import compile_kernels
from tools.judge import bosses, essentials, mindless, totals, winning
from tools.judge.case import Case, Verdict

TESTS: dict[str, Callable[[Case], Verdict]] = {
    "check": winning.is_clean,
    "replay": winning.replay_wins,
    "new": winning.is_new,
    "secret": winning.secrets_can_be_had,
    "mindless": mindless.asks_something,
    "boss": bosses.keeps_the_player_moving,
    "fair": winning.is_fair,
    "solve": winning.solve_wins,
    "key": essentials.needs_its_idea,
}
_MARKS = {True: "ok", False: "FAIL", None: "-"}


@click.command(help=__doc__)
@click.argument("levels", metavar="[LEVEL | WORLD]...", nargs=-1)
@click.option("--only", metavar="TEST,…", help=f"Some of: {', '.join(TESTS)}.")
@click.option("--skip", metavar="TEST,…", default="", help="All but these.")
@click.option("--thorough", is_flag=True, help="Minutes a level, in place of seconds.")
@click.option("--runs", type=click.IntRange(1), help="Of the fair player: 5, or 20 if thorough.")
@click.option("--seed", default=JUDGING_SEED, help="Of the fair player's first run.")
def main(
    levels: tuple[str, ...], only: str, skip: str, thorough: bool, runs: int | None, seed: int
) -> None:
    tests = [name for name in _named(only or ",".join(TESTS)) if name not in _named(skip)]
    try:
        paths = [path for name in levels for path in _levels_of(name)]
    except GameError as error:
        raise click.ClickException(str(error)) from error
    paths = paths or [path for path in shipped_levels() if path.parent.name == "campaign"]
    cases = [Case(path, thorough, runs or (20 if thorough else 5), seed) for path in paths]
    compile_kernels()
    failed = [case.path.stem for case in cases if not _judge(case, tests)]
    misses = [] if levels else list(totals.misses(cases))
    if len(cases) > 1:
        click.echo("\n".join(["", *totals.table(cases), *(f"FAIL {each}" for each in misses)]))
        click.echo(f"{len(failed)} of {len(cases)} levels fail. {' '.join(failed)}")
    sys.exit(bool(failed or misses))


def _judge(case: Case, tests: list[str]) -> bool:
    click.echo(case.path.stem)
    passes = True
    for name in tests:
        try:
            verdict = TESTS[name](case)
        except GameError as error:
            verdict = Verdict(False, str(error))
        if verdict.text:
            text = verdict.text.replace("\n", "\n" + " " * 16)
            click.echo(f"  {_MARKS[verdict.passes]:4} {name:8} {text}")
        passes &= verdict.passes is not False
        if "loaded" not in vars(case) and not passes:  # every other test would say the same
            break
    return passes


def _named(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    for name in set(names) - set(TESTS):
        raise click.UsageError(unknown("test", name, TESTS))
    return names


def _levels_of(name: str) -> list[Path]:
    """A level, a folder of levels, or a heading of levels/order.txt."""
    if Path(name).is_dir():
        return [path for path in sorted(Path(name).glob("*.toml")) if path.name != "pack.toml"]
    in_world = [each.path for each in catalogue() if each.group == name] if name.istitle() else []
    return in_world or [find_level(name)]
