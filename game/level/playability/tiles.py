"""Tile numbers that mean nothing."""

from collections.abc import Iterator

import numpy as np

from game.level.model import Level
from game.level.playability.spoiler import Spoiler


def unknown_tiles(level: Level) -> Iterator[Spoiler]:
    numbers, firsts = np.unique(level.tiles, return_index=True)
    for number, first in zip(numbers.tolist(), firsts.tolist(), strict=True):
        if number not in level.tile_kinds:
            row, column = divmod(first, level.tiles.shape[1])
            message = f"unknown tile number {number} is plain ground. Add [tile.{number}]."
            yield Spoiler(("tiles", row), "warning", message, (column, row))
