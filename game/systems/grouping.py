"""Sorting things by a name or a number once, for all who ask in a tick."""

from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from game.engine.world import World

_Groups = dict[Any, list[int]]
_KEPT: WeakKeyDictionary[World, dict[object, tuple[object, _Groups]]] = WeakKeyDictionary()


def grouped(
    world: World, kind: type, by: str | Callable[[World, int], object]
) -> Mapping[Any, list[int]]:
    """The entities with a component, by one of its fields or by a function of world and entity.

    `grouped(world, Door, "name")["red"]` are the red doors, in the order in which they came. The
    answer is kept until the tick ends, or one of them comes or goes. Do not change it.
    """
    kept, moment = _KEPT.setdefault(world, {}), (world.tick, world.time, world.table(kind).version)
    then, groups = kept.get((kind, by), (None, {}))
    if then != moment:
        groups = {}
        for entity, (component,) in world.query(kind):
            key = getattr(component, by) if isinstance(by, str) else by(world, entity)
            groups.setdefault(key, []).append(entity)
        kept[kind, by] = moment, groups
    return groups
