"""Bodies that turn to a target and shoot by themselves."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from game.components import Controls, Heading, Player, Position
from game.ecs.columns import record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.pieces.guns import Gun
from game.pieces.lures import Lure
from game.systems.surroundings import Surroundings, nearest_seen, solid_rows, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import DURATION, SPEED
from game.util.trig import heading_of, hypot, sin, turn_between, turn_towards

_WATCH, _ALARM = 0xFFC24B, 0xFF3B30
_WARNING = 0.7  # s before a shot
_FARTHEST_BEAM, _EDGE_SHOWS_FROM = 330.0, 90.0  # px
_BEAM_WIDTH = 56.0  # px, at the far end
_MOST_BEAMS = 100
_NOTHING, _LURE, _PLAYER, _ENEMY = range(4)
_EYE = np.dtype((np.record, [("sight", "f8"), ("cone", "f8"), ("is_hostile", "i8")]), align=True)
_SEEN = np.dtype((np.record, [("bearing", "f8"), ("what", "i8")]), align=True)


@dataclass
class Aim:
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
    middle: float | None = bookkeeping(None)  # the heading that it sweeps about


def aim_guns(world: World) -> None:
    aimers = world.query(Aim, Controls, Heading, Position)
    rows = world.rows_of(entity for entity, _ in aimers)
    eyes = np.array(
        [(aim.sight, aim.cone, aim.target == "players") for _, (aim, *_) in aimers], _EYE
    )
    seen = np.zeros(len(rows), _SEEN)
    _look(
        rows,
        eyes,
        (
            world.rows_with(Position, Lure),
            world.rows_with(Position, Player),
            world.rows_with(Position, Enemy),
        ),
        surroundings_of(world, solid_rows(world) if (eyes["cone"] < 360.0).any() else rows[:0]),
        world.records(Heading),
        seen,
    )
    for (entity, (aim, controls, heading, _)), (bearing, what) in zip(
        aimers, seen.tolist(), strict=True
    ):
        if not world.has(entity, Player):
            controls.before, controls.held = controls.held, ()
        if what == _PLAYER and not aim.seen_for and aim.cone < 360.0:
            world.emit(Sound("alarm"))
        aim.sees_player = what == _PLAYER
        aim.seen_for = 0 if what == _NOTHING else aim.seen_for + 1
        if aim.sweep and aim.middle is None:
            aim.middle = heading.degrees
        if what == _NOTHING and aim.middle is not None and aim.sweep:
            wanted = aim.middle + aim.sweep / 2 * sin(360.0 * world.time / aim.sweep_time)
            heading.degrees = turn_towards(
                heading.degrees, wanted % 360.0, aim.turn_rate * world.dt
            )
        elif what != _NOTHING:
            heading.degrees = turn_towards(heading.degrees, bearing, aim.turn_rate * world.dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            if is_facing and aim.seen_for > world.ticks(aim.delay):
                controls.held = (*controls.held, "fire")


@kernel
def _look(
    rows: Ints,
    eyes: Annotated[Records, _EYE],
    targets: tuple[Ints, Ints, Ints],
    around: Surroundings,
    headings: Annotated[Records, record_type_of(Heading)],
    seen: Annotated[Records, _SEEN],
) -> None:
    """`targets` are the rows of the lures, the players and the enemies."""
    for index in range(len(rows)):
        row, eye = rows[index], eyes[index]
        for what in range(_LURE, _ENEMY) if eye.is_hostile else range(_ENEMY, _ENEMY + 1):
            heading = headings[row].degrees
            target = nearest_seen(around, targets[what - _LURE], row, eye.sight, heading, eye.cone)
            if target >= 0:
                at, there = around.positions[row], around.positions[target]
                seen[index].bearing = heading_of(there.x - at.x, there.y - at.y)
                seen[index].what = what
                break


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
                colour = _ALARM if aim.seen_for else _WATCH
                draw.cone(
                    x, y, aim.sight, draw.heading(entity), aim.cone, colour=colour, opacity=0.45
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
    mod.changes_only()
    mod.add_system(aim_guns, Phase.INPUT, before="walk_beats", needs=Aim)
    mod.add_drawing(draw_aims, layer=1)
