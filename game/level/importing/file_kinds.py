"""Telling what a file is that is neither a level nor a map, so that its refusal can say so."""

import re
from pathlib import Path

from game.util.files import FileError, read_bytes

_AS_TILED_OR_CSV = "Export it as a Tiled map, or one layer of it as CSV."
# These would pass for an array, and be misread.
_CERTAIN = {
    rb'\A[\s\xef\xbb\xbf]*\{\s*"__header__"|"jsonVersion"\s*:|"__cWid"\s*:': (
        f"is an LDtk file, which the game cannot read. {_AS_TILED_OR_CSV}"
    ),
    rb'"ogmoVersion"\s*:|"_eid"\s*:': (
        "is an Ogmo Editor file, which the game cannot read. Save one layer's array as .txt."
    ),
    rb"\A\{\\rtf": "is rich text (RTF). Save it as plain text.",
}
_LIKELY = {
    rb"(?s)\APK\x03\x04.*(?:xl/workbook|opendocument\.spreadsheet)": (
        "is a spreadsheet. Save it as CSV."
    ),
    rb"(?s)\APK\x03\x04.*(?:word/document|opendocument\.text)": (
        "is a word processor's document. Save it as plain text."
    ),
    rb"\APK(?:\x03\x04|\x05\x06)": (
        "is a zip archive. If it is a pack of levels, use  sidewinder install; if not, unpack it."
    ),
    rb"\A(?:\x1f\x8b|7z\xbc\xaf|Rar!)": "is a compressed archive. Unpack it.",
    rb"\A(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)": "is a picture, not a level or a map.",
    rb"\A(?:OggS|ID3|RIFF....WAVE)": "is a sound, and not a level or a map.",
    rb"\A%PDF": "is a PDF document, and not a level or a map.",
    rb"(?i)\A\s*<(?:!doctype )?html": "is a web page. Download the file itself, and not its page.",
    rb'"type"\s*:\s*"world"': "is a Tiled world. Open one of its maps.",
    rb'"automappingRulesFile"\s*:|"propertyTypes"\s*:': "is a Tiled project. Open one of its maps.",
    rb"(?m)^(?:fingerprint|play) = [\w+/]": "is a replay. Use  sidewinder watch.",
}
_LEVEL_TEXT = (
    rb"""(?m)^[ \t]*(?:tiles[ \t]*=[ \t]*(?:'''|\"\"\")|\[(?:legend|goal|\[spawn\])\]\s*$)"""
)
_LEVEL_KEYS = rb"(?m)^[ \t]*(?:tiles|map|size)[ \t]*="
_MAP_TEXT = rb'<map\s|"tilewidth"\s*:'


def refuse_other_kinds(path: Path, data: bytes) -> None:
    """Before a file is taken for a bare array."""
    is_misnamed = ".toml" in map(str.lower, path.suffixes) and re.search(_LEVEL_KEYS, data)
    if is_misnamed or re.search(rb"(?m)^\[(?:legend|goal|\[spawn\])\]\s*$", data):
        raise _misnamed_level(path)
    if cause := _cause_in(data, _CERTAIN):
        raise FileError(path, cause)


def explained(path: Path, error: FileError) -> FileError:
    """A better refusal of a file that could not be read, if it is of another kind."""
    try:
        data = read_bytes(path) if path.is_file() else b""
    except (FileError, OSError):
        return error
    is_toml = path.suffix.lower() == ".toml"
    if re.search(_LEVEL_TEXT, data[:100_000]) and not data.startswith(b"PK"):
        return _misnamed_level(path) if path.suffix.lower() in (".txt", ".json", ".csv") else error
    if cause := _cause_in(data, _CERTAIN | _LIKELY):
        return FileError(path, cause)
    if is_toml and re.search(_MAP_TEXT, data):
        return FileError(path, "is a Tiled map. Give it back its ending, .tmx or .tmj.")
    return error


def _cause_in(data: bytes, causes: dict[bytes, str]) -> str:
    return next((cause for sign, cause in causes.items() if re.search(sign, data)), "")


def _misnamed_level(path: Path) -> FileError:
    name = f"{re.sub(r'(?i)[.]toml$', '', path.stem)}.toml"
    return FileError(
        path,
        f"is a level, but its name ends in {path.suffix or 'nothing'}. Rename it to {name}. "
        "Windows and macOS may hide that ending.",
    )
