"""Things that work together, such as a door and its keys, or portals. A shared name joins them."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any, NamedTuple

from game.components import Sprite
from game.ecs.fields import settings_of
from game.editor import things
from game.editor.board import Board
from game.editor.legend import table_at
from game.editor.rules import Rules
from game.editor.things import Thing
from game.editor.toml_edits import Keys
from game.engine.traits import Blocks, Opens, Teleports
from game.level.definitions import Table
from game.outlook.passage import Link, link_of
from game.util.errors import GameError

_MOST = 100  # more lines would only be a haze
_MOST_RENAMED = 10_000
_OTHER_END: dict[type, type] = {Blocks: Opens, Opens: Blocks, Teleports: Teleports}
# For new links, so that a player can tell what goes with what.
_TINTS = {
    "green": "#6fe07a",
    "pink": "#ff8ad8",
    "cyan": "#5fe3f0",
    "orange": "#ff9a3c",
    "violet": "#a98aff",
}
_PROBE = "a name"


class End(NamedTuple):
    trait: Blocks | Opens | Teleports
    link: Link

    @property
    def side(self) -> tuple[type, Link]:
        return type(self.trait), self.link

    @property
    def other_side(self) -> tuple[type, Link]:
        return _OTHER_END[type(self.trait)], self.link

    def fits(self, other: "End") -> bool:
        """Whether a shared name would join them."""
        return _OTHER_END[type(self.trait)] is type(other.trait) and self.link[0] is other.link[0]


def ends_of(rules: Rules, entry: Table) -> list[End]:
    ends = [End(each, (each.what, n)) for each in rules.traits(entry, Opens) for n in each.names]
    ends += [End(each, link_of(each)) for each in rules.traits(entry, Blocks)]
    return ends + [End(each, link_of(each)) for each in rules.traits(entry, Teleports)]


def _having(board: Board, sides: set[tuple[type, Link]], most: int) -> list[Thing]:
    def has_one(entry: Table) -> bool:
        return any(end.side in sides for end in ends_of(board.rules, entry))

    return things.matching(board.document, has_one, most) if sides else []


def linked_to(board: Board, chosen: Thing) -> list[Thing]:
    wanted = {end.other_side for end in ends_of(board.rules, chosen.entry)}
    return [each for each in _having(board, wanted, _MOST + 1) if each.spot != chosen.spot][:_MOST]


def all_links(board: Board) -> list[tuple[Thing, Thing]]:
    """From each opener to what it opens, and from each portal to the next."""
    rules = board.rules
    linkable = things.matching(board.document, lambda entry: ends_of(rules, entry), 5 * _MOST)
    by_side: dict[tuple[type, Link], list[Thing]] = {}
    for thing in linkable:
        for end in ends_of(rules, thing.entry):
            by_side.setdefault(end.side, []).append(thing)
    pairs: list[tuple[Thing, Thing]] = []
    for (trait, link), listed in by_side.items():
        if trait is Opens:
            shut = by_side.get((Blocks, link), [])
            pairs += [(opener, each) for opener in listed[:_MOST] for each in shut[:_MOST]]
        elif trait is Teleports and listed[1:]:
            pairs += zip(listed, listed[1:] + listed[:1], strict=True)
    return pairs[: 2 * _MOST]


def _fitting_ends(rules: Rules, start: Thing, finish: Thing) -> tuple[End, End] | None:
    ours, theirs = (ends_of(rules, thing.entry) for thing in (start, finish))
    return next(((one, other) for one in ours for other in theirs if one.fits(other)), None)


def can_link(rules: Rules, start: Thing, finish: Thing) -> bool:
    return start != finish and _fitting_ends(rules, start, finish) is not None


def link(board: Board, start: Thing, finish: Thing) -> str:
    """Gives the name that they then share.

    It is the start's own, or else the other's, unless that is the default which all things have.
    """
    rules = board.rules
    if not (ends := _fitting_ends(rules, start, finish)):
        raise GameError(f"This {start.name} does not work together with that {finish.name}.")
    pairs = list(zip((start, finish), ends, strict=True))
    wholes = [_whole(board, thing, end) for thing, end in pairs]
    named = [(thing, end) for thing, end in pairs if _keeps_its_name(board, thing, end, pairs)]
    name = named[0][1].link[1] if named else _new_name(board, pairs)
    tint = _tint_of(rules, named[0][0].entry) if named else _TINTS.get(name)
    for whole, (thing, end) in zip(wholes, pairs, strict=True):
        if end.link[1] != name:
            things.change_all(board.document, whole, _renaming(rules, thing, end, name, tint))
    return name


def name_apart(board: Board, thing: Thing) -> str | None:
    """Give a door that nothing opens a name of its own, if it has only the default. Says which."""
    rules, ends = board.rules, ends_of(board.rules, thing.entry)
    if not ends or linked_to(board, thing) or _keeps_its_name(board, thing, ends[0], []):
        return None
    taken = {end.link for entry in things.entries(board.document) for end in ends_of(rules, entry)}
    free = (f"{thing.name} {number}" for number in count(1))
    name = next(name for name in free if (ends[0].link[0], name) not in taken)
    values: dict[Keys, Any] = {_name_setting(rules, thing, ends[0]): name}
    things.change_all(board.document, _whole(board, thing, ends[0]), values)
    return name


def _name_setting(rules: Rules, thing: Thing, end: End) -> tuple[str, str]:
    def shows(trait: Any) -> bool:
        return _PROBE in (trait.names if isinstance(trait, Opens) else [trait.name])

    if keys := rules.setting_behind(thing.entry, end.trait, _PROBE, shows):
        return keys
    raise GameError(f"This {thing.name} has no name to link it by.")


def _keeps_its_name(board: Board, thing: Thing, end: End, pairs: list[tuple[Thing, End]]) -> bool:
    """A portal that has a partner does not, since a line makes a pair and never a longer ring."""
    field = _name_setting(board.rules, thing, end)[1]
    if end.link[1] == settings_of(end.trait.kind)[field].default:
        return False
    ring = _having(board, {end.side}, 3) if isinstance(end.trait, Teleports) else []
    return all(any(each == one for one, _ in pairs) for each in ring)


def _whole(board: Board, thing: Thing, end: End) -> list[Thing]:
    """With the other leaves of a wide door."""
    if not isinstance(end.trait, Blocks):
        return [thing]
    others = {each.spot: each for each in _having(board, {end.side}, _MOST_RENAMED)}
    others.pop(thing.spot, None)
    whole = [thing]
    for leaf in whole:
        column, row = leaf.spot
        beside = (column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)
        whole += [others.pop(spot) for spot in beside if spot in others]
    return whole


def _new_name(board: Board, pairs: list[tuple[Thing, End]]) -> str:
    """One that both have a prefab for, if such a one is free, as it has pictures of its own."""
    rules, kind = board.rules, pairs[0][1].link[0]
    standing = things.entries(board.document)
    taken = {end.link for entry in standing for end in ends_of(rules, entry)}
    ours, theirs = (_variants(rules, thing, end) for thing, end in pairs)
    default = settings_of(pairs[0][1].trait.kind)[_name_setting(rules, *pairs[0])[1]].default
    names = chain(filter(theirs.__contains__, ours), _TINTS, (f"link {n}" for n in count(1)))
    return next(name for name in names if (kind, name) not in taken and name != default)


def _variants(rules: Rules, thing: Thing, end: End) -> dict[str, str]:
    """By the name that each links by: the game's prefabs that play just as this thing's does."""
    setting, prefab = _name_setting(rules, thing, end), thing.entry.get("prefab")

    def play_of(name: str) -> Iterator[tuple[type, str, Any]]:
        for kind, component in rules.level.prefabs[name].components.items():
            for field, info in settings_of(kind).items():
                if info.about.role == "play" and (kind, field) != (end.trait.kind, setting[1]):
                    yield kind, field, getattr(component, field)

    if not (isinstance(prefab, str) and prefab in rules.definitions.prefabs):
        return {}
    kinds, play = rules.level.prefabs[prefab].components.keys(), list(play_of(prefab))
    return {
        getattr(other.components[end.trait.kind], setting[1]): name
        for name, other in rules.level.prefabs.items()
        if name in rules.definitions.prefabs and end.trait.kind in kinds
        if other.components.keys() == kinds and list(play_of(name)) == play
    }


def _tint_of(rules: Rules, entry: Table) -> str | None:
    tint = (rules.recipe(entry).get(Sprite) or {}).get("tint")
    return None if tint is None else f"#{tint:06x}"


def _renaming(rules: Rules, thing: Thing, end: End, name: str, tint: str | None) -> dict[Keys, Any]:
    setting = _name_setting(rules, thing, end)
    if prefab := _variants(rules, thing, end).get(name):
        values: dict[Keys, Any] = {("prefab",): prefab}
        for component, field in (setting, ("Sprite", "tint")):
            is_alone = list(table_at(thing.entry, component)) == [field]
            values[(component,) if is_alone else (component, field)] = None
        return values
    return {setting: name} | ({("Sprite", "tint"): tint} if tint else {})
