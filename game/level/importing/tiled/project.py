"""A Tiled project's classes, whose members' defaults are in no map."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.level.definitions import Table
from game.level.importing.tiled.documents import read_document
from game.level.importing.tiled.model import Part, is_file
from game.level.importing.tiled.properties import Members, by_name
from game.util.files import FileError

_FOLDERS_UP = 2


class Project:
    """The one in the map's folder, or else in the nearest of the two above it."""

    def __init__(self, map_file: Path) -> None:
        folders = map_file.absolute().parents[: _FOLDERS_UP + 1]
        found = (file for each in folders for file in sorted(each.glob("*.tiled-project")))
        self.file = next(filter(is_file, found), None)
        self.fault = ""
        self._classes: dict[str, Table] = {}
        try:
            kinds = read_document(self.file).get("propertyTypes") if self.file else None
        except FileError as error:
            kinds, self.fault = None, str(error)
        for kind in kinds if isinstance(kinds, list) else ():
            with suppress(KeyError, TypeError, ValueError):  # an enum has no members
                self._classes[kind["name"]] = dict(by_name(kind["members"]))

    def properties_of(self, part: Part) -> Table:
        """Its own, over those of its class."""
        given = self.defaults(part.class_ or part.type) | part.properties
        return {name: self.filled(value) for name, value in given.items()}

    def defaults(self, kind: str) -> Table:
        return self._classes.get(kind, {})

    def filled(self, value: Any) -> Any:
        if not isinstance(value, Members):
            return value
        members = Members(self.defaults(value.kind) | value)
        members.kind = value.kind
        return members
