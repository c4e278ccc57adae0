"""The map as it is being edited: the camera on it, and what is drawn over it."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor

import numpy as np

from game.editor import things
from game.editor.project import Project
from game.editor.selection import Group
from game.editor.shapes import Area, Spot
from game.editor.solving import Point
from game.editor.things import Thing
from game.editor.tools import Tool
from game.engine.quads import OPACITY, Quads, X, Y
from game.view.editor.looks import Looks
from game.view.editor.overlays import Overlays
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
        self._overlays = Overlays(self._canvas, project, looks, self._box_of)
        self._shows_dark = False

    def spot_at(self, x: float, y: float) -> Spot:
        """Outside the map's box, the nearest cell within it."""
        box = self.camera.box
        x, y = min(max(x, box.left), box.right - 1), min(max(y, box.top), box.bottom - 1)
        return self._board.tiles.cell_at(*self.camera.to_map(x, y))

    def toggle_grid(self) -> None:
        self._shows_grid = not self._shows_grid

    def toggle_dark(self) -> None:
        self._shows_dark = not self._shows_dark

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

    def draw(
        self, box: Box, pointed_at: Spot | None, path: Sequence[Sequence[Point]], tab: str
    ) -> None:
        """What spills over the box is covered by the panels, which are drawn later."""
        camera, tiles = self.camera, self._board.tiles
        if self._is_fitted:
            camera.frame(tiles, box.inset(16), None)
            camera.x, camera.y = tiles.width / 2, tiles.height / 2
        camera.box = box
        sprites = np.concatenate([self._looks.on_map(), *self._ghosts(pointed_at)])
        scenery = Scenery(self._looks.theme, margin=tiles.size / 2 if has_rim(tiles) else 0.0)
        pictures, layers = self._looks.pictures, self._board.rules.level.layers
        lighting = self._looks.lighting() if self._shows_dark or tab == "Level" else None
        renderer = self._window.renderer
        renderer.draw(camera, tiles, pictures, sprites, scenery, lighting, layers=layers)
        if self._shows_grid:
            self._draw_grid()
        for stretch in path:
            for start, end in pairwise(camera.to_canvas(*point) for point in stretch):
                self._canvas.line(start, end, theme.AMBER, 3)
        self._overlays.draw(pointed_at, shows_rule=tab == "Rules")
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
        elif toolbox.is_moving and isinstance(toolbox.selection, Thing | Group):
            carried = toolbox.chosen_things[:_MOST_MARKS]
            ghosts = [looks.of_things([thing.moved(*toolbox.offset) for thing in carried])]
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

    def _draw_marks(self) -> None:
        marked = [(spot, mark) for mark in self._project.checker.marks for spot in mark.spots]
        for spot, mark in marked[:_MOST_MARKS][::-1]:
            cell, is_error = self._box_of(*spot), mark.severity == "error"
            colour = theme.RED if is_error else theme.AMBER
            self._canvas.panel(cell.inset(-2), colour, 4, outline=2)
            self._overlays.badge("×" if is_error else "!", cell.right, cell.top, colour)

    def _draw_cursor(self, spot: Spot | None) -> None:
        toolbox, chosen, frame = self._toolbox, self._toolbox.selection, self._overlays.frame
        if toolbox.dragging in (Tool.RECTANGLE, Tool.OUTLINE):
            frame(self._box_of(*Area.between(toolbox.start, toolbox.end)), theme.WHITE)
        elif dragged := toolbox.dragged_area:
            frame(self._box_of(*dragged), theme.WHITE)
        elif spot:
            area = toolbox.pasting.area_at(spot) if toolbox.pasting else Area(*spot, 1, 1)
            frame(self._box_of(*area), theme.AMBER if toolbox.picking else theme.WHITE)
        across, down = toolbox.offset if toolbox.is_moving else (0, 0)
        if isinstance(chosen, Area):
            frame(self._box_of(*chosen.moved(across, down)), theme.GREEN)
        else:
            for thing in toolbox.chosen_things[:_MOST_MARKS]:
                frame(self._box_of(thing.column + across, thing.row + down), theme.GREEN)
