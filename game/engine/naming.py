"""A mod may take a name that the game has too, so that a new piece never breaks an old mod."""

from dataclasses import replace
from typing import Any

from game.level.definitions import Definitions
from game.level.model import CLASSIC_TILES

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
