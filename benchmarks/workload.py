"""The swarm that every contender simulates."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

TILE = 30.0  # px
RADIUS = 4.0  # px
SOLID_SHARE = 0.08
REPLACED_SHARE = 0.01  # of the discs, each tick
Disc = list[float]  # x, y, their velocities, and the radius
Discs = NDArray[np.float64]  # one a row


@dataclass
class Swarm:
    """Discs at 60 to 240 px/s, one a tile, that bounce off the walls of a slippery map."""

    count: int
    side: int = 0  # tiles; 0 gives one tile a disc
    seed: int = 1
    largest: float = RADIUS  # px; above RADIUS, radii run from 2 to this, most of them small

    def __post_init__(self) -> None:
        self.side = self.side or ceil(sqrt(self.count))
        self._random = np.random.default_rng(self.seed)
        self.solid: NDArray[np.bool_] = self._random.random((self.side, self.side)) < SOLID_SHARE
        self._open = np.argwhere(~self.solid)

    def discs(self, count: int) -> Discs:
        cells = self._open[self._random.integers(len(self._open), size=count)]
        inside = self._random.uniform(RADIUS + 1, TILE - RADIUS - 1, (count, 2))
        y, x = (cells * TILE + inside).T
        angle, speed = (
            self._random.uniform(0, 2 * np.pi, count),
            self._random.uniform(60, 240, count),
        )
        radius = np.full(count, RADIUS)
        if self.largest > RADIUS:  # each doubling of the radius has a quarter as many
            radius = np.minimum(2 / np.sqrt(self._random.random(count)), self.largest)
            radius[:: self.count // 2][1:] = self.largest
        return np.column_stack([x, y, speed * np.cos(angle), speed * np.sin(angle), radius])

    def newcomers(self, ticks: int) -> Iterator[Discs]:
        """Each tick's replacements, drawn beforehand so that drawing them is never timed."""
        due = [int(self.count * REPLACED_SHARE * tick) for tick in range(ticks + 1)]
        return iter([self.discs(due[tick + 1] - due[tick]) for tick in range(ticks)])
