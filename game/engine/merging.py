"""Changing a living entity as a prefab changes the one that it extends, and undoing that."""

from typing import Any

from game.ecs.fields import settings_of
from game.engine.world import World
from game.util.values import clone


def merge_components(world: World, entity: int, table: dict[str, Any]) -> dict[str, Any]:
    """Merge a table like a prefab's over an entity: by component name, its fields or False.

    Returns what was there, by name: the fields that were overwritten, the whole component if it
    was taken away, or None if there was none.
    """
    before: dict[str, Any] = {}
    definitions, had = world.registry.definitions, world.living[entity]
    slots = definitions.slots
    # What is taken goes first, since a gift brings its companions along.
    for name, fields in sorted(table.items(), key=lambda gift: isinstance(gift[1], dict)):
        kind = world.component(name)
        if not isinstance(fields, dict):
            if world.has(entity, kind):
                before[name] = clone(world.remove_component(entity, kind))
        elif kind in had and world.has(entity, kind):
            before[name] = _overwrite(world.get(entity, kind), fields)
        else:
            for rival, slot in slots.items():
                if slot == slots.get(kind) and world.has(entity, rival):
                    before[definitions.name_of(rival)] = clone(
                        world.remove_component(entity, rival)
                    )
            before[name] = None
            world.add(entity, kind(**clone(fields)))
    return before


def unmerge_components(world: World, entity: int, before: dict[str, Any]) -> None:
    """Undo a merge, given what `merge_components` returned."""
    for name, was in before.items():
        kind = world.component(name)
        if isinstance(was, kind):
            world.add(entity, clone(was))
        elif world.has(entity, kind) and was is None:
            world.remove_component(entity, kind)
        elif world.has(entity, kind):
            _overwrite(world.get(entity, kind), was)


def _overwrite(component: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """Only these fields are set, so the others may change meanwhile, as a trail grows."""
    kind: type = type(component)
    declared = settings_of(kind)
    dropped = [other for name in fields for other in declared[name].about.replaces]
    fields = {name: declared[name].default for name in dropped} | fields
    before = {name: getattr(component, name) for name in fields}
    for name, value in fields.items():
        setattr(component, name, clone(value))
    return before
