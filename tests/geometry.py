"""Distances between shapes, worked out apart from the game's own code."""

from math import cos, hypot, pi, sin

from game.api import Collider, Position


def outline(world, entity):
    at, shape = world.get(entity, Position), world.get(entity, Collider)
    return at.x, at.y, shape.width / 2, shape.height / 2, shape.radius


def between(one, other):
    """Below 0 where they overlap."""
    across = abs(one[0] - other[0]) - one[2] - other[2]
    down = abs(one[1] - other[1]) - one[3] - other[3]
    return hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0) - one[4] - other[4]


def gap(world, one, other):
    return between(outline(world, one), outline(world, other))


def tile_gap(world, entity):
    """To the nearest solid tile among the neighbours of the one that it stands on."""
    tiles, body = world.tiles, outline(world, entity)
    column, row = tiles.cell_at(*body[:2])
    cells = [(column + dx, row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    walls = [
        (*tiles.centre_of(*cell), tiles.size / 2, tiles.size / 2, 0)
        for cell in cells
        if tiles.is_solid(*cell)
    ]
    return min((between(body, wall) for wall in walls), default=tiles.size)


def is_in_a_wall(world, entity, depth):
    """Whether its outline lies more than so many px within a wall, square or sloping."""
    x, y, across, down, radius = outline(world, entity)
    ways = [(cos(step * pi / 8), sin(step * pi / 8)) for step in range(16)]
    if radius:
        points = [(dx * (radius - depth), dy * (radius - depth)) for dx, dy in ways]
    else:
        points = [(round(dx) * (across - depth), round(dy) * (down - depth)) for dx, dy in ways]
    return any(world.tiles.is_solid_at(x + dx, y + dy) for dx, dy in points)
