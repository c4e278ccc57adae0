"""Keys are picked up, and doors open to keys and switches."""

from collections.abc import Iterable
from itertools import takewhile

import esper

from game.components import Collider, Door, Key, Keyring, Player, Position, Shot, Switch, Velocity
from game.ecs.schedule import Phase
from game.engine.events import DoorMoved, PickedUp, Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.looks import show, sparkle
from game.systems.room import CORNER, reach_of
from game.systems.switches import bodies_on
from game.util.trig import hypot

_SLACK = 1.0  # px


def take_keys(world: World) -> None:
    if not world.count(Key):
        return
    for body, key in world.contacts_between(Player, Key):
        names = (world.find(body, Keyring) or Keyring()).names
        esper.add_component(body, Keyring(tuple(dict.fromkeys((*names, world.get(key, Key).name)))))
        world.emit(PickedUp(body, key))
        sparkle(world, key, "key")
        world.destroy(key)


def unlock_doors(world: World) -> None:
    """Runs before bodies move, since one that reached a shut door would die on it or bounce."""
    if not world.count(Door):
        return
    for body in dict.fromkeys(world.entities_with(Player) + world.entities_with(Keyring)):
        if not (parts := esper.try_components(body, Position, Velocity, Collider)):
            continue
        at, velocity, collider = parts
        dx = (velocity.x + velocity.push_x + velocity.carry_x) * world.dt
        dy = (velocity.y + velocity.push_y + velocity.carry_y) * world.dt
        travel, names = hypot(dx, dy), set((world.find(body, Keyring) or Keyring()).names)
        switched = set[str]()
        if travel > reach_of(collider) and world.has(body, Player):
            on_the_way = _things_on_the_way(world, body, at, dx, dy)
            names |= {key.name for each in on_the_way if (key := world.find(each, Key))}
            switches = filter(None, (world.find(each, Switch) for each in on_the_way))
            switched = {switch.name for switch in switches if not (switch.on or switch.pressed)}
        reach = reach_of(collider) * CORNER + travel + _SLACK
        for entity in world.near(at.x, at.y, reach, Door) if names or switched else ():
            if (door := world.get(entity, Door)).name in names and not door.unlocked:
                for leaf in _whole_doors(world, [entity]):
                    world.get(leaf, Door).unlocked = True
                    _move(world, leaf, is_open=True)
            elif door.name in switched and not door.inverted:
                _move(world, entity, is_open=True)


def _things_on_the_way(world: World, body: int, at: Position, dx: float, dy: float) -> list[int]:
    """A fast body can meet a key or a switch, and its door, within one tick."""
    collider = world.get(body, Collider)
    radius = collider.radius or min(collider.width, collider.height) / 2
    ahead = world.ray(at.x, at.y, at.x + dx, at.y + dy, radius).entities
    return list(takewhile(lambda each: each == body or not world.get(each, Collider).solid, ahead))


def opens_for(world: World, door: int, body: int) -> bool:
    """Whether it is a door to which the body has the key."""
    lock = world.find(door, Door)
    return lock is not None and lock.name in (world.find(body, Keyring) or Keyring()).names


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


def work_doors(world: World) -> None:
    if not world.count(Door):
        return
    switched_on = {switch.name for _, switch in esper.get_component(Switch) if switch.on}
    to_shut = []
    for entity, (door, collider) in esper.get_components(Door, Collider):
        if door.unlocked or (door.name in switched_on) != door.inverted:
            _move(world, entity, is_open=True)
        elif not collider.solid:
            to_shut.append(entity)
    if to_shut:
        occupied = [door for door, body in bodies_on(world, Door) if not world.has(body, Shot)]
        held_open = _whole_doors(world, [door for door in occupied if door in to_shut])
        for entity in to_shut:
            _move(world, entity, is_open=entity in held_open)


def _move(world: World, door: int, is_open: bool) -> None:
    collider = world.find(door, Collider)
    if collider and collider.solid == is_open:
        collider.solid = not is_open
        _dress(world, door, is_open)
        world.emit(DoorMoved(door, is_open))
        world.emit(Sound("door"))


def _dress(world: World, entity: int, is_open: bool) -> None:
    door = world.get(entity, Door)
    has_switch = any(switch.name == door.name for _, switch in esper.get_component(Switch))
    show(world, entity, door.open_image if is_open else door.switched_image if has_switch else "")


def hang_doors(world: World) -> None:
    for entity, (door, collider) in esper.get_components(Door, Collider):
        collider.solid = not door.inverted
        _dress(world, entity, is_open=door.inverted)


def list_keys(world: World) -> str | None:
    rings = esper.get_components(Player, Keyring) if world.count(Keyring) else []
    return ", ".join(sorted({name for _, (_, ring) in rings for name in ring.names})) or None


def setup(mod: Mod) -> None:
    for kind in (Key, Keyring, Door):
        mod.add_component(kind)
    mod.on_start(hang_doors)
    mod.add_system(unlock_doors, Phase.MOTION, before="move_bodies")
    mod.add_system(take_keys, Phase.RULES)
    mod.add_system(work_doors, Phase.RULES)
    mod.add_readout("Keys", list_keys)
