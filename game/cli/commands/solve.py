"""sidewinder solve"""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options
from game.util.errors import GameError, LimitError
from game.util.files import free_path, read_bytes, write_atomically
from game.util.text import printable, unfiltered

if TYPE_CHECKING:
    from game.replay.file import Replay

_BAR_STEPS = 1000


@click.command("solve")
@options.level
@options.seed
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Where the replay goes. By default NAME.replay: beside your level, or here for a "
    "shipped one.",
)
@click.option(
    "--budget",
    type=click.IntRange(1, 10**12),
    metavar="TICKS",
    help="Give up after simulating this many. By default, half a minute's worth, or up to two "
    "minutes' where a player changes form.",
)
@options.mods
def command(
    level: str, seed: int | None, output: Path | None, budget: int | None, mods: tuple[str, ...]
) -> None:
    """Let the bots look for a winning replay. Exits with 1 if they find none."""
    from game.bots.solving import Progress, solve
    from game.cli.simulation import load_kernels, open_level
    from game.level.seeds import seed_for_a_run

    with redirect_stdout(sys.stderr):  # a mod's print is no part of the result
        loaded = open_level(level, mods)
        wanted = output or _default_output(loaded.source.path)
        _replay_at(wanted)  # before the search, so that its time is not spent in vain
        load_kernels()
        with click.progressbar(
            list[str](),
            length=_BAR_STEPS,
            label="Solving",
            show_eta=False,
            item_show_func=lambda text: text and printable(text),
            file=unfiltered(sys.stderr),
            hidden=not sys.stderr.isatty(),
        ) as bar:

            def show(progress: Progress) -> None:
                steps = progress.ticks * _BAR_STEPS // progress.budget - bar.pos
                bar.update(steps, progress.furthest)

            try:
                outcome = solve(loaded, seed_for_a_run(loaded.level, seed), budget, show)
            except LimitError as error:
                raise GameError(f"{loaded.source.path}: {error}") from error
    if outcome.replay is None:
        advice = "\nA larger --budget or another --seed may find one." if outcome.ticks else ""
        raise GameError(f"{loaded.source.path}: {outcome.report}{advice}")
    click.echo(f"{outcome.report} {_write(outcome.replay, wanted, is_chosen=bool(output))}")


def _write(replay: "Replay", path: Path, is_chosen: bool) -> str:
    """Only a replay that `solve` made is replaced. Says what was done."""
    from game.replay.file import write_replay

    old, remark = _replay_at(path), ""
    if old and old.made_by == "solve":
        remark = ", in place of the run that was solved before"
    elif old and is_chosen:
        write_atomically(spare := free_path(path), read_bytes(path))
        remark = f"; the replay that was there is now {spare.name}"
    elif old:
        path, remark = free_path(path), f", since {path.name} is somebody's own run"
    write_replay(path, replace(replay, made_by="solve"))
    return f"Wrote {path}{remark}"


def _default_output(level: Path) -> Path:
    from game.level.catalogue import shipped_levels

    beside = level.with_suffix(".replay")
    return Path(beside.name) if level.resolve() in shipped_levels() else beside


def _replay_at(path: Path) -> "Replay | None":
    """Refuses a file of any other kind."""
    from game.replay.file import read_replay

    try:
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return None
        if path.is_file() and (replay := read_replay(path)).runs:
            return replay
    except OSError as error:
        raise GameError(f"{path}: cannot be written: {error.strerror}") from error
    except GameError:
        pass
    raise GameError(f"{path}: is there already, and is no replay. Name another file with -o.")
