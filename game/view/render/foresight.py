"""Which pictures a level is likely to show, so that they can be loaded before they are wanted."""

from collections import deque
from collections.abc import Iterator
from dataclasses import fields

from game.ecs.entities import Blueprint
from game.engine.world import World
from game.level.definitions import asset_tables


def pictures_to_come(world: World) -> Iterator[str]:
    """The effects, and all that the level's things and rules name, through any chain of prefabs.

    The prefabs of the level and its mods follow, since code may spawn any of those.
    """
    images, prefabs = world.registry.definitions.images, world.level.prefabs
    yield from (name for name in images if name.startswith("effect_"))
    waiting = deque(dict.fromkeys(world.blueprint_of.values()))
    waiting += [prefabs[name] for _, name in sorted(world.level.names_used) if name in prefabs]
    built_in, seen = asset_tables("prefabs/*.toml"), set[str]()
    own = deque(prefab for name, prefab in prefabs.items() if name not in built_in)
    while waiting or own:
        for name in _names_in((waiting or own).popleft()):
            if name not in seen:
                seen.add(name)
                yield from [name] if name in images else []
                waiting += [prefabs[name]] if name in prefabs else []


def _names_in(blueprint: Blueprint) -> Iterator[str]:
    for component in blueprint.components.values():
        for field in fields(component):
            value = getattr(component, field.name)
            several = value if isinstance(value, list | tuple) else [value]
            yield from (each for each in several if isinstance(each, str))
