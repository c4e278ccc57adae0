"""sidewinder schema"""

import sys
from contextlib import redirect_stdout

import click

from game.cli import options
from game.util.text import unfiltered


@click.command("schema")
@options.mods
def command(mods: tuple[str, ...]) -> None:
    """Print the JSON Schema of level files, with which text editors complete and explain them."""
    from game.level.schema import schema_text
    from game.modding.loading import LoadedMods
    from game.util.errors import GameError

    loaded = LoadedMods()
    with redirect_stdout(sys.stderr):  # a mod's print must not spoil the JSON
        loaded.load((), mods)
    if loaded.faults:
        raise GameError("\n".join(map(str, loaded.faults)))
    click.echo(schema_text(loaded.registry.definitions).encode(), unfiltered(sys.stdout), nl=False)
