"""Random levels that are winnable by construction. Each generator says why."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, product

from game.util.random import Random

Cell = tuple[int, int]  # column and row
BODIES = ("snake", "car", "walker", "gunship")
_PREFABS = {
    "*": "apple",
    "E": "exit",
    "o": "rock",
    "k": "red_key",
    "D": "red_door",
    "t": "target",
    "c": "chaser",
    "p": "patroller",
    "T": "turret",
    "F": "finish",
}
_GATES = "abdefg"


@dataclass
class Sketch:
    columns: int
    rows: int
    ground: str
    marks: dict[Cell, str] = field(default_factory=dict)
    goal: str = ""
    floor: int = 0
    extras: str = ""  # more components for the player

    def fill(self, corner: Cell, other: Cell, mark: str) -> None:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, other, strict=True))
        self.marks |= dict.fromkeys(product(range(left, right + 1), range(top, bottom + 1)), mark)

    def scatter(self, chance: Random, marks: str, gap: int) -> str:
        """Put down those that find a place `gap` tiles from all else, and return them."""
        placed = ""
        inside = list(product(range(gap, self.columns - gap), range(gap, self.rows - gap)))
        for mark in marks:
            if inside := [
                (x, y)
                for x, y in inside
                if all(max(abs(x - a), abs(y - b)) >= gap for a, b in self.marks)
            ]:
                self.marks[chance.choice(inside)] = mark
                placed += mark
        return placed

    def text(self, body: str) -> str:
        def mark_at(x: int, y: int) -> str:
            is_inside = 0 < x < self.columns - 1 and 0 < y < self.rows - 1
            return self.marks.get((x, y), self.ground) if is_inside else "#"

        tiles = ("".join(mark_at(x, y) for x in range(self.columns)) for y in range(self.rows))
        legend = [f'"{mark}" = {{ prefab = "{prefab}" }}' for mark, prefab in _PREFABS.items()]
        legend += [
            f'"{mark}" = {{ prefab = "checkpoint", Checkpoint = {{ number = {number} }} }}'
            for number, mark in enumerate(_GATES, start=1)
        ]
        legend.append(f'"@" = {{ prefab = "{body}", player = 1{self.extras} }}')
        head = [f"floor = {self.floor}", "tiles = '''", *tiles, "'''"]
        return "\n".join([*head, "[legend]", *legend, "[goal]", self.goal, ""])


def maze(chance: Random, body: str) -> Sketch:
    """A tree of corridors, wide enough to turn round in. The key lies before its door."""
    wide = 2 if body in ("snake", "car") else 1
    across, down = chance.randint(8, 18 // wide + 3), chance.randint(6, 12 // wide + 2)
    pitch = wide + 1
    sketch = Sketch(across * pitch + 1, down * pitch + 1, "#", goal="reach = true")

    def corner(cell: Cell, inset: int = 0) -> Cell:
        return cell[0] * pitch + 1 + inset, cell[1] * pitch + 1 + inset

    ways: dict[Cell, list[Cell]] = {(0, 0): [(0, 0)]}  # from the start to each cell
    stack = [(0, 0)]
    while stack:
        x, y = here = stack[-1]
        around = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        fresh = [(a, b) for a, b in around if 0 <= a < across and 0 <= b < down]
        if fresh := [cell for cell in fresh if cell not in ways]:
            stack.append(there := chance.choice(fresh))
            ways[there] = [*ways[here], there]
            sketch.fill(corner(min(here, there)), corner(max(here, there), wide - 1), ".")
        else:
            stack.pop()
    way_out = max(ways.values(), key=len)
    gateway = way_out[len(way_out) // 2]
    sketch.fill(corner(gateway), corner(gateway, wide - 1), "D")
    before = [cell for cell, way in ways.items() if gateway not in way and len(way) > 1]
    key = chance.choice([cell for cell in before if cell not in way_out] or before)
    sketch.marks |= {corner(key): "k", corner(way_out[-1]): "E", corner((0, 0), wide - 1): "@"}
    return sketch


def wax_field(chance: Random, body: str) -> Sketch:
    """Every apple is four tiles from anything solid, which is more than a snake's skid."""
    sketch = Sketch(chance.randint(32, 44), chance.randint(22, 28), "~", floor=2)
    apples = sketch.scatter(chance, "@" + "*#*o" * 4 + "**", gap=4).count("*")
    sketch.goal = f"collect = {apples}"
    return sketch


def track(chance: Random, body: str) -> Sketch:
    """A loop four tiles wide, with a bay in one side. A rock never blocks more than one tile."""
    width, height = chance.randint(32, 44), chance.randint(20, 26)
    right, bottom = width - 5, height - 5
    near, far = chance.randint(8, 11), right - chance.randint(7, 10)
    inner = chance.randint(7, bottom - 6)
    bends = [(1, 1), (right, 1), (right, bottom), (far, bottom), (far, inner), (near, inner)]
    bends += [(near, bottom), (1, bottom), (1, 1)]
    sketch = Sketch(width, height, "#", goal="laps = 2")
    stretches = [(min(ends), max(ends)) for ends in pairwise(bends)]
    for start, (x, y) in stretches:
        sketch.fill(start, (x + 3, y + 3), ".")
    for (left, top), (x, y) in stretches[1:]:
        middle = ((left + x) // 2 + 1, (top + y) // 2 + 1)
        sketch.fill(middle, (middle[0] + 1, middle[1] + 1), chance.choice("~7.."))
    for x in range(14, right - 3, 6):
        sketch.marks[x, chance.randint(1, 4)] = "o"
    for mark, ((left, top), (x, y)) in zip(_GATES, stretches[1:], strict=False):
        is_level = top == y
        start = ((left + x) // 2 + 2, top) if is_level else (left, (top + y) // 2 + 2)
        sketch.fill(start, (start[0] + 3 * (not is_level), start[1] + 3 * is_level), mark)
    sketch.fill((6, 1), (6, 4), "F")
    sketch.marks[9, 2] = "@"
    return sketch


def arena(chance: Random, body: str) -> Sketch:
    """The body is armed, and faster than any enemy. Each enemy stands in the open."""
    sketch = Sketch(chance.randint(26, 36), chance.randint(18, 24), ".")
    placed = sketch.scatter(chance, "@tcp#Tc#to#pct#", gap=3)
    sketch.goal = f"destroy = {sum(mark in 'tcpT' for mark in placed)}"
    sketch.extras = ", Gun = { interval = 0.2 }"
    return sketch


_GENERATORS: tuple[Callable[[Random, str], Sketch], ...] = (maze, wax_field, track, arena)


def generate(number: int) -> tuple[str, str]:
    """A name and a level file. Any sixteen numbers in a row give each kind with each body."""
    generator, body = _GENERATORS[number % 4], BODIES[(number // 4 + number) % 4]
    return f"{generator.__name__}-{body}-{number}", generator(Random(number), body).text(body)
