"""sidewinder watch"""

from pathlib import Path

import click

from game.cli import options


@click.command("watch")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.mods
def command(file: Path, mods: tuple[str, ...]) -> None:
    """Show a replay."""
    from game.actions.playback import assembly_for
    from game.actions.replay import read_replay

    replay = read_replay(file)
    assembly = assembly_for(replay, mods)
    replay.check_against(assembly)

    from game.view.launch import open_replay_window

    open_replay_window(assembly, replay)
