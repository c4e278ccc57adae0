"""Packs: a folder of levels with a pack.toml, which names them and holds what they share."""

import copy
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.ecs.fields import setting, settings_of
from game.level.definitions import Definitions, Table
from game.level.linking import depth_in
from game.level.problems import Findings, LevelError, Place, Problem, TooManyProblems
from game.level.source import Source
from game.level.values import Validator, quoted
from game.util.errors import unknown

MANIFEST = "pack.toml"
FORMAT = 1
MOST_LEVELS = 500
SHARED = ("prefabs", "tile", "legend", "images", "sounds")
_LEVEL_SUFFIXES = (".toml", ".tmx", ".tmj")
_MAP_KEYS = ("tiles", "map", "size")


@dataclass(frozen=True)
class _Header:
    format: int = setting(FORMAT, "The version of the file format.", low=1)
    name: str = setting("", "The pack's heading in the list of levels.")
    author: str = setting("", "Shown beside the heading.")
    levels: tuple[str, ...] = setting((), "The files' names, in order, without .toml.")


@dataclass(frozen=True)
class Pack:
    manifest: Source
    name: str
    author: str
    levels: tuple[Path, ...]

    @property
    def folder(self) -> Path:
        return self.manifest.path.parent


def is_manifest(source: Source) -> bool:
    """A level may be called pack.toml too, and then it has a map."""
    return source.path.name == MANIFEST and not any(key in source.table for key in _MAP_KEYS)


def manifest_in(folder: Path) -> Source | None:
    if os.path.isfile(path := folder / MANIFEST):  # noqa: PTH113 (Path's raises for a long name)
        source = Source(path)
        return source if is_manifest(source) else None
    return None


def pack_of(level: Path) -> Pack | None:
    """The pack whose folder this file lies in. Raises GameError if its pack.toml has a fault."""
    manifest = manifest_in(level.parent)
    return read_pack(manifest) if manifest else None


def read_pack(manifest: Source) -> Pack:
    findings, folder = Findings(), manifest.path.parent
    with suppress(TooManyProblems):
        header = _read_header(manifest.table, findings)
        levels = _find_levels(folder, header.levels, findings)
    if findings.errors:
        raise LevelError(manifest.path, manifest.problems(findings))
    return Pack(manifest, header.name.strip() or folder.resolve().name, header.author, levels)


def _read_header(table: Table, findings: Findings) -> _Header:
    if type(table.get("format")) is int and table["format"] > FORMAT:
        message = f"this pack has format {table['format']}, and this game reads up to {FORMAT}."
        findings.error(("format",), f"{message} Update the game.")
        return _Header()
    validator, known = Validator(findings, Definitions()), (*settings_of(_Header), *SHARED)
    for key, value in table.items():
        if key not in known:
            findings.error((key,), unknown("key", key, known))
        elif key in SHARED:
            validator.table(value, (key,), key, f"[{key}]")
    plain = {key: value for key, value in table.items() if key in settings_of(_Header)}
    header = _Header(**validator.fields(_Header, plain, (), "pack"))
    if not header.levels and not findings.errors:
        example = 'levels = ["first", "second"], above the first [table]'
        findings.error(("levels",), f"a pack needs its levels in order, as in {example}.")
    return header


def _find_levels(folder: Path, names: tuple[str, ...], findings: Findings) -> tuple[Path, ...]:
    if len(names) > MOST_LEVELS:
        findings.error(("levels",), f"this passes the limit of {MOST_LEVELS} levels a pack.")
        return ()
    files = {path.name: path for path in folder.iterdir() if path.suffix in _LEVEL_SUFFIXES}
    del files[MANIFEST]
    levels: list[Path] = []
    for number, name in enumerate(names):
        found = (files.get(name + suffix) for suffix in (*_LEVEL_SUFFIXES, ""))
        if (level := next(filter(None, found), None)) in levels:
            findings.error(("levels", number), f"{quoted(name)} is listed twice.")
        elif level:
            levels.append(level)
        else:
            missing = unknown("level", name, [path.stem for path in files.values()])
            findings.error(("levels", number), f"{missing} Levels lie beside {MANIFEST}.")
    return tuple(levels)


class Shared:
    """What a level takes from the pack.toml beside it, if there is one."""

    def __init__(self, source: Source) -> None:
        # A level that comes out of a replay has no text, and holds what it shared already.
        self._manifest = (
            manifest_in(source.path.parent) if source.conversion or source.text else None
        )
        self._own = source.table
        if self._manifest and not source.has_shared:
            tables = {
                key: _over(key, shared, source.table.get(key, {}))
                for key in SHARED
                if isinstance(shared := self._manifest.table.get(key), dict)
            }
            source = copy.copy(source)
            source.table, source.has_shared = source.table | tables, True
        self.source = source

    @property
    def prefabs(self) -> dict[str, Table]:
        tables = self._manifest.table.get("prefabs") if self._manifest else None
        named = tables.items() if isinstance(tables, dict) else ()
        return {name: table for name, table in named if isinstance(table, dict)}

    def problems(self, source: Source, findings: Findings) -> list[Problem]:
        """The level's, of which those that lie in pack.toml say so."""
        relabelled = Findings()
        for place, severity, message in findings.items:
            if self._manifest and _depth(self._manifest.table, place) > _depth(self._own, place):
                place, message = (), f"in {MANIFEST}:{self._manifest.line_of(place)}: {message}"
            relabelled.items[place, severity, message] = None
        return source.problems(relabelled)


def _depth(table: object, place: Place) -> int:
    """How many steps of a place a file has, if that is a place in the shared tables."""
    return depth_in(table, place) if place[1:] and place[0] in SHARED else 0


def _over(key: str, shared: Table, own: object) -> object:
    """A level changes a pack's prefab or tile field by field, and replaces anything else."""
    if not isinstance(own, dict):
        return own
    merged = shared | own
    for name in shared.keys() & own.keys() if key in ("prefabs", "tile") else ():
        base, changes = shared[name], own[name]
        are_tables = isinstance(base, dict) and isinstance(changes, dict)
        if are_tables and changes.get("extends", name) == name:
            merged[name] = _changed(base, changes)
    return merged


def _changed(base: Table, changes: Table) -> Table:
    table = dict(base)
    for key, given in changes.items():
        if key != "extends":
            had = table.pop(key, None)  # it goes last, since the last of two steerings counts
            given = {} if given is True and isinstance(had, dict) else given
            table[key] = had | given if isinstance(had, dict) and isinstance(given, dict) else given
    return table
