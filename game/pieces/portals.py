"""Portals. A body goes through as it enters one, so it can stand in the one that it came out of."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from game.components import Collider, Health, Position, Sprite, Velocity
from game.ecs.columns import ColumnComponent
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Teleports
from game.engine.world import World
from game.outlook.passage import gives_way
from game.pieces.guns import Shot
from game.systems.eviction import evict_from_all
from game.systems.grouping import contacts_in_order, rows_having
from game.systems.interruption import stop_all_short
from game.systems.looks import sparkle, within_earshot
from game.systems.room import rooms_at
from game.systems.surroundings import living_at, standing_still
from game.util.batches import groups_of
from game.util.kernel_types import Flags, Ints

_MOST_SHOWN = 24


class Portal(ColumnComponent):
    """Whatever moves into it comes out of the next one, at the same velocity."""

    name: str = setting("plain", "Portals of one name form a ring, in the order they were placed.")


@dataclass(frozen=True)
class EnteredPortal:
    """A body went through a portal."""

    body: int
    entrance: int
    exit: int


def enter_portals(world: World) -> None:
    """Runs before the other rules, which must not see what lay beyond the portal."""
    entries = contacts_in_order(world, Velocity, Portal, after=0.0)
    if not len(entries):
        return
    times, bodies, entrances = entries["time"], entries["first"], entries["second"]
    exits = _exits(world, bodies, entrances)
    possible = (exits >= 0).nonzero()[0]
    taken = possible[np.sort(np.unique(bodies[possible], return_index=True)[1])]  # a body's first
    stop_all_short(world, bodies[taken], times[taken])
    body, entrance, far_end = (world.entity_at[rows[taken]] for rows in (bodies, entrances, exits))
    world.emit_many(EnteredPortal, body=body, entrance=entrance, exit=far_end)


def _exits(world: World, bodies: Ints, entrances: Ints) -> Ints:
    """For each, the row of the next portal in the ring that has room for it, or −1."""
    following, exits = _following(world), np.full(len(bodies), -1)
    seeking, tried = np.arange(len(bodies)), following[entrances]
    with standing_still(world):
        while (goes_on := (exits[seeking] < 0) & (tried != entrances[seeking])).any():
            seeking, tried = seeking[goes_on], tried[goes_on]
            has_room, _, _ = rooms_at(world, bodies[seeking], tried, partial(_gives_way, world))
            exits[seeking[has_room]] = tried[has_room]
            tried = following[tried]
    return exits


def _following(world: World) -> Ints:
    """By a portal's row, that of the next in its ring."""
    rows, names = world.rows_with(Portal, Position), world.records(Portal)["name"]
    rings = rows[np.lexsort((world.entity_at[rows], names[rows]))]
    is_last = np.append(names[rings[1:]] != names[rings[:-1]], True)
    following = np.arange(len(names))
    following[rings] = np.roll(rings, -1)
    following[rings[is_last]] = rings[np.roll(is_last, 1)]
    return following


def _gives_way(world: World, body: int, portal: int, solid: int) -> bool:
    is_shot_at = world.has(body, Shot) and world.has(solid, Health)
    return is_shot_at or gives_way(world, body, portal, solid)


def leave_portals(world: World) -> None:
    """Runs after them, so that what was killed on its way in dies there."""
    if not len(entered := world.event_column(EnteredPortal, "body")):
        return
    bodies = rows_having(world, entered, Position)
    exits = rows_having(world, world.event_column(EnteredPortal, "exit"), Position)
    going = ((bodies >= 0) & (exits >= 0) & (living_at(world)[bodies] != 0)).nonzero()[0]
    is_solid = (world.mask_with(Collider) & (world.records(Collider)["solid"] != 0))[bodies[going]]
    has_arrived = np.zeros(len(bodies), np.bool_)
    with standing_still(world):
        for turn in _turns(exits[going], is_solid):
            group = going[turn]
            has_room, x, y = rooms_at(
                world, bodies[group], exits[group], partial(_gives_way, world)
            )
            arrived = group[has_room]
            world.teleport_many(bodies[arrived], x[has_room], y[has_room])
            evict_from_all(world, bodies[arrived])
            has_arrived[arrived] = True
    for portal in world.entity_at[within_earshot(world, exits[has_arrived])].tolist():
        sparkle(world, portal, "portal")


def _turns(exits: Ints, is_solid: Flags) -> list[Ints]:
    """Who go together. A solid body has its exit to itself, as it may take the next one's room."""
    by_exit, turns = exits.argsort(kind="stable"), np.empty_like(exits)
    exits, is_solid = exits[by_exit], is_solid[by_exit]
    solids_before = is_solid.cumsum() - is_solid
    turns[by_exit] = 2 * (solids_before - solids_before[exits.searchsorted(exits)]) + is_solid
    return groups_of(turns)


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
