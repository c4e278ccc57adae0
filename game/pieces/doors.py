"""Doors, and the keys and switches that open them. A shared name is all that links them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from game.components import Collider, Player, Position, Sprite, TrailSegment, Velocity
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import PickedUp
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.traits import Blocks, Opens, Weightless
from game.engine.world import World
from game.pieces.guns import Shot
from game.systems.door_tracks import track_at
from game.systems.looks import show, sound_at, sparkle
from game.systems.room import reach_of
from game.util.limits import DURATION
from game.util.trig import hypot

_SILL = "door_open"
_PLAIN_KEY = "key", 0xFFFFFF
_SLIDE, _LINK_SHOWS = 0.25, 0.9  # s
_MOST_SHOWN = 24  # doors at once
_SLACK = 1.0  # px
_CORNER = 1.42  # a box reaches √2 times as far at its corners


@dataclass
class Key:
    """A player who touches it keeps it, on a Keyring."""

    name: str = setting(
        "plain", "It opens every door of this name, and is never used up.", defines="key"
    )


@dataclass
class Keyring:
    """The keys that a body carries. The first one picked up adds it."""

    names: tuple[str, ...] = setting(
        (), "The doors that it opens on arriving at them.", defines="key"
    )
    looks: dict[str, tuple[str, int]] = bookkeeping(dict)  # each key's image and tint, for the HUD


@dataclass
class Door:
    """Its Collider is solid while it is shut. Neighbours of one name act as one wide door."""

    name: str = setting(
        "plain", "A key of this name opens it for good; a switch, while it is on.", defines="door"
    )
    inverted: bool = setting(False, "It starts open, and its switch shuts it.")
    open_image: str = setting(
        _SILL,
        "Its picture while it is open. The default is a track fitted to the doorway.",
        names="image",
    )
    switched_image: str = setting(
        "shutter", "Its picture while shut, if a switch or a rule works it.", names="image"
    )
    unlocked: bool = state(False)
    ruled: Literal["", "open", "shut"] = state("")  # as a rule left it, whatever its switch says
    shut_image: str = bookkeeping("")  # the picture that it last had while shut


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


@dataclass(frozen=True)
class DoorMoved:
    """A door opened or shut."""

    door: int
    is_open: bool


def _bodies_on(world: World, kind: type) -> list[tuple[int, int]]:
    """Each thing of this kind with whatever moving body touches it. A trail stands for its head."""
    links = world.contacts_between(kind, TrailSegment)
    trails = [(thing, world.get(link, TrailSegment).owner) for thing, link in links]
    return [*world.contacts_between(kind, Velocity), *trails]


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
        for entity, body in _bodies_on(world, Switch)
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
            _release(world, switch.name)
            world.emit(Switched(entity, is_on))
            sound_at(world, entity, "switch")


def take_keys(world: World) -> None:
    for body, key in world.contacts_between(Player, Key):
        ring, name = world.find(body, Keyring) or Keyring(), world.get(key, Key).name
        sprite = world.find(key, Sprite)
        looks = ring.looks | ({name: (sprite.image, sprite.tint)} if sprite else {})
        world.add(body, Keyring(tuple(dict.fromkeys((*ring.names, name))), looks))
        _release(world, name)
        world.emit(PickedUp(body, key))
        sparkle(world, key, "key")
        world.destroy(key)


def _release(world: World, name: str) -> None:
    """A door that a rule has shut goes by its keys and switches again."""
    for _, (door,) in world.query(Door) if world.level.rules else ():
        if door.name == name and door.ruled == "shut":
            door.ruled = ""


def unlock_doors(world: World) -> None:
    """Runs before bodies move, since one that reached a shut door would die on it or bounce."""
    for body in dict.fromkeys(world.entities_with(Player) + world.entities_with(Keyring)):
        at, velocity = world.find(body, Position), world.find(body, Velocity)
        if not (at and velocity and (collider := world.find(body, Collider))):
            continue
        dx = (velocity.x * velocity.next_pace + velocity.push_x + velocity.carry_x) * world.dt
        dy = (velocity.y * velocity.next_pace + velocity.push_y + velocity.carry_y) * world.dt
        travel, names = hypot(dx, dy), set((world.find(body, Keyring) or Keyring()).names)
        switched = set[str]()
        if travel > reach_of(collider) and world.has(body, Player):
            on_the_way = _things_on_the_way(world, body, at, dx, dy)
            names |= {key.name for each in on_the_way if (key := world.find(each, Key))}
            switches = filter(None, (world.find(each, Switch) for each in on_the_way))
            switched = {switch.name for switch in switches if not (switch.on or switch.pressed)}
        reach = reach_of(collider) * _CORNER + travel + _SLACK
        for entity in world.near(at.x, at.y, reach, Door) if names or switched else ():
            if (door := world.get(entity, Door)).ruled:
                continue
            if door.name in names and not door.unlocked:
                for leaf in (leaves := _whole_doors(world, [entity])):
                    world.get(leaf, Door).unlocked = True
                _move(world, leaves, is_open=True)
            elif door.name in switched and not door.inverted:
                _move(world, [entity], is_open=True)


def _things_on_the_way(world: World, body: int, at: Position, dx: float, dy: float) -> list[int]:
    """A fast body can meet a key or a switch, and its door, within one tick."""
    collider = world.get(body, Collider)
    radius = collider.radius or min(collider.width, collider.height) / 2
    ahead = world.ray(at.x, at.y, at.x + dx, at.y + dy, radius).entities
    return list(takewhile(lambda each: each == body or not world.get(each, Collider).solid, ahead))


def _doors_to_work(switch: Switch) -> list[str]:
    return [] if switch.on and switch.mode == "once" else [switch.name]


def _worked_by(switch: Switch) -> str:
    if switch.on and switch.mode in ("hold", "timed"):
        return "itself"
    return "anything" if switch.pressed_by == "shots" else switch.pressed_by


def _whole_doors(world: World, leaves: Iterable[int]) -> list[int]:
    """These doors, and all of their names that are joined to them."""
    whole = list(dict.fromkeys(leaves))
    for leaf in whole:
        at, half = world.get(leaf, Position), reach_of(world.find(leaf, Collider))
        name, reach = world.get(leaf, Door).name, max(half, world.tiles.size - half) + _SLACK
        for other in world.near(at.x, at.y, reach, Door):
            if other not in whole and world.get(other, Door).name == name:
                whole.append(other)
    return whole


def work_doors(world: World, name: str | None = None) -> None:
    """Open and shut the doors, or those of one name, as their keys, switches and rules say."""
    if not world.count(Door):
        return
    switched_on = {switch.name for _, (switch,) in world.query(Switch) if switch.on}
    doors = world.query(Door)
    if name is not None:
        doors = [(entity, (door,)) for entity, (door,) in doors if door.name == name]
    is_solid, row_of = world.records(Collider)["solid"].tolist(), world.row_of
    to_open: list[int] = []
    to_shut: list[int] = []
    for entity, (door,) in doors:
        is_worked = door.unlocked or (door.name in switched_on) != door.inverted
        is_wanted_open = door.ruled == "open" if door.ruled else is_worked
        if is_wanted_open == is_solid[row_of[entity]] and world.has(entity, Collider):
            (to_open if is_wanted_open else to_shut).append(entity)
    if to_shut:
        occupied = [door for door, body in _bodies_on(world, Door) if not world.has(body, Shot)]
        held_open = set(_whole_doors(world, [door for door in occupied if door in to_shut]))
        to_shut = [door for door in to_shut if door not in held_open]
    _move(world, to_open, is_open=True)
    _move(world, to_shut, is_open=False)


def _move(world: World, doors: list[int], is_open: bool) -> None:
    moving = [each for each in doors if (it := world.find(each, Collider)) and it.solid == is_open]
    for door in moving:
        world.get(door, Collider).solid = not is_open
        world.emit(DoorMoved(door, is_open))
        sound_at(world, door, "door")
    if moving:
        _dress(world, moving)


def _dress(world: World, doors: list[int]) -> None:
    switched = {switch.name for _, (switch,) in world.query(Switch)}
    keyed = {key.name for _, (key,) in world.query(Key)}
    cells: dict[int, tuple[int, int]] = {}
    leaves: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for entity, (door, at) in world.query(Door, Position):
        cells[entity] = world.tiles.cell_at(at.x, at.y)
        leaves[door.name].add(cells[entity])
    for entity in doors:
        door = world.get(entity, Door)
        is_ruled = ("door", door.name) in world.level.names_used
        has_lock = door.name in keyed or door.unlocked or not is_ruled
        show(world, entity, "" if has_lock and door.name not in switched else door.switched_image)
        door.shut_image = (world.find(entity, Sprite) or Sprite()).image
        if not world.get(entity, Collider).solid:
            is_fitted = door.open_image == _SILL and entity in cells
            track = is_fitted and track_at(world, cells[entity], leaves[door.name])
            show(world, entity, track or door.open_image)


def hang_doors(world: World) -> None:
    doors = world.query(Door, Collider)
    for _, (door, collider) in doors:
        collider.solid = not door.inverted
    _dress(world, [entity for entity, _ in doors])


def show_keys(world: World) -> list[Readout]:
    """A key is named only if its picture does not tell it from a plain one."""
    keys = []
    for _, (player, ring) in world.query(Player, Keyring):
        for name in ring.names:
            look = ring.looks.get(name, _PLAIN_KEY)
            text = name if look == _PLAIN_KEY and name != Key().name else ""
            keys.append(Readout(text, *look, player=player.number))
    return keys


def draw_keys(_: World, draw: Draw) -> None:
    """A dark disc in a bright ring sets a key off from ground of its own colour."""
    for key in draw.visible(Key)[:_MOST_SHOWN]:
        (x, y), size = draw.place(key), draw.size(key)
        draw.glow(x, y, size * 1.4, colour=0xFFF3BD)
        draw.circle(x, y, size * 0.62, colour=0x14122B, opacity=0.85)
        draw.circle(x, y, size * 0.62, outline=1.5, colour=0xFFF3BD)


def draw_doors(world: World, draw: Draw) -> None:
    """A door slides into the wall and out of it."""
    moves = {move.door: (age, move) for age, move in draw.recent(DoorMoved, _SLIDE, _MOST_SHOWN)}
    for entity, (age, move) in [] if draw.is_calm else moves.items():
        door, sprite = world.find(entity, Door), world.find(entity, Sprite)
        if door and sprite and world.has(entity, Position):
            (x, y), size = draw.place(entity), draw.size(entity)
            gap = size * (age / _SLIDE if move.is_open else 1 - age / _SLIDE)
            column, row = world.tiles.cell_at(x, y)
            is_across = any(world.tiles.is_solid(column + side, row) for side in (-1, 1))
            dx, dy = (gap, 0.0) if is_across else (0.0, gap)
            x, y, width, height = x - dx / 2, y - dy / 2, size - dx, size - dy
            if not move.is_open:
                draw.restyle(entity, image=door.open_image)
            draw.image(x, y, door.shut_image, width=width, height=height, colour=sprite.tint)


def draw_switches(world: World, draw: Draw) -> None:
    """A timed switch shows what time is left, and one that is thrown sends a pulse to its doors."""
    for entity in draw.visible(Switch):
        switch = world.get(entity, Switch)
        if switch.on and switch.mode == "timed" and switch.seconds:
            share = (switch.off_at - world.tick) * world.dt / switch.seconds
            radius = draw.size(entity) * 0.75
            draw.arc(*draw.place(entity), radius, -90, 360 * share - 90, outline=3)
    for age, thrown in draw.recent(Switched, _LINK_SHOWS, most=4):
        if (source := world.find(thrown.switch, Switch)) and world.has(thrown.switch, Position):
            doors = [
                at for _, (door, at) in world.query(Door, Position) if door.name == source.name
            ]
            x, y = draw.place(thrown.switch)
            tint = (world.find(thrown.switch, Sprite) or Sprite()).tint
            reach, fading = 1 if draw.is_calm else min(4 * age, 1), 1 - age / _LINK_SHOWS
            for at in doors[:_MOST_SHOWN]:
                to_x, to_y = x + (at.x - x) * reach, y + (at.y - y) * reach
                draw.line(x, y, to_x, to_y, 1.5, colour=tint, opacity=0.6 * fading)
                draw.glow(to_x, to_y, 20, colour=tint, opacity=fading)


def setup(mod: Mod) -> None:
    mod.add_component(Key)
    mod.add_component(Keyring, of_player=True)
    mod.add_component(Door)
    mod.add_component(Switch)
    mod.add_component(Airborne)
    mod.add_trait(Airborne, Weightless)
    mod.add_trait(Door, Blocks, name=lambda door: door.name, starts_open=lambda door: door.inverted)
    mod.add_trait(Key, Opens, what=Door, names=lambda key: [key.name])
    mod.add_trait(Keyring, Opens, what=Door, names=lambda ring: ring.names, by="carrier")
    mod.add_trait(
        Switch,
        Opens,
        what=Door,
        names=_doors_to_work,
        by=_worked_by,
        is_held=lambda it: it.mode == "hold",
    )
    mod.changes_only()
    mod.on_start(hang_doors)
    mod.add_system(unlock_doors, Phase.MOTION, before="move_bodies", needs=Door)
    for system, kind in ((press_switches, Switch), (take_keys, Key), (work_doors, Door)):
        mod.add_system(system, Phase.RULES, needs=kind)
    mod.add_readout("Keys", show_keys)
    mod.add_drawing(draw_keys, layer=1, needs=Key)
    mod.add_drawing(draw_doors, layer=1, needs=Door)
    mod.add_drawing(draw_switches, layer=1, needs=Switch)
