"""sidewinder play"""

import click

from game.cli import options


@click.command("play")
@options.level
@options.seed
@options.mods
def command(level: str, seed: int | None, mods: tuple[str, ...]) -> None:
    """Play one level."""
    from game.cli.settings import user_settings
    from game.cli.simulation import open_level

    loaded = open_level(level, user_settings().mods_with(mods))

    from game.view.launch import open_level_window

    open_level_window(loaded, seed)
