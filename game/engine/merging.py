"""Changing a living entity as a prefab changes the one that it extends, and undoing that."""

from math import isclose
from typing import Any

from game.components import Heading, Lifetime, Position, Trail, Velocity
from game.ecs.entities import Blueprint
from game.ecs.fields import settings_of
from game.engine.world import World
from game.level.changing import changed, is_complete
from game.util.values import clone

_ALWAYS_CHANGING = Position, Heading, Velocity, Lifetime, Trail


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
        elif is_complete(kind, fields):
            for rival, slot in slots.items():
                if slot == slots.get(kind) and world.has(entity, rival):
                    before[definitions.name_of(rival)] = clone(
                        world.remove_component(entity, rival)
                    )
            before[name] = None
            world.add(entity, kind(**clone(fields)))
    world.note_move(entity)
    return before


def unmerge_components(
    world: World, entity: int, before: dict[str, Any], table: dict[str, Any] | None = None
) -> None:
    """Undo a merge, given what `merge_components` returned.

    Given the merged `table` too, what a mod has done meanwhile to a speed or the like stays done.
    """
    for name, was in before.items():
        kind = world.component(name)
        if isinstance(was, kind):
            world.add(entity, clone(was))
        elif world.has(entity, kind) and was is None:
            world.remove_component(entity, kind)
        elif world.has(entity, kind):
            given = (table or {}).get(name, {})
            _overwrite(world.get(entity, kind), was | _retuned(world, entity, kind, was, given))
    world.note_move(entity)


def _retuned(
    world: World, entity: int, kind: type, was: dict[str, Any], given: dict[str, Any]
) -> dict[str, Any]:
    """The old values of the fields that a mod has changed since they were given, changed alike.

    A speed that was doubled comes back doubled, so a slow that ends during a power-up is over.
    """
    is_tuning = kind.__module__.startswith("game.") and kind not in _ALWAYS_CHANGING
    if not (is_tuning and world.registry.mods_with_code()):
        return {}
    component: Any = world.get(entity, kind)
    retuned = {}
    pattern = world.blueprint_of[entity].components.get(kind)
    for name, lent in given.items():
        now, old, usual = getattr(component, name), was[name], getattr(pattern, name, None)
        if settings_of(kind)[name].type is float and lent and now != lent:
            retuned[name] = old * now / lent
            # A mod that ends its effect by adding, or by setting, meant the usual value too.
            if usual not in (None, old) and any(isclose(usual, x) for x in (now, old + now - lent)):
                retuned[name] = usual
    return retuned


def changed_prefab(world: World, prefab: str, table: dict[str, Any], tag: str = "") -> Blueprint:
    """A blueprint for `world.spawn`: a prefab, with a table of components merged over it."""
    return changed(world.registry.definitions, world.blueprint(prefab), table, tag)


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
