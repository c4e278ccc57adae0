"""The words with which rules work doors, and ask after switches and keys."""

from collections.abc import Mapping

from game.components import Player
from game.engine.mod import Mod
from game.engine.words import Does, Needs
from game.engine.world import World
from game.pieces.doors import Door, is_any_open, rule_doors
from game.pieces.keys import Keyring
from game.pieces.switches import Switch
from game.systems.grouping import grouped


def open_doors(world: World, name: str) -> None:
    """Opens the doors of that name, until a rule closes them."""
    rule_doors(world, name, is_open=True)


def close_doors(world: World, name: str) -> None:
    """Shuts them, once nobody is in the way, until a rule, a new key or a new press opens them."""
    rule_doors(world, name, is_open=False)


def toggle_doors(world: World, name: str) -> None:
    """Closes the doors of that name if they are open, and otherwise opens them."""
    rule_doors(world, name, is_open=not is_any_open(world, name))


def switches_on(world: World) -> Mapping[str, bool]:
    """By name, whether every switch of that name is on."""
    states: dict[str, bool] = {}
    for _, (switch,) in world.query(Switch):
        states[switch.name] = switch.on and states.get(switch.name, True)
    return states


def are_on(world: World, names: tuple[str, ...]) -> bool:
    """While all the switches of all those names are on."""
    named = grouped(world, Switch, "name")
    return all(
        name in named and all(world.get(each, Switch).on for each in named[name]) for name in names
    )


def keys_held(world: World) -> Mapping[str, bool]:
    rings = (ring for _, (player, ring) in world.query(Player, Keyring) if player.bot == "none")
    return {name: True for ring in rings for name in ring.names}


def has_key(world: World, name: str) -> bool:
    """While a player carries the key of that name."""
    return name in keys_held(world)


def setup(mod: Mod) -> None:
    mod.add_condition(
        "on",
        are_on,
        tuple[str, ...],
        refers_to="switch",
        needs=lambda names: Needs(worked=[("switch", name) for name in names]),
        watches=switches_on,
    )
    mod.add_condition(
        "key",
        has_key,
        str,
        refers_to="key",
        needs=lambda name: Needs(worked=[("key", name)]),
        watches=keys_held,
    )
    mod.add_effect(
        "open", open_doors, str, refers_to="door", does=lambda n: Does(opens=[(Door, n)])
    )
    mod.add_effect("close", close_doors, str, refers_to="door", does=lambda n: Does())
    mod.add_effect(
        "toggle",
        toggle_doors,
        str,
        refers_to="door",
        does=lambda name: Does(opens=[(Door, name)]),
    )
