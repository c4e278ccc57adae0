"""What decides play in a level, apart from how it looks and how its file is written.

Values count under their fields' names, and only where they differ from the default. So neither
the order of keys, nor a default spelt out, nor a field that is added later changes a hash.
"""

import dataclasses
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from game.components import Heading, Player, Position
from game.ecs.entities import Blueprint
from game.ecs.fields import FieldInfo, fields_of, is_look, settings_of
from game.level.definitions import Table
from game.level.model import Level
from game.level.rules import Clause, Rule
from game.level.values import texts_in
from game.physics.tilemap import TileKind
from game.util.values import describe

PLACING = frozenset({Position, Heading})  # with no other component in play, a thing is decoration
_SCALARS = frozenset({bool, int, float, str})
_SHOWS_ELSEWHERE = ("format", "floor", "own_tiles_from", "mods")  # settings, once they are applied


def hash_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@lru_cache(maxsize=1024)
def _fields_in_play(kind: type) -> list[FieldInfo]:
    return [each for each in fields_of(kind).values() if each.about.role == "play"]


class Play:
    def __init__(self, level: Level, components: Mapping[str, type]) -> None:
        self._level, self._components = level, components
        self._prefab_hashes: dict[str, str] = {}

    def fingerprint(self, declared: Table | None = None) -> str:
        """A hash of all that decides play at the start.

        A mod may go by any name or number, so with mods on, pass the level's table as `declared`:
        then names, numbers, decoration and all that the level declares count too.
        """
        level, by_name = self._level, declared is not None
        blueprints = {id(spawn.blueprint): spawn.blueprint for spawn in level.spawns}
        # A pad leaves alone a body that is its prefab already, so there the name matters.
        named = self.prefabs_in_use(with_those_placed=False)
        things = {
            key: hash_of([self._of_blueprint(each), each.prefab])
            if by_name or (Player in each.components and each.prefab in named)
            else hash_of(self._of_blueprint(each))
            for key, each in blueprints.items()
            if by_name or not all(kind in PLACING or is_look(kind) for kind in each.components)
        }
        spawns = [
            (things[id(each.blueprint)], each.x, each.y)
            for each in level.spawns
            if id(each.blueprint) in things
        ]
        settings = self.of(level.settings).items()
        rules = {key: value for key, value in settings if key not in _SHOWS_ELSEWHERE}
        parts = [rules, self.ground, spawns, describe(level.goal)]
        if in_play := [each for each in map(self._of_rule, level.rules) if each]:
            parts.append(in_play)
        if declared is not None and level.zones:
            parts.append({name: self._of_name("zone", name) for name in level.zones})
        if declared is not None:
            kinds = {key: level.tile_kinds[int(key)] for key in declared.get("tile", ())}
            parts += [
                _hash_of_numbers(level.tiles),
                {int(key): self._of_ground(kind) for key, kind in kinds.items()},
                {name: self._prefab_hash(name) for name in declared.get("prefabs", ())},
            ]
        return hash_of(parts)

    @cached_property
    def ground(self) -> str:
        """A hash of what each tile does. Grass and paving are one: only their looks differ."""
        tiles, kinds = self._level.tiles, self._level.tile_kinds
        used = np.unique(tiles)
        grounds = [hash_of(self._of_ground(kinds.get(n, TileKind()))) for n in used.tolist()]
        distinct, ranks = np.unique(grounds, return_inverse=True)
        return hash_of([distinct.tolist(), _hash_of_numbers(ranks[np.searchsorted(used, tiles)])])

    def of(self, value: Any, depth: int = 16) -> Any:
        """The play in a component, or in any value, in JSON's types."""
        if type(value) in _SCALARS:
            return describe(value)
        if depth and dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = _fields_in_play(type(value))
            values = {each.name: getattr(value, each.name, None) for each in fields}
            return self._of_fields(fields, values, depth - 1, skips_defaults=True)
        if depth and isinstance(value, list | tuple):
            return [self.of(item, depth - 1) for item in value]
        if depth and isinstance(value, Mapping):  # as pairs, since a wave's order is play
            return [self.of(pair, depth - 1) for pair in value.items()]
        return describe(value, depth)

    def prefabs_in_use(self, with_those_placed: bool = True) -> set[str]:
        """Those that the level's things name, and those that these name in turn."""
        prefabs, found = self._level.prefabs, set[str]()
        placed = {id(spawn.blueprint): spawn.blueprint for spawn in self._level.spawns}.values()
        waiting = [name for each in placed for name in self._named_by(each)]
        waiting += [each.prefab for each in placed if each.prefab and with_those_placed]
        waiting += [name for rule in self._level.rules for name in self._named_in_rule(rule)]
        while waiting:
            if (name := waiting.pop()) in prefabs and name not in found:
                found.add(name)
                waiting += self._named_by(prefabs[name])
        return found

    def _named_by(self, blueprint: Blueprint) -> list[str]:
        return prefabs_named_by(blueprint, self._components)

    def _named_in_rule(self, rule: Rule) -> Iterator[str]:
        for clause in (*rule.conditions, *rule.effects):
            values = {field.name: value for field, value in clause.values()}
            yield from _names_among(clause.word.fields.values(), values, self._components)

    def _of_rule(self, rule: Rule) -> Any:
        """None for one that only shows or sounds. The order of its conditions is no matter."""
        effects = [each for each in rule.effects if not self._only_shows(each)]
        while effects and effects[-1].word.is_pause:
            effects.pop()
        is_awaited = ("rule", rule.settings.name) in self._level.names_used
        if not (effects or is_awaited):
            return None
        settings = dataclasses.replace(rule.settings, name=rule.settings.name * is_awaited)
        conditions = sorted(hash_of(self._of_clause(each)) for each in rule.conditions)
        return [self.of(settings), conditions, [self._of_clause(each) for each in effects]]

    def _only_shows(self, effect: Clause) -> bool:
        """As `say` does, or a `change` of nothing but looks."""
        word = effect.word
        others = word.fields.keys() - {word.name, word.component_field}
        if word.component_field and not others and word.fields[word.name].about.refers_to:
            return word.component_field not in self._of_clause(effect)[-1]
        return word.is_look

    def _of_clause(self, clause: Clause) -> list[Any]:
        values = {
            field.name: self._of_name(field.about.refers_to, value)
            for field, value in clause.values()
        }
        play = self._of_fields(clause.word.fields.values(), values, 16, skips_defaults=True)
        return [clause.word.name, clause.is_negated, play]

    def _of_name(self, kind: str, name: Any) -> Any:
        """A zone counts by its rectangles, and a tile by what it does."""
        if kind == "zone" and name in self._level.zones:
            return sorted(each.rect for each in self._level.zones[name])
        if kind == "tile":
            kinds = self._level.tile_kinds
            return [self._of_ground(kinds.get(int(each), TileKind())) for each in texts_in(name)]
        return name

    def _of_fields(
        self, fields: Iterable[FieldInfo], values: Table, depth: int, skips_defaults: bool
    ) -> Table:
        play = {}
        for field in fields:
            value = values.get(field.name, field.default)
            if field.about.role != "play":
                continue
            if field.about.names and value:  # the default prefab, too, may have been changed
                play[field.name] = self._with_prefab_hashes(value)
            elif field.about.holds_components:
                if table := self._of_component_table(value, depth):
                    play[field.name] = table
            elif field.name in values and not (skips_defaults and value is field.default):
                described = self.of(value, depth)
                if not skips_defaults or not self._is_default(field, described, depth):
                    play[field.name] = described
        return play

    def _is_default(self, field: FieldInfo, described: Any, depth: int) -> bool:
        has_one = field.default is not dataclasses.MISSING
        return has_one and bool(described == self.of(field.default, depth))

    def _of_component_table(self, table: Table, depth: int) -> Table:
        """It is merged over other values, so here a default that is given is not nothing."""
        return {
            name: isinstance(given, dict)
            and self._of_fields(settings_of(kind).values(), given, depth, skips_defaults=False)
            for name, given in table.items()
            if (kind := self._components.get(name)) and not is_look(kind)
        }

    def _of_blueprint(self, blueprint: Blueprint) -> Table:
        return {
            kind.__name__: self.of(component)
            for kind, component in blueprint.components.items()
            if kind is not Position and not is_look(kind)
        }

    def _of_ground(self, kind: TileKind) -> Any:
        """There are two ways to write a wall, and only a wall can be smooth."""
        if kind.blocks:
            return self.of(dataclasses.replace(kind, friction=0.0, solid=True))
        return self.of(dataclasses.replace(kind, smooth=False))

    def _with_prefab_hashes(self, value: Any) -> Any:
        if isinstance(value, dict):
            return [[self._prefab_hash(name), describe(item)] for name, item in value.items()]
        if isinstance(value, list | tuple):
            return [self._with_prefab_hashes(item) for item in value]
        return self._prefab_hash(value)

    def _prefab_hash(self, name: Any) -> str:
        """It stands for the name, so that a prefab which is only another colour is the same one."""
        if name not in self._level.prefabs:
            return str(name)
        if name not in self._prefab_hashes:
            self._prefab_hashes[name] = _Family(self._level, self._components).hash_from(name)
        return self._prefab_hashes[name]


