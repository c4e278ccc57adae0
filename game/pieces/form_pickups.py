"""Pickups that add a form, or more changes."""

from dataclasses import dataclass

from game.components import Player, Sprite
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import PickedUp
from game.engine.mod import Mod
from game.engine.traits import Unlocks
from game.engine.world import World
from game.pieces.morphing import Morph
from game.systems.looks import sparkle
from game.util.trig import sin

_MOST_SHOWN = 24


@dataclass
class MorphPickup:
    """A player who touches it gains forms, or changes. One without a Morph gets one."""

    bodies: tuple[str, ...] = setting((), "Forms that follow those it has.", names="prefab")
    times: int = setting(0, "Changes that it adds, if they are counted.", low=0, high=1_000_000)


def take_morph_pickups(world: World) -> None:
    for body, entity in list(world.contacts_between(Player, MorphPickup)):
        if not world.is_alive(entity):
            continue
        if not world.has(body, Morph):
            world.add(body, Morph(bodies=tuple(filter(None, [world.prefab_of(body)]))))
        morph, pickup = world.get(body, Morph), world.get(entity, MorphPickup)
        morph.bodies += tuple(each for each in pickup.bodies if each not in morph.bodies)
        morph.times += pickup.times if morph.times >= 0 else 0
        world.emit(PickedUp(body, entity))
        sparkle(world, entity, "powerup")
        world.destroy(entity)


def draw_offers(world: World, draw: Draw) -> None:
    """A pickup shows the form that it holds, or else how many changes."""
    for entity in draw.visible(MorphPickup)[:_MOST_SHOWN]:
        pickup, (x, y) = world.get(entity, MorphPickup), draw.place(entity)
        size, angle = draw.size(entity), -90 + (0 if draw.is_calm else 10 * sin(draw.time * 150))
        draw.glow(x, y, size, colour=0x7FF4FF, opacity=0.35)
        if not pickup.bodies:
            draw.text(x, y, f"+{pickup.times}", size=size * 0.45)
        elif sprite := world.blueprint(pickup.bodies[0]).components.get(Sprite):
            draw.image(x, y, sprite.image, width=size * 0.68, angle=angle)


def setup(mod: Mod) -> None:
    mod.add_component(MorphPickup)
    mod.add_trait(MorphPickup, Unlocks, prefabs=lambda it: it.bodies, times=lambda it: it.times)
    mod.changes_only()
    mod.add_system(take_morph_pickups, Phase.RULES, needs=MorphPickup)
    mod.add_drawing(draw_offers, layer=3, needs=MorphPickup)
