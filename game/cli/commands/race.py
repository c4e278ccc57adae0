"""sidewinder race"""

from pathlib import Path

import click


@click.command("race")
@click.argument("what", metavar="LEVEL_OR_REPLAY")
def command(what: str) -> None:
    """Race the ghost of a level's gold run, or of a friend's replay."""
    from game.cli.simulation import open_level
    from game.profile.trials import befriend, gold_rival
    from game.replay.file import read_replay
    from game.replay.origin import changes_since, level_for

    if what.lower().endswith(".replay"):
        loaded = level_for(run := read_replay(Path(what)))
        run.check_actions(loaded.mods.registry.actions)
        for warning in changes_since(run, loaded):
            click.echo(f"{what}: warning: {warning}", err=True)
        rival = befriend(run, loaded)
    else:
        rival = gold_rival(loaded := open_level(what, ()))

    from game.view.launch import open_race_window

    open_race_window(loaded, rival)
