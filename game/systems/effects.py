"""Explosions, sparks and halos. A particle's place follows from its age, so none is kept."""

import numpy as np

from game.components import Player, Position
from game.engine.drawing import Draw
from game.engine.events import Explosion, FloatingText, Sparks
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.looks import paint_of
from game.util.kernel_types import Floats

_MOST_AT_ONCE = 48
_SPARK_LIFE, _FIRE_LIFE, _DEBRIS_LIFE = 0.5, 0.5, 1.1  # s
_TEXT_LIFE, _TEXT_RISE = 1.1, 2.0  # s, and heights of the text
_EXPLOSION_FRAMES = 8
_PARTICLES = 12  # of a burst
_TURNS = np.arange(_PARTICLES) * 2.4  # radians; the golden angle scatters them evenly
_ENDS = np.linspace(0.45, 1, _PARTICLES) * np.exp(1j * _TURNS)  # as x + yi, which is quick to turn
_SIZES = 0.6 + np.arange(_PARTICLES) * 0.37 % 0.7


def _bursts(draw: Draw, kind: type[Explosion | Sparks], life: float) -> Floats | None:
    """Columns of x, y, size, tint and the share of its life that has gone."""
    recent = draw.recent(kind, life, _MOST_AT_ONCE)
    rows = [(each.x, each.y, each.size, each.tint, age / life) for age, each in recent]
    return np.array(rows).T[:, :, None] if rows else None


def _flown(x: Floats, y: Floats, reach: Floats, age: Floats) -> tuple[Floats, Floats, Floats]:
    """Each particle's place and heading. They start fast and come to rest."""
    turn = x + 3 * y
    flown = reach * (1 - (1 - age) ** 3) * np.exp(1j * turn) * _ENDS
    return x + flown.real, y + flown.imag, np.degrees(turn + _TURNS)


def draw_sparks(_: World, draw: Draw) -> None:
    if (bursts := _bursts(draw, Sparks, _SPARK_LIFE)) is None:
        return
    x, y, size, tint, age = bursts
    draw.glow(x, y, size * 1.5, colour=tint, opacity=0.8 * (1 - age) ** 2)
    if not draw.is_calm:
        to_x, to_y, heading = _flown(x, y, size * 1.4, age)
        width = size * 0.5 * _SIZES * (1 - age**2)
        draw.image(to_x, to_y, "effect_twinkle", width=width, angle=heading, colour=tint)


def draw_debris(_: World, draw: Draw) -> None:
    if draw.is_calm or (bursts := _bursts(draw, Explosion, _DEBRIS_LIFE)) is None:
        return
    x, y, size, tint, age = bursts
    to_x, to_y, heading = _flown(x, y, size, age)
    angle, width = heading * (4 - 3 * (1 - age) ** 3), size * 0.17 * _SIZES
    draw.image(
        to_x, to_y, "effect_shard", width=width, angle=angle, colour=tint, opacity=3 * (1 - age)
    )


def draw_explosions(_: World, draw: Draw) -> None:
    if (bursts := _bursts(draw, Explosion, _FIRE_LIFE)) is None:
        return
    x, y, size, _tint, age = bursts
    if not draw.is_calm:
        fading = np.maximum(1 - 2 * age, 0)
        draw.glow(x, y, size * 1.2, colour=0xFFA040, opacity=fading)
        radius = size * (0.85 - 0.6 * fading**2)
        draw.circle(x, y, radius, outline=0.5 + 2.5 * fading, colour=0xFFF3BD, opacity=0.7 * fading)
    frame = age * _EXPLOSION_FRAMES
    draw.image(x, y, "effect_explosion", width=size, angle=x * 57, frame=frame)


def draw_floating_texts(_: World, draw: Draw) -> None:
    for seconds, each in draw.recent(FloatingText, _TEXT_LIFE, _MOST_AT_ONCE):
        left = 1 - seconds / _TEXT_LIFE
        y = each.y - each.size * _TEXT_RISE * (0.5 if draw.is_calm else 1 - left**3)
        draw.text(each.x, y, each.text, size=each.size, colour=each.tint, opacity=min(3 * left, 1))


def draw_halos(world: World, draw: Draw) -> None:
    """A person's body stands in a pool of its colour."""
    for body, (player, _) in world.query(Player, Position):
        if player.bot == "none":
            radius = min(draw.size(body) * 1.3, world.tiles.size * 2)
            x, y = draw.place(body)
            draw.glow(x, y, radius, colour=paint_of(world, body), opacity=0.7)
            draw.glow(x, y, radius * 0.8, opacity=0.5)


def setup(mod: Mod) -> None:
    mod.add_drawing(draw_halos, layer=1)
    mod.add_drawing(draw_debris, layer=3)
    mod.add_drawing(draw_explosions, layer=9)
    mod.add_drawing(draw_sparks, layer=9)
    mod.add_drawing(draw_floating_texts, layer=9)
