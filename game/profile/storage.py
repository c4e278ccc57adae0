"""Keeping a versioned table as a JSON file in the user's folder, which two games may share."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pydantic_core
from filelock import FileLock

from game.util.files import FileError, read_bytes, write_atomically
from game.util.folders import user_folder

Table = dict[str, Any]

_LONGEST_WAIT = 5.0  # s for another copy of the game to finish its save


@dataclass(frozen=True)
class Stored:
    """As much of a file as can be used."""

    table: Table
    damage: str = ""  # what is wrong with the rest
    is_newer: bool = False


@dataclass(frozen=True)
class JsonFile:
    name: str
    format: int
    drop_invalid: Callable[[Table], list[str]]  # takes bad values out of a table, and names them

    @property
    def path(self) -> Path:
        return user_folder() / f"{self.name}.json"

    def read(self) -> Stored:
        if not self.path.exists():
            return Stored({})
        table, damage = _parse(read_bytes(self.path))
        version = table.pop("format", self.format)
        if invalid := self.drop_invalid(table):
            damage = damage or f"has no valid value for {', '.join(invalid[:5])}"
        return Stored(table, damage, is_newer=isinstance(version, int) and version > self.format)

    def load(self, mend: Callable[[Table], object] = lambda table: None) -> tuple[Table, str]:
        """What is valid, and a notice if that is not all. `mend` may make up for damage."""
        try:
            stored = self.read()
        except FileError as error:
            return {}, f"{error}. The defaults are in use."
        if stored.is_newer:
            cause = "is from a newer version of the game. It is left as it is, so changes to it"
            return stored.table, f"{self.path} {cause} last only until you quit."
        if not stored.damage:
            return stored.table, ""
        mend(stored.table)
        notice = f"{self.path} {stored.damage}. All that is valid was kept."
        with suppress(FileError):
            notice = self.update(mend) or notice
        return stored.table, notice

    def update(self, change: Callable[[Table], object]) -> str:
        """Change the file as it is now, whatever another game wrote. Gives a notice of damage."""
        with locked(self.path.parent):
            stored, notice = self.read(), ""
            if stored.is_newer:
                return ""
            if stored.damage:
                copy = self.path.with_name(f"{self.path.stem}-{time.time_ns()}.json")
                write_atomically(copy, read_bytes(self.path))
                kept = f"All that is valid was kept, and the old file is now {copy.name}."
                notice = f"{self.path} {stored.damage}. {kept}"
            change(stored.table)
            text = json.dumps({"format": self.format} | stored.table, indent=2)
            write_atomically(self.path, text.encode())
        return notice


def _parse(data: bytes) -> tuple[Table, str]:
    """Of a file that is cut off or broken, what stands before the break."""
    try:
        table, damage = json.loads(data), ""
    except (ValueError, RecursionError) as error:
        table, damage = {}, f"is damaged ({error})"
        start = data.decode("utf-8-sig", "replace")[: getattr(error, "pos", None)]
        # A number at the very end may have lost digits.
        with suppress(ValueError):
            table = pydantic_core.from_json(start.rstrip("0123456789"), allow_partial=True)
    return (table, damage) if isinstance(table, dict) else ({}, "is damaged (it is no table)")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies of the game out between reading a file there and writing it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_LONGEST_WAIT):
            yield
    except OSError as error:
        raise FileError(folder, f"cannot be written: {error.strerror or error}") from error
