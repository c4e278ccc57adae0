"""How doors look: a lock or a shutter while shut, and a track from wall to wall while open."""

from game.components import Collider, Position, Sprite
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.doors import Door, DoorMoved
from game.pieces.keys import Key
from game.pieces.switches import Switch, Switched
from game.systems.grouping import grouped
from game.systems.looks import is_built_in_image, show

Cell = tuple[int, int]

_SILL = Door().open_image  # for a door that lies neither way
_POSTS = "", "_start", "_end", "_both"
_SLIDE, _LINK_SHOWS = 0.25, 0.9  # s
_MOST_SHOWN = 24  # doors at once


def dress_doors(world: World) -> None:
    for entity, (door, _) in world.query(Door, Collider):
        _dress(world, entity, is_open=door.inverted)


def dress_moved_door(world: World, move: DoorMoved) -> None:
    if world.has(move.door, Door):
        _dress(world, move.door, move.is_open)


def _dress(world: World, entity: int, is_open: bool) -> None:
    door = world.get(entity, Door)
    is_ruled = ("door", door.name) in world.level.names_used
    has_lock = not is_ruled or door.unlocked or door.name in grouped(world, Key, "name")
    is_switched = door.name in grouped(world, Switch, "name")
    show(world, entity, "" if has_lock and not is_switched else door.switched_image)
    door.shut_image = (world.find(entity, Sprite) or Sprite()).image
    if is_open:
        is_fitted = door.open_image == _SILL and is_built_in_image(world, _SILL)
        show(world, entity, _track(world, entity) if is_fitted else door.open_image)


def _name_and_cell(world: World, door: int) -> tuple[str, Cell | None]:
    at = world.find(door, Position)
    return world.get(door, Door).name, world.tiles.cell_at(at.x, at.y) if at else None


def _track(world: World, door: int) -> str:
    """It runs through the doors of its name, and has a post at each end."""
    (name, cell), leaves = _name_and_cell(world, door), grouped(world, Door, _name_and_cell)
    if cell is None:
        return _SILL
    column, row = cell
    across, down = [(column - 1, row), (column + 1, row)], [(column, row - 1), (column, row + 1)]
    held_across, held_down = (
        sum((name, each) in leaves or world.tiles.is_solid(*each) for each in ends)
        for ends in (across, down)
    )
    if held_across == held_down:
        return _SILL
    way, ends = ("across", across) if held_across > held_down else ("down", down)
    has_start, has_end = ((name, each) not in leaves for each in ends)
    return f"track_{way}{_POSTS[has_start + 2 * has_end]}"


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
    mod.on_event(DoorMoved, dress_moved_door)
    mod.add_drawing(draw_doors, layer=1, needs=Door)
    mod.add_drawing(draw_links, layer=1, needs=Door)
