"""Where a walker starts in a level that names no player."""

from collections.abc import Iterable, Mapping

import numpy as np

from game.level.model import Settings, Spawn
from game.level.tilemap import Mask, Tiles, slopes_of, walls_of
from game.physics.tilemap import TileKind

_WALKER_RADIUS = 10.0  # px


def free_cell(
    tiles: Tiles, kinds: Mapping[int, TileKind], settings: Settings, spawns: Iterable[Spawn]
) -> tuple[int, int] | None:
    """The first column and row with room around it; failing that, any that is not a wall."""
    tile_size = settings.tile_size
    is_open = ~walls_of(tiles, kinds) & (slopes_of(tiles, kinds, settings.wrap) == 0)
    is_free, (rows, columns) = is_open.copy(), tiles.shape
    for spawn in spawns:
        if 0 <= spawn.x < columns * tile_size and 0 <= spawn.y < rows * tile_size:
            is_free[int(spawn.y // tile_size), int(spawn.x // tile_size)] = False
    is_roomy = _with_room(is_free, reach=int(_WALKER_RADIUS / tile_size + 0.5))
    for choices in (is_roomy, is_free, is_open):
        if choices.any():
            row, column = divmod(int(choices.argmax()), columns)
            return column, row
    return None


def _with_room(is_free: Mask, reach: int) -> Mask:
    """The tiles that have only free ones within `reach` tiles."""
    for _ in range(reach):
        padded = np.pad(is_free, 1)
        across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
        is_free = across[:-2] & across[1:-1] & across[2:]
    return is_free
