"""Reading and writing the user's files without surprises."""

import os
import secrets
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from game.util import limits
from game.util.errors import GameError
from game.util.text import numbered

_CHUNK = 1 << 16  # bytes
_IN_USE = (5, 32)  # Windows' error numbers for a file that another program has open
_PAUSES = (0.01, 0.03, 0.1, 0.3)  # s
Stamps = dict[Path, tuple[int, int]]  # when each file was saved, in ns, and its size


class FileError(GameError):
    """A file cannot be used, for a cause that lies at one line or with the whole file."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.cause = cause
        self.line = line


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            chunks = iter(lambda: file.read(_CHUNK), b"")  # it may be endless, or a pipe
            data = b"".join(islice(chunks, most // _CHUNK + 1))
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if len(data) > most:
        raise FileError(path, f"is larger than the limit of {most >> 20} MB a file")
    return data


def read_text(path: Path) -> str:
    """The file's text, with its line endings as they are."""
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, "is not UTF-8 text. Save it again as UTF-8.", line) from error


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash or a full disk, the old file or the new one is there, whole."""
    target = path.resolve()
    beside = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with beside.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                if not (mode := target.stat().st_mode) & stat.S_IWUSR:  # replacing would succeed
                    raise FileError(path, "is read-only")
                beside.chmod(mode)
            _replace(beside, target)
        finally:
            beside.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while anything reads either file, as its virus scanner does for a moment."""
    for pause in _PAUSES:
        try:
            new.replace(old)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    new.replace(old)


def stamps_of(paths: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError, ValueError):  # some editors remove a file for a moment as they save
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


def free_path(wanted: Path) -> Path:
    """That path or, if it is taken, NAME-2 and so on."""
    paths = (wanted.with_name(stem + wanted.suffix) for stem in numbered(wanted.stem, "-"))
    return next(path for path in paths if not os.path.lexists(path))
