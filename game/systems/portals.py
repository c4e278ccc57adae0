"""Portals. A body goes through as it enters one, so it can stand in the one that it came out of."""

import esper

from game.components import Portal, Position, Velocity
from game.ecs.schedule import Phase
from game.engine.events import EnteredPortal
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.interruption import stop_short
from game.systems.looks import sparkle
from game.systems.trail import Chains


def exit_of(world: World, entrance: int) -> int | None:
    """The next portal of the same name, if there is another."""
    world.make_current()
    name = world.get(entrance, Portal).name
    portals = esper.get_components(Portal, Position)
    ring = sorted(each for each, (portal, _) in portals if portal.name == name and each != entrance)
    return next((each for each in ring if each > entrance), ring[0] if ring else None)


def enter_portals(world: World) -> None:
    """Runs before the other rules, which must not see what lay beyond the portal."""
    if not world.count(Portal):
        return
    entered = set()
    for time, body, portal in world.timed_contacts(Velocity, Portal):
        if time > 0.0 and body not in entered and (far_end := exit_of(world, portal)):
            entered.add(body)
            stop_short(world, body, time)
            world.emit(EnteredPortal(body, portal, far_end))


def leave_portals(world: World) -> None:
    """Runs after them, so that what was killed on its way in dies there."""
    for passage in world.events(EnteredPortal):
        position, far_end = world.find(passage.body, Position), world.find(passage.exit, Position)
        if position and far_end and world.is_alive(passage.body):
            position.x, position.y = far_end.x, far_end.y
            if chain := world.resource(Chains).by_head.get(passage.body):
                chain.head_at = far_end.x, far_end.y  # or a short jump would count as travel
            sparkle(world, passage.exit, "portal")


def setup(mod: Mod) -> None:
    mod.add_component(Portal)
    mod.add_system(enter_portals, Phase.RULES)
    mod.add_system(leave_portals, Phase.SPAWN, before="remove_dead")
