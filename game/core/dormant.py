"""Making an entity's handles only when somebody asks for one.

Most of a swarm is only ever touched by kernels. Without handles, such entities are several times
as cheap to create, remove and restore.
"""

from collections.abc import Callable
from typing import Any

from game.core.moulds import Mould, pour_all
from game.core.table import Table

Held = dict[type, Any]  # one entity's components, as esper keeps them


def _after_waking(name: str) -> Callable[..., Any]:
    return lambda self, *args: getattr(self.awake(), name)(*args)


class Dormant(dict[type, Any]):
    """Has the true keys, but None for each handle that has yet to be made.

    At the first use of a value it puts a whole, plain dict in its own place.
    """

    __slots__ = ("home",)
    # All entities, this one, the tables, its row, and the moulds that may have yet to fill that.
    home: tuple[dict[int, Held], int, dict[type, Table], int, list[Mould]]

    def awake(self) -> Held:
        everyone, entity, tables, row, unpoured = self.home
        if everyone[entity] is self:
            pour_all(unpoured)
            everyone[entity] = {
                kind: tables[kind].new_handle(row) if component is None else component
                for kind, component in dict.items(self)
            }
        return everyone[entity]

    __getitem__ = _after_waking("__getitem__")
    __setitem__ = _after_waking("__setitem__")
    get = _after_waking("get")
    items = _after_waking("items")
    pop = _after_waking("pop")
    values = _after_waking("values")
