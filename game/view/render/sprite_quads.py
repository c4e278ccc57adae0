"""The loops that turn entities into quads."""

from typing import Annotated, NamedTuple

import numpy as np

from game.components import Sprite
from game.components.body import LAYERS
from game.ecs.columns import record_type_of
from game.physics.arrays import Colliders, Headings, PathRecords, Positions, unsigned
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Flags, Floats, Ints, Record, Records
from game.util.trig import turn_between

_WIDTH_WITHOUT_COLLIDER = 20.0  # px
_SHARPEST_SMOOTH_TURN = 40.0  # ° a tick; a sharper one is meant to be instant

# As the graphics card takes it. The interface uses the two spare numbers.
_QUAD_FIELDS = "x y width height angle picture flash spare spare_too red green blue opacity"
QUAD = np.dtype((np.record, [(name, "f4") for name in _QUAD_FIELDS.split()]))
QuadRecords = Annotated[Records, QUAD]
Sprites = Annotated[Records, record_type_of(Sprite)]


class Looks(NamedTuple):
    """What decides how each row is drawn."""

    sprites: Sprites
    has_sprite: Flags
    colliders: Colliders
    has_collider: Flags
    plain: Sprites  # one Sprite, for those without
    codes: Floats  # of the pictures' names, sorted as the pictures are
    box: int  # the picture of a bare box, and of any unknown name


class Poses(NamedTuple):
    """What decides where each row is drawn, and how it is turned."""

    positions: Positions
    paths: PathRecords
    headings: Headings
    has_heading: Flags
    is_segment: Flags
    degrees_before: Floats  # a tick ago


def _look_of(looks: Looks, row: int) -> Record:
    return looks.sprites[row] if looks.has_sprite[row] else looks.plain[0]


def _layer_of(looks: Looks, row: int) -> int:
    return min(max(int(_look_of(looks, row).layer), 0), LAYERS - 1)


def _picture_of(codes: Floats, code: float, otherwise: int) -> int:
    low, high = 0, len(codes)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if codes[middle] < code else (low, middle)
    return low if low < len(codes) and codes[low] == code else otherwise


def _dress(quad: Record, looks: Looks, row: int) -> bool:
    """Give a quad its size and colour, and say whether it is a bare box."""
    look, collider = _look_of(looks, row), looks.colliders[row]
    is_box = looks.has_collider[row] and collider.radius <= 0
    if look.width > 0:
        width = height = look.width
    elif is_box:
        width, height = collider.width, collider.height
    else:
        width = height = 2 * collider.radius if looks.has_collider[row] else _WIDTH_WITHOUT_COLLIDER
    quad.width, quad.height, tint = width * look.scale, height * look.scale, int(look.tint)
    quad.red, quad.green = (tint >> 16 & 255) * (1 / 255), (tint >> 8 & 255) * (1 / 255)
    quad.blue, quad.opacity, quad.flash = (tint & 255) * (1 / 255), 1.0, 0.0
    return bool(is_box and not looks.has_sprite[row])


def _move(quad: Record, poses: Poses, row: int, back: float) -> None:
    position, path = poses.positions[row], poses.paths[row]
    x, y = position.x, position.y
    if path.end_x == x and path.end_y == y:  # or else it was put here
        x, y = x - path.dx * back, y - path.dy * back
    quad.x, quad.y = x, y


def _angle(poses: Poses, row: int, back: float) -> float:
    degrees: float = poses.headings[row].degrees
    if row < len(poses.degrees_before) and not poses.is_segment[row]:
        turn = turn_between(poses.degrees_before[row], degrees)
        if abs(turn) <= _SHARPEST_SMOOTH_TURN:
            return degrees - turn * back
    return degrees


@unchecked_kernel
def fill_quads(
    rows: Ints,
    looks: Looks,
    poses: Poses,
    share: float,
    starts: Ints,
    place_of: Ints,
    quads: QuadRecords,
) -> None:
    """Fill `quads` by layer, and then in the order of `rows`. `starts` is LAYERS + 1 zeros."""
    for row in rows:
        starts[_layer_of(looks, unsigned(row)) + 1] += 1
    for layer in range(LAYERS):
        starts[layer + 1] += starts[layer]
    code, picture = -1.0, 0  # the last that was looked up, since neighbours are mostly alike
    for each in rows:
        row = unsigned(each)
        look, layer = _look_of(looks, row), _layer_of(looks, row)
        place = place_of[row] = starts[layer]
        starts[layer], quad = place + 1, quads[place]
        if look.image != code:
            code, picture = look.image, _picture_of(looks.codes, look.image, looks.box)
        quad.picture = looks.box if _dress(quad, looks, row) else picture
        _move(quad, poses, row, 1.0 - share)
        is_turned = poses.has_heading[row] and not look.upright
        quad.angle = _angle(poses, row, 1.0 - share) if is_turned else 0.0


@unchecked_kernel
def glide(
    places: Ints, to_x: float, to_y: float, lag: float, longest: float, quads: QuadRecords
) -> None:
    """Slide each quad `lag` of the way to the next one, and the last towards (to_x, to_y)."""
    for index in range(len(places)):
        quad = quads[places[index]]
        dx, dy, turn = to_x - quad.x, to_y - quad.y, 0.0
        if index + 1 < len(places):
            behind = quads[places[index + 1]]
            dx, dy = behind.x - quad.x, behind.y - quad.y
            turn = turn_between(quad.angle, behind.angle)
        if max(abs(dx), abs(dy)) <= longest:  # not across a wrap or a jump
            quad.x += dx * lag
            quad.y += dy * lag
            quad.angle += turn * lag
