"""Which files a pack may hold, so that it unpacks the same on every system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from game.level import audio
from game.level.values import quoted

_TEXT = (".toml", ".replay", ".txt", ".md", ".csv", ".tsv", ".json", ".xml")
_TILED = (".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
_DATA = (*_TEXT, *_TILED, *_PICTURES, *audio.SUFFIXES)
_FORBIDDEN = re.compile(r'[<>:"|?*\\/\x00-\x1f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_LONGEST = 150  # characters; Windows has room for 260 in a whole path


def is_data(name: str) -> bool:
    return name.lower().endswith(_DATA)


def fault_of_part(part: str) -> str:
    """Why no file or folder can have this name everywhere, or ""."""
    if forbidden := _FORBIDDEN.search(part):
        return f"has {forbidden[0]!r} in its name, which Windows forbids"
    if part.endswith((".", " ")):
        return "has a name that ends in a dot or a space, which Windows forbids"
    if _DEVICE.fullmatch(part):
        return "has the name of a device, which Windows forbids"
    return ""


def fault_of_names(names: Iterable[str]) -> str:
    """The first reason why these paths, with / between their parts, cannot be one folder."""
    seen: dict[str, tuple[str, bool]] = {}  # how each path is spelt, and whether it is a file
    for name in names:
        path = PurePosixPath(name)
        if len(name) > _LONGEST or len(name.encode(errors="replace")) > 255:
            return f"the path {quoted(name)} passes the limit of {_LONGEST} characters."
        if fault := next(filter(None, map(fault_of_part, path.parts)), ""):
            return f"{quoted(name)} {fault}. Rename it."
        for each in (path, *path.parents):
            spelt, is_file = str(each), each is path
            key = unicodedata.normalize("NFC", spelt).casefold()
            other, other_is_file = seen.get(key, (spelt, None))
            if other != spelt:
                both = f"{quoted(other)} and {quoted(spelt)} differ only by case or accents"
                return f"{both}, and are one on Windows and macOS. Rename one."
            if other_is_file is not None and (is_file or other_is_file):
                return f"{quoted(spelt)} is there twice."
            seen[key] = spelt, is_file
    return ""
