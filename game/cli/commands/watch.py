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
    from game.replay.playback import level_for

    replay = read_replay(file)
    loaded = level_for(replay, mods)
    replay.check_against(loaded)

    from game.view.launch import open_replay_window

    open_replay_window(loaded, replay)
