"""What a press, a drag and a release on the map do."""

from collections.abc import Callable
from enum import Enum

from game.components import Heading
from game.ecs.fields import settings_of
from game.editor import links, names, places, placing, regions, shapes, things, zones
from game.editor.board import Board
from game.editor.document import Cells
from game.editor.picking import Picking
from game.editor.selection import Group, Selector
from game.editor.shapes import Area, Spot
from game.editor.things import Thing
from game.editor.toml_edits import Keys, with_value
from game.editor.zones import Zone
from game.level.definitions import Table
from game.util.errors import GameError

Ink = int | Table  # a tile's number, or a thing to place
_FIRST_INK = 3  # the block
_HEADING: Keys = ("Heading", "degrees")


class Tool(Enum):
    """Each with what it does."""

    BRUSH = "Drag to paint the chosen tile, or to place the chosen prefab."
    LINE = "Drag from one end to the other."
    RECTANGLE = "Drag from corner to corner."
    OUTLINE = "Drag from corner to corner, for the sides of a room."
    FILL = "Click to cover all the joined tiles of one kind."
    ERASER = "Drag back to bare floor. Started on a thing, it takes only things."
    PICKER = "Click a tile or a thing, to go on with more of it."
    SELECT = "Click a thing, or drag round an area. Drag either to move it. Shift adds a thing."
    ROUTE = "Click a thing that walks, and then the stops of its route."
    LINK = "Drag from a switch or a key to its door, or from one portal to another."
    ZONE = "Drag out a zone for rules. Click one, then drag it or its corner."


_SHAPES: dict[Tool, Callable[[Spot, Spot], Cells]] = {
    Tool.LINE: shapes.line,
    Tool.OUTLINE: shapes.frame,
}
_INKING = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.OUTLINE, Tool.FILL)


