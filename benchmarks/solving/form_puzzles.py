"""Generated puzzles of changing form: one to three chambers in a row, with counted changes."""

from collections.abc import Callable

from game.util.random import Random

Chamber = list[list[str]]  # by row; its last column is its far wall
_ROWS = 7
_PLATES, _DOORS = "abcdefghi", "ACFHIJKMN"
_FORMS = ["snake_form", "walker_form", "car_form", "gunship_form"]


def _room(width: int) -> Chamber:
    return [["."] * width + ["#"] for _ in range(_ROWS)]


def _shut(room: Chamber, chance: Random, doors: str, rows: range = range(_ROWS)) -> Chamber:
    """A passage through a thick far wall, with these in it."""
    opening = chance.choice(rows)
    for number, row in enumerate(room):
        row[-1:] = doors if number == opening else "#" * len(doors)
    return room


def _plates(chance: Random, first: int) -> Chamber:
    room, count, (column, row) = _room(chance.randint(13, 16)), chance.randint(1, 3), (2, 3)
    for plate in _PLATES[first : first + count]:
        room[row][column] = plate
        column, row = column + chance.randint(1, 2), row + chance.choice((-1, 0, 1))
    return _shut(room, chance, _DOORS[first : first + count])


def _parking(chance: Random, first: int) -> Chamber:
    run_up, lava = chance.randint(8, 10), chance.randint(7, 8)
    room = _room(run_up + lava + 1)
    room[0][run_up:-1], room[1][run_up:-1] = "8" * lava + _PLATES[first], "#" * (lava + 1)
    return _shut(room, chance, "." * 6 + _DOORS[first], range(3, _ROWS))


def _sentry(chance: Random, first: int) -> Chamber:
    room, column = _room(chance.randint(12, 15)), chance.randint(2, 4)
    room[0][column - 1 : column + 2], room[1][column - 1 : column + 2] = "###", "#G#"
    room[0][column] = "xyz"[first // 3]
    return _shut(room, chance, _DOORS[first])


def _lava(chance: Random, first: int) -> Chamber:
    width = chance.randint(3, 10)
    room = _room(width + 6)
    for row in room:
        row[3 : 3 + width] = "8" * width
    return _shut(room, chance, ".")


def _ram(chance: Random, first: int) -> Chamber:
    return _shut(_room(chance.randint(8, 12)), chance, "X")


def _grate(chance: Random, first: int) -> Chamber:
    return _shut(_room(chance.randint(4, 8)), chance, "G")


# Each with the most changes that it can need.
_KINDS: list[tuple[Callable[[Random, int], Chamber], int]] = [
    (_plates, 2),
    (_parking, 2),
    (_sentry, 2),
    (_lava, 2),
    (_ram, 1),
    (_grate, 1),
]


def generate_puzzle(number: int) -> tuple[str, str]:
    """A name, and the text of a level."""
    chance = Random(number)
    kinds = [chance.choice(_KINDS[:3])] + [chance.choice(_KINDS) for _ in range(number % 3)]
    chance.shuffle(kinds)
    chambers = [build(chance, 3 * index) for index, (build, _) in enumerate(kinds)]
    chambers = [each[::-1] if chance.random() < 0.5 else each for each in chambers]
    chambers.append(_room(3))
    chambers[0][3][1], chambers[-1][chance.randrange(_ROWS)][1] = "@", "E"
    rows = ["#" + "".join("".join(each[row]) for each in chambers) for row in range(_ROWS)]
    rows = ["#" * len(rows[0]), *rows, "#" * len(rows[0])]
    if chance.random() < 0.5:
        rows = [row[::-1] for row in rows]
    if chance.random() < 0.5:
        rows = list(map("".join, zip(*rows, strict=True)))
    name = "_".join([str(number), *(build.__name__.lstrip("_") for build, _ in kinds)])
    morph = f"Morph = {{ bodies = {_FORMS}, times = {sum(changes for _, changes in kinds)} }}"
    legend = [f'"@" = {{ prefab = "{chance.choice(_FORMS[:3])}", player = 1, {morph} }}']
    for mark, prefab in (("E", "exit"), ("G", "grate"), ("X", "cracked_wall")):
        legend.append(f'{mark} = {{ prefab = "{prefab}" }}')
    for plate, door in zip(_PLATES, _DOORS, strict=True):
        legend.append(f'{plate} = {{ prefab = "plate", Switch.name = "{plate}" }}')
        legend.append(f'{door} = {{ prefab = "door", Door.name = "{plate}" }}')
    for target, plate in zip("xyz", _PLATES[::3], strict=True):
        legend.append(f'{target} = {{ prefab = "bullseye", Switch.name = "{plate}" }}')
    return name, "\n".join(["goal.reach = true", "tiles = '''", *rows, "'''", "[legend]", *legend])
