"""The places that a level's values name, such as waypoints. A setting declares that it is one."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from game.ecs.fields import FieldInfo, PlaceKind, settings_of
from game.editor import things, words
from game.editor.board import Board
from game.editor.legend import table_at, tables_in
from game.editor.rules import Rules
from game.editor.shapes import Area
from game.editor.things import Thing
from game.editor.toml_edits import Keys
from game.level.definitions import Table
from game.level.rules import Zone
from game.util import limits

Point = tuple[float, float]  # column, row


class Place(NamedTuple):
    keys: Keys
    kind: PlaceKind
    value: Any

    @property
    def points(self) -> list[Point]:
        """Of an area, its first and its last cell. None at all if the value is malformed."""
        return points_of(self.kind, self.value)

    def moved(self, across: float, down: float, within: Area | None = None) -> Any:
        """Its value. With `within`, each of a route's cells goes only if it lies in there."""
        goes = [not within or within.holds(*Thing({}, *each).spot) for each in self.points]
        if self.kind == "route":
            pairs = zip(self.value, goes, strict=True)
            return [_moved(each, across, down) if does else each for each, does in pairs]
        return _moved(self.value, across, down) if all(goes) else self.value


def _moved(value: list[float], across: float, down: float) -> list[float]:
    return [round(value[0] + across, 6), round(value[1] + down, 6), *value[2:]]


def _are_numbers(value: Any, count: int) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == count
        and all(type(each) in (int, float) and abs(each) <= limits.DISTANCE for each in value)
    )


def points_of(kind: PlaceKind, value: Any) -> list[Point]:
    if kind == "area" and _are_numbers(value, 4):
        left, top, columns, rows = value
        return [(left, top), (left + columns - 1, top + rows - 1)]
    cells = value if kind == "route" and isinstance(value, list | tuple) else [value]
    is_valid = kind != "area" and all(_are_numbers(each, 2) for each in cells)
    return [(column, row) for column, row in cells] if is_valid else []


def cells_of(effect: words.Written) -> list[Point]:
    cells = [value for info, value in effect.values() if info.about.place == "cell"]
    return [point for value in cells for point in points_of("cell", value)]


def _among(rules: Rules, infos: Mapping[str, FieldInfo], table: Table, at: Keys) -> Iterator[Place]:
    for key, value in table.items():
        about = infos[key].about if key in infos else None
        if about and about.place and points_of(about.place, value):
            yield Place((*at, key), about.place, value)
        elif about and about.holds_components:
            yield from in_components(rules, table_at(table, key), (*at, key))


def in_components(rules: Rules, table: Table, at: Keys = ()) -> Iterator[Place]:
    """In a prefab, a legend entry or any other table of components."""
    for name in table:
        if kind := rules.definitions.components.get(name):
            yield from _among(rules, settings_of(kind), table_at(table, name), (*at, name))


def in_rule(rules: Rules, rule: Table, at: Keys = ()) -> Iterator[Place]:
    for word, table, keys, _ in words.clauses(rules, rule):
        yield from _among(rules, word.fields, table, (*at, *keys))
        if word.component_field:
            yield from in_components(rules, table, (*at, *keys))


def _outside_spawns(rules: Rules, top: Table) -> Iterator[Place]:
    for section in ("legend", "prefabs"):
        for name in table_at(top, section):
            yield from in_components(rules, table_at(top, section, name), (section, name))
    for number, zone in enumerate(tables_in(top, "zone")):
        yield from _among(rules, settings_of(Zone), zone, ("zone", number))
    for number, rule in enumerate(tables_in(top, "when")):
        yield from in_rule(rules, rule, ("when", number))


def move(board: Board, across: int, down: int, within: Area | None = None) -> None:
    """Every place of the level, or those within an area."""
    document, rules = board.document, board.rules
    for place in list(_outside_spawns(rules, document.layout.rules)):
        document.set(place.keys, place.moved(across, down, within))
    changes = {
        number: values
        for number, table in enumerate(document.layout.spawns)
        if (values := moves_in(rules, table, across, down, within))
    }
    if changes:
        document.set_layout(document.layout.with_spawns_changed(changes))


def moves_in(
    rules: Rules, entry: Table, across: float, down: float, within: Area | None = None
) -> dict[Keys, Any]:
    """The values that move the places of one thing."""
    return {
        place.keys: moved
        for place in in_components(rules, entry)
        if (moved := place.moved(across, down, within)) != place.value
    }


def carried(rules: Rules, thing: Thing, across: float, down: float) -> Thing:
    """A copy of a thing elsewhere, whose route has come along."""
    entry = things.with_values(thing.entry, moves_in(rules, thing.entry, across, down))
    return thing.moved(across, down)._replace(entry=entry)


def routes_of(rules: Rules, entry: Table) -> list[Place]:
    """Each setting of a thing that holds a route, even an empty one, and even from its prefab."""
    return [
        Place((rules.definitions.name_of(kind), name), "route", getattr(component, name))
        for kind, component in rules.blueprint(entry).components.items()
        for name, info in settings_of(kind).items()
        if info.about.place == "route"
    ]