class Toolbox(Selector):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.tool = Tool.SELECT if board.document.linked_map else Tool.BRUSH
        self.ink: Ink = _FIRST_INK
        self.pasting: regions.Clip | None = None  # follows the pointer until a press
        self.picking: Picking | None = None  # takes the presses in place of the tool
        self.dragging: Tool | None = None
        self.start = self.end = 0, 0  # of the drag
        self.is_moving = False  # the drag carries the selection
        self._erases_ground = True
        self._stroke: Table | None = None  # what this drag places, once that is decided

    @property
    def uses_ink(self) -> bool:
        return self.tool in _INKING and not self.picking

    @property
    def offset(self) -> Spot:
        """How far the drag has come."""
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    @property
    def shape(self) -> Cells | None:
        """What the drag will cover, if it lays nothing until its release."""
        ends = self.start, self.end
        if self.dragging is Tool.RECTANGLE:  # zoomed out, a drag spans millions of cells of nothing
            area = Area.between(*ends).within(*self.document.size)
            return area.cells() if area else None
        return _SHAPES[self.dragging](*ends) if self.dragging in _SHAPES else None

    def choose_tool(self, tool: Tool) -> None:
        self.tool, self.pasting, self.picking = tool, None, None
        chosen = self.selection
        if tool is Tool.ROUTE and isinstance(chosen, Thing) and self._has_route(chosen):
            self._begin_route(chosen)
        elif tool is not Tool.SELECT:
            self.selection = None

    def choose_ink(self, ink: Ink) -> None:
        self.ink = ink
        self.choose_tool(self.tool if self.tool in _INKING else Tool.BRUSH)

    def press(self, spot: Spot, tool: Tool | None = None, adds: bool = False) -> None:
        """`tool` stands in for the chosen one until the release. `adds` widens the selection."""
        is_own_tool, tool, document = tool is None, tool or self.tool, self.document
        self.start, self.end, self._stroke = spot, spot, None
        standing = things.things_at(document, spot)
        if self.picking and not is_own_tool:
            self.picking = self.picking if self.picking.drop(spot) else None
        elif self.picking or tool is Tool.ROUTE:
            self._press_for_place(spot, standing)
        elif (clip := self.pasting) and is_own_tool:
            self.choose_tool(Tool.SELECT)
            self._put_down(clip, spot)
        elif tool is Tool.PICKER:
            self.pick(spot)
        elif tool is Tool.SELECT and adds and standing:
            self.toggle(standing[-1])
        elif tool is Tool.SELECT:
            self._grab(spot)
            self.dragging, self.is_moving = tool, self.selection is not None
        elif tool is Tool.LINK:
            self.select([each for each in standing if self._is_linkable(each)][-1:])
            self.dragging = tool if self.selection else None
        elif tool is Tool.ZONE:
            zone = self.selection
            is_held = isinstance(zone, Zone) and zone.area.holds(*spot)
            self.dragging, self.selection = tool, zone if is_held else None
            self.is_moving = isinstance(zone, Zone) and is_held and spot != zone.corner
        elif tool is not Tool.ERASER and (body := self._body_to_place()):
            things.place(document, shapes.one(spot), placing.seated(self._board, body, spot))
        elif tool is Tool.FILL:
            self._fill(spot)
        else:
            self.dragging, self.selection = tool, None
            self._erases_ground = tool is Tool.ERASER and not standing
            self.drag(spot)

    def drag(self, spot: Spot) -> None:
        if self.dragging is Tool.BRUSH:
            self._lay(shapes.line(self.end, spot))
        elif self.dragging is Tool.ERASER:
            cells = shapes.line(self.end, spot)
            if self._erases_ground:
                regions.clear(self.document, cells)
            else:
                things.remove(self.document, things.things_in(self.document, cells))
        self.end = spot

    def release(self) -> None:
        tool, shape, area, self.dragging = self.dragging, self.shape, self.dragged_area, None
        if shape is not None:
            self._lay(shape)
        elif tool is Tool.ROUTE and (picking := self.picking):
            self.picking = picking if picking.kind == "route" else None
            picking.release(self.start, self.end)
        elif self.is_moving:
            self.move(*self.offset)
        elif tool is Tool.LINK:
            self._link()
        elif tool in (Tool.SELECT, Tool.ZONE) and self.start == self.end:
            self.selection = self.selection or zones.zone_at(self.document, self.start)
        elif tool is Tool.SELECT:
            self.selection = area
        elif area and isinstance(self.selection, Zone):
            self.selection = zones.reshape(self.document, self.selection, area)
        elif area:
            self.selection = zones.add(self.document, area)
        self.is_moving = False

    @property
    def dragged_area(self) -> Area | None:
        """The rectangle that the drag marks out, if it is one that does."""
        is_picked = self.dragging is Tool.ROUTE and self.picking and self.picking.kind == "area"
        if self.is_moving or not (is_picked or self.dragging in (Tool.SELECT, Tool.ZONE)):
            return None
        zone = self.selection if self.dragging is Tool.ZONE else None
        start = (zone.area.left, zone.area.top) if isinstance(zone, Zone) else self.start
        return Area.between(start, self.end).within(*self.document.size)

    def pick_for(self, picking: Picking) -> None:
        self.picking, self.pasting = picking, None

    def end_picking(self) -> None:
        self.picking = None

    def cancel(self) -> bool:
        """Let go of a drag, a paste, a pick or the selection, and say whether there was one."""
        had_any = bool(self.dragging or self.pasting or self.picking or self.selection)
        self.selection = self.selection if self.picking else None
        self.dragging, self.pasting, self.picking, self.is_moving = None, None, None, False
        return had_any

    def _let_go_of_all(self) -> None:
        self.cancel()
        self.selection = None

    def undo(self) -> None:
        self._let_go_of_all()
        self.document.undo()

    def redo(self) -> None:
        self._let_go_of_all()
        self.document.redo()

    def pick(self, spot: Spot) -> None:
        if standing := things.things_at(self.document, spot):
            self.choose_ink(with_value(standing[-1].entry, ("player",), None))
        elif self.document.holds(*spot):
            self.choose_ink(self.document.cell_at(*spot).tile)

    def _has_route(self, thing: Thing) -> bool:
        return bool(places.routes_of(self._board.rules, thing.entry))

    def _is_linkable(self, thing: Thing) -> bool:
        return bool(links.ends_of(self._board.rules, thing.entry))

    def _press_for_place(self, spot: Spot, standing: list[Thing]) -> None:
        """With the route tool, a press on another walker goes on to that one's route."""
        walkers = list(filter(self._has_route, standing)) if self.tool is Tool.ROUTE else []
        if walkers and not (self.picking and self.selection in walkers):
            self._begin_route(walkers[-1])
        elif self.picking:
            self.dragging = Tool.ROUTE
            self.picking.press(spot)
        elif standing:
            names = [
                name
                for name, kind in self._board.rules.definitions.components.items()
                if any(info.about.place == "route" for info in settings_of(kind).values())
            ]
            lack = f"This {standing[-1].name} follows no route."
            raise GameError(f"{lack} Select it and add a component: {' or '.join(names)}.")

    def _begin_route(self, thing: Thing) -> None:
        route, self.selection = places.routes_of(self._board.rules, thing.entry)[0], thing
        points = route.points or [(thing.column, thing.row)]
        self.picking = Picking("route", lambda value: self.change({route.keys: value}), points)

    def _link(self) -> None:
        start, rules = self.selection, self._board.rules
        others = [each for each in things.things_at(self.document, self.end) if each != start]
        if isinstance(start, Thing) and others:
            finish = next((each for each in others if links.can_link(rules, start, each)), None)
            ends = start, finish or others[-1]
            links.link(self._board, *ends)
            for end in ends[::-1]:
                standing = things.things_at(self.document, end.spot)
                self.selection = next(each for each in standing if each.identity == end.identity)
                names.follow(self._board, end.entry, self.selection.entry)

    def _lay(self, cells: Cells) -> None:
        if isinstance(self.ink, int):
            things.paint(self.document, cells, self.ink)
        else:
            self._stroke = self._stroke or placing.numbered(self._board, self.ink, cells)
            placing.place(self._board, cells, self._stroke)

    def _fill(self, spot: Spot) -> None:
        if self.document.holds(*spot):
            tiles = self.document.legend.tiles_of(self.document.codes)
            self._lay(shapes.flood(tiles == tiles[spot[1], spot[0]], spot))

    def _body_to_place(self) -> Table | None:
        ink = self.ink
        return ink if not isinstance(ink, int) and self._board.rules.is_playable(ink) else None

    def select_all(self) -> None:
        self.choose_tool(Tool.SELECT)
        self.selection = things.whole(self.document)

    def paste(self) -> None:
        self._let_go_of_all()
        self.pasting = self.clipboard

    def delete(self) -> None:
        self.picking = None
        super().delete()

    def turn(self, degrees: float, spot: Spot | None) -> None:
        """The selected things, else the one at the spot, else the prefab about to be placed."""
        pointed_at = things.things_at(self.document, spot) if spot else []
        if isinstance(self.selection, Thing | Group):
            self.change({_HEADING: self._heading(self.chosen_things[0].entry, degrees)})
        elif pointed_at:
            thing = pointed_at[-1]
            things.change(self.document, thing, {_HEADING: self._heading(thing.entry, degrees)})
        elif not isinstance(self.ink, int):
            self.ink = with_value(self.ink, _HEADING, self._heading(self.ink, degrees))

    def _heading(self, entry: Table, turn: float) -> float:
        fields = self._board.rules.recipe(entry).get(Heading) or {}
        degrees = float(fields.get("degrees", 0) + turn) % 360
        return int(degrees) if degrees.is_integer() else degrees
