"""Keeping unsaved work on disk, so that it outlives a crash."""

import json
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pydantic
from filelock import FileLock, Timeout

from game.editor.storage import LevelFile
from game.util.files import write_atomically
from game.util.folders import user_folder

if TYPE_CHECKING:
    from game.editor.document import Snapshot


@dataclass(frozen=True)
class Work:
    file: LevelFile
    mods: tuple[str, ...]  # chosen beyond those that the level names
    text: str


# pydantic's own JSON refuses a path that is not UTF-8, so it only validates.
_VALIDATOR = pydantic.TypeAdapter(Work)


@dataclass(frozen=True)
class Leftover:
    """Work that an editor kept, and that no running editor has."""

    path: Path
    work: Work
    kept_at: float  # s since the epoch

    def discard(self) -> None:
        _remove(self.path)


def _folder() -> Path:
    return user_folder() / "recovery"


def _lock_of(path: Path) -> FileLock:
    """The system frees it when its editor ends, however that happens."""
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(path: Path) -> None:
    for each in (path, path.with_suffix(".lock")):
        with suppress(OSError):
            each.unlink()


def leftovers() -> list[Leftover]:
    """The newest first. A file that cannot be read is left where it is."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(Timeout, OSError, ValueError, RecursionError), _lock_of(path):
            work = _VALIDATOR.validate_python(json.loads(path.read_bytes()))
            found.append(Leftover(path, work, path.stat().st_mtime))
    return sorted(found, key=lambda each: -each.kept_at)


class Autosave:
    """Writes in another thread, so that no stroke waits for the disk."""

    def __init__(self, taking_over: Leftover | None = None) -> None:
        self._path = taking_over.path if taking_over else _folder() / f"{secrets.token_hex(8)}.json"
        self._lock, self._worker = _lock_of(self._path), ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        if taking_over:
            self._claim()

    def is_writing(self) -> bool:
        """Raises FileError, once, if the last write failed."""
        if self._writing and self._writing.done():
            finished, self._writing = self._writing, None
            finished.result()
        return self._writing is not None

    def keep(self, file: LevelFile, mods: tuple[str, ...], snapshot: "Snapshot") -> None:
        def write() -> None:
            self._claim()
            work = asdict(Work(file, mods, snapshot.text()))
            write_atomically(self._path, json.dumps(work, default=str).encode())

        self._writing = self._worker.submit(write)

    def discard(self) -> None:
        """Waits for a write in progress, which would bring the file back."""
        self._worker.submit(self._lock.release, force=True).result()
        _remove(self._path)

    def close(self) -> None:
        self._worker.shutdown()
        self._lock.release(force=True)

    def _claim(self) -> None:
        with suppress(OSError):  # keeping the work matters more than hiding it from other editors
            self._lock.acquire()
