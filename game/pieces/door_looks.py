"""How doors look: a lock or a shutter while shut, and a track from wall to wall while open."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Position, Sprite
from game.ecs.columns import text_code
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.doors import Door, DoorMoved, DoorsMoved
from game.pieces.keys import Key
from game.pieces.switches import Switch, Switched
from game.systems.grouping import alike_batches, grouped, rows_having, texts_at
from game.systems.looks import is_built_in_image, show
from game.util.kernel_types import Floats, Ints

_SILL = Door().open_image  # for a door that lies neither way
_POSTS = "", "_start", "_end", "_both"
_TRACKS = np.array([text_code(f"track_{way}{end}") for way in ("across", "down") for end in _POSTS])
_SIDES = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
_WIDEST = 1 << 24  # columns; far beyond any map
_SLIDE, _LINK_SHOWS = 0.25, 0.9  # s
_MOST_SHOWN = 24  # doors at once


def dress_doors(world: World) -> None:
    rows = world.rows_with(Door, Collider)
    is_open = world.read(Door)["inverted"][rows] != 0
    _dress(world, rows[is_open], is_open=True)
    _dress(world, rows[~is_open], is_open=False)


def dress_moved_doors(world: World, move: DoorsMoved) -> None:
    rows = rows_having(world, np.array(move.doors), Door)
    _dress(world, rows[rows >= 0], move.is_open)


def _dress(world: World, rows: Ints, is_open: bool) -> None:
    """One door is dressed for all that are like it."""
    rows = rows[world.mask_with(Sprite)[rows]]
    if not len(rows):
        return
    doors, images = world.records(Door), world.records(Sprite)["image"]
    are_fitted = np.zeros(len(images), np.bool_)
    for batch in alike_batches(world, world.entity_at[rows].tolist(), Door, Sprite):
        door, alike = world.get(batch[0], Door), world.rows_of(batch)
        show(world, batch[0], _shut_image(world, door))
        door.shut_image = world.get(batch[0], Sprite).image
        if is_open:
            show(world, batch[0], door.open_image)
            are_fitted[alike] = door.open_image == _SILL and is_built_in_image(world, _SILL)
        images[alike], doors["shut_image"][alike] = images[alike[0]], doors["shut_image"][alike[0]]
    if len(fitted := rows[(are_fitted & world.mask_with(Position))[rows]]):
        images[fitted] = _tracks(world, fitted)


def _shut_image(world: World, door: Door) -> str:
    """Nothing stands for the picture that it was made with, which has a lock."""
    is_ruled = ("door", door.name) in world.level.names_used
    has_lock = not is_ruled or door.unlocked or door.name in grouped(world, Key, "name")
    is_switched = door.name in grouped(world, Switch, "name")
    return "" if has_lock and not is_switched else door.switched_image


def _tracks(world: World, rows: Ints) -> Floats:
    """Their pictures. A track runs through the doors of its name, and has a post at each end."""
    leaves = _leaves_named(world, set(texts_at(world, Door, "name", rows).tolist()))
    columns, lines = world.tiles.cells_at(world.read(Position)[rows])
    beside = columns + _SIDES[:, :1], lines + _SIDES[:, 1:]
    wanted = _leaves(world, rows, *beside)
    goes_on = np.append(leaves, np.inf)[leaves.searchsorted(wanted)] == wanted
    left, right, above, below = (goes_on | world.tiles.are_solid(*beside)).astype(np.int64)
    leaning = left + right - above - below
    has_start, has_end = ~np.where(leaning > 0, goes_on[:2], goes_on[2:])
    pictures: Floats = np.where(
        leaning, _TRACKS[4 * (leaning < 0) + has_start + 2 * has_end], text_code(_SILL)
    )
    return pictures


def _leaves_named(world: World, names: set[str]) -> NDArray[np.complex128]:
    """In rising order."""
    named = grouped(world, Door, "name")
    rows = world.rows_of(chain.from_iterable(named.get(name, ()) for name in names))
    rows = rows[world.mask_with(Position)[rows]]
    return np.sort(_leaves(world, rows, *world.tiles.cells_at(world.read(Position)[rows])))


def _leaves(world: World, rows: Ints, columns: Ints, lines: Ints) -> NDArray[np.complex128]:
    """A door's name and a cell as one number, which NumPy can sort and search for."""
    numbers: NDArray[np.complex128] = world.read(Door)["name"][rows] + 1j * (
        lines * _WIDEST + columns
    )
    return numbers


def draw_doors(world: World, draw: Draw) -> None:
    """A door slides into the wall and out of it."""
    moves = {move.door: (age, move) for age, move in draw.recent(DoorMoved, _SLIDE, _MOST_SHOWN)}
    for entity, (age, move) in [] if draw.is_calm else moves.items():
        door, sprite = world.find(entity, Door), world.find(entity, Sprite)
        if door and sprite and world.has(entity, Position):
            (x, y), size = draw.place(entity), draw.size(entity)
            gap = size * (age / _SLIDE if move.is_open else 1 - age / _SLIDE)
            column, row = world.tiles.cell_at(x, y)
            is_across = any(world.tiles.is_solid(column + side, row) for side in (-1, 1))
            dx, dy = (gap, 0.0) if is_across else (0.0, gap)
            x, y, width, height = x - dx / 2, y - dy / 2, size - dx, size - dy
            if not move.is_open:
                draw.restyle(entity, image=door.open_image)
            draw.image(x, y, door.shut_image, width=width, height=height, colour=sprite.tint)


def draw_links(world: World, draw: Draw) -> None:
    """A switch that is thrown sends a pulse to its doors."""
    for age, thrown in draw.recent(Switched, _LINK_SHOWS, most=4):
        if (source := world.find(thrown.switch, Switch)) and world.has(thrown.switch, Position):
            doors = grouped(world, Door, "name").get(source.name, [])[:_MOST_SHOWN]
            x, y = draw.place(thrown.switch)
            tint = (world.find(thrown.switch, Sprite) or Sprite()).tint
            reach, fading = 1 if draw.is_calm else min(4 * age, 1), 1 - age / _LINK_SHOWS
            for at in filter(None, (world.find(door, Position) for door in doors)):
                to_x, to_y = x + (at.x - x) * reach, y + (at.y - y) * reach
                draw.line(x, y, to_x, to_y, 1.5, colour=tint, opacity=0.6 * fading)
                draw.glow(to_x, to_y, 20, colour=tint, opacity=fading)


def setup(mod: Mod) -> None:
    mod.changes_only()
    mod.on_start(dress_doors)
    mod.on_event(DoorsMoved, dress_moved_doors)
    mod.add_drawing(draw_doors, layer=1, needs=Door)
    mod.add_drawing(draw_links, layer=1, needs=Door)
