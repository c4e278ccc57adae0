"""Every command with its key. The toolbar and the list of shortcuts are made from this."""

from functools import partial
from typing import NamedTuple, Protocol

from arcade import key

from game.editor.project import Project
from game.editor.shapes import Spot
from game.editor.solving import Solver
from game.view.editor.filing import Filing
from game.view.editor.map_view import MapView
from game.view.editor.pack_menu import PackMenu
from game.view.editor.palette import TOOL_KEYS, Palette
from game.view.editor.panel import TABS, Panel
from game.view.editor.popups import COMMAND, Action
from game.view.editor.widgets import Widgets
from game.view.ui.canvas import Canvas
from game.view.window import GameWindow

_TURN, ZOOM_STEP = 45, 1.25
_SYMBOLS = {"+": key.PLUS, "−": key.MINUS, "Esc": key.ESCAPE}
_SAME_AS = {
    key.EQUAL: key.PLUS,
    key.NUM_ADD: key.PLUS,
    key.NUM_SUBTRACT: key.MINUS,
    key.NUM_ENTER: key.ENTER,
    key.BACKSPACE: key.DELETE,
}
GESTURES = [
    ("Shift and click", "Select one more thing"),
    ("Right drag", "Erase"),
    ("Middle drag, arrows", "Pan; so does Space and a drag"),
    ("Wheel", "Zoom, or scroll a panel"),
]


class Command(NamedTuple):
    keys: str  # such as "Ctrl+Shift+S"
    use: str
    run: Action

    def matches(self, symbol: int, modifiers: int) -> bool:
        """Shift counts only with letters and F keys, since some layouts need it for digits."""
        name = self.keys.removeprefix("Ctrl+").removeprefix("Shift+")
        wanted = _SYMBOLS.get(name) or getattr(
            key, f"KEY_{name}" if name.isdigit() else name.upper()
        )
        has_shift = bool(modifiers & key.MOD_SHIFT) and name[0].isalpha()
        return (
            _SAME_AS.get(symbol, symbol) == wanted
            and bool(modifiers & COMMAND) == ("Ctrl+" in self.keys)
            and has_shift == ("Shift+" in self.keys)
        )


class Editor(Protocol):
    """As much of the editor's screen as its commands and its bars use."""

    window: GameWindow
    project: Project
    solver: Solver
    filing: Filing
    packs: PackMenu
    view: MapView
    palette: Palette
    panel: Panel
    widgets: Widgets
    commands: list[Command]

    @property
    def canvas(self) -> Canvas: ...
    @property
    def spot(self) -> Spot | None: ...
    def play(self, start: Spot | None = None) -> None: ...
    def escape(self) -> None: ...
    def find_ink(self) -> None: ...
    def show_menu(self) -> None: ...
    def show_shortcuts(self) -> None: ...
    def toggle_panels(self) -> None: ...


def commands_of(screen: Editor) -> list[Command]:
    toolbox, view, filing = screen.project.toolbox, screen.view, screen.filing
    return [
        *(
            Command(letter, tool.name.title(), partial(toolbox.choose_tool, tool))
            for tool, letter in TOOL_KEYS.items()
        ),
        Command("Ctrl+F", "Find a tile or a prefab", screen.find_ink),
        Command("T", "Turn a thing clockwise", lambda: toolbox.turn(_TURN, screen.spot)),
        Command("Shift+T", "Turn it the other way", lambda: toolbox.turn(-_TURN, screen.spot)),
        Command("Ctrl+A", "Select all", toolbox.select_all),
        Command("Ctrl+Shift+A", "Select all that are alike", toolbox.select_alike),
        Command("Enter", "End a route", toolbox.end_picking),
        Command("Ctrl+C", "Copy", toolbox.copy),
        Command("Ctrl+X", "Cut", toolbox.cut),
        Command("Ctrl+V", "Paste, at the next click", toolbox.paste),
        Command("Delete", "Delete the selection", toolbox.delete),
        Command("Ctrl+K", "Crop the map to the selection", toolbox.crop),
        Command("Ctrl+Z", "Undo", toolbox.undo),
        Command("Ctrl+Y", "Redo", toolbox.redo),
        Command("Ctrl+Shift+Z", "Redo", toolbox.redo),
        Command("Ctrl+S", "Save", filing.save),
        Command("Ctrl+Shift+S", "Save as", filing.save_as),
        Command("Ctrl+P", "Put it in a pack, or write the zip", screen.packs.show),
        Command("F5", "Play from the pointer, and back", lambda: screen.play(screen.spot)),
        Command("Shift+F5", "Play from the start", screen.play),
        Command("F6", "Have the bots solve it, or stop them", screen.solver.toggle),
        *(
            Command(str(number), f"{tab} panel", partial(screen.panel.show, tab))
            for number, tab in enumerate(TABS, start=1)
        ),
        Command("+", "Zoom in", partial(view.zoom, ZOOM_STEP)),
        Command("−", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP)),
        Command("Home", "Show the whole map", view.fit),
        Command("G", "Show or hide the grid", view.toggle_grid),
        Command("D", "Show or hide the dark", view.toggle_dark),
        Command("Tab", "Show or hide the panels", screen.toggle_panels),
        Command("F1", "This list", screen.show_shortcuts),
        Command("Esc", "Let go, or open the menu", screen.escape),
        Command("Ctrl+Q", "Quit", screen.window.on_close),
    ]
