"""The one file that touches esper's private tables; tests/core/test_esper_context.py guards it.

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


class OrderedSet(dict[int, None]):
    """As much of a set as esper uses."""

    def add(self, entity: int) -> None:
        self[entity] = None

    def discard(self, entity: int) -> None:
        self.pop(entity, None)


class _LoggedSet(OrderedSet):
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


class _Counter:
    def __init__(self) -> None:
        self.last = 0

    def __next__(self) -> int:
        self.last += 1
        return self.last


class EsperContext:
    """One named esper world, deleted with this object."""

    def __init__(self) -> None:
        self.log: list[Change] = []
        self.members = _Members(self.log)
        self.components: dict[int, dict[type, Any]] = {}  # by entity
        self.dead = OrderedSet()
        self.ids = _Counter()
        self._name = f"sidewinder-{next(_serial_numbers)}"
        esper.switch_world(self._name)
        vars(esper).update(
            _components=self.members,
            _entities=self.components,
            _dead_entities=self.dead,
            _entity_count=self.ids,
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
        self.enter()
        esper.clear_cache()

    def set_processors(self, processors: Iterable[esper.Processor]) -> None:
        """`add_processor` keeps one processor a class, and ours all share a class."""
        self.enter()
        esper._processors[:] = processors