class _Family(Play):
    """A prefab and all that it leads to. They may name each other, so they go by numbers."""

    def hash_from(self, name: str) -> str:
        self._members = [name]
        return hash_of([self._of_blueprint(self._level.prefabs[each]) for each in self._members])

    def _prefab_hash(self, name: Any) -> str:
        if name not in self._level.prefabs:
            return str(name)
        if name not in self._members:
            self._members.append(name)  # `hash_from` has yet to come to it
        return str(self._members.index(name))

    def _of_blueprint(self, blueprint: Blueprint) -> Table:
        kinds = sorted(blueprint.components, key=lambda kind: kind.__name__)
        in_order = {kind: blueprint.components[kind] for kind in kinds}
        return super()._of_blueprint(Blueprint(blueprint.prefab, in_order))


def prefabs_named_by(blueprint: Blueprint, components: Mapping[str, type]) -> list[str]:
    """Those that it may fire, spawn, trail or hand over, also through components that it grants."""
    return [
        name
        for kind, component in blueprint.components.items()
        for name in _names_among(
            settings_of(kind).values(),
            {key: getattr(component, key) for key in settings_of(kind)},
            components,
        )
    ]


def _names_among(
    fields: Iterable[FieldInfo], values: Table, components: Mapping[str, type]
) -> Iterator[str]:
    for field in fields:
        value = values.get(field.name, field.default)
        if field.about.names == "prefab":
            yield from texts_in(value)
        elif field.about.holds_components:
            for name, given in value.items():
                if isinstance(given, dict) and name in components:
                    yield from _names_among(
                        settings_of(components[name]).values(), given, components
                    )


def _hash_of_numbers(numbers: np.ndarray[Any, Any]) -> str:
    return hashlib.sha256(
        repr(numbers.shape).encode() + numbers.astype("<i4").tobytes()
    ).hexdigest()
