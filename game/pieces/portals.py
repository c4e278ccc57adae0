"""Portals. A body goes through as it enters one, so it can stand in the one that it came out of."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from game.components import Collider, Health, Position, Sprite, Velocity
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Teleports
from game.engine.world import World
from game.outlook.passage import opens_for
from game.physics.arrays import Touches
from game.pieces.guns import Shot
from game.systems.eviction import evict_from
from game.systems.grouping import grouped
from game.systems.interruption import stop_all_short
from game.systems.looks import sparkle
from game.systems.room import Point, have_room, reach_of, room_at
from game.systems.surroundings import standing_still

_MOST_SHOWN = 24
_MOST_SPARKLES = 256  # in a tick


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


class _Network:
    """The portals as they stand, for some bodies to go through."""

    def __init__(self, world: World, bodies: Iterable[int]) -> None:
        self._world, rows = world, world.rows_with(Portal, Position)
        self._rings: dict[str, list[int]] = {}
        colliders = [world.find(body, Collider) for body in bodies]
        self._roomy = set[int]()
        if len(colliders) > 1 and not any(each and each.solid for each in colliders):
            are_roomy = have_room(world, rows, max(map(reach_of, colliders)))
            self._roomy.update(world.entity_at[rows[are_roomy]].tolist())

    def exit_of(self, entrance: int, body: int) -> int | None:
        """The next portal of the same name that has room for this body, if there is one."""
        name = self._world.get(entrance, Portal).name
        if name not in self._rings:
            self._rings[name] = sorted(grouped(self._world, Portal, "name")[name])
        ring = self._rings[name]
        start = bisect_left(ring, entrance)
        others = (ring[(start + step) % len(ring)] for step in range(1, len(ring)))
        return next((it for it in others if it in self._roomy or self.arrival(body, it)), None)

    def arrival(self, body: int, portal: int) -> Point | None:
        def gives_way(solid: int) -> bool:
            is_shot_at = world.has(body, Shot) and world.has(solid, Health)
            return solid in (body, portal) or is_shot_at or opens_for(world, solid, body)

        world = self._world
        if not (at := world.find(portal, Position)):
            return None
        if portal in self._roomy:
            return at.x, at.y
        return room_at(world, world.find(body, Collider), (at.x, at.y), gives_way)


def enter_portals(world: World) -> None:
    """Runs before the other rules, which must not see what lay beyond the portal."""
    touches = world.contact_rows()
    begun = Touches(touches[touches["time"] > 0.0]) if len(touches) else touches
    if not (entries := list(world.timed_contacts(Velocity, Portal, among=begun))):
        return
    network = _Network(world, (body for _, body, _ in entries))
    times, passages = dict[int, float](), []
    with standing_still(world):
        for time, body, portal in entries:
            if body not in times and (far_end := network.exit_of(portal, body)):
                times[body] = time
                passages.append(EnteredPortal(body, portal, far_end))
    stop_all_short(world, times)
    for passage in passages:
        world.emit(passage)


def leave_portals(world: World) -> None:
    """Runs after them, so that what was killed on its way in dies there."""
    if not (passages := world.events(EnteredPortal)):
        return
    network = _Network(world, (each.body for each in passages))
    for number, passage in enumerate(passages):
        is_there = world.is_alive(passage.body) and world.has(passage.body, Position)
        if is_there and (place := network.arrival(passage.body, passage.exit)):
            world.teleport(passage.body, *place)
            evict_from(world, passage.body)
            if number < _MOST_SPARKLES:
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
