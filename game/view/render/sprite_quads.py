"""The loops that turn entities into quads."""

from typing import Annotated, NamedTuple

import numpy as np

from game.components import Sprite
from game.components.body import LAYERS, PAINT_BLUE
from game.ecs.columns import record_type, record_type_of
from game.engine.quads import IMAGE, QuadRecords
from game.physics.arrays import Colliders, PathRecords, Positions, unsigned
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Floats, Ints, Record, Records
from game.util.trig import sin

_WIDTH_WITHOUT_COLLIDER = 20.0  # px
_SHARPEST_SMOOTH_TURN = 40.0  # ° a tick; a sharper one is meant to be instant
_SLOWEST_STRIDE = 0.1  # px a tick
_BOB_RATE = 200.0  # °/s
_WHITE = 0xFFFFFF
_OUT_OF_STEP = 0.618  # s between one row's clock and the next's

# A row for each picture, sorted by the code of its name. Its first frame is the texture's layer of
# the same index, and the others start at `more`. It fills `across` and `down` of its square.
PICTURE = record_type("code across down", "frames more")
HINTS = 1024
PictureRecords = Annotated[Records, PICTURE]
Sprites = Annotated[Records, record_type_of(Sprite)]


class Looks(NamedTuple):
    """What decides how each row is drawn."""

    sprites: Sprites
    has_sprite: Flags
    colliders: Colliders
    has_collider: Flags
    plain: Sprites  # one Sprite, for those without
    pictures: PictureRecords
    hints: Ints  # the picture that was last found, by the lowest bits of its code
    box: int  # the picture of a bare box, and of any unknown name
    skins: Ints  # the pictures that a tint dyes, where it would only darken their blue
    time: float  # s; at 0 nothing is animated


class Poses(NamedTuple):
    """What decides where each row is drawn, and how it is turned."""

    positions: Positions
    paths: PathRecords
    degrees: Floats
    has_heading: Flags
    is_segment: Flags
    degrees_before: Floats  # a tick ago


def _look_of(looks: Looks, row: int) -> Record:
    return looks.sprites[row] if looks.has_sprite[row] else looks.plain[0]


def _layer_of(looks: Looks, row: int) -> int:
    return min(max(int(_look_of(looks, row).layer), 0), LAYERS - 1)


def _picture_of(looks: Looks, code: float) -> int:
    pictures, hint = looks.pictures, int(code) & (HINTS - 1)
    if pictures[unsigned(looks.hints[hint])].code == code:
        return int(looks.hints[hint])
    low, high = 0, len(pictures)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if pictures[middle].code < code else (low, middle)
    if low == len(pictures) or pictures[low].code != code:
        return looks.box
    looks.hints[hint] = low
    return low


def _dress(quad: Record, looks: Looks, row: int, picture: int) -> None:
    look, collider = _look_of(looks, row), looks.colliders[row]
    is_box = look.width <= 0 and looks.has_collider[row] and collider.radius <= 0
    if look.width > 0:
        width = height = look.width
    elif is_box:
        width, height = collider.width, collider.height
    else:
        width = height = 2 * collider.radius if looks.has_collider[row] else _WIDTH_WITHOUT_COLLIDER
    if look.height > 0:
        fill = looks.pictures[picture]
        width, height = width / fill.across, look.height / fill.down
    quad.width, quad.height = width * look.scale, height * look.scale
    quad.picture = looks.box if is_box and not looks.has_sprite[row] else picture
    quad.colour, quad.paint, quad.opacity = int(look.tint) & _WHITE, look.paint, look.opacity
    if quad.colour != _WHITE and look.paint == PAINT_BLUE:
        for skin in looks.skins:
            quad.paint = _WHITE if skin == picture else quad.paint
    quad.flash, quad.shadow, quad.form = 0.0, look.shadow, IMAGE
    quad.a = quad.b = quad.c = quad.d = 0.0


def _move(quad: Record, poses: Poses, row: int, back: float) -> bool:
    """And say whether it is on the move."""
    position, path = poses.positions[row], poses.paths[row]
    quad.x, quad.y = position.x, position.y
    if path.end_x != position.x or path.end_y != position.y:  # it was put here
        return False
    quad.x, quad.y = position.x - path.dx * back, position.y - path.dy * back
    return bool(abs(path.dx) + abs(path.dy) > _SLOWEST_STRIDE)


def _wrapped(value: float, period: float) -> float:
    """As `%`, which takes many times as long."""
    return float(value - period * np.floor(value / period))


def _animate(quad: Record, look: Record, picture: Record, time: float, is_moving: bool) -> None:
    if picture.frames > 1 and (is_moving or not look.still_at_rest):
        frame = int(_wrapped(time * look.frame_rate, picture.frames))
        if 0 < frame < picture.frames:
            quad.picture = picture.more + frame - 1
    if look.spin != 0:
        quad.angle += _wrapped(time * look.spin, 360.0)
    if look.bob != 0:
        lift = look.bob * sin(_wrapped(time * _BOB_RATE, 360.0))
        quad.y -= lift
        quad.shadow += max(lift + look.bob, 0.0) if look.shadow > 0 else 0.0


def heading_at(poses: Poses, row: int, back: float) -> float:
    """`back` is a share of a tick."""
    degrees: float = poses.degrees[row]
    if row < len(poses.degrees_before) and not poses.is_segment[row]:
        turn = _wrapped(degrees - poses.degrees_before[row] + 180.0, 360.0) - 180.0
        if abs(turn) <= _SHARPEST_SMOOTH_TURN:
            return degrees - turn * back
    return degrees


@tick_kernel
def fill_quads(
    rows: Ints,
    looks: Looks,
    poses: Poses,
    share: float,
    ends: Ints,
    place_of: Ints,
    quads: QuadRecords,
) -> None:
    """Fill `quads` by layer, and then in the order of `rows`.

    `ends` is LAYERS + 1 zeros, and is left with where each layer ends.
    """
    for row in rows:
        ends[_layer_of(looks, unsigned(row)) + 1] += 1
    for layer in range(LAYERS):
        ends[layer + 1] += ends[layer]
    for each in rows:
        row = unsigned(each)
        look, layer = _look_of(looks, row), unsigned(_layer_of(looks, row))
        place = place_of[row] = ends[layer]
        ends[layer], quad = place + 1, quads[unsigned(place)]
        picture = unsigned(_picture_of(looks, look.image))
        _dress(quad, looks, row, picture)
        is_moving = _move(quad, poses, row, 1.0 - share)
        is_turned = poses.has_heading[row] and not look.upright
        quad.angle = heading_at(poses, row, 1.0 - share) if is_turned else 0.0
        if looks.time > 0.0:
            time = looks.time + each * _OUT_OF_STEP
            _animate(quad, look, looks.pictures[picture], time, is_moving)
