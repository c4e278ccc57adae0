"""What is added to the picture to guide a player: arrows and badges."""

from math import atan2, degrees

import numpy as np

from game.components import Player, Position
from game.engine.quads import WIDTH, X, Y
from game.engine.world import World
from game.outlook.targets import next_goals, own_targets, supplies_of
from game.pieces.goals import is_met_for_people
from game.systems.seats import Seats
from game.view.render.camera import Camera
from game.view.render.sprites import SpriteSheet
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

_ARROW_INSET = 26  # canvas units from the edge
_BADGE_CORNERS = (12, 1, 12, 5)  # with the rim of players 3 and 4, each has a shape of its own


def wanted_rows(world: World, body: int | None) -> np.typing.NDArray[np.int64]:
    """The rows to head for. A goal that names its own targets comes first."""
    own, standings = own_targets(world, body) if body else {}, world.standings()
    unmet = [name for name, each in standings.items() if not is_met_for_people(world, each)]
    for goal in sorted(next_goals(world, unmet), key=lambda name: name not in own) or own:
        for by in ("touch", "death"):
            if len(rows := np.flatnonzero(supplies_of(world, own, goal=goal, by=by))):
                return rows
    return np.empty(0, np.int64)


def point_to(
    canvas: Canvas, camera: Camera, world: World, rows: np.typing.NDArray[np.int64]
) -> None:
    """An arrow at the edge, towards the nearest of these on the map, if none is in view."""
    at, tiles, box = world.table(Position).records[rows], world.tiles, camera.box
    at = at[(at["x"] >= 0) & (at["x"] <= tiles.width) & (at["y"] >= 0) & (at["y"] <= tiles.height)]
    across, down = (at["x"] - camera.x) * camera.zoom, (at["y"] - camera.y) * camera.zoom
    if not len(at) or ((abs(across) < box.width / 2) & (abs(down) < box.height / 2)).any():
        return
    nearest = np.hypot(across, down).argmin()
    dx, dy, inner = across[nearest], down[nearest], box.inset(_ARROW_INSET)
    shrink = max(2 * abs(dx) / inner.width, 2 * abs(dy) / inner.height)
    x, y = box.centre[0] + dx / shrink, box.centre[1] + dy / shrink
    canvas.icon("arrow", x, y, 34, theme.AMBER, degrees(atan2(dy, dx)))


def label_players(canvas: Canvas, camera: Camera, world: World, sheet: SpriteSheet) -> None:
    if len(world.resource(Seats).by_number) > 1:
        for entity, (player,) in world.query(Player):
            for quad in sheet.quads[sheet.places_of([entity])].tolist():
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
