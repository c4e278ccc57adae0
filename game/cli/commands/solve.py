"""sidewinder solve"""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from game.cli import options
from game.util.errors import GameError, LimitError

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
    help="Give up after simulating this many. By default, about half a minute's worth.",
)
@options.mods
def command(
    level: str, seed: int | None, output: Path | None, budget: int | None, mods: tuple[str, ...]
) -> None:
    """Let the bots look for a winning replay. Exits with 1 if they find none."""
    from game.bots.solving import Progress, solve
    from game.cli.simulation import load_kernels, open_level
    from game.replay.file import write_replay

    with redirect_stdout(sys.stderr):  # a mod's print is no part of the result
        loaded = open_level(level, mods)
        output = output or _default_output(loaded.source.path)
        _refuse_to_destroy(output)
        load_kernels(with_bots=True)
        with click.progressbar(
            list[str](),
            length=_BAR_STEPS,
            label="Solving",
            show_eta=False,
            item_show_func=lambda text: text,
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
        ) as bar:

            def show(progress: Progress) -> None:
                steps = progress.ticks * _BAR_STEPS // progress.budget - bar.pos
                bar.update(steps, progress.furthest)

            try:
                outcome = solve(loaded, seed or 0, budget, show)
            except LimitError as error:
                raise GameError(f"{loaded.source.path}: {error}") from error
    if outcome.replay is None:
        advice = "\nA larger --budget or another --seed may find one." if outcome.ticks else ""
        raise GameError(f"{loaded.source.path}: {outcome.report}{advice}")
    write_replay(output, outcome.replay)
    click.echo(f"{outcome.report} Wrote {output}")


def _default_output(level: Path) -> Path:
    from game.level.catalogue import shipped_levels

    beside = level.with_suffix(".replay")
    return Path(beside.name) if level.resolve() in shipped_levels() else beside


def _refuse_to_destroy(output: Path) -> None:
    """Before the search, so that its half minute is not spent in vain."""
    from game.replay.file import read_replay

    try:
        if not output.exists() or (output.is_file() and not output.stat().st_size):
            return
        is_replay = output.is_file() and bool(read_replay(output).runs)
    except OSError as error:
        raise GameError(f"{output}: cannot be written: {error.strerror}") from error
    except GameError:
        is_replay = False
    if not is_replay:
        raise GameError(f"{output}: is there already, and is no replay. Name another file with -o.")
