"""Pads swap a player's body for another."""

from dataclasses import dataclass, replace
from functools import partial

from game.components import Collider, Controls, Heading, Player, Position, Sprite, Team, Velocity
from game.ecs.fields import look, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Becomes
from game.engine.world import World
from game.outlook.passage import gives_way
from game.pieces.grants import revoke_grants
from game.pieces.guns import Shot
from game.pieces.respawning import Respawn
from game.systems.interruption import stop_short
from game.systems.looks import sparkle
from game.systems.room import Point, reach_of, room_at
from game.util.limits import DISTANCE
from game.util.values import clone

_MORPH = 0.35  # s
_STAYS_IN_PLACE = (Position, Heading, Velocity, Controls, Team)  # beside what is the player's own


@dataclass
class BodyPad:
    """Hands a player who steps on it a new body, in the same place.

    The player keeps its number, score, team, keys, laps and Respawn. Health is the new body's.
    """

    prefab: str = setting("car", "The new body. One that is this already stays.", names="prefab")
    sign: float = look(
        18.0, "Width of that body's picture on the pad; 0 is none.", "px", low=0, high=DISTANCE
    )


@dataclass(frozen=True)
class SwappedBody:
    """A player has a new body."""

    old: int
    new: int


def swap_body(world: World, old: int, prefab: str) -> int:
    """Replace a player's body with a new one, without a death. Returns the new entity."""
    revoke_grants(world, old)
    kept = [
        clone(component)
        for kind, component in world.components_of(old).items()
        if kind in _STAYS_IN_PLACE or world.is_of_player(kind)
    ]
    blueprint = world.blueprint(prefab)
    if team := world.find(old, Team):  # or it would respawn in the prefab's team
        blueprint = replace(blueprint, components=blueprint.components | {Team: clone(team)})
    new = world.spawn(blueprint, *kept)
    for kind in (Player, Respawn):
        if world.has(old, kind):
            world.remove_component(old, kind)
    for _, (shot,) in world.query(Shot):
        if shot.shooter == old:
            shot.shooter = new
    world.destroy(old)
    world.emit(SwappedBody(old, new))
    return new


def use_pads(world: World) -> None:
    for time, body, pad in world.timed_contacts(Player, BodyPad):
        # Only on entering, or a body between two pads would be swapped in every tick.
        if time > 0.0 and world.is_alive(body) and (place := _place_for_swap(world, body, pad)):
            new = swap_body(world, body, world.get(pad, BodyPad).prefab)
            world.teleport(new, *place)
            sparkle(world, new, "swap")


def _place_for_swap(world: World, body: int, pad: int) -> Point | None:
    """Where the pad's body has room: in the old one's place, or else on the pad."""
    prefab = world.get(pad, BodyPad).prefab
    if world.prefab_of(body) == prefab:
        return None
    collider = world.blueprint(prefab).components.get(Collider)
    here, on_pad = ((at.x, at.y) for at in (world.get(each, Position) for each in (body, pad)))
    ignoring = partial(gives_way, world, body, pad)
    is_cramped = _is_by_wall(world, here, reach_of(collider))
    if not is_cramped and room_at(world, collider, here, ignoring) == here:
        return here
    return room_at(world, collider, on_pad, ignoring)


def _is_by_wall(world: World, place: Point, reach: float) -> bool:
    corners = [(place[0] + x, place[1] + y) for x in (-reach, reach) for y in (-reach, reach)]
    return any(world.tiles.is_solid_at(x, y) for x, y in corners)


def stop_on_pad(world: World, body: int, time: float) -> bool:
    """What lay beyond the pad is for the new body to meet."""
    for met_at, player, pad in world.timed_contacts(Player, BodyPad, time):
        if player == body and met_at > 0.0 and _place_for_swap(world, body, pad):
            stop_short(world, body, met_at)
            return True
    return False


def draw_signs(world: World, draw: Draw) -> None:
    """Each pad shows the body that it offers, as a figure of light that nobody takes for real."""
    for entity in draw.visible(BodyPad):
        pad, (x, y) = world.get(entity, BodyPad), draw.place(entity)
        offered = world.level.prefabs.get(pad.prefab)
        if pad.sign and offered and (sprite := offered.components.get(Sprite)):
            draw.image(x, y + 1, sprite.image, width=pad.sign, angle=-90, paint=0x7FF4FF)


def draw_morphs(world: World, draw: Draw) -> None:
    """A new body swells out of a flash."""
    for age, swap in [] if draw.is_calm else draw.recent(SwappedBody, _MORPH):
        if world.has(swap.new, Position):
            left, (x, y) = 1 - age / _MORPH, draw.place(swap.new)
            draw.restyle(swap.new, flash=left**4, scale=1 + left * (2.2 - 2.9 * left))
            draw.circle(x, y, 36 - 26 * left**2, outline=1 + 4 * left, opacity=left)


def setup(mod: Mod) -> None:
    mod.add_component(BodyPad)
    mod.add_trait(BodyPad, Becomes, prefab=lambda pad: pad.prefab)
    mod.changes_only()
    mod.before_harm(stop_on_pad, Phase.MOTION, part_of="use_pads")
    # After every rule, a mod's too: the new body has touched nothing yet.
    mod.add_system(use_pads, Phase.SPAWN, before="remove_dead", needs=BodyPad)
    mod.add_drawing(draw_signs, layer=1, needs=BodyPad)
    mod.add_drawing(draw_morphs, layer=6)
