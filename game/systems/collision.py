"""Colliders that touch at any moment of a tick become contacts."""

import numpy as np

from game.components import Collider, Position
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.physics import broad_phase
from game.physics.arrays import (
    TOUCH,
    Colliders,
    Paths,
    Positions,
    Scratch,
    SpatialHash,
    Touches,
    unsigned,
)
from game.physics.contacts import at_a_glance, meeting_time
from game.physics.paths import bounds_of_path
from game.physics.shapes import NEVER, TOUCH_MARGIN, Shape, added, shape_of
from game.physics.sweep import map_size
from game.physics.tilemap import Terrain
from game.systems.room import Point
from game.systems.trail import Trails, are_one_trail, is_own_neck, trails_of
from game.util import limits
from game.util.errors import LimitError
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Floats, Ints

_ENCLOSED_A_SEARCH = 8  # boxes that can be enclosed in the time that one search may be spared
_Bodies = tuple[Positions, tuple[Colliders, Flags], Paths, Trails, Terrain]
_Room = tuple[SpatialHash, tuple[Floats, Ints], Touches]


def find_contacts(world: World) -> None:
    placed, bodies, scratch = world.memo(_arrays_of, world.layout)
    while True:
        room = scratch.index, scratch.meetings, scratch.touches
        count = _find_touches(placed, bodies, world.tick, room)
        if count > limits.CONTACTS:
            raise LimitError(f"the level passed the limit of {limits.CONTACTS:,} contacts a tick")
        if count <= len(scratch.touches):
            break
        scratch.touches = Touches(np.empty(min(8 * count, limits.CONTACTS), TOUCH))
    touches = scratch.touches[:count]
    world.touches = Touches(_earliest_of_each_pair(touches) if world.tiles.wrap else touches)
    world.newest_touched = world.last_entity


def _arrays_of(world: World) -> tuple[Flags, _Bodies, Scratch]:
    positions, colliders = world.table(Position).records, world.records_and_presence(Collider)
    scratch = world.scratch
    bodies = positions, colliders, scratch.paths, trails_of(world), world.tiles.terrain
    return world.placed(), bodies, scratch


@tick_kernel
def _find_touches(placed: Flags, bodies: _Bodies, tick: int, room: _Room) -> int:
    """Fill the room for touches and count them. If they do not fit, it is one more than does."""
    (positions, (colliders, has_collider), paths, _, _), (index, _, touches) = bodies, room
    broad_phase.clear(index)
    for row in range(len(placed)):
        if placed[row] and has_collider[row]:
            bounds = bounds_of_path(paths, row, positions[row], shape_of(colliders[row]))
            broad_phase.add(index, row, bounds)
    broad_phase.sort(index)

    count, smaller = 0, index.classes[0].next
    while smaller:
        larger = smaller
        while larger and count <= len(touches):
            count = _add_touches(bodies, tick, (smaller, larger), room, count)
            larger = index.classes[larger].next
        smaller = index.classes[smaller].next
    return count


def _add_touches(
    bodies: _Bodies, tick: int, classes: tuple[int, int], room: _Room, count: int
) -> int:
    """Add those between two size classes, or within one, and return the new count."""
    (smaller, larger), (_, _, _, _, terrain), (index, _, touches) = classes, bodies, room
    asker, asked = broad_phase.cheaper_way_round(index.classes[smaller], index.classes[larger])
    if terrain.wrap or (smaller != larger and asked.members < _ENCLOSED_A_SEARCH * asker.members):
        broad_phase.enclose(index, asked)
    width, height = map_size(terrain)
    # The map is copy 4 of nine. Within a class, copies 0 to 3 are found from the other side.
    for copy in range(4 if smaller == larger else 0, 9) if terrain.wrap else range(4, 5):
        shift, place = ((copy % 3 - 1) * width, (copy // 3 - 1) * height), asker.first
        while place < asker.first + asker.members and count <= len(touches):
            place, pairs = broad_phase.pair_up(index, asker, asked, place, shift[0], shift[1])
            count = _add_those_that_touch(bodies, tick, pairs, shift, room, count)
    return count


def _add_those_that_touch(
    bodies: _Bodies, tick: int, pairs: int, shift: Point, room: _Room, count: int
) -> int:
    """Each pair's first is shifted across the edge of a map that wraps."""
    (_, _, paths, trails, _), (index, (times, unsure), touches), doubts = bodies, room, 0
    # With no branch to guess at, this loop waits for many bodies' memory at once.
    for pair in range(pairs):
        one, other = broad_phase.pair_at(index, pair)
        both, x, y = _as_one_shape(bodies, one, other, shift)
        were_touching, stay_apart = at_a_glance(paths, one, other, both, x, y)
        times[pair], unsure[unsigned(doubts)] = 0.0 if were_touching else NEVER, pair
        doubts += not (were_touching | stay_apart)
    for pair in unsure[:doubts]:
        one, other = broad_phase.pair_at(index, pair)
        both, x, y = _as_one_shape(bodies, one, other, shift)
        times[unsigned(pair)] = meeting_time(paths, one, other, both, x, y)
    for pair in range(pairs):
        (one, other), time = broad_phase.pair_at(index, pair), times[pair]
        if other == one or are_one_trail(trails, one, other):
            continue
        if is_own_neck(trails, one, other, tick, time) or is_own_neck(
            trails, other, one, tick, time
        ):
            continue
        if count < len(touches):  # a miss is written too, and the next pair takes its place
            touch = touches[unsigned(count)]
            touch.time, touch.first, touch.second = time, min(one, other), max(one, other)
        count += time < NEVER
    return min(count, len(touches) + 1)


def _as_one_shape(
    bodies: _Bodies, one: int, other: int, shift: Point
) -> tuple[Shape, float, float]:
    """Two bodies touch while the point, which is where one ends from the other, is in the shape."""
    positions, (colliders, _), _, _, _ = bodies
    both = added(shape_of(colliders[one]), shape_of(colliders[other]), TOUCH_MARGIN)
    x = positions[one].x + shift[0] - positions[other].x
    return both, x, positions[one].y + shift[1] - positions[other].y


def _earliest_of_each_pair(touches: np.typing.NDArray[np.void]) -> np.typing.NDArray[np.void]:
    """On a map that wraps, two bodies can meet both ways round."""
    touches = touches[np.argsort(touches["time"], kind="stable")]
    _, firsts = np.unique(touches["first"] << 32 | touches["second"], return_index=True)
    return touches[firsts]


def setup(mod: Mod) -> None:
    mod.add_system(find_contacts, Phase.COLLISION)
