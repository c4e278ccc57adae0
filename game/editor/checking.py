"""Finding a level's problems, and the cells at which they lie, while the user works on."""

import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from game.editor import things
from game.editor.board import Board
from game.editor.document import Snapshot
from game.editor.layout import Layout
from game.editor.legend import Legend
from game.editor.map_styles import TextStyle
from game.editor.rules import Rules
from game.editor.shapes import Spot
from game.editor.toml_edits import Keys, depth_within
from game.level.pack import Shared
from game.level.problems import Findings, MapRow, Place, Severity, TooManyProblems
from game.level.reading import read_level
from game.lint import lint
from game.util.errors import GameError

_MOST_SPOTS = 50  # of one problem


class Mark(NamedTuple):
    severity: Severity
    message: str
    spots: Sequence[Spot] = ()
    culprit: Keys = ()  # a value of the file that can be taken out, as no form may list it
    rule: int | None = None  # the number of the [[when]] that it lies in


def find_marks(snapshot: Snapshot, rules: Rules) -> list[Mark]:
    """Errors first."""
    marks = [Mark("error", message) for message in rules.mod_problems]
    findings, level = Findings(names_may_be_missing=bool(marks)), None
    try:
        with suppress(TooManyProblems):
            level = read_level(Shared(snapshot.source()).source, rules.definitions, findings)
    except GameError as error:
        marks.append(Mark("error", str(error)))
    for place, severity, message in findings.items:
        spots = _spots_of(place, message, snapshot)
        culprit = _culprit(place, snapshot.layout)
        marks.append(Mark(severity, message, spots, culprit, _rule_at(place)))
    for issue in lint(level, rules.mods.registry) if level and not findings.errors else ():
        spots = [issue.cell] if issue.cell else []
        marks.append(Mark(issue.severity, issue.message, spots, rule=_rule_at(issue.place)))
    marks += _unnamed_mods(snapshot, rules)
    return sorted(marks, key=lambda mark: mark.severity != "error")


def _unnamed_mods(snapshot: Snapshot, rules: Rules) -> list[Mark]:
    """A level that works only while a mod happens to be on would fail for everyone else."""
    unnamed = rules.mods.chosen.keys() - set(rules.level.settings.mods)
    text = snapshot.layout.text if unnamed else ""
    used = {
        mod: name
        for (kind, name), mod in rules.mods.registry.owners.items()
        if mod in unnamed
        and kind in ("component", "prefab", "goal")
        and re.search(rf"\b{re.escape(str(name))}\b", text)
    }
    return [
        Mark("warning", f'{name} comes from the mod "{mod}". Add that to mods, in the Level tab.')
        for mod, name in used.items()
    ]


def _rule_at(place: Place) -> int | None:
    match place:
        case ("when", int(number), *_):
            return number
    return None


def _culprit(place: Place, layout: Layout) -> Keys:
    keys = tuple(key for key in place if not isinstance(key, MapRow))
    table = layout.rules | {"spawn": layout.spawns}
    is_given = depth_within(table, keys) == len(keys)
    return keys if is_given and keys[:1] != ("tiles",) and keys != ("spawn",) else ()


def _spots_of(place: Place, message: str, snapshot: Snapshot) -> list[Spot]:
    codes, layout = snapshot.grid.codes, snapshot.layout
    match place:
        case ("spawn", int(number), *_):
            return [thing.spot for thing in things.spawned(layout)[number : number + 1]]
        case ("legend", str(character), *_) if len(character) == 1:
            is_there = codes == ord(character)
        case ("tiles", MapRow()) if isinstance(snapshot.style, TextStyle):
            strays = np.setdiff1d(codes, list(Legend(layout.rules, True).cells)).tolist()
            is_there = np.isin(codes, [code for code in strays if f'"{chr(code)}" at' in message])
        case _:
            return []
    return [(column, row) for row, column in np.argwhere(is_there)[:_MOST_SPOTS].tolist()]


class Checker:
    """Works in another thread, so that no stroke waits for it."""

    def __init__(self, board: Board) -> None:
        self.marks: list[Mark] = []
        self._board, self._worker = board, ThreadPoolExecutor(1)
        self._running: Future[list[Mark]] | None = None
        self._revision = -1  # of the document, when the last check began

    @property
    def is_current(self) -> bool:
        return self._running is None and self._revision == self._board.document.revision

    def update(self, may_begin: bool) -> None:
        if self._running and self._running.done():
            finished, self._running = self._running, None
            self.marks = finished.result()
        if may_begin and self._running is None and not self.is_current:
            self._board.catch_up()
            document = self._board.document
            self._revision = document.revision
            self._running = self._worker.submit(find_marks, document.snapshot(), self._board.rules)

    def take_out(self, mark: Mark) -> None:
        """Not after a change, when the same keys might lead to something else."""
        document = self._board.document
        match mark.culprit if self.is_current else ():
            case ("spawn", int(number), *keys):
                change = {tuple(keys): None} if keys else None
                document.set_layout(document.layout.with_spawns_changed({number: change}))
            case (_, *_):
                document.set(mark.culprit, None)

    def close(self) -> None:
        self._worker.shutdown(wait=False)
