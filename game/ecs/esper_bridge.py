"""Lets mods use plain esper. The one file that touches its private tables.

esper keeps a world in a few dicts and sets at module level, and has no hook for what is done to
them. So they are replaced with stand-ins that read and write a store of ours.
"""

from collections.abc import Iterator, MutableMapping
from typing import Any, NoReturn, Self

import esper

from game.ecs.entities import NO_BLUEPRINT
from game.ecs.queries import Queries
from game.util.errors import GameError

_WORLD_NAME = "sidewinder"


def point_esper_at(store: Queries) -> None:
    """From now on, esper's functions act on this store."""
    if esper.current_world != _WORLD_NAME:
        esper.switch_world(_WORLD_NAME)
    if getattr(esper._entities, "store", None) is not store:
        vars(esper).update(
            _entities=_Entities(store),
            _entity_count=_next_ids(store),
            _dead_entities=store.pending_removal,
            _components=_Index(store),
            _get_component_cache=_Answers(store),
            _get_components_cache=_Answers(store),
            _processors=_NoProcessors(),
            event_registry=store.event_handlers,
        )


def _next_ids(store: Queries) -> Iterator[int]:
    while True:
        yield store.last_entity + 1


class _Components(MutableMapping[type, Any]):
    """One entity's components, by kind."""

    def __init__(self, store: Queries, entity: int) -> None:
        self._store, self._entity = store, entity

    def __getitem__(self, kind: type) -> Any:
        return self._store.get(self._entity, kind)

    def __setitem__(self, kind: type, component: Any) -> None:
        self._store.add(self._entity, component, kind)

    def __delitem__(self, kind: type) -> None:
        self._store.remove_component(self._entity, kind)

    def __contains__(self, kind: object) -> bool:
        return kind in self._store.living[self._entity]

    def __iter__(self) -> Iterator[type]:
        return iter(self._store.living[self._entity])

    def __len__(self) -> int:
        return len(self._store.living[self._entity])


class _Entities(MutableMapping[int, Any]):
    """Every entity's components."""

    def __init__(self, store: Queries) -> None:
        self.store = store

    def __getitem__(self, entity: int) -> _Components:
        if entity not in self.store.living:
            raise KeyError(f"there is no entity {entity}")
        return _Components(self.store, entity)

    def __setitem__(self, entity: int, components: dict[type, Any]) -> None:
        self.store.create(NO_BLUEPRINT, components.values())

    def __delitem__(self, entity: int) -> None:
        self.store.remove([entity])

    def __iter__(self) -> Iterator[int]:
        return iter(self.store.living)

    def __len__(self) -> int:
        return len(self.store.living)

    def clear(self) -> None:
        self.store.remove(self.store.living)
        vars(esper)["_entity_count"] = _next_ids(self.store)  # `clear_database` has just reset it


class _Index:
    """For esper's sets of entities by kind. The store keeps its own, so this ignores changes."""

    def __init__(self, store: Queries) -> None:
        self._store = store

    def get(self, kind: type) -> Self | None:
        return self if self._store.count(kind) else None

    def __getitem__(self, kind: type) -> Self:
        return self

    def __contains__(self, kind: type) -> bool:
        return True

    def add(self, entity: int) -> None: ...
    def discard(self, entity: int) -> None: ...
    def clear(self) -> None: ...


class _Answers:
    """For esper's caches of queries. It has every answer, so esper never works one out."""

    def __init__(self, store: Queries) -> None:
        self._store = store

    def get(self, asked: type[Any] | tuple[type, ...]) -> list[Any]:
        if isinstance(asked, tuple):
            return self._store.query(*asked)
        return [(entity, component) for entity, (component,) in self._store.query(asked)]

    def clear(self) -> None: ...


class _NoProcessors(list[esper.Processor]):
    """A processor outside the schedule would have no phase, no guard and no saved state."""

    def append(self, processor: esper.Processor) -> NoReturn:
        raise GameError("give a processor to mod.add_system in setup, not to esper.add_processor")
