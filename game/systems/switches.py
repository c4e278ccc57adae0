"""Switches go on and off under bodies."""

import esper

from game.components import Player, Shot, Switch, TrailSegment, Velocity
from game.ecs.schedule import Phase
from game.engine.events import Sound, Switched
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.looks import show


def bodies_on(world: World, kind: type) -> list[tuple[int, int]]:
    """Each thing of this kind with whatever moving body touches it. A trail stands for its head."""
    links = world.contacts_between(kind, TrailSegment)
    trails = [(thing, world.get(link, TrailSegment).owner) for thing, link in links]
    return [*world.contacts_between(kind, Velocity), *trails]


def _can_press(world: World, body: int, switch: Switch) -> bool:
    if switch.pressed_by == "players":
        return world.has(body, Player)
    return switch.pressed_by == "anything" or not world.has(body, Shot)


def press_switches(world: World) -> None:
    if not world.count(Switch):
        return
    pressed = {
        entity
        for entity, body in bodies_on(world, Switch)
        if _can_press(world, body, world.get(entity, Switch))
    }
    switches = esper.get_component(Switch)
    toggles = [(entity, switch) for entity, switch in switches if switch.mode == "toggle"]
    # By name, so that a body that comes onto two toggles side by side flips them once.
    flipped = {switch.name for entity, switch in toggles if entity in pressed}
    flipped -= {switch.name for _, switch in toggles if switch.pressed}
    for entity, switch in switches:
        switch.pressed = entity in pressed
        if switch.pressed and switch.mode == "timed":
            switch.off_at = world.tick + world.ticks(switch.seconds)
        if switch.mode == "toggle":
            is_on = switch.on != (switch.name in flipped)
        else:
            stays_on = switch.on if switch.mode == "once" else world.tick < switch.off_at
            is_on = switch.pressed or stays_on
        if is_on != switch.on:
            switch.on = is_on
            show(world, entity, switch.on_image if is_on else "")
            world.emit(Switched(entity, is_on))
            world.emit(Sound("switch"))


def setup(mod: Mod) -> None:
    mod.add_component(Switch)
    mod.add_system(press_switches, Phase.RULES)
