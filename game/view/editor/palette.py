"""The left panel: the tools, and the level's tiles and prefabs."""

from collections.abc import Callable, Sequence
from functools import partial

from game.components import Lifetime, Sprite, Trail
from game.editor.project import Project
from game.editor.rules import Rules
from game.editor.tools import Ink, Tool
from game.engine.traits import Supplies
from game.physics.tilemap import TileKind
from game.view.editor.looks import Looks
from game.view.editor.widgets import Scroller, Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box

WIDTH = 232  # canvas units
TOOL_KEYS = dict(zip(Tool, "BLROFEIS", strict=True))
_ACROSS, _TOOL_ROW = 5, 32


def _by_usefulness(rules: Rules) -> list[str]:
    """The level's own prefabs, then what goals are about; shots and other parts come last."""
    prefabs = {name: each.components for name, each in rules.level.prefabs.items()}
    segments = {each[Trail].segment for each in prefabs.values() if Trail in each}
    wanted = set(rules.mods.registry.traits.kinds(Supplies, by="touch"))

    def rank(name: str) -> tuple[bool, ...]:
        kinds = prefabs[name].keys()
        is_part = name in segments or Lifetime in kinds or Sprite not in kinds
        return name in rules.definitions.prefabs, is_part, not kinds & wanted

    return sorted(prefabs, key=rank)


class Palette:
    def __init__(self, project: Project, widgets: Widgets, looks: Looks) -> None:
        self._board, self._toolbox = project.board, project.toolbox
        self._widgets, self._looks = widgets, looks
        self.scroller = Scroller()
        self._prefabs: tuple[Rules | None, list[str], list[str]] = None, [], []

    def _prefab_names(self) -> tuple[list[str], list[str]]:
        """The bodies that a player can have, and the rest."""
        if self._prefabs[0] is not (rules := self._board.rules):
            names = _by_usefulness(rules)
            bodies = [name for name in names if rules.is_playable({"prefab": name})]
            self._prefabs = rules, bodies, [name for name in names if name not in bodies]
        return self._prefabs[1:]

    def inks(self) -> dict[str, Ink]:
        """All of them, by name."""
        bodies, others = self._prefab_names()
        listed: list[Ink] = [*self._board.tiles.numbers, *({"prefab": n} for n in bodies + others)]
        return {self.name_of(ink): ink for ink in listed}

    def name_of(self, ink: Ink) -> str:
        if isinstance(ink, int):
            return f"{self._board.tiles.kinds.get(ink, TileKind()).name} (tile {ink})".strip()
        return str(ink.get("prefab", "components"))

    def draw(self, box: Box, add_new: Callable[[str], object]) -> None:
        inner, toolbox = box.inset(10), self._toolbox
        for index, tool in enumerate(Tool):
            row, column = divmod(index, 2)
            half = inner.width / 2 + 2
            place = Box(
                inner.left + column * half, inner.top + row * _TOOL_ROW, half - 4, _TOOL_ROW - 4
            )
            self._widgets.button(
                place,
                tool.name.title(),
                partial(toolbox.choose_tool, tool),
                key=TOOL_KEYS[tool],
                hint=tool.value,
                is_on=tool is toolbox.tool,
            )
        top = inner.top + _TOOL_ROW * ((len(Tool) + 1) // 2)
        self.scroller.begin(Box(inner.left, top, inner.width, inner.bottom - top))
        bodies, others = self._prefab_names()
        self._draw_group("Tiles", self._board.tiles.numbers, partial(add_new, "tile"))
        self._draw_group("Players", [{"prefab": name} for name in bodies], None)
        self._draw_group(
            "Things", [{"prefab": name} for name in others], partial(add_new, "prefab")
        )
        self.scroller.draw_bar(self._widgets.canvas)
        self._looks.draw_icons()

    def _draw_group(
        self, title: str, inks: Sequence[Ink], add: Callable[[], object] | None
    ) -> None:
        widgets, side = self._widgets, self.scroller.box.width / _ACROSS
        if row := self.scroller.row(30):
            widgets.heading(title, row.left + 2, row.top + 16, row.width)
            if add:
                hint = "Add one to this level. A new prefab starts as a copy of the chosen one."
                widgets.button(Box(row.right - 54, row.top + 5, 54, 22), "New", add, hint=hint)
        for first in range(0, len(inks), _ACROSS):
            if row := self.scroller.row(side):
                for column, ink in enumerate(inks[first : first + _ACROSS]):
                    self._draw_ink(ink, Box(row.left + column * side, row.top, side, side).inset(1))

    def _draw_ink(self, ink: Ink, box: Box) -> None:
        canvas, name = self._widgets.canvas, self.name_of(ink)
        is_pointed_at = self._widgets.add(box, partial(self._toolbox.choose_ink, ink), name)
        canvas.panel(box, theme.faded(theme.RAISED, 1.0 if is_pointed_at else 0.5), 6)
        if name == self.name_of(self._toolbox.ink):
            canvas.panel(box, theme.GREEN, 6, outline=2.5)
        self._looks.add_icon(ink, box.inset(5))
