"""The editor's screen. It passes input to its parts, and lays them out."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import arcade
from arcade import key

from game.editor.media import PICTURE_SUFFIXES
from game.editor.project import Project
from game.editor.recovery import Leftover
from game.editor.shapes import Spot
from game.editor.solving import Solver
from game.editor.tools import Tool
from game.util.errors import GameError
from game.view.editor import bars, palette, panel
from game.view.editor.asking import Asker
from game.view.editor.commands import GESTURES, ZOOM_STEP, commands_of
from game.view.editor.double_clicks import DoubleClickGuard
from game.view.editor.filing import Filing
from game.view.editor.form_view import FormView
from game.view.editor.looks import Looks
from game.view.editor.map_view import MapView
from game.view.editor.pack_menu import PackMenu
from game.view.editor.popups import SOLID, Popups, Prompt, Shortcuts
from game.view.editor.swatches import Swatches
from game.view.editor.trial import TrialScreen
from game.view.editor.widgets import Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.window import MENU_KEYS, GameWindow, Screen

_PANS = {key.LEFT: (-1, 0), key.RIGHT: (1, 0), key.UP: (0, -1), key.DOWN: (0, 1)}
_PAN_SPEED = 800  # canvas units a second


class EditorScreen(Screen):
    has_small_print = True
    foot = bars.STATUS_LINE

    def __init__(self, window: GameWindow, project: Project, is_recovered: bool = False) -> None:
        super().__init__(window)
        self.project, self._toolbox = project, project.toolbox
        self.widgets, self._popups = Widgets(self.canvas), Popups(window)
        self._looks, self.solver = Looks(window, project.board), Solver(project)
        self.view = MapView(window, project, self._looks)
        self.filing = Filing(project, self._popups)
        self._swatches = Swatches(window, project.board, self._looks)
        self.palette = palette.Palette(project, self.widgets, self._looks, self._swatches)
        self._asker = Asker(project, self._popups, self._looks, self._swatches, self.palette)
        forms = FormView(self.widgets, self._asker, self._looks, self.palette)
        self.panel = panel.Panel(project, self.widgets, forms, self.view.go_to)
        self.packs = PackMenu(project, self._popups, self.filing, self.solver, self._go_on_to)
        self.commands = commands_of(self)
        self._double_clicks = DoubleClickGuard(window)
        self._held: set[int] = set()  # keys
        self._dragging_button: int | None = None
        self._is_panning, self._shows_panels, self._may_close = False, True, False
        if not is_recovered:
            if link := project.document.linked_map:
                window.notices.tell(f"The ground and its things stay in {link.name}.")
            if project.file.is_a_copy:
                window.notices.tell(project.file.about_copy)
            self.filing.offer_leftover(self._recover)

    def _recover(self, leftover: Leftover) -> None:
        self.window.swap(EditorScreen(self.window, Project.recover(leftover), is_recovered=True))

    def _go_on_to(self, level: Path, shows_pack: bool = False) -> None:
        screen = EditorScreen(self.window, Project.open(level, self.project.board.chosen_mods))
        self.window.swap(screen)
        if shows_pack:
            screen.packs.show()

    @property
    def spot(self) -> Spot | None:
        """The cell under the pointer."""
        pointer = self.widgets.pointer
        is_on_map = self.view.camera.box.holds(*pointer) and not self._popups.open
        return self.view.spot_at(*pointer) if is_on_map else None

    def on_show(self) -> None:
        self.window.audio.loop(None)
        self._double_clicks.arm()
        self.lose_focus()

    def on_leave(self) -> None:
        self.solver.stop()
        self.project.close()

    def may_close(self) -> bool:
        if self._may_close or not self.project.is_modified:
            return True
        while self.window.screens[-1] is not self:
            self.window.pop()
        self.filing.before_leaving(self._quit)
        return False

    def _quit(self) -> None:
        self._may_close = True
        self.window.on_close()

    def survives(self, error: Exception) -> bool:
        """It does not, but the work does."""
        self.project.keep()
        return False

    def play(self, start: Spot | None = None) -> None:
        try:
            loaded = self.project.load_level(start)
        except GameError:
            self.panel.show("Problems")
            raise
        self.project.keep()
        self.window.push(TrialScreen(self.window, loaded))

    def escape(self) -> None:
        if not self._toolbox.cancel():
            self.show_menu()

    def show_menu(self) -> None:
        answers = {
            "Go on editing": None,
            "Save": self.filing.save,
            "Save as": self.filing.save_as,
            "Close the editor": partial(self.filing.before_leaving, self.window.pop),
            "Quit": self.window.on_close,
        }
        self._popups.ask("Editor", [], answers)

    def show_shortcuts(self) -> None:
        self._popups.show(Shortcuts(self._popups, [each[:2] for each in self.commands] + GESTURES))

    def find_ink(self) -> None:
        self._asker.find_ink()

    def take_file(self, path: Path) -> bool:
        if path.suffix.lower() not in PICTURE_SUFFIXES:
            return False
        with self._editing():
            if self._popups.open and (take := self._popups.open.take_file):
                self._popups.close()
                take(path)
            else:
                self._asker.take_picture(path)
        return True

    def toggle_panels(self) -> None:
        self._shows_panels = not self._shows_panels

    def _ask_for_name(self, what: str) -> None:
        forms = self.project.forms
        add = forms.add_tile_kind if what == "tile" else forms.add_prefab
        self._popups.show(Prompt(self._popups, f"New {what}", "Its name.", "", add))
        self.panel.show("Item")

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """Around each input. A drag is one step of the history, and a refused change is none."""
        document = self.project.document
        try:
            yield
        except GameError:
            self._toolbox.cancel()
            document.roll_back()
            raise
        if not self._toolbox.dragging:
            document.commit()
        self.project.board.catch_up()

    def press(self, symbol: int, modifiers: int) -> None:
        with self._editing():
            if self._popups.open is None:
                self._held.add(symbol)
                self._run_command(symbol, modifiers)
            elif symbol == key.ESCAPE:
                self._popups.close()
            else:
                self._popups.open.press(symbol, modifiers)

    def _run_command(self, symbol: int, modifiers: int) -> None:
        for command in self.commands:
            if command.matches(symbol, modifiers):
                if symbol != key.ESCAPE:  # which cancels a drag, where the others finish it
                    self._toolbox.release()
                self.widgets.clear()
                command.run()

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def release_button(self, slot: int, button: str) -> None:
        self.release(MENU_KEYS.get(button, 0))

    def type_text(self, text: str) -> None:
        if self._popups.open:
            self._popups.open.type_text(text)

    def lose_focus(self) -> None:
        self._held.clear()
        self._end_drag()

    def point(self, x: float, y: float) -> None:
        (last_x, last_y), self.widgets.pointer = self.widgets.pointer, (x, y)
        if self._popups.open:
            self._popups.open.point(x, y, clicked=False)
        elif self._is_panning:
            self.view.pan(last_x - x, last_y - y)
        elif self._toolbox.dragging:
            with self._editing():
                self._toolbox.drag(self.view.spot_at(x, y))

    def click(self, x: float, y: float, button: int) -> None:
        self.widgets.pointer, is_left = (x, y), button == arcade.MOUSE_BUTTON_LEFT
        if self._dragging_button is not None or self._double_clicks.blocks_a_click:
            return
        with self._editing():
            if self._popups.open:
                self._double_clicks.arm()
                self._popups.open.point(x, y, clicked=is_left)
            elif spot := self.spot:
                self._dragging_button = button
                self._is_panning = button == arcade.MOUSE_BUTTON_MIDDLE or key.SPACE in self._held
                if not self._is_panning:
                    adds = not self._held.isdisjoint((key.LSHIFT, key.RSHIFT))
                    self._toolbox.press(spot, None if is_left else Tool.ERASER, adds)
            elif is_left and (target := self.widgets.pointed_at) and target.act:
                self.widgets.clear()
                self._toolbox.end_picking()
                target.act()

    def unclick(self, x: float, y: float, button: int) -> None:
        if button == self._dragging_button:
            self.point(x, y)
            self._end_drag()

    def _end_drag(self) -> None:
        self._dragging_button, self._is_panning = None, False
        with self._editing():
            self._toolbox.release()

    def turn_wheel(self, x: float, y: float, notches: float) -> None:
        if self._popups.open:
            super().turn_wheel(x, y, notches)
        elif self.view.camera.box.holds(x, y):
            self.view.zoom(ZOOM_STEP**notches, (x, y))
        else:
            (self.palette if x < self.canvas.width / 2 else self.panel).scroller.scroll(notches)

    def scroll(self, x: float, y: float, steps: int) -> None:
        if self._popups.open:
            self._popups.open.scroll(-steps)

    def update(self, seconds: float) -> None:
        for symbol in self._held & _PANS.keys():
            self.view.pan(*(way * _PAN_SPEED * min(seconds, 0.1) for way in _PANS[symbol]))
        self.project.do_chores(seconds)
        self._swatches.update()
        if not self._popups.open:  # the report would replace it
            self._advance_solver()

    def _advance_solver(self) -> None:
        was_running = self.solver.is_running
        self.solver.advance()
        if was_running and self.solver.found.report and not self.solver.found.path:
            self._popups.ask("No win found", self.solver.found.report.split("\n"), {"Close": None})

    def draw(self) -> None:
        canvas, project = self.canvas, self.project
        project.board.catch_up()
        self._looks.catch_up()
        self.widgets.clear()
        top, height = bars.TOOLBAR, canvas.height - bars.TOOLBAR - bars.STATUS_LINE
        left = Box(0, top, palette.WIDTH * self._shows_panels, height)
        width = panel.WIDTH * self._shows_panels
        right = Box(canvas.width - width, top, width, height)
        middle = Box(left.right, top, right.left - left.right, height)
        toolbar = Box(0, 0, canvas.width, top)
        status_line = Box(0, left.bottom, canvas.width, bars.STATUS_LINE)
        self.view.draw(middle, self.spot, self.solver.found.path, self.panel.tab)
        for box in (left, right, toolbar, status_line):
            canvas.panel(box, SOLID, radius=0)
        if self._shows_panels:
            self.palette.draw(left, self._ask_for_name, self.find_ink)
            self.panel.draw(right)
        bars.draw_toolbar(self, toolbar)
        bars.draw_status_line(self, status_line)
        bars.draw_banner(self, middle)
        if not self._popups.open:
            self.widgets.draw_tooltip()
        else:
            canvas.panel(canvas.whole, theme.faded(theme.BACKGROUND, 0.85), radius=0)
            self._popups.open.draw(canvas)
        self.caption = self._describe()

    def _describe(self) -> str:
        project, toolbox = self.project, self._toolbox
        count = len(project.checker.marks)
        found = "1 problem" if count == 1 else f"{count} problems"
        problems = found if project.checker.is_current else "checking"
        tool = f"pick a {toolbox.picking.kind}" if toolbox.picking else toolbox.tool.name.lower()
        if toolbox.uses_ink:
            tool += f" {self.palette.name_of(toolbox.ink)}"
        doing = self._popups.open.title if self._popups.open else self.solver.found.news or tool
        return f"Editing {project.file.target.name} - {project.save_state} - {problems} - {doing}"
