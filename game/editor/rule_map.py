"""Where on the map a rule has its causes and its effects."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from game.editor import names, places, things, words
from game.editor.board import Board
from game.editor.legend import tables_in
from game.editor.places import Point
from game.editor.words import Written
from game.editor.zones import zones_of
from game.level.definitions import Table
from game.level.values import texts_in

Span = tuple[float, float, float, float]  # left, top, columns and rows
_MOST = 24  # things of one name


class RuleOnMap:
    def __init__(self, board: Board, rule: Table) -> None:
        self._board, self._rules, self._rule = board, board.rules, rule

    @cached_property
    def places(self) -> list[tuple[Point, str]]:
        """The cells that its effects name, each with the prefab that is put there, if any."""
        effects = words.effects(self._rules, self._rule)
        return [(point, effect.prefab()) for effect in effects for point in places.cells_of(effect)]

    @cached_property
    def causes(self) -> list[Span]:
        asked = (
            words.conditions(self._rules, self._rule, is_negated) for is_negated in (False, True)
        )
        return [span for clauses in asked for span in self._named_by(clauses)]

    @cached_property
    def effects(self) -> list[Span]:
        named = self._named_by(words.effects(self._rules, self._rule))
        return [*named, *((*point, 1, 1) for point, _ in self.places)]

    def _named_by(self, clauses: Iterable[Written]) -> Iterator[Span]:
        wanted = [
            (info.about.refers_to, name)
            for clause in clauses
            for info, value in clause.values()
            for name in (texts_in(value) if info.about.refers_to else ())
        ]

        def is_named(entry: Table) -> bool:
            return any(name in wanted for name in names.of_entry(self._rules, entry))

        document = self._board.document
        for rule in tables_in(document.layout.rules, "when") if wanted else ():
            for effect in words.effects(self._rules, rule):
                if any((info.about.defines, value) in wanted for info, value in effect.values()):
                    yield from ((*point, 1, 1) for point in places.cells_of(effect))
        yield from (zone.area for zone in zones_of(document) if (names.ZONE, zone.name) in wanted)
        for thing in things.matching(document, is_named, _MOST, with_linked=True) if wanted else ():
            yield thing.column, thing.row, 1, 1
