"""A mod may take a name that the game or another mod has too, and neither breaks the other."""

from dataclasses import replace
from typing import Any

from game.ecs.fields import settings_of
from game.ecs.schedule import System
from game.engine.registry import BUILT_IN, Registry
from game.level.definitions import Declared, Definitions
from game.level.model import CLASSIC_TILES
from game.physics.tilemap import TileKind

# Level files and tools count on these meaning the same everywhere.
_FIXED = {
    "component": "Position Heading Velocity Collider Friction Health Trail TrailSegment Player Gun "
    "Respawn",
    "prefab": "snake car walker gunship classic_snake8 classic_snake360 classic_car apple bullet "
    "rock target exit",
    "goal": "collect destroy laps reach survive time_limit",
    "action": "up down left right fire",
    "tile": " ".join(map(str, CLASSIC_TILES)),
}


def is_fixed(kind: str, name: object) -> bool:
    return str(name) in _FIXED.get(kind, "").split()


def set_aside_component(definitions: Definitions, name: str) -> None:
    """The game's own lives on as BuiltInNAME, and the prefabs so far keep it."""
    alias = f"BuiltIn{name}"
    definitions.components[alias] = definitions.components.pop(name)

    def renamed(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {alias if key == name else key: renamed(item) for key, item in value.items()}

    for layers in definitions.prefabs.values():
        layers[:] = [replace(each, table=renamed(each.table)) for each in layers]


def prefer_own_names(registry: Registry, earlier: Registry, mod: str) -> None:
    """Where a mod's system, picture or sound became MOD.NAME, have its own declarations mean that.

    `earlier` is the registry from before the mod's `setup`.
    """

    def own(kind: str, name: Any) -> Any:
        full = f"{mod}.{name}"
        has_one = (kind, full) in registry.owners
        return full if has_one and registry.owners.get((kind, name)) != BUILT_IN else name

    def reordered(system: System) -> System:
        before = tuple(own("system", name) for name in system.before)
        return replace(system, before=before, after=tuple(own("system", n) for n in system.after))

    def renamed(table: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
        result = {}
        for key, value in table.items():
            if isinstance(value, dict):
                kind = registry.definitions.components.get(key)
                result[key] = renamed(value, settings_of(kind) if kind else {})
            else:
                result[key] = (
                    own(settings[key].about.names or "", value) if key in settings else value
                )
        return result

    def rename(now: dict[Any, list[Declared]], then: dict[Any, list[Declared]], top: Any) -> None:
        for name, layers in now.items():
            layers[:] = [
                each
                if each in then.get(name, ())
                else replace(each, table=renamed(each.table, top))
                for each in layers
            ]

    registry.systems[:] = [reordered(s) if s.mod == mod else s for s in registry.systems]
    rename(registry.definitions.prefabs, earlier.definitions.prefabs, {})
    rename(registry.definitions.tiles, earlier.definitions.tiles, settings_of(TileKind))
