"""Finding the things that have a tag."""

from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from game.components import Player, Tag
from game.ecs.entities import Rows
from game.ecs.fields import bookkeeping
from game.engine.mod import Mod
from game.engine.world import World
from game.level.rules import PLAYERS


@dataclass
class Lost:
    tags: set[str] = bookkeeping(set)  # that some thing has had, and has no longer


class _Index:
    """No part of the world's state. It follows arrivals and departures, one by one."""

    def __init__(self, world: World) -> None:
        self.basis = world.resource(Lost), world.edits  # a restore replaces every resource
        self.version: object = None
        self.name_of: dict[int, str] = {}
        self.things: dict[str, dict[int, None]] = {}
        self.people: list[int] = []
        self.counts: dict[
            str, int
        ] = {}  # of every tag that there is or was; never changed in place

    def catch_up(self, world: World) -> None:
        members, changed = set(world.entities_with(Tag)), {PLAYERS}
        for entity in self.name_of.keys() - members:
            changed.add(name := self.name_of.pop(entity))
            del self.things[name][entity]
        for entity in sorted(members - self.name_of.keys()):
            changed.add(name := self.name_of.setdefault(entity, world.get(entity, Tag).name))
            self.things.setdefault(name, {})[entity] = None
        players = world.query(Player)
        self.people = sorted(body for body, (player,) in players if player.bot == "none")
        changed |= self.basis[0].tags - self.counts.keys()
        self.counts = self.counts | {name: len(self.of(name)) for name in changed}

    def of(self, tag: str) -> list[int]:
        things = self.things.get(tag, {})
        return sorted({*things, *self.people}) if tag == PLAYERS else list(things)


_INDEXES: WeakKeyDictionary[World, _Index] = WeakKeyDictionary()


def _index(world: World) -> _Index:
    index, lost = _INDEXES.get(world), world.resource(Lost)
    if index is None or index.basis[0] is not lost or index.basis[1] != world.edits:
        index = _INDEXES[world] = _Index(world)
    version = world.table(Tag).version, world.table(Player).version, len(lost.tags)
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
    return _index(world).counts.get(tag, 0)


def is_gone(world: World, tag: str) -> bool:
    """Once things had that tag, and none is left."""
    return tag in world.resource(Lost).tags and not count_tagged(world, tag)


def watch_tags(world: World) -> Mapping[str, int]:
    """For the `watches` of a condition that goes by how many things have a tag."""
    return _index(world).counts


def watch_tagged(world: World, kind: type, *fields: str, grain: float = 0) -> Mapping[str, object]:
    """For the `watches` of a condition that goes by some columns of tagged things.

    With a `grain`, a value counts only as far as `value // grain`.
    """
    if not world.count(kind):
        return {}

    def reading(rows: Rows) -> object:
        columns = [world.table(kind).records[name][rows] for name in fields]
        columns = [each // grain for each in columns] if grain else columns
        return world.edits, *(each.tobytes() for each in (world.entity_at[rows], *columns))

    return {
        "": reading(world.rows_with(Tag, kind)),
        PLAYERS: reading(world.rows_with(Player, kind)),
    }


def note_loss(world: World, entity: int) -> None:
    """Call it before a thing loses its tag, so that the tag can be `gone`."""
    if tag := world.find(entity, Tag):
        world.resource(Lost).tags.add(tag.name)
    if world.level.rules and world.has(entity, Player):
        world.resource(Lost).tags.add(PLAYERS)


def setup(mod: Mod) -> None:
    mod.add_component(Tag, of_player=True)
    mod.on_removal(Tag, note_loss)
    mod.on_removal(Player, note_loss)
