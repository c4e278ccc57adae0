"""Pads swap a player's body for another."""

from dataclasses import replace

import esper

from game.components import (
    BodyPad,
    Collider,
    Controls,
    Heading,
    Keyring,
    Player,
    Position,
    Racer,
    Respawn,
    Shot,
    Sprite,
    Team,
    Velocity,
)
from game.ecs.schedule import Phase
from game.engine.events import SwappedBody
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.grants import revoke_grants
from game.systems.looks import sparkle
from game.systems.placement import reach_of
from game.util.values import clone

_KEPT = (Player, Controls, Team, Keyring, Racer, Respawn, Position, Heading, Velocity)


def swap_body(world: World, old: int, prefab: str) -> int:
    """Replace a player's body with a new one, without a death. Returns the new entity."""
    revoke_grants(world, old)
    new = world.spawn(prefab, *[clone(kept) for kind in _KEPT if (kept := world.find(old, kind))])
    if team := world.find(old, Team):  # it respawns from its blueprint, which has the prefab's team
        blueprint = world.blueprint_of[new]
        components = blueprint.components | {Team: clone(team)}
        world.blueprint_of[new] = replace(blueprint, components=components)
    for kind in (Player, Respawn):
        if world.has(old, kind):
            esper.remove_component(old, kind)
    for _, shot in esper.get_component(Shot):
        if shot.shooter == old:
            shot.shooter = new
    world.destroy(old)
    world.emit(SwappedBody(old, new))
    return new


def put_up_signs(world: World) -> None:
    """Each pad shows the body that it offers."""
    for _, (pad, at) in esper.get_components(BodyPad, Position):
        look = world.level.prefabs[pad.prefab].components.get(Sprite)
        if look and pad.sign and not pad.sign_entity:
            sign = Sprite(look.image, pad.sign, layer=2, tint=look.tint)
            pad.sign_entity = world.spawn(None, Position(at.x, at.y), sign)


def take_down_sign(world: World, pad: int) -> None:
    world.destroy(world.get(pad, BodyPad).sign_entity)


def use_pads(world: World) -> None:
    if not world.count(BodyPad):
        return
    put_up_signs(world)
    for time, body, pad in world.timed_contacts(Player, BodyPad):
        prefab = world.get(pad, BodyPad).prefab
        # Only on entering, or a body between two pads would be swapped in every tick.
        if time > 0.0 and world.is_alive(body) and world.prefab_of(body) != prefab:
            new = swap_body(world, body, prefab)
            if _is_in_wall(world, new):
                esper.add_component(new, clone(world.get(pad, Position)))
            sparkle(world, new, "swap")


def _is_in_wall(world: World, body: int) -> bool:
    at, reach, tiles = world.get(body, Position), reach_of(world.find(body, Collider)), world.tiles
    corners = [(at.x + x, at.y + y) for x in (-reach, reach) for y in (-reach, reach)]
    return any(tiles.is_solid(*tiles.cell_at(x, y)) for x, y in corners)


def setup(mod: Mod) -> None:
    mod.add_component(BodyPad)
    mod.on_start(put_up_signs)
    mod.on_removal(BodyPad, take_down_sign)
    # After every rule, a mod's too: the new body has touched nothing yet.
    mod.add_system(use_pads, Phase.SPAWN, before="remove_dead")
