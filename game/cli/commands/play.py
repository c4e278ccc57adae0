"""sidewinder play"""

from pathlib import Path

import click

from game.cli import options


@click.command("play")
@options.level
@options.seed
@options.mods
def command(level: str, seed: int | None, mods: tuple[str, ...]) -> None:
    """Play one level."""
    from game.cli.simulation import open_level
    from game.profile.settings import load_settings

    settings, notice = load_settings()
    if notice:
        click.echo(notice, err=True)
    given = [Path(mod).stem for mod in mods]
    assembly = open_level(level, [*(name for name in settings.mods if name not in given), *mods])

    from game.view.launch import open_level_window

    open_level_window(assembly, seed or 0)
