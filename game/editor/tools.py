"""What a press, a drag and a release on the map do, and the commands on the selection."""

from collections.abc import Callable
from enum import Enum
from typing import ClassVar

from game.components import Heading
from game.editor import regions, shapes, things
from game.editor.board import Board
from game.editor.document import Cells
from game.editor.shapes import Area, Spot
from game.editor.things import Thing
from game.editor.toml_edits import Keys, with_value
from game.level.definitions import Table
from game.util import limits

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
    SELECT = "Click a thing, or drag round an area. Drag either to move it."


_SHAPES: dict[Tool, Callable[[Spot, Spot], Cells]] = {
    Tool.LINE: shapes.line,
    Tool.OUTLINE: shapes.frame,
}


class Toolbox:
    """Its changes are left open in the document; whoever calls it commits them."""

    clipboard: ClassVar[regions.Clip | None] = None  # shared, so that it reaches the next level

    def __init__(self, board: Board) -> None:
        self._board, self.document = board, board.document
        self.tool = Tool.BRUSH
        self.ink: Ink = _FIRST_INK
        self.selection: Area | Thing | None = None
        self.pasting: regions.Clip | None = None  # follows the pointer until a press
        self.dragging: Tool | None = None
        self.start = self.end = 0, 0  # of the drag
        self.is_moving = False  # the drag carries the selection
        self._erases_ground = True

    @property
    def uses_ink(self) -> bool:
        return self.tool not in (Tool.ERASER, Tool.PICKER, Tool.SELECT)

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
        self.tool, self.pasting = tool, None
        if tool is not Tool.SELECT:
            self.selection = None

    def choose_ink(self, ink: Ink) -> None:
        self.ink = ink
        self.choose_tool(self.tool if self.uses_ink else Tool.BRUSH)

    def press(self, spot: Spot, tool: Tool | None = None) -> None:
        """`tool` stands in for the chosen one until the release."""
        tool, document = tool or self.tool, self.document
        self.start = self.end = spot
        if (clip := self.pasting) and tool is self.tool:
            self._put_down(clip, spot)
        elif tool is Tool.PICKER:
            self.pick(spot)
        elif tool is Tool.SELECT:
            self.dragging = tool
            self._grab(spot)
        elif tool is not Tool.ERASER and self._places_player():
            self._place_player(spot)
        elif tool is Tool.FILL:
            self._fill(spot)
        else:
            self.dragging, self.selection = tool, None
            self._erases_ground = tool is Tool.ERASER and not things.things_at(document, spot)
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
        tool, shape, self.dragging = self.dragging, self.shape, None
        if shape is not None:
            self._lay(shape)
        elif tool is Tool.SELECT and self.is_moving:
            self.move(*self.offset)
        elif tool is Tool.SELECT and self.start != self.end:
            self.selection = Area.between(self.start, self.end).within(*self.document.size)
        self.is_moving = False

    def cancel(self) -> bool:
        """Let go of a drag, a paste or the selection, and say whether there was one."""
        had_any = bool(self.dragging or self.pasting or self.selection)
        self.dragging, self.pasting, self.selection, self.is_moving = None, None, None, False
        return had_any

    def undo(self) -> None:
        self.cancel()
        self.document.undo()

    def redo(self) -> None:
        self.cancel()
        self.document.redo()

    def pick(self, spot: Spot) -> None:
        if standing := things.things_at(self.document, spot):
            self.choose_ink(with_value(standing[-1].entry, ("player",), None))
        elif self.document.holds(*spot):
            self.choose_ink(self.document.cell_at(*spot).tile)

    def _put_down(self, clip: regions.Clip, spot: Spot) -> None:
        regions.paste(self.document, clip, spot)
        self.choose_tool(Tool.SELECT)
        if clip.tiles is None:
            self._select_like(clip.things[0].moved(*spot))
        else:
            self.selection = clip.area_at(spot).within(*self.document.size)

    def _select_like(self, thing: Thing) -> None:
        """It may have become a character, or a spawn table."""
        there = things.things_at(self.document, thing.spot)
        self.selection = next((each for each in there[::-1] if each.entry == thing.entry), None)

    def _lay(self, cells: Cells) -> None:
        if isinstance(self.ink, int):
            things.paint(self.document, cells, self.ink)
        else:
            things.place(self.document, cells, self.ink)

    def _fill(self, spot: Spot) -> None:
        if self.document.holds(*spot):
            tiles = self.document.legend.tiles_of(self.document.codes)
            self._lay(shapes.flood(tiles == tiles[spot[1], spot[0]], spot))

    def _places_player(self) -> bool:
        return not isinstance(self.ink, int) and self._board.rules.is_playable(self.ink)

    def _place_player(self, spot: Spot) -> None:
        """The first seat that is free, counting that of a player whom it replaces."""
        assert not isinstance(self.ink, int)
        seats = things.players(self.document)
        numbers = range(1, limits.PLAYERS + 1)
        free = next((n for n in numbers if n not in seats or seats[n].spot == spot), None)
        things.place(self.document, shapes.one(spot), with_value(self.ink, ("player",), free))

    def _grab(self, spot: Spot) -> None:
        """Where things share a cell, each press takes the next."""
        if not (isinstance(self.selection, Area) and self.selection.holds(*spot)):
            standing = things.things_at(self.document, spot)
            after = standing.index(self.selection) + 1 if self.selection in standing else 0
            self.selection = standing[after % len(standing)] if standing else None
        self.is_moving = self.selection is not None

    def select_all(self) -> None:
        self.choose_tool(Tool.SELECT)
        self.selection = things.whole(self.document)

    def move(self, across: int, down: int) -> None:
        chosen, document = self.selection, self.document
        if isinstance(chosen, Area) and (across or down):
            regions.move(document, chosen, across, down)
            self.selection = chosen.moved(across, down).within(*document.size)
        elif isinstance(chosen, Thing) and (across or down):
            self.move_thing(chosen, across, down)

    def move_thing(self, thing: Thing, across: float, down: float) -> None:
        things.move(self.document, [thing], across, down)
        self._select_like(thing.moved(across, down))

    def copy(self) -> None:
        if isinstance(chosen := self.selection, Area):
            Toolbox.clipboard = regions.copy(self.document, chosen)
        elif chosen:
            Toolbox.clipboard = regions.Clip(None, [chosen.moved(-chosen.spot[0], -chosen.spot[1])])

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        self.cancel()
        self.pasting = self.clipboard

    def delete(self) -> None:
        if isinstance(self.selection, Area):
            regions.clear(self.document, self.selection.cells())
        elif self.selection:
            things.remove(self.document, [self.selection])
        self.selection = None

    def crop(self) -> None:
        if isinstance(self.selection, Area):
            regions.resize(self.document, self.selection)
            self.selection = None

    def turn(self, degrees: float, spot: Spot | None) -> None:
        """The selected thing, else the one at the spot, else the prefab about to be placed."""
        pointed_at = things.things_at(self.document, spot) if spot else []
        if isinstance(self.selection, Thing):
            self.selection = self._turn_thing(self.selection, degrees)
        elif pointed_at:
            self._turn_thing(pointed_at[-1], degrees)
        elif not isinstance(self.ink, int):
            self.ink = with_value(self.ink, _HEADING, self._heading(self.ink, degrees))

    def _turn_thing(self, thing: Thing, degrees: float) -> Thing:
        return things.change(self.document, thing, {_HEADING: self._heading(thing.entry, degrees)})

    def _heading(self, entry: Table, turn: float) -> float:
        fields = self._board.rules.recipe(entry).get(Heading) or {}
        degrees = float(fields.get("degrees", 0) + turn) % 360
        return int(degrees) if degrees.is_integer() else degrees
