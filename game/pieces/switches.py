"""Switches, which bodies and shots press. doors.py says what they open."""

from dataclasses import dataclass
from typing import Literal

from game.components import Player
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Weightless
from game.engine.world import World
from game.pieces.guns import Shot
from game.systems.looks import show, sound_at
from game.systems.trail import bodies_on
from game.util.limits import DURATION


@dataclass
class Switch:
    """While it is on, the doors of its name are open."""

    name: str = setting("plain", "The doors that it works.", defines="switch")
    mode: Literal["once", "toggle", "hold", "timed"] = setting(
        "once",
        "Pressed, it stays on (once), flips with all toggles of its name (toggle), is on until it "
        "is left (hold), or until some seconds after that (timed).",
    )
    seconds: float = setting(4.0, "How long a timed one stays on.", "s", low=0, high=DURATION)
    pressed_by: Literal["players", "bodies", "anything", "shots"] = setting(
        "bodies",
        "Players, all bodies that move, shots too, or only shots. A trail counts as its head does.",
    )
    on_image: str = setting("switch_on", "Its picture while it is on.", names="image")
    on: bool = state(False)
    pressed: bool = bookkeeping(False)
    off_at: int = bookkeeping(0)  # tick


@dataclass
class Airborne:
    """It presses no Switch. To fly over the ground as well, a body has no Friction."""


@dataclass(frozen=True)
class Switched:
    """A switch went on or off."""

    switch: int
    on: bool


def _can_press(world: World, body: int, switch: Switch) -> bool:
    if switch.pressed_by == "shots":
        return world.has(body, Shot)
    if world.has(body, Airborne):
        return False
    if switch.pressed_by == "players":
        return world.has(body, Player)
    return switch.pressed_by == "anything" or not world.has(body, Shot)


def press_switches(world: World) -> None:
    pressed = {
        entity
        for entity, body in bodies_on(world, Switch)
        if _can_press(world, body, world.get(entity, Switch))
    }
    switches, tick = world.query(Switch), world.tick
    # By name, so that a body that comes onto two toggles side by side flips them once.
    flipped = {it.name for each in pressed if (it := world.get(each, Switch)).mode == "toggle"}
    if flipped:
        flipped -= {it.name for _, (it,) in switches if it.pressed and it.mode == "toggle"}
    stirring = [
        (entity, it)
        for entity, (it,) in switches
        if it.on or it.pressed or entity in pressed or it.off_at > tick or it.name in flipped
    ]
    for entity, switch in stirring:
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
            sound_at(world, entity, "switch")


def draw_timers(world: World, draw: Draw) -> None:
    """A timed switch shows what time is left."""
    for entity in draw.visible(Switch):
        switch = world.get(entity, Switch)
        if switch.on and switch.mode == "timed" and switch.seconds:
            share = (switch.off_at - world.tick) * world.dt / switch.seconds
            radius = draw.size(entity) * 0.75
            draw.arc(*draw.place(entity), radius, -90, 360 * share - 90, outline=3)


def setup(mod: Mod) -> None:
    mod.add_component(Switch)
    mod.add_component(Airborne)
    mod.add_trait(Airborne, Weightless)
    mod.changes_only()
    mod.add_system(press_switches, Phase.RULES, before="take_keys", needs=Switch)
    mod.add_drawing(draw_timers, layer=1, needs=Switch)
