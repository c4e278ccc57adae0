"""sidewinder share"""

from pathlib import Path

import click

from game.cli import options


@click.command("share")
@options.level
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.replay",
    help="By default, in your Downloads folder.",
)
@options.mods
def command(level: str, output: Path | None, mods: tuple[str, ...]) -> None:
    """Save your best run of a level as a file, for a friend to race."""
    from game.cli.simulation import open_level
    from game.profile.mod_values import with_users_values
    from game.profile.trials import share_best

    loaded = with_users_values(open_level(level, mods))
    click.echo(f"Your best run is in {share_best(loaded, output)}")
