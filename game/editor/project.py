"""One level open in the editor: its document, its file, and the chores done in the background."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.editor import things
from game.editor.board import Board
from game.editor.checking import Checker
from game.editor.document import Document
from game.editor.forms import Forms
from game.editor.legend import table_at
from game.editor.recovery import Autosave, Leftover
from game.editor.shapes import Spot
from game.editor.storage import LevelFile, open_file
from game.editor.things import Thing
from game.editor.tools import Toolbox
from game.level.audio import audio_files_named
from game.level.images import is_inside
from game.level.problems import LevelError
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.util.errors import GameError

_REST = 0.25  # s without a change, after which the level is checked and kept
_WATCH = 0.5  # s between looks at the files of a map that stays in Tiled
_LONGEST_UNKEPT = 3.0  # s, however busy the user is


class Project:
    def __init__(
        self, file: LevelFile, text: str, mods: Sequence[str] = (), leftover: Leftover | None = None
    ) -> None:
        self.file, self.document = file, Document(file.origin, text)
        self.board = Board(self.document, mods)
        self.toolbox, self.checker = Toolbox(self.board), Checker(self.board)
        self.forms = Forms(self.board, self.toolbox)
        self._autosave = Autosave(leftover)
        self._saved = None if leftover else self.document.version
        self._seen = self._kept = self.document.revision
        self._resting, self._unkept, self._unwatched = _REST, 0.0, 0.0  # s

    @classmethod
    def open(cls, path: Path | None, mods: Sequence[str] = ()) -> "Project":
        return cls(*open_file(path), mods)

    @classmethod
    def recover(cls, leftover: Leftover) -> "Project":
        work = leftover.work
        try:
            return cls(work.file, work.text, work.mods, leftover)
        except GameError:  # a mod that has gone must not keep the work from its maker
            return cls(work.file, work.text, (), leftover)

    @property
    def is_modified(self) -> bool:
        return self.document.version is not self._saved

    @property
    def save_state(self) -> str:
        if self.is_modified:
            return "unsaved"
        if self.file.digest:
            return "saved"
        return "unchanged" if self.file.is_a_copy else "new"

    def save(self, file: LevelFile | None = None, overwrite: bool = False) -> None:
        """Raises ChangedOnDisk rather than overwrite what another program wrote."""
        self.document.commit()
        file = file or self.file
        file.save(self.document.text(), overwrite)
        self.file, self._saved = file, self.document.version
        self._autosave.discard()
        file.bring_pictures(self.own_files)

    @property
    def own_files(self) -> set[str]:
        """The names of its pictures, its sounds and its map's files, from its folder."""
        images = table_at(self.document.layout.rules, "images").values()
        names = [each.get("file") if isinstance(each, dict) else each for each in images]
        names += audio_files_named(self.document.layout.rules)
        if link := self.document.linked_map:
            home = self.file.origin.path.parent
            names += [os.path.relpath(each, home) for each in link.files if is_inside(home, each)]
        return {name for name in names if isinstance(name, str)}

    def _watch_linked_map(self, seconds: float) -> None:
        self._unwatched += seconds
        if (link := self.document.linked_map) and self._unwatched > _WATCH:
            self._unwatched = 0.0
            if link.has_changed:
                self.document.read_map_again()

    def do_chores(self, seconds: float) -> None:
        self._watch_linked_map(seconds)
        revision = self.document.revision
        self._resting = self._resting + seconds if revision == self._seen else 0.0
        self._unkept = self._unkept + seconds if revision != self._kept else 0.0
        self._seen, is_at_rest = revision, self._resting >= _REST
        self.checker.update(may_begin=is_at_rest and not self.toolbox.dragging)
        is_due = revision != self._kept and (is_at_rest or self._unkept > _LONGEST_UNKEPT)
        if not self._autosave.is_writing() and is_due:
            self.keep()

    def keep(self) -> None:
        """Put unsaved work where the next start will find it."""
        self._kept = self.document.revision
        if self.is_modified:
            mods = self.board.chosen_mods
            self._autosave.keep(replace(self.file), mods, self.document.snapshot())
        else:
            self._autosave.discard()

    def close(self) -> None:
        """Unsaved work is dropped."""
        self._autosave.discard()
        self._autosave.close()
        self.checker.close()

    def load_level(self, start: Spot | None = None) -> LoadedLevel:
        return playable(self.source(start), self.board.chosen_mods)

    def source(self, start: Spot | None = None) -> Source:
        """The level as it stands, with player 1 moved to `start` if a body can stand there."""
        document = self.document
        document.commit()
        self.board.catch_up()
        try:
            body = things.players(document).get(1)
            is_movable = body not in things.of_linked_map(document)
            if (
                start
                and is_movable
                and document.holds(*start)
                and not self.board.tiles.is_solid(*start)
            ):
                things.remove(document, [body] if body else [])
                entry = body.entry if body else {"prefab": "walker", "player": 1}
                things.add(document, [Thing(entry, *start, number=0)])
            return document.snapshot().source()
        finally:
            document.roll_back()


def playable(source: Source, mods: Sequence[str]) -> LoadedLevel:
    try:
        return load_level(source, mods)
    except LevelError as error:
        first = next(each for each in error.problems if each.severity == "error")
        raise GameError(f"The level cannot be played yet: {first.message}") from error
