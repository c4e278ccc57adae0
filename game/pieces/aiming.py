"""Bodies that turn to a target and shoot by themselves."""

from typing import Annotated, Literal

import numpy as np

from game.components import Controls, Heading, Player, Position
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.traits import Aims
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.pieces.guns import Gun
from game.pieces.lures import Lure
from game.systems.by_row import components_at
from game.systems.seeing import Quarry, nearest_seen, quarry_of
from game.systems.surroundings import Surroundings, solid_rows, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import DURATION, SPEED
from game.util.ticks import ticks_in
from game.util.trig import heading_of, hypot, sin, turn_between, turn_towards

_WATCH, _ALARM = 0xFFC24B, 0xFF3B30
_WARNING = 0.7  # s before a shot
_FARTHEST_BEAM, _EDGE_SHOWS_FROM = 330.0, 90.0  # px
_BEAM_WIDTH = 56.0  # px, at the far end
_MOST_BEAMS = 100
_LURE, _PLAYER, _ENEMY = range(3)


class Aim(ColumnComponent):
    """Turns to the nearest target that it can see, and fires its Gun once it faces it."""

    target: Literal["players", "enemies"] = setting("players", "Whom it shoots at.")
    sight: float = setting(270.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(180.0, "With 0 it guards one line.", "°/s", low=0, high=SPEED)
    tolerance: float = setting(1.5, "It fires when its aim is this near.", "°", low=0, high=180)
    delay: float = setting(0.5, "From seeing a target to firing.", "s", low=0, high=DURATION)
    cone: float = setting(
        360.0,
        "The whole angle in which it sees. Below 360, solid things hide a target too.",
        "°",
        low=0,
        high=360,
    )
    sweep: float = setting(
        0.0, "While it sees nobody, it turns to and fro through this angle.", "°", low=0, high=360
    )
    sweep_time: float = setting(6.0, "There and back.", "s", low=0.1, high=DURATION)
    seen_for: int = bookkeeping(0)  # ticks
    sees_player: bool = bookkeeping(False)
    is_firing: bool = bookkeeping(False)
    is_sweeping: bool = bookkeeping(False)
    middle: float = bookkeeping(0.0)  # the heading that it sweeps about


_Aims = Annotated[Records, record_type_of(Aim)]
_Headings = Annotated[Records, record_type_of(Heading)]


@kernel
def _needs(rows: Ints, aims: _Aims) -> tuple[bool, bool]:
    """Whether any shoots at enemies, and whether any has a cone."""
    hunts_enemies, has_cones = False, False
    for row in rows:
        hunts_enemies |= aims[row].target != 0
        has_cones |= aims[row].cone < 360.0
    return hunts_enemies, has_cones


def aim_guns(world: World) -> None:
    rows, aims = world.rows_with(Aim, Controls, Heading, Position), world.records(Aim)
    hunts_enemies, has_cones = _needs(rows, aims)
    lures, players = quarry_of(world, Lure), quarry_of(world, Player)
    enemies = quarry_of(world, Enemy) if hunts_enemies else players
    screens = solid_rows(world) if has_cones else rows[:0]
    columns, clock = (
        (aims, world.records(Heading)),
        (world.time, float(world.level.settings.tick_rate)),
    )
    if _turn(rows, columns, (lures, players, enemies), surroundings_of(world, screens), clock):
        world.emit(Sound("alarm"))
    _hold_triggers(world, rows)


def _hold_triggers(world: World, rows: Ints) -> None:
    """Those that fire hold `fire`, and the others nothing. A player keeps what it holds too."""
    for controls in components_at(world, Controls, rows[~world.mask_with(Player)[rows]]):
        if controls.held or controls.before:
            controls.before, controls.held = controls.held, ()
    for controls in components_at(world, Controls, rows[world.records(Aim)["is_firing"][rows] > 0]):
        controls.held += ("fire",)


@kernel
def _turn(
    rows: Ints,
    columns: tuple[_Aims, _Headings],
    targets: tuple[Quarry, Quarry, Quarry],
    around: Surroundings,
    clock: tuple[float, float],
) -> bool:
    """True if one with a cone has just seen a player.

    `targets` are the lures, the players and the enemies.
    """
    (aims, headings), (time, tick_rate), is_alarmed = columns, clock, False
    dt = 1.0 / tick_rate
    for row in rows:
        aim, at, heading, target, seen = aims[row], around.positions[row], headings[row], -1, -1
        if aim.sweep and not aim.is_sweeping:
            aim.is_sweeping, aim.middle = True, heading.degrees
        for kind in range(_ENEMY, _ENEMY + 1) if aim.target else range(_LURE, _ENEMY):
            target = nearest_seen(around, targets[kind], row, aim.sight, heading.degrees, aim.cone)
            if target >= 0:
                seen = kind
                break
        is_alarmed |= seen == _PLAYER and not aim.seen_for and aim.cone < 360.0
        aim.sees_player, aim.is_firing = seen == _PLAYER, False
        aim.seen_for = aim.seen_for + 1 if target >= 0 else 0
        if target >= 0:
            there = around.positions[target]
            bearing = heading_of(there.x - at.x, there.y - at.y)
            heading.degrees = turn_towards(heading.degrees, bearing, aim.turn_rate * dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            aim.is_firing = is_facing and aim.seen_for > ticks_in(aim.delay, tick_rate)
        elif aim.sweep:
            wanted = (aim.middle + aim.sweep / 2 * sin(360.0 * time / aim.sweep_time)) % 360.0
            heading.degrees = turn_towards(heading.degrees, wanted, aim.turn_rate * dt)
    return is_alarmed


def draw_aims(world: World, draw: Draw) -> None:
    """A beam along each barrel. Once it sees a target, that reddens, and narrows until the shot."""
    beams, viewer = [], world.find(draw.viewer or 0, Position)
    for entity in draw.visible(Aim, margin=_FARTHEST_BEAM)[:_MOST_BEAMS]:
        if not world.has(entity, Player):
            aim, (x, y) = world.get(entity, Aim), draw.place(entity)
            charge = _charge(world, aim, world.find(entity, Gun)) if aim.seen_for else -1.0
            if aim.cone == 360.0 or world.has(entity, Gun):
                beams.append((x, y, aim.sight, draw.heading(entity), draw.size(entity) / 2, charge))
            if aim.cone < 360.0:
                tint = _ALARM if aim.seen_for else _WATCH
                draw.cone(
                    x, y, aim.sight, draw.heading(entity), aim.cone, colour=tint, opacity=0.45
                )
            elif aim.target == "players" and not aim.seen_for and viewer:
                _draw_edge_of_sight(world, draw, x, y, aim.sight, (viewer.x, viewer.y))
    if beams:
        x, y, sight, heading, barrel, charge = np.array(beams).T
        sees, ready = charge >= 0, np.maximum(charge, 0) ** 2
        colour, opacity = np.where(sees, _ALARM, _WATCH), np.where(sees, 0.2 + 0.5 * ready, 0.14)
        spread = np.degrees(_BEAM_WIDTH / np.maximum(sight, 200)) * (1 - 0.88 * ready)
        draw.cone(x, y, sight, heading, spread, colour=colour, opacity=opacity)
        x, y = x + np.cos(np.radians(heading)) * barrel, y + np.sin(np.radians(heading)) * barrel
        draw.glow(x, y, 22 * ready, colour=_WATCH)


def _charge(world: World, aim: Aim, gun: Gun | None) -> float:
    """From 0 to 1, over the last moments before it can fire."""
    ticks = max(world.ticks(aim.delay) - aim.seen_for, gun.ready_at - world.tick if gun else 0, 0)
    return max(1 - ticks * world.dt / _WARNING, 0.0)


def _draw_edge_of_sight(
    world: World, draw: Draw, x: float, y: float, sight: float, player: tuple[float, float]
) -> None:
    """It sees all round, so the part of that circle shows which the player is about to cross."""
    dx, dy = player[0] - x, player[1] - y
    nearness = 1 - (hypot(dx, dy) - sight) / _EDGE_SHOWS_FROM
    if 0 < nearness <= 1 and world.is_clear(x, y, *player):
        bearing = heading_of(dx, dy)
        turns = 3 * (round(bearing / 3) + np.arange(-7, 8))
        opacity = nearness * (1 - np.abs(turns - bearing) / 22)
        dots = x + np.cos(np.radians(turns)) * sight, y + np.sin(np.radians(turns)) * sight
        draw.circle(*dots, 1.8, colour=_ALARM, opacity=opacity)


def setup(mod: Mod) -> None:
    mod.add_component(Aim, brings=[Controls, Heading])
    mod.add_trait(Aim, Aims, sight=lambda it: it.sight)
    mod.changes_only()
    mod.add_system(aim_guns, Phase.INPUT, before="walk_beats", needs=Aim)
    mod.add_drawing(draw_aims, layer=1, needs=Aim)
