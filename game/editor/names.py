"""The names that a field may hold: the game's, such as prefabs, and those that a level coins."""

from collections.abc import Iterator
from itertools import chain

from game.ecs.fields import settings_of
from game.editor import links, places, things, words, zones
from game.editor.board import Board
from game.editor.legend import tables_in
from game.editor.rules import Rules
from game.editor.shapes import Spot
from game.level import spawns
from game.level.definitions import Table
from game.level.problems import Findings
from game.level.rule_names import defined_by_thing
from game.level.rules import PLAYERS, Name, RuleSettings
from game.level.values import texts_in
from game.util.errors import GameError
from game.util.text import numbered

TAG, ZONE, TILE = "tag", "zone", "tile"


def known(board: Board, kind: str) -> list[str]:
    for each, given in board.rules.validator(Findings()).names.items():
        if each == kind:
            return sorted(given)
    return sorted({name for each, name in _coined(board) if each == kind})


def _coined(board: Board) -> Iterator[Name]:
    document, rules = board.document, board.rules
    yield TAG, PLAYERS
    yield from ((ZONE, zone.name) for zone in zones.zones_of(document))
    yield from ((ZONE, name) for name in rules.level.zones)  # those of a linked map
    for entry in things.entries(document):
        yield from of_entry(rules, entry)
    for rule in tables_in(document.layout.rules, "when"):
        values = [(info, rule.get(name)) for name, info in settings_of(RuleSettings).items()]
        values += [pair for effect in words.effects(rules, rule) for pair in effect.values()]
        for info, value in values:
            for text in filter(lambda each: isinstance(each, str) and each, texts_in(value)):
                if info.about.defines:
                    yield info.about.defines, text
                elif info.about.names == "prefab":
                    yield from of_entry(rules, {"prefab": text})


def of_entry(rules: Rules, entry: Table) -> list[Name]:
    tag = entry.get(spawns.TAG.name)
    return [*defined_by_thing(rules.blueprint(entry)), *([(TAG, str(tag))] if tag else [])]


def can_be_pointed_at(rules: Rules, kind: str) -> bool:
    """Whether things on the map have such names."""
    fields = chain.from_iterable(
        settings_of(k).values() for k in rules.definitions.components.values()
    )
    return any(info.about.defines == kind for info in fields)


def pointed_at(board: Board, kind: str, spot: Spot) -> str:
    """Such a name of the thing on a cell. One that has none to itself is given one."""
    standing = things.things_at(board.document, spot)[::-1]
    for thing in standing:
        if name := dict(of_entry(board.rules, thing.entry)).get(kind):
            return name if kind == TAG else links.name_apart(board, thing) or name
    for thing in things.of_linked_map(board.document):
        if thing.spot == spot and (name := dict(of_entry(board.rules, thing.entry)).get(kind)):
            return name
    if kind == TAG and standing:
        name = _free_tag(board, standing[0].name)
        things.change(board.document, standing[0], {(spawns.TAG.name,): name})
        return name
    if kind == TAG and (name := _tag_of_arrival(board, spot)):
        return name
    raise GameError(f"There is no {'thing' if kind == TAG else kind} there.")


def _tag_of_arrival(board: Board, spot: Spot) -> str:
    """Of what a rule makes on that cell. A new one goes to all that the rule makes like it."""
    for number, rule in enumerate(tables_in(board.document.layout.rules, "when")):
        arrivals = [each for each in words.effects(board.rules, rule) if each.prefab()]
        for effect in (each for each in arrivals if TAG in each.word.fields):
            if spot not in [things.Thing({}, *point).spot for point in places.cells_of(effect)]:
                continue
            entry = {"prefab": effect.prefab(), TAG: effect.table.get(TAG, "")}
            if name := dict(of_entry(board.rules, entry)).get(TAG):
                return name
            name = _free_tag(board, effect.prefab())
            for each in arrivals:
                is_alike = each.word is effect.word and each.prefab() == effect.prefab()
                if is_alike and not each.table.get(TAG):
                    board.document.set(("when", number, *each.keys, TAG), name)
            return name
    return ""


def _free_tag(board: Board, stem: str) -> str:
    taken = known(board, TAG)
    return next(name for name in numbered(stem, " ") if name not in taken)


def follow(board: Board, before: Table, after: Table) -> None:
    """A thing has changed. Rules go on referring to it, if it has taken another name."""
    now = dict(of_entry(board.rules, after))
    for kind, old in of_entry(board.rules, before):
        if now.get(kind, old) != old:
            rename(board, kind, old, now[kind])


def rename(board: Board, kind: str, old: str, new: str) -> None:
    """In the rules that refer to it, once nothing has the old name any more."""
    if old in known(board, kind):
        return
    for number, rule in enumerate(tables_in(board.document.layout.rules, "when")):
        for clause in words.clauses(board.rules, rule):
            for info, value in clause.values():
                if info.about.refers_to == kind and old in texts_in(value):
                    renamed = [new if each == old else each for each in texts_in(value)]
                    keys = ("when", number, *clause.keys, info.name)
                    board.document.set(keys, renamed if isinstance(value, list) else new)
