"""The one file that touches esper's private tables; tests/ecs/test_esper_context.py guards it.

esper's public API can neither tell us what a plain `create_entity` or `remove_component` changed,
nor rebuild a world with the same ids and query order. So each context gets tables of our own:
its sets keep insertion order and log their changes.
"""

import itertools
import weakref
from collections.abc import Iterable
from typing import Any

import esper

Change = tuple[int, type]  # an entity gained, lost or replaced a component of this kind
_serial_numbers = itertools.count()
_abandoned: list[str] = []


class Doomed(dict[int, float]):
    """esper's set of entities to delete, each with the share of the tick at which it died."""

    def add(self, entity: int) -> None:
        self.setdefault(entity, 0.0)


class _LoggedSet(dict[int, None]):
    """As much of a set as esper uses."""

    def __init__(self, kind: type, log: list[Change]) -> None:
        self._kind, self._log = kind, log

    def add(self, entity: int) -> None:
        self[entity] = None
        self._log.append((entity, self._kind))

    def discard(self, entity: int) -> None:
        self.pop(entity, None)
        self._log.append((entity, self._kind))


class _Members(dict[type, _LoggedSet]):
    """The entities that have each kind of component. A set, once made, is never dropped."""

    def __init__(self, log: list[Change]) -> None:
        self._log = log

    def __missing__(self, kind: type) -> _LoggedSet:
        return self.setdefault(kind, _LoggedSet(kind, self._log))

    def __contains__(self, kind: object) -> bool:
        return True  # or esper would put a plain set there

    def __delitem__(self, kind: type) -> None:
        pass

    def clear(self) -> None:
        for members in self.values():
            for entity in list(members):
                members.discard(entity)


class _Answers(dict[Any, list[Any]]):
    """One of esper's two caches of queries."""

    def __init__(self, harmless: set[frozenset[type]]) -> None:
        self._harmless = harmless

    def __setitem__(self, query: Any, answer: list[Any]) -> None:
        self._harmless.clear()
        super().__setitem__(query, answer)


class _Counter:
    def __init__(self) -> None:
        self.last = 0

    def __next__(self) -> int:
        self.last += 1
        return self.last


class EsperContext:
    """One named esper world, deleted with this object."""

    def __init__(self, components: dict[int, dict[type, Any]]) -> None:
        """`components` is where esper is to keep each entity's."""
        self.log: list[Change] = []
        self.members = _Members(self.log)
        self.dead = Doomed()
        # An entity with just these kinds can come or go, and leave every cached answer right.
        self.harmless: set[frozenset[type]] = set()
        self._by_kind, self._by_kinds = _Answers(self.harmless), _Answers(self.harmless)
        self.ids = _Counter()
        self._name = f"sidewinder-{next(_serial_numbers)}"
        esper.switch_world(self._name)
        vars(esper).update(
            _components=self.members,
            _entities=components,
            _dead_entities=self.dead,
            _entity_count=self.ids,
            _get_component_cache=self._by_kind,
            _get_components_cache=self._by_kinds,
        )
        # The collector may strike inside esper, or while the context is current, so deletion waits.
        weakref.finalize(self, _abandoned.append, self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())

    def enter(self) -> None:
        """Make esper's module-level functions act on this context."""
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def forget_queries(self) -> None:
        """Call this after writing to the tables directly."""
        self._by_kind.clear()
        self._by_kinds.clear()

    def forget_queries_of(self, kinds: frozenset[type]) -> None:
        """Or this, if entities came or went that had no other kinds of component than these."""
        for kind in kinds:
            self._by_kind.pop(kind, None)
        for query, answer in list(self._by_kinds.items()):
            # esper answers in the order of the smallest set, which any of them may have become.
            is_stale = not kinds.isdisjoint(query) if len(answer) > 1 else kinds.issuperset(query)
            if is_stale:
                del self._by_kinds[query]
        self.harmless.add(kinds)

    def set_processors(self, processors: Iterable[esper.Processor]) -> None:
        """`add_processor` keeps one processor a class, and ours all share a class."""
        self.enter()
        esper._processors[:] = processors
