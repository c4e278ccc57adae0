"""What is added to the picture to guide a player: arrows and badges."""

from math import atan2, degrees

import numpy as np

from game.components import Player, Position
from game.engine.quads import WIDTH, X, Y
from game.engine.world import World
from game.outlook.targets import next_goals, own_targets, supplies_of
from game.physics.arrays import Positions
from game.pieces.goals import is_met_for_people
from game.systems.seats import Seats
from game.util.kernel import kernel
from game.util.kernel_types import Ints
from game.view.render.camera import Camera
from game.view.render.sprites import SpriteSheet
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

_ARROW_INSET = 26  # canvas units from the edge
_LOOKS_EVERY = 0.15  # s between looks for what to head for, while none of those goes
_BADGE_CORNERS = (12, 1, 12, 5)  # with the rim of players 3 and 4, each has a shape of its own


def wanted_rows(world: World, body: int | None) -> Ints:
    """The rows to head for. A goal that names its own targets comes first."""
    own, standings = own_targets(world, body) if body else {}, world.standings()
    unmet = [name for name, each in standings.items() if not is_met_for_people(world, each)]
    for goal in sorted(next_goals(world, unmet), key=lambda name: name not in own) or own:
        for by in ("touch", "death"):
            if len(rows := np.flatnonzero(supplies_of(world, own, goal=goal, by=by))):
                return rows
    return np.empty(0, np.int64)


class Arrow:
    """At the edge of one player's view, towards the nearest thing to head for, if none is in it."""

    def __init__(self) -> None:
        self._rows, self._entities = np.empty(0, np.int64), b""
        self._found_for: object = None

    def draw(self, canvas: Canvas, camera: Camera, world: World, body: int | None) -> None:
        places, tiles, box = world.table(Position), world.tiles, camera.box
        occasion = places, len(world.entity_at), body, world.time // _LOOKS_EVERY
        if occasion != self._found_for or world.entity_at[self._rows].tobytes() != self._entities:
            self._rows, self._found_for = wanted_rows(world, body), occasion
            self._entities = world.entity_at[self._rows].tobytes()
        at = places.records
        nearest = nearest_beyond(
            at, self._rows, (float(tiles.width), float(tiles.height)), _bounds(camera)
        )
        if nearest < 0:
            return
        dx, dy = at["x"].item(nearest) - camera.x, at["y"].item(nearest) - camera.y
        inner = box.inset(_ARROW_INSET)
        shrink = max(2 * abs(dx) / inner.width, 2 * abs(dy) / inner.height)
        x, y = box.centre[0] + dx / shrink, box.centre[1] + dy / shrink
        canvas.icon("arrow", x, y, 34, theme.AMBER, degrees(atan2(dy, dx)))


def _bounds(camera: Camera) -> tuple[float, float, float, float]:
    box, zoom = camera.box, camera.zoom
    return float(camera.x), float(camera.y), box.width / zoom / 2, box.height / zoom / 2


@kernel
def nearest_beyond(
    positions: Positions,
    rows: Ints,
    map_size: tuple[float, float],
    view: tuple[float, float, float, float],
) -> int:
    """The nearest of those on the map, or -1 if one is in `view`: a centre and half a size."""
    nearest, least = -1, 0.0
    for row in rows:
        x, y = positions[row].x, positions[row].y
        if 0 <= x <= map_size[0] and 0 <= y <= map_size[1]:
            across, down = abs(x - view[0]), abs(y - view[1])
            if across < view[2] and down < view[3]:
                return -1
            if nearest < 0 or across * across + down * down < least:
                nearest, least = row, across * across + down * down
    return nearest


def label_players(canvas: Canvas, camera: Camera, world: World, sheet: SpriteSheet) -> None:
    if len(world.resource(Seats).by_number) > 1:
        for entity, (player,) in world.query(Player):
            if (place := sheet.place(entity)) >= 0:
                quad = sheet.quads[place].tolist()
                (x, y), radius = camera.to_canvas(quad[X], quad[Y]), quad[WIDTH] * camera.zoom * 0.6
                if camera.box.inset(radius).holds(x, y):
                    draw_badge(canvas, x - radius - 7, y - radius * 0.7, player.number)


def draw_badge(canvas: Canvas, x: float, y: float, number: int) -> None:
    """A player's mark, told from the others' by its number and shape as well as its colour."""
    seat, box = (number - 1) % len(theme.PLAYERS), Box(x - 11, y - 11, 22, 22)
    colour, is_hollow = theme.PLAYERS[seat], seat >= 2
    canvas.panel(box, theme.BACKGROUND if is_hollow else colour, _BADGE_CORNERS[seat])
    canvas.panel(box, colour, _BADGE_CORNERS[seat], outline=2.5)
    ink = colour if is_hollow else theme.BACKGROUND
    canvas.text(str(number), x, y, 16, ink, align="centre", bold=True)
