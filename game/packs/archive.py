"""Reading a pack's zip, whichever program made it."""

import stat
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.level.pack import MANIFEST
from game.level.values import quoted
from game.packs.names import fault_of_names, is_data
from game.util import limits
from game.util.files import FileError

MOST_FILES = 4_000
MOST_BYTES = 256 * 1024 * 1024  # unpacked
_LARGEST_INDEX = 2 * 1024 * 1024  # bytes; zipfile reads all of it before anything can be counted
_END_MARK, _END_SPAN = b"PK\x05\x06", 65_557  # the zip's last record lies within these last bytes
_IS_ENCRYPTED, _IS_UTF_8 = 0x1, 0x800  # flags
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_TOO_MANY = f"passes the limit of {MOST_FILES:,} files a pack."


def fault_of_sizes(sizes: dict[str, int]) -> str:
    if len(sizes) > MOST_FILES:
        return _TOO_MANY
    if sum(sizes.values()) > MOST_BYTES:
        return f"passes the limit of {MOST_BYTES >> 20} MB a pack, unpacked."
    for name, size in sizes.items():
        if size > limits.FILE_BYTES:
            return f"{quoted(name)} passes the limit of {limits.FILE_BYTES >> 20} MB a file."
    return ""


class Archive:
    def __init__(self, path: Path, opened: ZipFile) -> None:
        self._path, self._zip = path, opened
        if len(opened.infolist()) > 2 * MOST_FILES:  # Finder adds one for each
            raise FileError(path, _TOO_MANY)
        named = [(name, each) for each in opened.infolist() if (name := self._name_of(each))]
        root = self._root_of([name for name, _ in named])
        inside = [(name.removeprefix(root), each) for name, each in named if name.startswith(root)]
        sizes = {name: each.file_size for name, each in named}
        if fault := fault_of_sizes(sizes) or fault_of_names(name for name, _ in inside):
            raise FileError(path, fault)
        self.files = {name: each for name, each in inside if is_data(name)}
        self.left_out = [name for name, _ in named if not (name.startswith(root) and is_data(name))]

    def _name_of(self, entry: ZipInfo) -> str:
        """With / between its parts. It is "" for a folder, and for what a desktop leaves about."""
        name = entry.filename
        if not entry.flag_bits & _IS_UTF_8:
            with suppress(UnicodeError):  # Finder and `zip` write UTF-8, and do not say so
                name = name.encode("cp437").decode()
        name = unicodedata.normalize("NFC", name).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if (name.startswith("/") and parts) or ".." in parts or name[1:2] == ":":
            raise FileError(self._path, f"{quoted(name)} would lie outside the pack's folder.")
        if name.endswith("/") or any(p[0] == "." or p.lower() in _LITTER for p in parts):
            return ""
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise FileError(self._path, f"{quoted(name)} is a link, and a pack holds only files.")
        return "/".join(parts)

    def _root_of(self, names: list[str]) -> str:
        """The folder that wraps the pack, such as "caves/", or ""."""
        roots = [name.removesuffix(MANIFEST) for name in names if name.split("/")[-1] == MANIFEST]
        if not roots:
            cause = f"holds no {MANIFEST}, so it is not a pack. {_advice_for(names)}"
            raise FileError(self._path, cause)
        root = min(roots, key=len)
        if not all(other.startswith(root) for other in roots):
            raise FileError(self._path, "holds several packs. Zip each by itself.")
        return root

    def read(self, name: str) -> bytes:
        entry = self.files[name]
        if entry.flag_bits & _IS_ENCRYPTED:
            raise FileError(self._path, "has a password. Zip it again without one.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            cause = "is compressed in an unusual way. Zip it again with the usual one, Deflate."
            raise FileError(self._path, cause)
        with _explaining_damage(self._path), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)  # no more is inflated, whatever it holds


def _advice_for(names: list[str]) -> str:
    """About a zip that has these files, and no manifest."""
    for name in names:
        if name.split("/")[-1].lower() in (MANIFEST, f"{MANIFEST}.txt"):
            return f"Rename its {quoted(name)} to {MANIFEST}, and zip it again."
    for name in names:
        if name.lower().endswith(".zip"):
            return f"Unzip it, and install the {quoted(name)} that is inside."
    return "`sidewinder pack` makes one."


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if path.is_dir():
        raise FileError(path, "is a folder. `sidewinder pack` makes a zip of it.")
    with _explaining_damage(path):
        file = path.open("rb")
    with file:
        with _explaining_damage(path):
            if _size_of_index(file) > _LARGEST_INDEX:
                raise FileError(path, _TOO_MANY)
            opened = ZipFile(file)
        yield Archive(path, opened)


def _size_of_index(file: BinaryIO) -> int:
    file.seek(max(file.seek(0, 2) - _END_SPAN, 0))
    _, mark, record = file.read(_END_SPAN).rpartition(_END_MARK)
    return int.from_bytes(record[8:12], "little") if mark else 0


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror or error}") from error
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        cause = f"is not a zip, or is damaged or cut off ({error}). Copy it again, whole."
        raise FileError(path, cause) from error
