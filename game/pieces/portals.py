"""Portals. A body goes through as it enters one, so it can stand in the one that it came out of."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from game.components import Collider, Health, Position, Sprite, Velocity
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Teleports
from game.engine.world import World
from game.outlook.passage import opens_for
from game.pieces.guns import Shot
from game.systems.eviction import evict_from
from game.systems.interruption import stop_short
from game.systems.looks import sparkle
from game.systems.room import Point, room_at

_MOST_SHOWN = 24


@dataclass
class Portal:
    """Whatever moves into it comes out of the next one, at the same velocity."""

    name: str = setting("plain", "Portals of one name form a ring, in the order they were placed.")


@dataclass(frozen=True)
class EnteredPortal:
    """A body went through a portal."""

    body: int
    entrance: int
    exit: int


def exit_of(world: World, entrance: int, body: int) -> int | None:
    """The next portal of the same name that has room for this body, if there is one."""
    name = world.get(entrance, Portal).name
    portals = world.query(Portal, Position)
    named = sorted([each for each, (portal, _) in portals if portal.name == name])
    ring = named[bisect_right(named, entrance) :] + named[: bisect_left(named, entrance)]
    return next((each for each in ring if _arrival(world, body, each)), None)


def _arrival(world: World, body: int, portal: int) -> Point | None:
    def gives_way(solid: int) -> bool:
        is_shot_at = world.has(body, Shot) and world.has(solid, Health)
        return solid in (body, portal) or is_shot_at or opens_for(world, solid, body)

    at = world.find(portal, Position)
    return room_at(world, world.find(body, Collider), (at.x, at.y), gives_way) if at else None


def enter_portals(world: World) -> None:
    """Runs before the other rules, which must not see what lay beyond the portal."""
    entered = set()
    for time, body, portal in world.timed_contacts(Velocity, Portal):
        if time > 0.0 and body not in entered and (far_end := exit_of(world, portal, body)):
            entered.add(body)
            stop_short(world, body, time)
            world.emit(EnteredPortal(body, portal, far_end))


def leave_portals(world: World) -> None:
    """Runs after them, so that what was killed on its way in dies there."""
    for passage in world.events(EnteredPortal):
        is_there = world.is_alive(passage.body) and world.has(passage.body, Position)
        if is_there and (place := _arrival(world, passage.body, passage.exit)):
            world.teleport(passage.body, *place)
            evict_from(world, passage.body)
            sparkle(world, passage.exit, "portal")


def draw_portals(world: World, draw: Draw) -> None:
    """Each glows, and draws a ring in."""
    wave = 0.5 if draw.is_calm else draw.time * 0.7 % 1
    for portal in draw.visible(Portal)[:_MOST_SHOWN]:
        if sprite := world.find(portal, Sprite):
            (x, y), size = draw.place(portal), draw.size(portal)
            draw.glow(x, y, size * 1.2, colour=sprite.tint)
            draw.circle(x, y, size * (0.85 - 0.4 * wave), outline=1.5, opacity=0.8 * wave)


def setup(mod: Mod) -> None:
    mod.add_component(Portal)
    mod.add_trait(Portal, Teleports, name=lambda portal: portal.name)
    mod.changes_only()
    mod.add_system(enter_portals, Phase.RULES, before="burn_on_ground", needs=Portal)
    mod.add_system(leave_portals, Phase.SPAWN, before="remove_dead")
    mod.add_drawing(draw_portals, layer=0, needs=Portal)
