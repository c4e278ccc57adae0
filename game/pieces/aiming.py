"""Bodies that turn to a target and shoot by themselves."""

from dataclasses import dataclass
from operator import itemgetter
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
_FIELDS = "is_hostile sight cone turn_rate tolerance sweep sweep_time middle sees is_facing"
_EYE = np.dtype((np.record, [(name, "f8") for name in _FIELDS.split()]), align=True)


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
    """A kernel turns them all, and tells what each one sees."""
    aimers = world.query(Aim, Controls, Heading, Position)
    rows = world.rows_of(map(itemgetter(0), aimers))
    eyes = np.array([_eye_of(aim, heading) for _, (aim, _, heading, _) in aimers], _EYE)
    lures, players, enemies = (world.rows_with(Position, kind) for kind in (Lure, Player, Enemy))
    around = surroundings_of(world, solid_rows(world) if (eyes["cone"] < 360.0).any() else rows[:0])
    _turn(
        rows, eyes, (lures, players, enemies), around, world.records(Heading), world.time, world.dt
    )
    outcomes = (
        eyes["sees"].tolist(),
        eyes["is_facing"].tolist(),
        world.mask_with(Player)[rows].tolist(),
    )
    for (_, (aim, controls, _, _)), sees, is_facing, is_steered in zip(
        aimers, *outcomes, strict=True
    ):
        if not is_steered:
            controls.before, controls.held = controls.held, ()
        if sees == _PLAYER and not aim.seen_for and aim.cone < 360.0:
            world.emit(Sound("alarm"))
        aim.sees_player, aim.seen_for = sees == _PLAYER, aim.seen_for + 1 if sees else 0
        if is_facing and aim.seen_for > world.ticks(aim.delay):
            controls.held = (*controls.held, "fire")


def _eye_of(aim: Aim, heading: Heading) -> tuple[float, ...]:
    if aim.sweep and aim.middle is None:
        aim.middle = heading.degrees
    turning = aim.turn_rate, aim.tolerance, aim.sweep, aim.sweep_time, aim.middle or 0.0
    return aim.target == "players", aim.sight, aim.cone, *turning, _NOTHING, False


@kernel
def _turn(
    rows: Ints,
    eyes: Annotated[Records, _EYE],
    targets: tuple[Ints, Ints, Ints],
    around: Surroundings,
    headings: Annotated[Records, record_type_of(Heading)],
    time: float,
    dt: float,
) -> None:
    """`targets` are the rows of the lures, the players and the enemies."""
    for index in range(len(rows)):
        row, eye, target = rows[index], eyes[index], -1
        at, heading = around.positions[row], headings[row]
        for kind in range(_LURE, _ENEMY) if eye.is_hostile else range(_ENEMY, _ENEMY + 1):
            among = targets[kind - _LURE]
            target = nearest_seen(around, among, row, eye.sight, heading.degrees, eye.cone)
            if target >= 0:
                eye.sees = kind
                break
        if target >= 0:
            bearing = heading_of(
                around.positions[target].x - at.x, around.positions[target].y - at.y
            )
            heading.degrees = turn_towards(heading.degrees, bearing, eye.turn_rate * dt)
            eye.is_facing = abs(turn_between(heading.degrees, bearing)) <= eye.tolerance
        elif eye.sweep:
            wanted = (eye.middle + eye.sweep / 2 * sin(360.0 * time / eye.sweep_time)) % 360.0
            heading.degrees = turn_towards(heading.degrees, wanted, eye.turn_rate * dt)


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
    mod.changes_only()
    mod.add_system(aim_guns, Phase.INPUT, before="walk_beats", needs=Aim)
    mod.add_drawing(draw_aims, layer=1)
