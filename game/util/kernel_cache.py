"""Compiled kernels on disk, one file each. The game runs just as well without them."""

import contextlib
import hashlib
import os
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

import platformdirs

from game.util.errors import GameError
from game.util.files import write_atomically

_MOST_FILES = 800  # each edit of a mod's kernel leaves one behind
_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / "sidewinder"
    return platformdirs.user_cache_path("sidewinder", appauthor=False) / "kernels"


def cache_key(name: str, request: object) -> str:
    """`request` is all that the compiler is given."""
    digest = hashlib.sha256(repr((request, _compiler())).encode()).hexdigest()
    return f"{name.strip('<>')[:40]}-{digest[:32]}"


@cache
def _compiler() -> object:
    """What else shapes the machine code, found without importing numba."""
    versions = [metadata.version(library) for library in ("numba", "llvmlite", "numpy")]
    ours = Path(__file__).with_name("kernel_compiler.py").read_bytes()
    options = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    options.pop("NUMBA_CACHE_DIR", None)
    return versions, sys.version, hashlib.sha256(ours).hexdigest(), sorted(options.items())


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
