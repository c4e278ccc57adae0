"""Unpacking a zip into the user's packs folder: all of it, or nothing."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from game.level.catalogue import packs_folder
from game.level.pack import Pack
from game.level.source import Source
from game.level.values import quoted
from game.packs.archive import Archive, open_archive
from game.packs.contents import files_of, pack_in
from game.packs.names import fault_of_part
from game.util.errors import GameError
from game.util.files import FileError


class AlreadyInstalled(FileError):
    """Other files have the pack's name. The user may choose to replace them."""


@dataclass(frozen=True)
class Installed:
    pack: Pack
    notes: list[str]  # for the user


def install_pack(path: Path, replace: bool = False) -> Installed:
    name = _name_for(path)
    with open_archive(path) as archive:
        try:
            packs_folder().mkdir(parents=True, exist_ok=True)
            same = (each for each in packs_folder().iterdir() if each.name.lower() == name.lower())
            old = next(same, None)
            # Beside its place, so that one rename installs it, and hidden from the list of levels.
            with TemporaryDirectory(prefix=".", dir=packs_folder()) as scratch:
                _unpack(path, archive, new := Path(scratch, "new", name))
                if old and not replace and not _holds_all_of(old, new):
                    raise AlreadyInstalled(path, f"another {quoted(name)} is installed, in {old}.")
                if replace or not old:
                    _move_in(new, old, aside=Path(scratch, "old"))
        except OSError as error:
            raise FileError(packs_folder(), f"cannot be written: {error.strerror}") from error
    pack = pack_in(old if old and not replace else packs_folder() / name)
    return Installed(pack, _notes(pack, archive))


def _name_for(path: Path) -> str:
    """Less the number that a browser gives a second download, as in caves (1).zip."""
    name = re.sub(r" ?\(\d+\)$", "", path.stem).strip()
    if fault := fault_of_part(name) or "has no plain name" * (name[:1] in ("", ".")):
        raise FileError(path, f"{fault}. Rename it.")
    return name


def _unpack(path: Path, archive: Archive, folder: Path) -> None:
    for name in archive.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(archive.read(name))
    try:
        files_of(pack_in(folder))
    except GameError as error:
        problems = str(error).replace(f"{folder}{os.sep}", "").replace(f"{folder}: ", "it ")
        raise FileError(path, f"was not installed, because of this:\n{problems}") from error


def _holds_all_of(old: Path, new: Path) -> bool:
    pairs = [(old / file.relative_to(new), file) for file in new.rglob("*") if file.is_file()]
    return all(had.is_file() and had.read_bytes() == file.read_bytes() for had, file in pairs)


def _move_in(new: Path, old: Path | None, aside: Path) -> None:
    try:
        if old:
            old.rename(aside)
        new.rename(packs_folder() / new.name)
    finally:
        if old and os.path.lexists(aside) and new.exists():
            aside.rename(old)


def _notes(pack: Pack, archive: Archive) -> list[str]:
    notes = []
    if left_out := archive.left_out:
        names = ", ".join(map(quoted, left_out[:5])) + " and more" * (len(left_out) > 5)
        notes.append(f"Left out {names}: a pack holds only levels, maps, pictures and audio.")
    if mods := {mod for level in pack.levels for mod in Source(level).table.get("mods", ())}:
        names = ", ".join(map(quoted, sorted(mods)))
        notes.append(f"Its levels need mods, which a pack never holds: {names}.")
    return notes
