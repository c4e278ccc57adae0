"""Shields keep all harm off."""

from dataclasses import dataclass
from math import inf

from game.components import Health
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Resists
from game.engine.world import World
from game.util.trig import sin

_MOST_BUBBLES = 200


@dataclass
class Shield:
    """Nothing harms it, not even a wall."""


def raise_shields(world: World) -> None:
    for _, (_, health) in world.query(Shield, Health):
        health.safe_until = max(health.safe_until, world.tick + 2)  # the view sees the next


def draw_shields(_: World, draw: Draw) -> None:
    for entity in draw.visible(Shield)[:_MOST_BUBBLES]:
        (x, y), swell = draw.place(entity), 0.0 if draw.is_calm else sin(draw.time * 400)
        draw.image(x, y, "effect_bubble", width=draw.size(entity) * 1.35 + 6 + swell)


def setup(mod: Mod) -> None:
    mod.add_component(Shield)
    mod.add_trait(Shield, Resists, least=inf)
    mod.changes_only()
    mod.add_system(raise_shields, Phase.INPUT, before="steer_by_walk", needs=Shield)
    # In SPAWN, to follow the pickup that gives one.
    mod.before_harm(
        lambda world, _body, _time: raise_shields(world), Phase.SPAWN, part_of="raise_shields"
    )
    mod.add_drawing(draw_shields, layer=6, needs=Shield)
