"""The left panel: the tools, and the level's tiles and prefabs in groups that fold."""

from collections.abc import Callable, Sequence
from functools import partial

from game.editor import catalogue
from game.editor.project import Project
from game.editor.rules import Rules
from game.editor.tools import Ink, Tool
from game.level.definitions import Table
from game.physics.tilemap import TileKind
from game.view.editor.looks import Looks
from game.view.editor.swatches import Swatches
from game.view.editor.tool_icons import draw_tool_icon
from game.view.editor.widgets import Scroller, Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box

WIDTH = 232  # canvas units
TOOL_KEYS = dict(zip(Tool, "BLROFEISWKZ", strict=True))
TILES = "Tiles"
_ACROSS, _TOOLS_ACROSS, _TOOL_ROW = 5, 4, 47
_NEW = {TILES: "tile", catalogue.OWN: "prefab"}


class Palette:
    def __init__(
        self, project: Project, widgets: Widgets, looks: Looks, swatches: Swatches
    ) -> None:
        self._board, self._toolbox = project.board, project.toolbox
        self._widgets, self._looks, self._swatches = widgets, looks, swatches
        self.scroller = Scroller()
        self._prefabs: tuple[Rules | None, dict[str, list[Table]]] = None, {}
        self._folded = {*catalogue.SELDOM_USED, *[TILES] * bool(project.document.linked_map)}

    def groups(self) -> dict[str, Sequence[Ink]]:
        if self._prefabs[0] is not (rules := self._board.rules):
            self._prefabs = rules, catalogue.groups_of(rules)
        return {TILES: self._board.tiles.numbers, **self._prefabs[1]}

    def name_of(self, ink: Ink) -> str:
        if isinstance(ink, int):
            return f"{self._board.tiles.kinds.get(ink, TileKind()).name} (tile {ink})".strip()
        return "rival " * ("Player" in ink) + str(ink.get("prefab", "components"))

    def draw_picture(self, ink: Ink, box: Box) -> None:
        if isinstance(ink, int):
            self._swatches.draw_tile(ink, box)
        else:
            self._looks.add_icon(ink, box.inset(box.width / 12))

    def draw(self, box: Box, add_new: Callable[[str], object], find: Callable[[], object]) -> None:
        inner = box.inset(10)
        width = (inner.width + 2) / _TOOLS_ACROSS
        for index, tool in enumerate([*Tool, None]):
            row, column = divmod(index, _TOOLS_ACROSS)
            place = Box(inner.left + column * width, inner.top + row * _TOOL_ROW, width, _TOOL_ROW)
            self._draw_tool(tool, Box(*place[:2], place.width - 2, place.height - 3), find)
        self.scroller.begin(Box(inner.left, place.bottom, inner.width, inner.bottom - place.bottom))
        with self._widgets.within(self.scroller.box):
            for title, inks in self.groups().items():
                if inks or title in _NEW:
                    self._draw_heading(title, len(inks), add_new)
                    self._draw_inks(() if title in self._folded else inks)
            self._looks.draw_icons()
        self.scroller.draw_bar(self._widgets.canvas)

    def _draw_tool(self, tool: Tool | None, box: Box, find: Callable[[], object]) -> None:
        """Without a tool, the button that finds a tile or a prefab."""
        widgets, is_on = self._widgets, tool is self._toolbox.tool
        if tool:
            label, hint = tool.name.title(), f"{TOOL_KEYS[tool]}:  {tool.value}"
            widgets.button(
                box, "", partial(self._toolbox.choose_tool, tool), hint=hint, is_on=is_on
            )
        else:
            label = "Find"
            widgets.button(box, "", find, hint="Ctrl+F:  Find a tile or a prefab by its name.")
        ink, x = theme.BACKGROUND if is_on else theme.TEXT, box.centre[0]
        draw_tool_icon(widgets.canvas, tool, Box.around(x, box.top + 16, 18, 18), ink)
        widgets.canvas.text(label, x, box.bottom - 9, 11, ink, align="centre")
        if tool:
            faint = theme.faded(ink, 0.55)
            widgets.canvas.text(
                TOOL_KEYS[tool], box.right - 7, box.top + 9, 10, faint, align="centre"
            )

    def _draw_heading(self, title: str, count: int, add_new: Callable[[str], object]) -> None:
        if not (row := self.scroller.row(28)):
            return
        widgets, is_folded, middle = self._widgets, title in self._folded, row.top + 15
        fold = partial(self._folded.symmetric_difference_update, {title})
        widgets.add(row, fold, "Click to fold this group away, or to unfold it.")
        angle = 0 if is_folded else 90
        widgets.canvas.icon("ui/chevron", row.left + 7, middle, 12, theme.AMBER, angle)
        widgets.heading(title, row.left + 18, middle, row.width)
        if title in _NEW:
            hint = "Add one to this level. A new prefab starts as a copy of the chosen one."
            place = Box(row.right - 48, row.top + 4, 48, 21)
            widgets.button(place, "New", partial(add_new, _NEW[title]), hint=hint)
        elif is_folded:
            widgets.canvas.text(str(count), row.right - 4, middle, 13, theme.MUTED, align="right")

    def _draw_inks(self, inks: Sequence[Ink]) -> None:
        side = self.scroller.box.width / _ACROSS
        for first in range(0, len(inks), _ACROSS):
            if row := self.scroller.row(side):
                for column, ink in enumerate(inks[first : first + _ACROSS]):
                    self._draw_ink(ink, Box(row.left + column * side, row.top, side, side).inset(1))

    def _draw_ink(self, ink: Ink, box: Box) -> None:
        canvas, name = self._widgets.canvas, self.name_of(ink)
        is_pointed_at = self._widgets.add(box, partial(self._toolbox.choose_ink, ink), name)
        canvas.panel(box, theme.faded(theme.RAISED, 1.0 if is_pointed_at else 0.5), 7)
        self.draw_picture(ink, box.inset(1))
        if name == self.name_of(self._toolbox.ink):
            canvas.panel(box.inset(-1), theme.AMBER, 8, outline=3)
        if is_pointed_at:
            self._widgets.tooltip = name, box
