"""Explosions and sparks. They belong to the view, so they never touch the world's randomness."""

from collections import deque

import numpy as np

from game.engine.events import Explosion, Sparks
from game.view.render.pictures import Pictures
from game.view.render.quads import COLOUR, HEIGHT, OPACITY, QUAD_FLOATS, SOURCE, WIDTH, Quads, X, Y
from game.view.ui import theme

_LIFE = 0.5  # s
_MOST_AT_ONCE = 64
_EXPLOSION_FRAMES = 8
_SPARK_SHARE = 0.3  # of the burst's size
_TURNS = np.arange(12) * 2.4  # radians; the golden angle scatters them evenly
_FLIGHTS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * np.linspace(0.4, 1, 12)[:, None]


class Effects:
    def __init__(self) -> None:
        self._running: deque[tuple[float, Explosion | Sparks]] = deque(maxlen=_MOST_AT_ONCE)

    def add(self, effect: Explosion | Sparks, now: float) -> None:
        self._running.append((now, effect))

    def quads(self, pictures: Pictures, now: float) -> list[Quads]:
        while self._running and now - self._running[0][0] >= _LIFE:
            self._running.popleft()
        drawn = []
        for start, effect in self._running:
            age = (now - start) / _LIFE
            if isinstance(effect, Explosion):
                layer = pictures.layer(f"explosion_{int(age * _EXPLOSION_FRAMES)}")
                quad = effect.x, effect.y, effect.size, effect.size, 0, layer, 0, 0, 0, *theme.WHITE
                drawn.append(np.array([quad], np.float32))
            else:
                drawn.append(_sparks(effect, age, pictures))
        return drawn


def _sparks(burst: Sparks, age: float, pictures: Pictures) -> Quads:
    quads = np.zeros((len(_FLIGHTS), QUAD_FLOATS), np.float32)
    quads[:, [X, Y]] = (burst.x, burst.y) + _FLIGHTS * burst.size * (1 - (1 - age) ** 3)
    quads[:, [WIDTH, HEIGHT]] = burst.size * _SPARK_SHARE
    quads[:, SOURCE] = pictures.layer("spark")
    quads[:, COLOUR], quads[:, OPACITY] = theme.colour(burst.tint)[:3], 1 - age**2
    return quads
