"""The map as it is being edited: the camera on it, and what is drawn over it."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor

import numpy as np

from game.editor import things
from game.editor.links import linked_to
from game.editor.project import Project
from game.editor.shapes import Area, Spot
from game.editor.solving import Point
from game.editor.things import Thing
from game.editor.tools import Tool
from game.engine.quads import OPACITY, Quads, X, Y
from game.view.editor.looks import Looks
from game.view.render.camera import Camera, has_rim
from game.view.render.terrain.layer import Scenery
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_LARGEST_TILE, _SMALLEST_MAP = 160.0, 120.0  # canvas units: the limits of the zoom
_SMALLEST_GRID = 9.0  # canvas units a tile; a finer grid would be a haze
_MOST_GHOSTS = 20_000  # cells of a shape in the making; a larger one shows only its bounds
_MOST_MARKS = 300
_GRID = 0.5, 0.52, 0.62, 0.4  # it shows on both snow and soot


class MapView:
    def __init__(self, window: GameWindow, project: Project, looks: Looks) -> None:
        self._window, self._canvas, self._looks = window, window.ui, looks
        self._project, self._board, self._toolbox = project, project.board, project.toolbox
        self.camera, self._shows_grid = Camera(), True
        self._is_fitted = True  # all of the map is kept in view, until the user pans or zooms
        self._players: tuple[int, dict[float, Thing]] = -1, {}
        self._outside: list[Thing] = []
        self._links: tuple[object, list[Thing]] = None, []

    def spot_at(self, x: float, y: float) -> Spot:
        """Outside the map's box, the nearest cell within it."""
        box = self.camera.box
        x, y = min(max(x, box.left), box.right - 1), min(max(y, box.top), box.bottom - 1)
        return self._board.tiles.cell_at(*self.camera.to_map(x, y))

    def toggle_grid(self) -> None:
        self._shows_grid = not self._shows_grid

    def fit(self) -> None:
        self._is_fitted = True

    def pan(self, across: float, down: float) -> None:
        """In canvas units. The map never leaves the middle of the box."""
        camera, tiles, self._is_fitted = self.camera, self._board.tiles, False
        camera.x = min(max(camera.x + across / camera.zoom, 0), tiles.width)
        camera.y = min(max(camera.y + down / camera.zoom, 0), tiles.height)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        camera, tiles = self.camera, self._board.tiles
        about = about or camera.box.centre
        fixed = camera.to_map(*about)
        least = _SMALLEST_MAP / max(tiles.width, tiles.height)
        camera.zoom = min(max(camera.zoom * factor, least), _LARGEST_TILE / tiles.size)
        x, y = camera.to_canvas(*fixed)
        self.pan(x - about[0], y - about[1])

    def go_to(self, spot: Spot) -> None:
        camera, tiles, self._is_fitted = self.camera, self._board.tiles, False
        camera.x, camera.y = tiles.centre_of(*spot)
        camera.zoom = max(camera.zoom, 2 * _SMALLEST_GRID / tiles.size)

    def draw(self, box: Box, pointed_at: Spot | None, path: Sequence[Sequence[Point]]) -> None:
        """What spills over the box is covered by the panels, which are drawn later."""
        camera, tiles = self.camera, self._board.tiles
        if self._is_fitted:
            camera.frame(tiles, box.inset(16), None)
            camera.x, camera.y = tiles.width / 2, tiles.height / 2
        camera.box = box
        sprites = np.concatenate([self._looks.on_map(), *self._ghosts(pointed_at)])
        scenery = Scenery(self._looks.theme, margin=tiles.size / 2 if has_rim(tiles) else 0.0)
        pictures, layers = self._looks.pictures, self._board.rules.level.layers
        self._window.renderer.draw(camera, tiles, pictures, sprites, scenery, layers=layers)
        if self._shows_grid:
            self._draw_grid()
        for stretch in path:
            for start, end in pairwise(camera.to_canvas(*point) for point in stretch):
                self._canvas.line(start, end, theme.AMBER, 3)
        self._draw_links()
        self._draw_labels()
        self._draw_marks()
        self._draw_cursor(pointed_at)

    def _ghosts(self, spot: Spot | None) -> list[Quads]:
        """What a release or a press would lay down."""
        toolbox, looks, ghosts = self._toolbox, self._looks, []
        if (cells := toolbox.shape) is not None and len(cells[0]) <= _MOST_GHOSTS:
            ghosts = [looks.placed(toolbox.ink, cells[1], cells[0])]
        elif (clip := toolbox.pasting) and spot:
            if clip.tiles is not None and clip.tiles.size <= _MOST_GHOSTS:
                for tile in np.unique(clip.tiles).tolist():
                    ghosts.append(looks.placed(tile, *np.nonzero(clip.tiles == tile)[::-1]))
            ghosts.append(looks.of_things(clip.things))
            for quads in ghosts:
                quads[:, [X, Y]] += np.multiply(spot, self._board.tiles.size)
        elif toolbox.is_moving and isinstance(toolbox.selection, Thing):
            ghosts = [looks.of_things([toolbox.selection.moved(*toolbox.offset)])]
        elif spot and toolbox.uses_ink and not toolbox.dragging:
            ghosts = [looks.placed(toolbox.ink, *spot)]
        for quads in ghosts:
            quads[:, OPACITY] = 0.7
        return ghosts

    def _box_of(self, left: float, top: float, columns: float = 1, rows: float = 1) -> Box:
        size = self._board.tiles.size
        side = size * self.camera.zoom
        return Box(*self.camera.to_canvas(left * size, top * size), columns * side, rows * side)

    def _draw_grid(self) -> None:
        view, whole = self.camera.box, self._box_of(*things.whole(self._project.document))
        side, ink = self._box_of(0, 0).width, _GRID
        if side < _SMALLEST_GRID:
            return
        left, right = max(view.left, whole.left), min(view.right, whole.right)
        top, bottom = max(view.top, whole.top), min(view.bottom, whole.bottom)
        hair = 1 / self._canvas.scale
        for column in range(
            ceil((left - whole.left) / side), floor((right - whole.left) / side) + 1
        ):
            self._canvas.panel(Box(whole.left + column * side, top, hair, bottom - top), ink, 0)
        for row in range(ceil((top - whole.top) / side), floor((bottom - whole.top) / side) + 1):
            self._canvas.panel(Box(left, whole.top + row * side, right - left, hair), ink, 0)

    def _draw_links(self) -> None:
        chosen = self._toolbox.selection
        if not isinstance(chosen, Thing):
            return
        if self._links[0] != (occasion := (chosen, self._board.things_revision)):
            self._links = occasion, linked_to(self._board, chosen)
        start = self._box_of(chosen.column, chosen.row).centre
        for other in self._links[1]:
            cell = self._box_of(other.column, other.row)
            self._canvas.line(start, cell.centre, theme.faded(theme.WHITE, 0.7), 2)
            self._canvas.panel(cell, theme.WHITE, 4, outline=2)

    def _draw_labels(self) -> None:
        """The players' numbers, and the things outside the map, where the game draws nothing."""
        document = self._project.document
        if self._players[0] != self._board.things_revision:
            self._players = self._board.things_revision, things.players(document)
            self._outside = [
                thing
                for thing in things.spawned(document.layout)
                if not document.holds(*thing.spot)
            ]
        for thing in self._outside[:_MOST_MARKS]:
            self._looks.add_icon(thing.entry, self._box_of(thing.column, thing.row))
        self._looks.draw_icons()
        for number, thing in self._players[1].items():
            cell = self._box_of(thing.column, thing.row)
            self._badge(f"P{number}", cell.left, cell.top, theme.GREEN)

    def _draw_marks(self) -> None:
        marked = [(spot, mark) for mark in self._project.checker.marks for spot in mark.spots]
        for spot, mark in marked[:_MOST_MARKS][::-1]:
            cell, is_error = self._box_of(*spot), mark.severity == "error"
            colour = theme.RED if is_error else theme.AMBER
            self._canvas.panel(cell.inset(-2), colour, 4, outline=2)
            self._badge("×" if is_error else "!", cell.right, cell.top, colour)

    def _badge(self, text: str, x: float, y: float, colour: theme.Colour) -> None:
        self._canvas.panel(Box(x - 10, y - 9, 20, 16), colour, 6)
        self._canvas.text(text, x, y - 1, 13, theme.BACKGROUND, align="centre", bold=True)

    def _draw_cursor(self, spot: Spot | None) -> None:
        toolbox, chosen = self._toolbox, self._toolbox.selection
        if (
            toolbox.dragging in (Tool.SELECT, Tool.RECTANGLE, Tool.OUTLINE)
            and not toolbox.is_moving
        ):
            self._outline(self._box_of(*Area.between(toolbox.start, toolbox.end)), theme.WHITE)
        elif spot:
            area = toolbox.pasting.area_at(spot) if toolbox.pasting else Area(*spot, 1, 1)
            self._outline(self._box_of(*area), theme.WHITE)
        across, down = toolbox.offset if toolbox.is_moving else (0, 0)
        if isinstance(chosen, Area):
            self._outline(self._box_of(*chosen.moved(across, down)), theme.GREEN)
        elif chosen:
            self._outline(self._box_of(chosen.column + across, chosen.row + down), theme.GREEN)

    def _outline(self, box: Box, colour: theme.Colour) -> None:
        """As four sides, since a hollow panel would be shaded over all of its area."""
        corners = [box[:2], (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        for side in range(4):
            self._canvas.line(corners[side - 1], corners[side], colour)
