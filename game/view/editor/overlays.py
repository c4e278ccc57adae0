"""What the editor draws over the map and the game does not: routes, links, gates, zones, rules."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import atan2, degrees, dist

from game.components import Heading
from game.editor import links, things
from game.editor.places import Point
from game.editor.project import Project
from game.editor.shapes import Spot
from game.editor.survey import Survey
from game.editor.things import Thing
from game.editor.tools import Tool
from game.editor.zones import Zone
from game.level import spawns
from game.util.trig import direction
from game.view.editor.looks import Looks
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.theme import Colour

_MOST = 200  # stops of a route
_ROUTE, _ZONE, _RULE, _GATE = map(theme.colour, (0xFF9A3C, 0x6FE3F0, 0xFF8AD8, 0xFFF9EE))


class Overlays:
    def __init__(
        self, canvas: Canvas, project: Project, looks: Looks, box_of: Callable[..., Box]
    ) -> None:
        """`box_of` gives the place on the canvas of a column and a row, or of an area."""
        self._canvas, self._looks, self._box_of = canvas, looks, box_of
        self._board, self._toolbox, self._forms = project.board, project.toolbox, project.forms
        self._survey = Survey(self._board)

    def draw(self, spot: Spot | None, shows_rule: bool) -> None:
        if self._survey.revision != self._board.things_revision:
            self._survey = Survey(self._board)
        self._draw_zones()
        self._draw_routes(spot)
        self._draw_links()
        self._draw_rules(self._forms.rules.chosen if shows_rule else None)
        self._draw_labels()

    def _centre(self, point: Point | Thing) -> tuple[float, float]:
        column, row = (point.column, point.row) if isinstance(point, Thing) else point
        return self._box_of(column, row).centre

    def badge(self, text: str, x: float, y: float, colour: Colour, share: float = 0.5) -> None:
        """`share` is how much of its width lies before x."""
        width = max(min(self._canvas.measure(text, 13, bold=True), 140) + 10, 18)
        box = Box(x - width * share, y - 9, width, 17)
        self._canvas.panel(box.inset(-1), theme.faded(theme.INK, 0.8), 7)
        self._canvas.panel(box, colour, 6)
        ink = theme.BACKGROUND
        self._canvas.text(
            text, box.centre[0], y - 1, 13, ink, align="centre", bold=True, within=141
        )

    def _arrow(self, start: Point, end: Point, colour: Colour, width: float = 2.5) -> None:
        """Between places on the canvas. A dark edge sets it off from any ground."""
        self._canvas.line(start, end, theme.faded(theme.INK, 0.55 * colour[3]), width + 2.5)
        self._canvas.line(start, end, colour, width)
        if dist(start, end) > 34:
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
            self._canvas.icon("ui/chevron", x, y, 18, colour, angle)

    def frame(self, box: Box, colour: Colour, width: float = 2) -> None:
        """As four sides, since a hollow panel would be shaded over all of its area."""
        corners = [box[:2], (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        for side in range(4):
            self._canvas.line(corners[side - 1], corners[side], colour, width)

    def _draw_zones(self) -> None:
        toolbox, chosen = self._toolbox, self._toolbox.selection
        for zone in self._survey.zones:
            is_chosen = isinstance(chosen, Zone) and chosen.number == zone.number
            area = (
                zone.area.moved(*toolbox.offset) if is_chosen and toolbox.is_moving else zone.area
            )
            box = self._box_of(*area)
            self._canvas.panel(box, theme.faded(_ZONE, 0.22 if is_chosen else 0.12), 0)
            self.frame(box, _ZONE, 3 if is_chosen else 1.5)
            if is_chosen and toolbox.tool is Tool.ZONE:
                self._canvas.panel(Box(box.right - 12, box.bottom - 12, 12, 12), _ZONE, 2)

    def _draw_routes(self, spot: Spot | None) -> None:
        toolbox, picking, chosen = self._toolbox, self._toolbox.picking, self._toolbox.selection
        is_drawing = picking is not None and picking.kind == "route"
        for thing, points in self._survey.routes:
            if thing != chosen:
                for start, end in pairwise(map(self._centre, points)):
                    self._arrow(start, end, _ROUTE, 1.5)
            elif not is_drawing:
                self._draw_route(points)
        if picking and is_drawing:
            ends = toolbox.start, toolbox.end
            points = picking.with_drag(*ends) if toolbox.dragging else picking.points
            if spot and points and not toolbox.dragging:
                self._arrow(self._centre(points[-1]), self._centre(spot), theme.faded(_ROUTE, 0.5))
            self._draw_route(points)

    def _draw_route(self, points: Sequence[Point]) -> None:
        stops = list(map(self._centre, points[:_MOST]))
        for start, end in pairwise(stops):
            self._arrow(start, end, _ROUTE)
        for number, (x, y) in enumerate(stops, start=1):
            self._canvas.panel(Box.around(x, y, 9, 9), _ROUTE, 5)
            self.badge(str(number), x + 8, y - 14, _ROUTE, share=0)

    def _draw_links(self) -> None:
        toolbox, chosen = self._toolbox, self._toolbox.selection
        if toolbox.tool is Tool.LINK:
            for start, end in self._survey.links:
                self._arrow(
                    self._centre(start), self._centre(end), theme.faded(theme.WHITE, 0.6), 1.5
                )
        if isinstance(chosen, Thing) and toolbox.dragging is Tool.LINK:
            there = things.things_at(self._board.document, toolbox.end)
            fits = any(links.can_link(self._board.rules, chosen, each) for each in there)
            colour = theme.GREEN if fits else theme.AMBER
            self._arrow(self._centre(chosen), self._centre(toolbox.end), colour, 3)
        elif isinstance(chosen, Thing):
            for other in self._survey.partners(chosen):
                self._arrow(self._centre(chosen), self._centre(other), theme.WHITE, 2)
                self._canvas.panel(self._box_of(other.column, other.row), theme.WHITE, 4, outline=2)

    def _draw_rules(self, chosen: int | None) -> None:
        """What each would make, and for the open one, arrows from its causes to its effects."""
        for number, rule in enumerate(self._survey.rules):
            for point, prefab in rule.places:
                cell = self._box_of(*point)
                self._canvas.panel(cell, _RULE, 6, outline=2)
                if prefab:
                    self._looks.add_icon({"prefab": prefab}, cell.inset(cell.width / 8), 0.75)
            if number == chosen:
                for area in rule.causes + rule.effects:
                    self.frame(self._box_of(*area), _RULE, 3)
                for cause in rule.causes[:4]:
                    for effect in rule.effects:
                        self._arrow(
                            self._box_of(*cause).centre, self._box_of(*effect).centre, _RULE
                        )
        self._looks.draw_icons()
        for number, rule in enumerate(self._survey.rules, start=1):
            for point, _ in rule.places:
                cell = self._box_of(*point)
                self.badge(f"R{number}", cell.left, cell.top, _RULE)

    def _draw_labels(self) -> None:
        """Seats, gates and tags, and the things outside the map, where the game draws nothing."""
        survey, rules = self._survey, self._board.rules
        for thing in survey.outside:
            self._looks.add_icon(thing.entry, self._box_of(thing.column, thing.row))
        self._looks.draw_icons()
        for zone in survey.zones:
            box = self._box_of(*zone.area)
            self.badge(zone.name, box.left + 4, box.top, _ZONE, share=0)
        for thing, label in survey.gates:
            self.badge(label, *self._centre(thing), _GATE)
        for thing in survey.tagged:
            cell = self._box_of(thing.column, thing.row)
            self.badge(
                str(thing.entry[spawns.TAG.name]), cell.centre[0], cell.bottom + 5, theme.MUTED
            )
        for number, thing in survey.players.items():
            cell, is_rival = self._box_of(thing.column, thing.row), survey.is_rival[number]
            label, colour = ("Rival", theme.RED) if is_rival else (f"P{number}", theme.GREEN)
            self.badge(label, cell.left + 8, cell.top - 2, colour, share=1)
            if heading := rules.blueprint(thing.entry).components.get(Heading):
                (dx, dy), (x, y), reach = direction(heading.degrees), cell.centre, cell.width * 0.8
                self._canvas.icon(
                    "ui/chevron", x + dx * reach, y + dy * reach, 14, colour, heading.degrees
                )
