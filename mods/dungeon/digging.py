"""Rooms on a grid, joined by a maze of passages."""

from dataclasses import dataclass
from itertools import product

from game.api import World

PASSAGE, ROOM, WALL = 0, 1, 3  # tiles
PLOT = 11  # tiles along the side of the square that each room lies in
LOOP_CHANCE = 0.2  # of a passage that the maze does not need


@dataclass(frozen=True)
class Room:
    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def cells(self) -> list[tuple[int, int]]:
        across, down = range(self.width), range(self.height)
        return [(self.left + x, self.top + y) for x, y in product(across, down)]

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height


def dig_rooms(world: World) -> list[Room]:
    """Replace the map. The rooms come in order of their distance from the first."""
    tiles, random = world.tiles, world.random
    tiles.fill(0, 0, tiles.columns, tiles.rows, WALL)
    rooms = {}
    for x, y in product(range(tiles.columns // PLOT), range(tiles.rows // PLOT)):
        width, height = random.randint(5, PLOT - 2), random.randint(5, PLOT - 3)
        left, top = random.randint(1, PLOT - 1 - width), random.randint(1, PLOT - 1 - height)
        rooms[x, y] = Room(x * PLOT + left, y * PLOT + top, width, height)
    first = random.choice(list(rooms))
    trail, joined = [first], [first]
    while trail:  # walk on to a new room, or else back
        x, y = here = trail[-1]
        beside = [
            plot for plot in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if plot in rooms
        ]
        if fresh := [plot for plot in beside if plot not in joined]:
            trail.append(there := random.choice(fresh))
            joined.append(there)
            dig_passage(world, rooms[here], rooms[there])
        else:
            trail.pop()
            if beside and random.random() < LOOP_CHANCE:
                dig_passage(world, rooms[here], rooms[random.choice(beside)])
    for room in rooms.values():
        tiles.fill(room.left, room.top, room.width, room.height, ROOM)
    joined.sort(key=lambda plot: abs(plot[0] - first[0]) + abs(plot[1] - first[1]))
    return [rooms[plot] for plot in joined]


def dig_passage(world: World, start: Room, end: Room) -> None:
    """Across and then down, two tiles wide."""
    (x, y), (to_x, to_y) = start.middle, end.middle
    world.tiles.fill(min(x, to_x), y, abs(to_x - x) + 2, 2, PASSAGE)
    world.tiles.fill(to_x, min(y, to_y), 2, abs(to_y - y) + 2, PASSAGE)
