"""The tables turn: for a while, what hunted a player flees from it, and can be eaten."""

from dataclasses import dataclass

from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Devours, Harms
from game.engine.world import World
from game.pieces.health import kill


@dataclass
class Fearsome:
    """It kills all that is Timid at a touch, and takes no harm from that. A Grant may lend it."""


@dataclass
class Timid:
    """While anything is Fearsome, its Chase flees."""

    image: str = setting("", "Its picture meanwhile; by default its own, in blue.", names="image")


def eat_the_timid(world: World) -> None:
    for time, eater, prey in world.timed_contacts(Fearsome, Timid):
        kill(world, prey, by=eater, at=time)


def draw_fright(world: World, draw: Draw) -> None:
    by_image: dict[str, list[int]] = {}
    for entity in draw.visible(Timid):
        by_image.setdefault(world.get(entity, Timid).image, []).append(entity)
    for image, entities in by_image.items():
        draw.restyle(entities, image=image or None, colour=0xFFFFFF if image else 0x6A7CFF)


def setup(mod: Mod) -> None:
    mod.add_component(Fearsome)
    mod.add_component(Timid)
    mod.add_trait(Fearsome, Harms, points=0)
    mod.add_trait(Fearsome, Devours, prey=lambda _: Timid)
    mod.changes_only()
    mod.add_system(eat_the_timid, Phase.RULES, before="deal_damage", needs=Fearsome)
    mod.add_drawing(draw_fright, needs=Fearsome)
