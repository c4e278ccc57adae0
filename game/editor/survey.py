"""What there is to show over a map: seats, routes, gates, tags, links, zones and rules."""

from functools import cached_property

from game.editor import links, places, placing, things
from game.editor.board import Board
from game.editor.legend import tables_in
from game.editor.places import Point
from game.editor.rule_map import RuleOnMap
from game.editor.shapes import Area
from game.editor.things import Thing
from game.editor.zones import Zone, zones_of
from game.level import spawns
from game.level.definitions import Table

_MOST = 200  # of each kind; more would be a haze


class Survey:
    """Each part is worked out when first wanted, and kept until an edit."""

    def __init__(self, board: Board) -> None:
        self._board, self._document, self._rules = board, board.document, board.rules
        self.revision = board.things_revision
        self._partners: dict[object, list[Thing]] = {}

    @cached_property
    def players(self) -> dict[float, Thing]:
        return things.players(self._document)

    @cached_property
    def is_rival(self) -> dict[float, bool]:
        return {n: placing.is_rival(self._rules, each.entry) for n, each in self.players.items()}

    @cached_property
    def outside(self) -> list[Thing]:
        listed = things.spawned(self._document.layout)
        return [thing for thing in listed if not self._document.holds(*thing.spot)][:_MOST]

    @cached_property
    def routes(self) -> list[tuple[Thing, list[Point]]]:
        def routes_of(entry: Table) -> list[list[Point]]:
            return [each.points for each in places.routes_of(self._rules, entry) if each.points]

        walkers = things.matching(self._document, routes_of, _MOST, with_linked=True)
        return [(thing, route[:_MOST]) for thing in walkers for route in routes_of(thing.entry)]

    @cached_property
    def gates(self) -> list[tuple[Thing, str]]:
        """The middle cell of each, with its place in the order."""
        by_step: dict[tuple[str, int], list[Thing]] = {}
        for thing, gate in placing.gates(self._board):
            by_step.setdefault((gate.goal, gate.step or 0), []).append(thing)
        gates = sorted(by_step.items())[:_MOST]
        return [(cells[len(cells) // 2], str(n)) for n, (_, cells) in enumerate(gates, start=1)]

    @cached_property
    def tagged(self) -> list[Thing]:
        return things.matching(
            self._document, lambda entry: spawns.TAG.name in entry, _MOST, with_linked=True
        )

    @cached_property
    def links(self) -> list[tuple[Thing, Thing]]:
        return links.all_links(self._board)

    def partners(self, chosen: Thing) -> list[Thing]:
        if chosen.identity not in self._partners:
            self._partners[chosen.identity] = links.linked_to(self._board, chosen)
        return self._partners[chosen.identity]

    @cached_property
    def zones(self) -> list[Zone]:
        """With those of a linked map, which have no number."""
        parts = [part for named in self._rules.level.zones.values() for part in named]
        theirs = [Zone(-1, part.name, Area(*part.rect)) for part in parts]
        return (zones_of(self._document) + theirs)[:_MOST]

    @cached_property
    def rules(self) -> list[RuleOnMap]:
        listed = tables_in(self._document.layout.rules, "when")[:_MOST]
        return [RuleOnMap(self._board, rule) for rule in listed]
