"""Reading Tiled's XML and JSON files into the shape of its JSON, with a line on each table."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.parsers import expat

from game.level.definitions import Table
from game.util.files import FileError, read_bytes, read_text

_DEEPEST = 64  # in JSON, a group of layers takes two
_TOO_DEEP = f"this nests past the limit of {_DEEPEST} levels."
_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {tag: f"{tag}s" for tag in ("tileset", "tile", "object", "chunk", "frame")}
_JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj", ".tiled-project")
_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([{\[])|([}\]])')


def read_document(path: Path) -> Table:
    """A map, a tileset or a template."""
    data = read_bytes(path)
    if path.suffix.lower() in _JSON_SUFFIXES or re.match(rb"(?:\xef\xbb\xbf)?\s*[\[{]", data):
        return _read_json(path)
    return _XmlReader(path).read(data)


def _read_json(path: Path) -> Table:
    text = read_text(path)
    lines = _lines_of_objects(path, text)
    try:
        document = json.loads(text, object_hook=lambda table: table | {"_line": next(lines)})
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg} at column {error.colno}."
        raise FileError(path, cause, error.lineno) from error
    except RecursionError as error:
        raise FileError(path, _TOO_DEEP) from error
    except ValueError as error:
        raise FileError(path, "a number in it has thousands of digits.") from error
    if not isinstance(document, dict):
        raise FileError(path, "is not a file of Tiled's.")
    return document


def _lines_of_objects(path: Path, text: str) -> Iterator[int]:
    """The line on which each object opens, in the order of closing, as `json` finishes them."""
    opened, line, counted = [], 1, 0
    for token in _BRACKET.finditer(text):
        if token[1]:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            opened.append(line)
            if len(opened) > _DEEPEST:
                raise FileError(path, _TOO_DEEP, line)
        elif token[2] == "}":
            yield opened.pop()
        elif token[2]:
            opened.pop()


class _XmlReader:
    def __init__(self, path: Path) -> None:
        self._path, self._parser = path, expat.ParserCreate()
        self._open: list[tuple[str, Table, list[str]]] = []  # tag, attributes and text
        self._root: Table = {}
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = lambda text: self._open[-1][2].append(text)
        self._parser.EntityDeclHandler = self._parser.AttlistDeclHandler = self._refuse_declaration

    def read(self, data: bytes) -> Table:
        try:
            self._parser.Parse(data, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            line = getattr(error, "lineno", 1)
            raise FileError(self._path, f"this is not valid XML: {error}.", line) from error
        return self._root

    def _refuse_declaration(self, *_: Any) -> None:
        cause = (
            "an XML entity or default is declared here. Tiled writes none, and they are refused."
        )
        raise FileError(self._path, cause, self._parser.CurrentLineNumber)

    def _start(self, tag: str, attributes: Table) -> None:
        attributes["_line"] = self._parser.CurrentLineNumber
        self._open.append((tag, attributes, []))
        if len(self._open) > _DEEPEST:
            raise FileError(self._path, _TOO_DEEP, attributes["_line"])

    def _end(self, _: str) -> None:
        tag, table, texts = self._open.pop()
        if tag in ("data", "chunk"):
            table["data"] = table.pop("_gids", "".join(texts))
        elif tag == "property":
            is_class = table.get("type") == "class"
            table.setdefault("value", table.pop("properties", []) if is_class else "".join(texts))
        if self._open:
            _adopt(*self._open[-1][:2], tag, table)
        else:
            self._root = table | {"type": tag}


def _adopt(parent_tag: str, parent: Table, tag: str, table: Table) -> None:
    """Put an element where Tiled's JSON has it."""

    def append(key: str, item: Any) -> None:
        if not isinstance(parent.get(key), list):
            parent[key] = []
        parent[key].append(item)

    if tag == "tile" and parent_tag in ("data", "chunk"):
        append("_gids", table.get("gid", 0))
    elif parent_tag in ("template", "tile") and tag in ("object", "tileset", "objectgroup"):
        parent[tag] = table
    elif tag in _LAYER_TYPES:
        append("layers", table | {"type": _LAYER_TYPES[tag]})
    elif tag in _LISTS:
        append(_LISTS[tag], table)
    elif tag == "property":
        append("items", table)
    elif tag == "properties":
        parent[tag] = table.get("items", [])
    elif tag == "data":
        parent.update(table, _line=parent["_line"])
    elif tag == "image":
        parent.update(image=table.get("source", ""), transparentcolor=table.get("trans", ""))
    elif tag == "animation":
        parent[tag] = table.get("frames", [])
    elif tag in ("polygon", "polyline"):
        pairs = (point.partition(",") for point in table.get("points", "").split())
        parent[tag] = [{"x": x, "y": y} for x, _, y in pairs]
    elif tag in ("ellipse", "capsule"):
        parent[tag] = True
    elif tag in ("tileoffset", "text"):
        parent[tag] = table
