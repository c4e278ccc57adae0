"""sidewinder play"""

import click

from game.cli import options
from game.util.garbage import without_collections


@click.command("play")
@options.level
@options.seed
@options.mods
def command(level: str, seed: int | None, mods: tuple[str, ...]) -> None:
    """Play one level."""
    with without_collections():
        from game.cli.settings import user_settings
        from game.cli.simulation import open_level

        loaded = open_level(level, user_settings().mods_with(mods))

        from game.view.launch import open_level_window

    open_level_window(loaded, seed)
