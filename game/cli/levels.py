"""Turning a LEVEL argument into a file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from game.level.catalogue import find_level, is_shipped, levels_named
from game.level.pack import MANIFEST, pack_of
from game.util.errors import GameError


def level_path(name: str, own_first: bool = False) -> Path:
    """Says so if the name could mean several. `own_first` prefers the user's copy of a level."""
    path = find_level(name)
    named = [] if path == Path(name) else levels_named(name)
    if len(named) > 1 and path in named:
        path = min(named, key=is_shipped) if own_first else path
        others = " or ".join(str(other) for other in named if other != path)
        click.echo(f'"{name}" is taken to mean {path}. For {others}, give its path.', err=True)
    return path


def with_packs_spelt_out(names: Sequence[str]) -> Iterator[str]:
    """A pack's folder, or its pack.toml, stands for those of its levels that are not named too."""
    for name in names:
        pack, path = None, Path(name)
        with suppress(GameError):  # `level_path` will meet it again
            pack = pack_of(path if path.name == MANIFEST else path / MANIFEST)
        yield from [str(e) for e in pack.levels if str(e) not in names] if pack else [name]
