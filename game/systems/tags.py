"""Finding the things that have a tag."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from game.components import Player, Tag
from game.ecs.entities import Rows
from game.ecs.fields import bookkeeping
from game.engine.mod import Mod
from game.engine.world import World
from game.level.rules import PLAYERS
from game.systems.grouping import rows_having, texts_at
from game.util.kernel_types import Floats


@dataclass
class Lost:
    tags: set[str] = bookkeeping(set)  # that some thing has had, and has no longer


class _Index:
    """No part of the world's state. It follows arrivals and departures, one by one."""

    def __init__(self, world: World) -> None:
        self.lost = world.resource(Lost)
        self.version: object = None
        self.newest = 0  # of the entities that it has looked at
        self.name_of: dict[int, str] = {}
        self.things = defaultdict[str, dict[int, None]](dict)
        self.people: list[int] = []
        self.leaving: set[int] = set()  # those that have given notice
        self._counts: dict[str, int] = {}  # never changed in place
        self._changed: set[str] = set()  # since those were counted

    def catch_up(self, world: World) -> None:
        fresh, count = range(self.newest + 1, world.last_entity + 1), world.count(Tag)
        arrivals = np.fromiter(fresh if len(fresh) <= count else world.entities_with(Tag), np.int64)
        rows = rows_having(world, np.sort(arrivals[arrivals > self.newest]), Tag)
        if len(rows := rows[rows >= 0]):
            self._take_in(world, rows)
        staying = {each for each in self.leaving if world.has(each, Tag)}
        gone = self.name_of.keys() & (self.leaving - staying)
        self.newest, self.leaving = world.last_entity, staying
        if len(self.name_of) - len(gone) != count:  # some went without notice
            gone = self.name_of.keys() - world.entities_with(Tag)
        for entity in gone:
            self._changed.add(name := self.name_of.pop(entity))
            del self.things[name][entity]
        players = world.query(Player)
        self.people = sorted(body for body, (player,) in players if player.bot == "none")
        self._changed.add(PLAYERS)

    def _take_in(self, world: World, rows: Rows) -> None:
        names = texts_at(world, Tag, "name", rows).tolist()
        entities = world.entity_at[rows].tolist()
        self._changed.update(names)
        self.name_of.update(zip(entities, names, strict=True))
        for entity, name in zip(entities, names, strict=True):
            self.things[name][entity] = None

    def of(self, tag: str) -> list[int]:
        things = self.things.get(tag, {})
        return sorted({*things, *self.people}) if tag == PLAYERS else list(things)

    def count(self, tag: str) -> int:
        return len(self.of(tag) if tag == PLAYERS else self.things.get(tag, ()))

    def counts(self) -> Mapping[str, int]:
        """Of every tag that there is or was."""
        if self._changed:
            changed = self._changed | (self.lost.tags - self._counts.keys())
            self._counts = self._counts | {name: self.count(name) for name in changed}
            self._changed = set()
        return self._counts


def _kept_index(world: World) -> _Index:
    """It may be behind."""
    return world.memo(_Index, (world.restores, world.table(Tag).edits))


def _index(world: World) -> _Index:
    index = _kept_index(world)
    version = world.table(Tag).version, world.table(Player).version, len(index.lost.tags)
    if index.version != version:
        index.version = version
        index.catch_up(world)
    return index


def tagged(world: World, tag: str) -> list[int]:
    """The living things with a tag, oldest first. Every person's body has the tag "players".

    To give a thing another tag, `world.add` a new `Tag`.
    """
    things = _index(world).of(tag)
    return list(filter(world.is_alive, things)) if world.pending_removal else things


def count_tagged(world: World, tag: str) -> int:
    """How many things have a tag, those destroyed in this tick included until they are removed."""
    return _index(world).count(tag)


def is_gone(world: World, tag: str) -> bool:
    """Once things had that tag, and none is left."""
    return tag in world.resource(Lost).tags and not count_tagged(world, tag)


def watch_tags(world: World) -> Mapping[str, int]:
    """For the `watches` of a condition that goes by how many things have a tag."""
    return _index(world).counts()


class Roster:
    """The rows of all the `tagged` things, tag by tag."""

    def __init__(self, world: World) -> None:
        self.tags: list[str] = []  # one for each of `rows`
        self.spans: dict[str, slice] = {}
        things: list[int] = []
        for tag in watch_tags(world):
            own = tagged(world, tag)
            self.spans[tag] = slice(len(things), len(things) + len(own))
            self.tags += [tag] * len(own)
            things += own
        self.rows = world.rows_of(things)


def roster_of(world: World) -> Roster:
    tags, players = world.table(Tag), world.table(Player)
    basis = world.restores, len(world.pending_removal), tags.version, tags.edits, players.version
    return world.memo(Roster, basis)


def rows_tagged(world: World, tag: str, kind: type) -> Rows:
    """The rows of those `tagged` things that have this component."""
    roster = roster_of(world)
    rows = roster.rows[roster.spans.get(tag, slice(0))]
    having: Rows = rows[world.table(kind).present[rows]]
    return having


@dataclass(frozen=True)
class _Readings:
    kind: type
    fields: tuple[str, ...]

    def of_all(self, world: World) -> Floats:
        """A line for each row of the roster, which is all 0 if it lacks the component."""
        rows, table = roster_of(world).rows, world.table(self.kind)
        columns = world.entity_at[rows], *(table.records[name][rows] for name in self.fields)
        return np.where(table.present[rows], np.array(columns, np.float64), 0.0).T

    def __call__(self, world: World) -> Mapping[str, object]:
        lines = self.of_all(world)
        return {tag: lines[span].tobytes() for tag, span in roster_of(world).spans.items()}


def watch_tagged(world: World, kind: type, *fields: str) -> Mapping[str, object]:
    """For the `watches` of a condition that goes by some columns of the things with its tag."""
    readings = _Readings(kind, fields)
    return world.memo(readings, (roster_of(world), readings.of_all(world).tobytes()))


def note_losses(world: World, entities: list[int]) -> None:
    """Call it before things lose their tags, so that those can be `gone`."""
    rows = world.rows_of(entities)
    if len(with_tags := rows[world.table(Tag).present[rows]]):
        world.resource(Lost).tags.update(texts_at(world, Tag, "name", with_tags).tolist())
        index = _kept_index(world)
        index.leaving |= index.name_of.keys() & entities
    if world.level.rules and world.table(Player).present[rows].any():
        world.resource(Lost).tags.add(PLAYERS)


def setup(mod: Mod) -> None:
    mod.add_component(Tag, of_player=True)
    mod.on_removals(Tag, note_losses)
    mod.on_removals(Player, note_losses)
