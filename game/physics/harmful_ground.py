"""Finding the bodies whose centre crossed harmful ground."""

from game.physics.arrays import Frictions, Paths, Positions
from game.physics.shapes import NEVER, time_of_entry
from game.physics.sweep import SKIN, Move, ground_at, swept_bounds, tiles_under
from game.physics.tilemap import Terrain
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Floats, Ints, Record


def _worst_on_leg(terrain: Terrain, move: Move) -> tuple[int, float, int]:
    """The most damage on a straight move, the share of it gone by then, and that tile's number."""
    x, y, dx, dy = move
    size, worst = terrain.tile_size, (0, NEVER, 0)
    left, top, right, bottom = tiles_under(terrain, swept_bounds((0.0, 0.0, 0.0), move))
    if left == right and top == bottom and ground_at(terrain, left, top).damage == 0:
        return worst  # as for nearly every move; setting up the loops takes longer
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            ground = ground_at(terrain, column, row)
            if ground.damage > 0:
                # The skin gives a seam to the tile right of it or below it, as `TileMap.at` does.
                from_x, from_y = x - (column + 0.5) * size + SKIN, y - (row + 0.5) * size + SKIN
                share = time_of_entry((size / 2, size / 2, 0.0), from_x, from_y, dx, dy)
                if share < NEVER and (ground.damage, -share) > (worst[0], -worst[1]):
                    worst = (ground.damage, share, ground.number)
    return worst


def _worst_on_path(terrain: Terrain, paths: Paths, row: int, at: Record) -> tuple[int, float, int]:
    path = paths.by_row[row]
    if path.end_x != at.x or path.end_y != at.y:
        return _worst_on_leg(terrain, (at.x, at.y, 0.0, 0.0))
    worst, since, from_x, from_y = (0, NEVER, 0), 0.0, 0.0, 0.0
    for index in range(path.turns + 1):
        until, to_x, to_y = 1.0, path.dx, path.dy
        if index < path.turns:
            turn = paths.turns[path.first_turn + index]
            until, to_x, to_y = turn.time, turn.dx, turn.dy
        leg = (at.x - path.dx + from_x, at.y - path.dy + from_y, to_x - from_x, to_y - from_y)
        damage, share, number = _worst_on_leg(terrain, leg)
        if damage > worst[0]:
            worst = (damage, since + share * (until - since), number)
        since, from_x, from_y = until, to_x, to_y
    return worst


@tick_kernel
def find_burns(
    rows: Ints,
    positions: Positions,
    feet: tuple[Frictions, Flags],
    paths: Paths,
    terrain: Terrain,
    burnt: Ints,
    times: Floats,
    tiles: Ints,
) -> int:
    """Count the rows that are harmed; list each with when, and by which tile number."""
    (frictions, has_friction), count = feet, 0
    for row in rows:
        if has_friction[row] and frictions[row].is_lifted:
            continue
        damage, time, number = _worst_on_path(terrain, paths, row, positions[row])
        if damage > 0:
            burnt[count], times[count], tiles[count] = row, time, number
            count += 1
    return count
