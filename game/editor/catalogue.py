"""A level's prefabs in groups, by what their traits say that they are for."""

from game.components import Lifetime, Sprite, Trail
from game.editor.rules import Rules
from game.engine.traits import (
    Becomes,
    Blocks,
    Gives,
    Harms,
    Makes,
    Opens,
    Pursues,
    Shoots,
    Supplies,
    Teleports,
    Trait,
)
from game.level.definitions import Table

OWN, RIVALS = "This level's", "Rivals"
_PLAYERS, _BODIES, _PARTS = "Players", "More bodies", "Shots and parts"
SELDOM_USED = (_BODIES, _PARTS)
_GOALS, _WAYS, _ENEMIES = "Food and goals", "Doors and portals", "Enemies"
_PICKUPS, _HAZARDS, _OTHERS = "Power-ups", "Hazards", "Other things"
_ORDER = (OWN, _PLAYERS, RIVALS, _GOALS, _WAYS, _ENEMIES, _HAZARDS, _PICKUPS, _OTHERS, *SELDOM_USED)
_RIVAL: Table = {"Player": {"bot": "normal"}}


def groups_of(rules: Rules) -> dict[str, list[Table]]:
    """Each prefab is in one, but for a body: that is a rival too."""
    groups: dict[str, list[Table]] = {title: [] for title in _ORDER}
    everything = [each.components for each in rules.level.prefabs.values()]
    segments = {each[Trail].segment for each in everything if Trail in each}
    for name in rules.level.prefabs:
        groups[_PARTS if name in segments else _group_of(rules, name)].append({"prefab": name})
    bodies = [ink for ink in groups[OWN] + groups[_PLAYERS] if rules.is_playable(ink)]
    groups[RIVALS] = [ink | _RIVAL for ink in bodies]
    return groups


def _group_of(rules: Rules, name: str) -> str:
    kinds, traits = rules.level.prefabs[name].components.keys(), rules.mods.registry.traits

    def has(*wanted: type[Trait], **fixed: str) -> bool:
        return not kinds.isdisjoint(traits.kinds(*wanted, **fixed))

    fits = {
        OWN: name not in rules.definitions.prefabs,
        _PARTS: Lifetime in kinds or Sprite not in kinds,
        _PLAYERS: name in rules.mods.registry.bodies,
        _BODIES: rules.is_playable({"prefab": name}),
        _ENEMIES: has(Supplies, by="death") or has(Pursues, Shoots),
        _WAYS: has(Blocks, Opens, Teleports),
        _PICKUPS: has(Gives, Becomes),
        _GOALS: has(Supplies, by="touch"),
        _HAZARDS: has(Harms, Makes),
    }
    return next((title for title, does in fits.items() if does), _OTHERS)
