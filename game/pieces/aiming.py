"""Bodies that turn to a target and shoot by themselves."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.components import Controls, Heading, Player, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.enemies import Enemy
from game.pieces.guns import Gun
from game.util.limits import DURATION, SPEED
from game.util.trig import heading_of, hypot, turn_between, turn_towards

_WATCH, _ALARM = 0xFFC24B, 0xFF3B30
_WARNING = 0.7  # s before a shot
_FARTHEST_BEAM, _EDGE_SHOWS_FROM = 330.0, 90.0  # px
_BEAM_WIDTH = 56.0  # px, at the far end
_MOST_BEAMS = 100


@dataclass
class Aim:
    """Turns to the nearest target that it can see, and fires its Gun once it faces it."""

    target: Literal["players", "enemies"] = setting("players", "Whom it shoots at.")
    sight: float = setting(270.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(180.0, "With 0 it guards one line.", "°/s", low=0, high=SPEED)
    tolerance: float = setting(1.5, "It fires when its aim is this near.", "°", low=0, high=180)
    delay: float = setting(0.5, "From seeing a target to firing.", "s", low=0, high=DURATION)
    seen_for: int = bookkeeping(0)  # ticks


def aim_guns(world: World) -> None:
    for entity, (aim, controls, heading, _) in world.query(Aim, Controls, Heading, Position):
        if not world.has(entity, Player):
            controls.before, controls.held = controls.held, ()
        target = Player if aim.target == "players" else Enemy
        bearing = world.bearing_of_nearest(entity, target, aim.sight)
        aim.seen_for = 0 if bearing is None else aim.seen_for + 1
        if bearing is not None:
            heading.degrees = turn_towards(heading.degrees, bearing, aim.turn_rate * world.dt)
            is_facing = abs(turn_between(heading.degrees, bearing)) <= aim.tolerance
            if is_facing and aim.seen_for > world.ticks(aim.delay):
                controls.held = (*controls.held, "fire")


def draw_aims(world: World, draw: Draw) -> None:
    """A beam along each barrel. Once it sees a target, that reddens, and narrows until the shot."""
    beams, viewer = [], world.find(draw.viewer or 0, Position)
    for entity in draw.visible(Aim, margin=_FARTHEST_BEAM)[:_MOST_BEAMS]:
        if not world.has(entity, Player):
            aim, (x, y) = world.get(entity, Aim), draw.place(entity)
            charge = _charge(world, aim, world.find(entity, Gun)) if aim.seen_for else -1.0
            beams.append((x, y, aim.sight, draw.heading(entity), draw.size(entity) / 2, charge))
            if aim.target == "players" and not aim.seen_for and viewer:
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
