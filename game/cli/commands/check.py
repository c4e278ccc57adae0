"""sidewinder check"""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from game.cli import options

if TYPE_CHECKING:
    from game.level.model import Level
    from game.level.problems import Problem


@click.command("check")
@click.argument("levels", metavar="LEVEL...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a level.")
@options.mods
def command(levels: tuple[str, ...], as_json: bool, mods: tuple[str, ...]) -> None:
    """List every problem of each level. Errors fail the check, warnings do not."""
    from game.cli.levels import with_packs_spelt_out

    any_failed = False
    for name in with_packs_spelt_out(levels):
        with redirect_stdout(sys.stderr):  # a mod's print must not spoil the JSON
            file, level, problems = _examine(name, mods)
        has_failed = any(problem.severity == "error" for problem in problems)
        any_failed |= has_failed
        if as_json:
            listed = [asdict(problem) for problem in problems]
            click.echo(json.dumps({"file": file, **_measures(level), "problems": listed}))
            continue
        for problem in problems:
            click.echo(problem.format(file), err=True)
        if not has_failed:
            click.echo(f"{file}: ok")
    sys.exit(1 if any_failed else 0)


def _examine(name: str, mods: tuple[str, ...]) -> "tuple[str, Level | None, list[Problem]]":
    from game.cli.levels import level_path
    from game.level.problems import Problem
    from game.level.source import Source
    from game.lint.report import problems_of
    from game.loading import draft
    from game.util.errors import GameError
    from game.util.files import FileError

    try:
        name = str(path := level_path(name))
        found = draft(Source(path), mods)
    except FileError as error:
        return name, None, [Problem(error.line or 1, "error", error.cause)]
    except GameError as error:
        return name, None, [Problem(1, "error", str(error))]
    return name, found.level, problems_of(found)


def _measures(level: "Level | None") -> dict[str, object]:
    import numpy as np

    if level is None:
        return {"width": None, "height": None, "tile_counts": {}}
    numbers, counts = np.unique(level.tiles, return_counts=True)
    tile_counts = dict(zip(map(str, numbers.tolist()), counts.tolist(), strict=True))
    return {
        "width": level.tiles.shape[1],
        "height": level.tiles.shape[0],
        "tile_counts": tile_counts,
    }
