"""Doors, and how keys and switches open them. A shared name is all that links them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Annotated, Literal

import numpy as np

from game.components import Collider, Player, Position, Velocity
from game.ecs.columns import ColumnComponent, record_type_of, text_code
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.events import PickedUp
from game.engine.mod import Mod
from game.engine.traits import Belongs, Blocks, Opens
from game.engine.world import World
from game.pieces.guns import Shot
from game.pieces.keys import Key, Keyring
from game.pieces.switches import Switch, Switched
from game.systems.grouping import grouped, in_order, query_where, rows_having
from game.systems.looks import sound_at, within_earshot
from game.systems.room import reach_of
from game.systems.surroundings import standing_still
from game.systems.trail import bodies_on
from game.util.kernel import kernel
from game.util.kernel_types import Floats, Ints, Records
from game.util.trig import hypot

_RULED_OPEN, _RULED_SHUT = 1, 2  # as stored in the column
_SLACK = 1.0  # px
_GRAZE = 1.5  # px; a skin is 1 px wider on each side than the snake that stopped at a door
_CORNER = 1.42  # a box reaches √2 times as far at its corners


class Door(ColumnComponent):
    """Its Collider is solid while it is shut. Neighbours of one name act as one wide door."""

    name: str = setting(
        "plain", "A key of this name opens it for good; a switch, while it is on.", defines="door"
    )
    inverted: bool = setting(False, "It starts open, and its switch shuts it.")
    open_image: str = setting(
        "door_open",
        "Its picture while it is open. The default is a track fitted to the doorway.",
        names="image",
    )
    switched_image: str = setting(
        "shutter", "Its picture while shut, if a switch or a rule works it.", names="image"
    )
    unlocked: bool = state(False)
    ruled: Literal["", "open", "shut"] = state("")  # as a rule left it, whatever its switch says
    shut_image: str = bookkeeping("")  # the picture that it last had while shut


@dataclass(frozen=True)
class DoorMoved:
    """A door opened or shut."""

    door: int
    is_open: bool


@dataclass(frozen=True)
class DoorsMoved:
    """These doors opened or shut together. A `DoorMoved` follows for each."""

    doors: list[int]
    is_open: bool


Colliders = Annotated[Records, record_type_of(Collider)]
Doors = Annotated[Records, record_type_of(Door)]


def _named(world: World, name: str) -> Ints:
    """The rows of the doors of this name that have a Collider."""
    rows = world.rows_of(grouped(world, Door, "name").get(name, ()))
    named: Ints = rows[world.mask_with(Collider)[rows]]
    return named


def rule_doors(world: World, name: str, is_open: bool) -> None:
    """Open or shut the doors of this name as a rule does, whatever their switches say."""
    rows, doors = _named(world, name), world.records(Door)
    doors["ruled"][rows] = _RULED_OPEN if is_open else _RULED_SHUT
    doors["unlocked"][rows] *= is_open
    work_doors(world, name)


def is_any_open(world: World, name: str) -> bool:
    """Whether a door of this name stands open, or has been told to by a rule."""
    rows = _named(world, name)
    ruled, solid = world.read(Door)["ruled"][rows], world.read(Collider)["solid"][rows]
    return bool(np.where(ruled, ruled == _RULED_OPEN, solid == 0).any())


def _release(world: World, opener: Key | Switch | None) -> None:
    """A door that a rule has shut goes by its keys and switches again."""
    if opener and world.level.rules:
        for entity in grouped(world, Door, "name").get(opener.name, ()):
            if (door := world.get(entity, Door)).ruled == "shut":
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
    known = set(whole)
    with standing_still(world):
        for leaf in whole:
            at, half = world.get(leaf, Position), reach_of(world.find(leaf, Collider))
            name, reach = world.get(leaf, Door).name, max(half, world.tiles.size - half) + _SLACK
            for other in world.near(at.x, at.y, reach, Door):
                if other not in known and world.get(other, Door).name == name:
                    known.add(other)
                    whole.append(other)
    return whole


def work_doors(world: World, name: str | None = None) -> None:
    """Open and shut the doors, or those of one name, as their keys, switches and rules say."""
    if name is None:
        rows = world.rows_with(Door, Collider)
        switched_on = frozenset(it.name for _, (it,) in query_where(world, "on", Switch))
    else:
        rows, switches = _named(world, name), grouped(world, Switch, "name").get(name, ())
        switched_on = frozenset(name for each in switches if world.get(each, Switch).on)
    colliders, due = world.records(Collider), rows.copy()
    if not (count := _keep_due(due, world.records(Door), colliders, _codes(switched_on))):
        return
    due = in_order(world, Door, due[:count])
    is_shut = colliders["solid"][due] != 0
    to_open, to_shut = (world.entity_at[due[which]].tolist() for which in (is_shut, ~is_shut))
    if to_shut:
        occupied = {door for door, body in bodies_on(world, Door) if _props(world, body, door)}
        held_open = set(_whole_doors(world, filter(occupied.__contains__, to_shut)))
        to_shut = [door for door in to_shut if door not in held_open]
    for doors, is_open in ((to_open, True), (to_shut, False)):
        if doors:
            _move(world, doors, is_open)


def _props(world: World, body: int, door: int) -> bool:
    """A husk that was left against a shut door touches it too, but is not in the doorway."""
    velocity = world.find(body, Velocity) if world.traits_of(body, Belongs) else None
    if velocity is None or velocity.x or velocity.y:
        return not world.has(body, Shot)
    at, reach = world.get(body, Position), reach_of(world.find(body, Collider))
    return door in world.near(at.x, at.y, max(reach - _GRAZE, 0.0), Door)


@lru_cache(maxsize=16)
def _codes(names: frozenset[str]) -> Floats:
    """In rising order, and with one more that is above all."""
    return np.array([*sorted(map(text_code, names)), np.inf])


@kernel
def _keep_due(rows: Ints, doors: Doors, colliders: Colliders, switched_on: Floats) -> int:
    """Bring those that are not as they should be to the front, and count them."""
    count = 0
    for row in rows:
        door = doors[row]
        is_on = switched_on[np.searchsorted(switched_on, door.name)] == door.name
        is_worked = door.unlocked != 0 or is_on != (door.inverted != 0)
        is_wanted_open = door.ruled == _RULED_OPEN if door.ruled else is_worked
        if is_wanted_open == (colliders[row].solid != 0):
            rows[count] = row
            count += 1
    return count


def _move(world: World, doors: list[int], is_open: bool) -> None:
    rows = rows_having(world, np.array(doors, np.int64), Collider)
    are_solid = world.records(Collider)["solid"]
    if not len(rows := rows[(rows >= 0) & ((are_solid[rows] != 0) == is_open)]):
        return
    are_solid[rows] = not is_open
    moved, heard = (world.entity_at[each] for each in (rows, within_earshot(world, rows)))
    world.emit(DoorsMoved(moved.tolist(), is_open))
    world.emit_many(DoorMoved, door=moved, is_open=np.full(len(moved), is_open))
    for door in heard.tolist():
        sound_at(world, door, "door")


def hang_doors(world: World) -> None:
    for _, (door, collider) in world.query(Door, Collider):
        collider.solid = not door.inverted
    grouped(world, Door, "name")  # now, since for thousands it would be a hitch in play


def setup(mod: Mod) -> None:
    mod.add_component(Door)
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
        is_for_players=lambda it: it.pressed_by == "players",
    )
    mod.changes_only()
    mod.on_start(hang_doors)
    mod.add_system(unlock_doors, Phase.MOTION, before="move_bodies", needs=Door)
    mod.add_system(work_doors, Phase.RULES, needs=Door)
    mod.on_event(Switched, lambda world, it: _release(world, world.find(it.switch, Switch)))
    mod.on_event(PickedUp, lambda world, it: _release(world, world.find(it.pickup, Key)))
