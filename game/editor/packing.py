"""Gathering levels into a pack: a folder among the user's levels, with a pack.toml."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.editor.opening import NEW_LEVEL
from game.editor.project import Project
from game.editor.storage import LevelFile
from game.level.pack import MANIFEST, Pack, pack_of
from game.packs import build_pack, write_manifest
from game.replay.file import Replay, read_replay, write_replay
from game.util.errors import GameError
from game.util.files import free_path, write_atomically
from game.util.folders import user_folder


def own_packs() -> list[Pack]:
    """Those that the user is making. One whose pack.toml has a fault is left out."""
    packs: list[Pack] = []
    for manifest in sorted((user_folder() / "levels").glob(f"*/{MANIFEST}")):
        with suppress(GameError):
            packs += filter(None, [pack_of(manifest)])
    return packs


def folder_for(name: str) -> Path:
    """A free one, for a new pack."""
    if not name.strip():
        raise GameError("The pack needs a name.")
    stem = re.sub(r"\W+", "_", name.lower()).strip("_")[:60] or "pack"
    return free_path(user_folder() / "levels" / stem)


def put_in(project: Project, folder: Path, name: str, stem: str) -> None:
    """Save the level there as `stem`, with its pictures, sounds and map, and list it last.

    `name` is the pack's, if it is a new one. A file that was elsewhere stays there too.
    """
    pack, path = pack_of(folder / MANIFEST), folder / project.file.target.name
    file = project.file if path == project.file.target else LevelFile(project.file.origin, path)
    file = file.renamed(stem)
    if file.target.parent != folder or file.target.name == MANIFEST:
        raise GameError(f"{stem} cannot be the name of a level in {folder}.")
    file.check_room_for(project.own_files)
    project.save(file)
    levels = [*pack.levels] if pack else []
    levels += [project.file.target] * (project.file.target not in levels)
    write_manifest(folder, pack.name if pack else name, pack.author if pack else "", _names(levels))


def add_new_level(pack: Pack, path: Path) -> Path:
    write_atomically(path, NEW_LEVEL.encode())
    change(pack, levels=[*pack.levels, path])
    return path


def change(
    pack: Pack,
    name: str | None = None,
    author: str | None = None,
    levels: Sequence[Path] | None = None,
) -> None:
    """What is not given stays. The file of a level that is taken off the list stays too."""
    if levels is not None and not levels:
        raise GameError("A pack needs at least one level.")
    author = pack.author if author is None else author
    write_manifest(pack.folder, name or pack.name, author, _names(levels or pack.levels))


def set_medals(level: Path, win: Replay | None) -> Path:
    """Keep the bots' win beside the level. Only an earlier one of theirs is replaced."""
    if win is None:
        raise GameError("Press F6 first, for the bots to find a win of the level as it is now.")
    path = level.with_suffix(".replay")
    if path.exists() and read_replay(path).made_by != "solve":
        raise GameError(f"{path} is somebody's own run. Delete it, to use the bots' win.")
    write_replay(path, replace(win, made_by="solve"))
    return path


def write_zip(pack: Pack) -> tuple[Path, list[str]]:
    """Beside the pack's folder. Gives the warnings too."""
    output = pack.folder.with_name(f"{pack.folder.name}.zip")
    return output, build_pack(pack.folder, output)


def _names(levels: Sequence[Path]) -> list[str]:
    return [level.name.removesuffix(".toml") for level in levels]
