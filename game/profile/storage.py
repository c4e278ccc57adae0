"""Keeping a versioned dataclass as a JSON file in the user's folder."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import pydantic
from filelock import FileLock

from game.util.files import FileError, read_text, write_atomically
from game.util.folders import user_folder

T = TypeVar("T")
_LONGEST_WAIT = 5.0  # s for another copy of the game to finish its save


def store(value: Any, name: str) -> None:
    write_atomically(user_folder() / f"{name}.json", json.dumps(asdict(value), indent=2).encode())


def load(kind: type[T], name: str, newest_format: int) -> tuple[T, str]:
    """The stored value, or else the default and, if a file had to be set aside, a notice."""
    path = user_folder() / f"{name}.json"
    if not path.exists():
        return kind(), ""
    try:
        value = pydantic.TypeAdapter(kind).validate_json(read_text(path))
        if vars(value)["format"] <= newest_format:
            return value, ""
        cause = "is from a newer version of the game"
    except FileError as error:
        cause = error.cause.rstrip(".")
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        cause = f"is damaged ({' '.join([*map(str, first['loc']), first['msg']])})"
    aside = path.with_name(f"{name}-{time.time_ns()}.json")
    try:
        path.replace(aside)
    except OSError:
        return kind(), f"{path} {cause}, so the defaults are in use."
    return kind(), f"{path} {cause}. It was set aside as {aside.name}."


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies of the game out between reading a file there and writing it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_LONGEST_WAIT):
            yield
    except OSError as error:
        raise FileError(folder, f"cannot be written: {error.strerror or error}") from error
