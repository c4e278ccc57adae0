"""Where a level being edited comes from, and where it is saved."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from game.editor.opening import NEW_LEVEL, Origin
from game.level.images import is_inside
from game.level.importing import is_foreign
from game.level.source import Source
from game.util import limits
from game.util.errors import GameError
from game.util.files import FileError, free_path, read_bytes, write_atomically
from game.util.folders import SHIPPED_LEVELS, SHIPPED_MODS, user_folder


class ChangedOnDisk(GameError):
    """Saving would overwrite something that the editor has not seen."""


@dataclass
class LevelFile:
    origin: Origin
    target: Path  # another file if the origin must be left as it is
    digest: str = ""  # of the target as it was last read or written; "" if there was none

    @property
    def paths(self) -> tuple[Path, Path]:
        return self.origin.path, self.target

    @property
    def is_a_copy(self) -> bool:
        return self.target != self.origin.path

    @property
    def about_copy(self) -> str:
        """For the user, who may have meant to go on with a copy that was made before."""
        earlier = self.target.with_stem(self.origin.path.stem)
        if earlier == self.target:
            return f"Saving will make a copy: {self.target}"
        return f"This is the original, not your {earlier.name}. Saving will make {self.target}"

    def save(self, text: str, overwrite: bool = False) -> None:
        data = text.encode()
        if len(data) > limits.FILE_BYTES:
            raise FileError(
                self.target, f"would pass the limit of {limits.FILE_BYTES >> 20} MB a file"
            )
        on_disk = _digest(read_bytes(self.target)) if self.target.exists() else ""
        if on_disk not in ("", self.digest, _digest(data)) and not overwrite:
            what = "was changed by another program" if self.digest else "already exists"
            raise ChangedOnDisk(f"{self.target.name} {what}.")
        if on_disk != _digest(data):
            write_atomically(self.target, data)
        self.digest = _digest(data)

    def bring_pictures(self, names: Iterable[str]) -> None:
        """A level reads pictures only from its own folder, so a copy elsewhere needs copies."""
        for picture, copy in self._copies(names):
            if not copy.exists():
                write_atomically(copy, read_bytes(picture))

    def check_room_for(self, names: Iterable[str]) -> None:
        """Raises FileError if another file has the name that one of the copies needs."""
        for picture, copy in self._copies(names):
            if copy.exists() and read_bytes(copy) != read_bytes(picture):
                raise FileError(copy, "is not the file of that name which this level uses.")

    def _copies(self, names: Iterable[str]) -> Iterator[tuple[Path, Path]]:
        home, folder = self.origin.path.parent, self.target.parent
        for name in names:
            lent = self.origin.lent_pictures.get(name)
            picture, copy = lent or home / name, folder / name
            is_readable = (lent or is_inside(home, picture)) and picture.is_file()
            if is_readable and is_inside(folder, copy):
                yield picture, copy

    def renamed(self, name: str) -> "LevelFile":
        """The same level under another name in the same folder, or at another path."""
        stem = name.removesuffix(".toml")
        if not stem.strip() or stem.endswith(("/", os.sep)) or "\0" in stem:
            raise GameError("The file needs a name.")
        try:
            path = self.target.parent / Path(f"{stem}.toml").expanduser()
            path.exists()  # raises if the name is too long
        except (OSError, RuntimeError) as error:
            raise FileError(name[:80], "cannot be a file's name") from error
        if _is_shipped(path):
            raise FileError(path, "is among the game's own files. Choose another folder.")
        return self if path == self.target else LevelFile(self.origin, path)


def open_file(path: Path | None) -> tuple[LevelFile, str]:
    """The file and its text. Without a path, or with one that is free, a new level's."""
    path = (path or free_path(user_folder() / "levels" / "untitled.toml")).absolute()
    if not os.path.lexists(path):
        is_toml = path.suffix.lower() == ".toml"
        target = path if is_toml else free_path(path.with_name(f"{path.name}.toml"))
        return LevelFile(Origin(target), target), NEW_LEVEL
    data = read_bytes(path)
    text, origin = data.decode(errors="replace"), Origin(path)
    if is_foreign(path) or text.encode() != data:
        source = Source(path)  # it converts the file, or else says what is wrong
        text = source.text
        origin = Origin(path, dict(source.conversion.pictures) if source.conversion else {})
    if _is_shipped(path):
        return LevelFile(origin, free_path(user_folder() / "levels" / f"{path.stem}.toml")), text
    if is_foreign(path):
        return LevelFile(origin, free_path(path.with_suffix(".toml"))), text
    return LevelFile(origin, path, _digest(data)), text


def _is_shipped(path: Path) -> bool:
    return any(map(path.resolve().is_relative_to, (SHIPPED_LEVELS, SHIPPED_MODS)))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
