"""Compiled kernels on disk, one file each. The game runs just as well without them."""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

from game.util.errors import GameError
from game.util.files import write_atomically

_MOST_FILES = 200  # each edit of a mod's kernel leaves one behind
_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / "sidewinder"
    return platformdirs.user_cache_path("sidewinder", appauthor=False) / "kernels"


def read_cached(key: str) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        data = (cache_folder() / f"{key}.nbc").read_bytes()
    except OSError:
        return None
    checksum, machine_code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    return machine_code if checksum == _checksum(key, machine_code) else None


def write_cached(key: str, machine_code: bytes) -> None:
    folder = cache_folder()
    with contextlib.suppress(OSError, GameError):
        write_atomically(folder / f"{key}.nbc", _checksum(key, machine_code) + machine_code)
        for oldest in sorted(folder.glob("*.nbc"), key=os.path.getmtime)[:-_MOST_FILES]:
            oldest.unlink()


def _checksum(key: str, machine_code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + machine_code).digest()
