"""sidewinder edit"""

import os
from pathlib import Path

import click

from game.cli import options


@click.command("edit")
@click.argument("level", required=False)
@options.mods
def command(level: str | None, mods: tuple[str, ...]) -> None:
    """Open the editor. A path that does not exist yet starts a new level there."""
    from game.cli.settings import user_settings
    from game.editor.project import Project

    chosen = [str(Path(mod).absolute()) if os.path.lexists(mod) else mod for mod in mods]
    project = Project.open(_path_of(level) if level else None, user_settings().mods_with(chosen))

    from game.view.launch import open_editor_window

    open_editor_window(project)


def _path_of(name: str) -> Path:
    """A bare word is taken for a level's name, so that a misspelt one makes no file."""
    from game.cli.levels import level_path
    from game.util.errors import GameError

    try:
        return level_path(name, own_first=True)
    except GameError as error:
        if name.lower().endswith(".toml") or (Path(name).name != name and not Path(name).suffix):
            return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for ~nobody)
        raise GameError(
            f"{error}\nTo start a new level, give a path that ends in .toml."
        ) from error
