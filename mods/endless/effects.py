"""How the fighting looks."""

from itertools import chain

import numpy as np

from game.api import Draw, Mod, World, body_of, direction

from .blows import Blast, Wounded
from .combos import Slain
from .foes import Foe
from .powers import Bubbles, Zapped, bearers, frost_radius
from .run import Endless
from .sending import Arrived
from .snake import Crushed
from .walker import Swung

_SPLAT, _BLAST, _SWING, _ZAP, _CRUSH = 0.3, 0.35, 0.2, 0.2, 0.4  # s
_ARRIVAL, _FLASH = 0.35, 0.1  # s
_MOST_SPLATS = 400
_GORE, _ICE, _VENOM = 0xFF4F8B, 0x9FD8FF, 0x9CFF7A


def draw_foes(_: World, draw: Draw) -> None:
    """They swell as they arrive, and flash when they are hit."""
    if young := draw.recent(Arrived, _ARRIVAL):
        grown = np.repeat([age / _ARRIVAL for age, _ in young], [len(it.foes) for _, it in young])
        draw.restyle(chain.from_iterable(it.foes for _, it in young), scale=grown)
    if hit := draw.recent(Wounded, _FLASH):
        foes = np.concatenate([it.foes for _, it in hit])
        draw.restyle(foes, flash=0.25 if draw.is_calm else 0.6)


def draw_the_slain(_: World, draw: Draw) -> None:
    if draw.is_calm or not (recent := draw.recent(Slain, _SPLAT)):
        return
    ages, slain = zip(*recent, strict=True)
    spent = np.array(ages).repeat([it.discs.shape[1] for it in slain]) / _SPLAT
    step = len(spent) // _MOST_SPLATS + 1
    x, y, radius = np.concatenate([it.discs for it in slain], axis=1)[:, ::step]
    spent = spent[::step]
    draw.circle(x, y, radius * (1 + 2 * spent), outline=2, colour=_GORE, opacity=1 - spent)
    draw.glow(x, y, radius * 3.2, colour=0xFFD890, opacity=0.7 * (1 - spent) * (1 - spent))


def draw_blows(world: World, draw: Draw) -> None:
    for age, it in draw.recent(Blast, _BLAST, most=12):
        left = 1 - age / _BLAST
        radius = it.radius * (1 - 0.7 * left * left * left)
        draw.circle(it.x, it.y, radius, colour=it.colour, opacity=0.25 * left)
        draw.circle(it.x, it.y, radius, outline=2 + 6 * left, colour=it.colour, opacity=left)
    for age, swung in draw.recent(Swung, _SWING, most=1):
        if world.is_alive(swung.body):
            left, start, (x, y) = (
                1 - age / _SWING,
                swung.way - swung.angle / 2,
                draw.place(swung.body),
            )
            end = start + swung.angle * min(0.4 + 2 * age / _SWING, 1)
            draw.arc(x, y, swung.radius, start, end, colour=_ICE, opacity=0.4 * left)
            draw.arc(x, y, swung.radius, start, end, outline=7, opacity=left)
            dx, dy = (axis * (swung.radius - 10) for axis in direction(end))
            draw.line(x, y, x + dx, y + dy, 4, colour=0xD9A760, opacity=min(2 * left, 1))
            draw.image(x + dx, y + dy, "barrel", width=22, opacity=min(2 * left, 1))
    for age, bolt in draw.recent(Zapped, _ZAP, most=5):
        legs = bolt.x[:-1], bolt.y[:-1], bolt.x[1:], bolt.y[1:]
        draw.line(*legs, 7, colour=0x6FA8FF, opacity=0.5 * (1 - age / _ZAP))
        draw.line(*legs, 2, opacity=1 - age / _ZAP)
    for age, loop in draw.recent(Crushed, _CRUSH, most=2):
        left, middle = 1 - age / _CRUSH, (loop.x.mean(), loop.y.mean())
        x, y = (m + (each - m) * left for m, each in zip(middle, (loop.x, loop.y), strict=True))
        draw.glow(*middle, np.ptp(loop.x) * 0.8, colour=_VENOM, opacity=0.8 * left)
        draw.line(x, y, np.roll(x, 1), np.roll(y, 1), 7, colour=_VENOM, opacity=left)


def draw_auras(world: World, draw: Draw) -> None:
    """The body has a ring of its own, or it would be lost in a crowd."""
    if not (body := body_of(world)):
        return
    for each in bearers(world) if (radius := frost_radius(world)) else ():
        draw.circle(*draw.place(each), radius, colour=_ICE, opacity=0.14)
        draw.circle(*draw.place(each), radius, outline=1.5, colour=_ICE, opacity=0.5)
    draw.glow(*draw.place(body), 44, colour=0x7FC4FF, opacity=0.45)
    for number in range(world.resource(Bubbles).left):
        draw.image(*draw.place(body), "effect_bubble", width=46 + 8 * number)


def setup(mod: Mod) -> None:
    mod.add_drawing(draw_foes, needs=Foe)
    mod.add_drawing(draw_auras, layer=2, needs=Endless)
    mod.add_drawing(draw_the_slain, layer=4, needs=Endless)
    mod.add_drawing(draw_blows, layer=6, needs=Endless)
