"""sidewinder watch"""

from pathlib import Path

import click

from game.cli import options


@click.command("watch")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.mods
def command(file: Path, mods: tuple[str, ...]) -> None:
    """Show a replay."""
    from game.replay.file import read_replay
    from game.replay.origin import changes_since, level_for

    replay = read_replay(file)
    loaded = level_for(replay, mods)
    if not loaded.mods.faults:
        replay.check_actions(loaded.mods.registry.actions)
    for warning in changes_since(replay, loaded):
        click.echo(f"{file}: warning: {warning}", err=True)

    from game.view.launch import open_replay_window

    open_replay_window(loaded, replay)
