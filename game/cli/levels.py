"""Turning a LEVEL argument into a file."""

from pathlib import Path

import click

from game.level.catalogue import find_level, is_shipped, levels_named


def level_path(name: str, own_first: bool = False) -> Path:
    """Says so if the name could mean several. `own_first` prefers the user's copy of a level."""
    path, named = find_level(name), levels_named(name)
    if len(named) > 1 and path in named:
        path = min(named, key=is_shipped) if own_first else path
        others = " or ".join(str(other) for other in named if other != path)
        click.echo(f'"{name}" is taken to mean {path}. For {others}, give its path.', err=True)
    return path
