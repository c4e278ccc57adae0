"""The right panel: the forms of the chosen item, the level, its goal and rules; the problems."""

from collections.abc import Callable
from functools import partial

from game.editor.checking import Mark
from game.editor.form import Form
from game.editor.project import Project
from game.editor.selection import Group
from game.editor.shapes import Area, Spot
from game.editor.things import Thing
from game.editor.zones import Zone
from game.view.editor.form_view import LINE, ROW, FormView
from game.view.editor.widgets import TEXT_SIZE, Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box

WIDTH = 292  # canvas units
TABS = ("Item", "Level", "Goal", "Problems", "Rules")
_TAB_SHARES = (0.16, 0.18, 0.16, 0.31, 0.19)
_HELP_LINES = 5
_MOST_LISTED = 60  # problems; each is wrapped anew in every frame


class Panel:
    def __init__(
        self, project: Project, widgets: Widgets, view: FormView, go_to: Callable[[Spot], None]
    ) -> None:
        self._project, self._widgets, self._view, self._go_to = project, widgets, view, go_to
        self._canvas, self.scroller = widgets.canvas, view.scroller
        self.tab = TABS[0]
        self._subject: object = None
        self._openings = 0
        self._form: tuple[object, Form] = None, Form([])

    def show(self, tab: str) -> None:
        self.tab = tab
        self.scroller.rewind()

    def _current_form(self) -> Form:
        project, forms = self._project, self._project.forms
        chosen = (
            project.toolbox.selection,
            project.toolbox.ink,
            forms.rules.chosen,
            forms.rules.unfolded,
        )
        state = self.tab, chosen, project.board.things_revision, project.board.rules
        if self._form[0] != state:
            self._form = state, getattr(forms, f"of_{self.tab.lower()}")()
        return self._form[1]

    def _follow_the_user(self) -> None:
        """Whoever has just chosen something wants to see it."""
        toolbox, openings = self._project.toolbox, self._project.forms.rules.openings
        match toolbox.selection:
            case Thing() as thing:
                subject: object = Thing, thing.identity
            case Zone() as zone:
                subject = Zone, zone.number
            case Group(listed):
                subject = Group, len(listed)
            case Area() as area:
                subject = area
            case _:
                subject = (
                    toolbox.ink.get("prefab") if isinstance(toolbox.ink, dict) else toolbox.ink
                )
        if subject != self._subject and (toolbox.selection or self.tab == "Item"):
            self.show("Item")
        if self._openings != openings:
            self.show("Rules")
        self._subject, self._openings = subject, openings

    def draw(self, box: Box) -> None:
        inner = box.inset(10)
        self._follow_the_user()
        self._draw_tabs(inner._replace(height=28))
        help_height = 0 if self.tab == "Problems" else LINE * _HELP_LINES + 10
        self.scroller.begin(
            Box(inner.left, inner.top + 34, inner.width, inner.height - 34 - help_height)
        )
        with self._widgets.within(self.scroller.box):
            if self.tab == "Problems":
                self._draw_problems(self._project.checker.marks)
            else:
                self._view.draw(self._current_form())
                self._draw_problems_of_rule()
        if help_height:
            room = Box(inner.left, inner.bottom - help_height, inner.width, help_height)
            self._draw_help(room, self._current_form())
        self.scroller.draw_bar(self._canvas)

    def _draw_problems_of_rule(self) -> None:
        chosen = self._project.forms.rules.chosen
        if self.tab == "Rules" and chosen is not None:
            for mark in self._project.checker.marks[:_MOST_LISTED]:
                if mark.rule == chosen:
                    self._draw_problem(mark._replace(culprit=(), rule=None))

    def _draw_tabs(self, box: Box) -> None:
        marks, left = self._project.checker.marks, box.left
        for number, (tab, share) in enumerate(zip(TABS, _TAB_SHARES, strict=True), start=1):
            place = Box(left, box.top, (box.width + 3) * share - 3, box.height)
            show, hint = partial(self.show, tab), f"Key: {number}"
            self._widgets.button(place, tab, show, hint=hint, is_on=tab == self.tab)
            if tab == "Problems" and marks:
                dot = Box.around(place.right - 8, place.top + 1, 20, 15)
                self._canvas.panel(dot.inset(-1.5), theme.INK, 9)
                self._canvas.panel(
                    dot, theme.RED if marks[0].severity == "error" else theme.AMBER, 8
                )
                count = str(min(len(marks), 99))
                self._canvas.text(count, *dot.centre, 12, theme.INK, align="centre", bold=True)
            left = place.right + 3

    def _draw_help(self, box: Box, form: Form) -> None:
        """About what the pointer is on, or else about the whole form."""
        target = self._widgets.pointed_at
        is_here = target is not None and self.scroller.box.holds(*target.box.centre)
        usual = form.sections[0].meaning if form.sections else ""
        text = target.hint if target and is_here and target.hint else usual
        self._canvas.panel(Box(box.left, box.top + 2, box.width, 1), theme.RAISED, 0)
        for number, line in enumerate(self._canvas.wrap(text, box.width, TEXT_SIZE)[:_HELP_LINES]):
            self._canvas.text(line, box.left, box.top + 19 + LINE * number, TEXT_SIZE, theme.MUTED)

    def _draw_problems(self, marks: list[Mark]) -> None:
        if not marks and (row := self.scroller.row(ROW)):
            self._canvas.text(
                "No problems found.", row.left + 2, row.centre[1], TEXT_SIZE, theme.GREEN
            )
        for mark in marks[:_MOST_LISTED]:
            self._draw_problem(mark)

    def _draw_problem(self, mark: Mark) -> None:
        canvas, text = self._canvas, f"{mark.severity.title()}: {mark.message}"
        lines = canvas.wrap(text, self.scroller.box.width - 18, TEXT_SIZE)[:12]
        if not (row := self.scroller.row(LINE * len(lines) + 14 + ROW * bool(mark.culprit))):
            return
        card = Box(row.left, row.top + 4, row.width, row.height - 4)
        go: Callable[[], None] | None = partial(self._go_to, mark.spots[0]) if mark.spots else None
        if mark.rule is not None:
            go = partial(self._project.forms.rules.open, mark.rule)
        is_pointed_at = self._widgets.add(card, go)
        canvas.panel(card, theme.faded(theme.RAISED, 1.0 if is_pointed_at and go else 0.5), 6)
        colour = theme.RED if mark.severity == "error" else theme.AMBER
        canvas.panel(card._replace(width=4), colour, 2)
        for number, line in enumerate(lines):
            canvas.text(line, card.left + 12, card.top + 15 + LINE * number, TEXT_SIZE)
        if mark.culprit:
            label = f"Remove {'.'.join(map(str, mark.culprit))}"
            place = Box(card.left + 12, card.bottom - ROW - 1, card.width - 20, ROW - 4)
            self._widgets.button(place, label, partial(self._take_out, mark))

    def _take_out(self, mark: Mark) -> None:
        self._project.toolbox.cancel()
        self._project.checker.take_out(mark)
