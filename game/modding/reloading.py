"""Moving a running world over to freshly imported mods, with its state kept."""

import dataclasses
import enum
import sys
from collections import deque
from collections.abc import Collection
from dataclasses import MISSING, replace
from types import MethodType
from typing import Any

import esper

from game.ecs.entities import Blueprint
from game.ecs.snapshot import SavedEntities
from game.engine.registry import Registry
from game.engine.world import World
from game.level.model import Level
from game.util.errors import GameError
from game.util.values import clone, describe


def carried_over(old: World, level: Level, registry: Registry, modules: Collection[str]) -> World:
    """A world like `old` in which the classes of these modules are their namesakes of today.

    `old` is left as it is, so it can go on if this raises.
    """
    renew = _Renewal(modules, old.level, level)
    saved, world = old.save(), World(level, registry, old.seed)
    saved.processor_state.require_whole()
    processor_state = world.processor_state
    entities = _without_stale_kinds(saved.entities, renew)
    world.restore(
        replace(
            saved,
            entities=entities,
            resources=renew(saved.resources),
            processor_state=processor_state,
        )
    )
    for kind in saved.entities.tables:
        if renew.is_stale(kind) and renew.namesake(kind):
            for entity in old.entities_with(kind):
                world.add(entity, renew(clone(old.get(entity, kind))))
    _carry_handlers(old, world, renew)
    world.processor_state = processor_state
    for system, attributes in processor_state.items():
        at_start = old.registry.processor_state.get(system, {})
        for name, value in saved.processor_state.get(system, {}).items():
            # As with fields, one that play has not changed takes its new first value.
            if name not in at_start or not _is_alike(value, at_start[name]):
                attributes[name] = renew(value)
    return world


def _without_stale_kinds(saved: SavedEntities, renew: "_Renewal") -> SavedEntities:
    tables = {
        kind: table if table.cells else replace(table, by_entity=renew(table.by_entity))
        for kind, table in saved.tables.items()
        if not renew.is_stale(kind)
    }
    living = {
        entity: tuple(filter(tables.__contains__, kinds)) for entity, kinds in saved.living.items()
    }
    return replace(saved, tables=tables, living=living, blueprint_of=renew(saved.blueprint_of))


def _is_alike(one: Any, other: Any) -> bool:
    return one is other or describe(one) == describe(other)


def _default_of(field: "dataclasses.Field[Any] | None") -> Any:
    if field is None:
        return MISSING
    return field.default if field.default_factory is MISSING else field.default_factory()


def _carry_handlers(old: World, world: World, renew: "_Renewal") -> None:
    """Give each of esper's events to the namesakes of its handlers."""
    processors = {type(each): each for each in world.registry.processors.values()}
    world.event_handlers.clear()
    world.make_current()
    for event, references in old.event_handlers.items():
        for handler in [reference() for reference in references]:
            if isinstance(handler, MethodType) and not isinstance(handler.__self__, type):
                owner = processors.get(renew.namesake(type(handler.__self__)))
                successor = getattr(owner, handler.__name__, None)
            else:
                successor = renew.namesake(handler)
            if successor is None:
                raise GameError(
                    f'the handler of "{event}" is no longer at the top of its file or in a '
                    "processor, so it cannot be reloaded. Restart the level"
                )
            esper.set_handler(event, successor)


class _Renewal:
    """Rebuilds any value out of the new classes."""

    def __init__(self, modules: Collection[str], old: Level, new: Level) -> None:
        self._prefixes = tuple(f"{module}." for module in modules)
        self._blueprints = {
            id(old.prefabs[name]): new.prefabs[name] for name in old.prefabs if name in new.prefabs
        }
        for before, after in zip(old.spawns, new.spawns, strict=False):
            self._blueprints[id(before.blueprint)] = after.blueprint

    def is_stale(self, kind: type) -> bool:
        return f"{kind.__module__}.".startswith(self._prefixes)

    def namesake(self, kind: type) -> Any:
        """None if the class is gone."""
        if not self.is_stale(kind):
            return kind
        found: Any = sys.modules.get(kind.__module__)
        for name in kind.__qualname__.split("."):
            found = getattr(found, name, None)
        return found

    def __call__(self, value: Any) -> Any:
        kind = type(value)
        if kind is Blueprint:
            successor = self._blueprints.get(id(value))
            return successor or Blueprint(value.prefab, self(value.components))
        if isinstance(value, type):
            return self.namesake(value)
        if kind is dict:
            pairs = ((self(key), key, item) for key, item in value.items())
            return {new: self(item) for new, key, item in pairs if new is not None or key is None}
        if kind in (list, tuple, set, frozenset):
            return kind(map(self, value))
        if kind is deque:
            return deque(map(self, value), value.maxlen)
        new_kind = self.namesake(kind) or kind
        if isinstance(value, enum.Enum):
            return new_kind[value.name]
        if self.is_stale(kind) and dataclasses.is_dataclass(new_kind):
            return self._rebuilt(value, new_kind)
        if hasattr(value, "__dict__") and (self.is_stale(kind) or dataclasses.is_dataclass(kind)):
            twin = object.__new__(new_kind)
            vars(twin).update(self(vars(value)))
            return twin
        return value

    def _rebuilt(self, value: Any, new_kind: Any) -> Any:
        """A field still at its old default takes the new one, so that tuning shows at once."""
        old_fields = getattr(value, "__dataclass_fields__", {})
        given: dict[str, Any] = {}
        later: dict[str, Any] = {}
        for field in dataclasses.fields(new_kind):
            if hasattr(value, field.name):
                held = getattr(value, field.name)
                old, new = _default_of(old_fields.get(field.name)), _default_of(field)
                if old is MISSING or new is MISSING or not _is_alike(held, old):
                    (given if field.init else later)[field.name] = self(held)
        twin = new_kind(**given)
        for name, held in later.items():
            object.__setattr__(twin, name, held)
        return twin
