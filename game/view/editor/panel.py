"""The right panel: the fields of the chosen item, the level and its goal; and the problems."""

from collections.abc import Callable
from functools import partial

from game.editor.checking import Mark
from game.editor.fields import FormField
from game.editor.forms import Form, Section
from game.editor.project import Project
from game.editor.shapes import Spot
from game.view.editor.popups import Chooser, Popups, Prompt
from game.view.editor.widgets import TEXT_SIZE, Scroller, Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box

WIDTH = 292  # canvas units
TABS = ("Item", "Level", "Goal", "Problems")
_ROW, _LINE, _HELP_LINES = 27, 19, 6
_MOST_LISTED = 60  # problems; each is wrapped anew in every frame


class Panel:
    def __init__(
        self, project: Project, widgets: Widgets, popups: Popups, go_to: Callable[[Spot], None]
    ) -> None:
        self._project, self._widgets, self._popups, self._go_to = project, widgets, popups, go_to
        self._canvas, self.scroller = widgets.canvas, Scroller()
        self.tab = TABS[0]
        self._subject: object = None
        self._form: tuple[object, Form] = None, Form([])

    def show(self, tab: str) -> None:
        self.tab = tab
        self.scroller.rewind()

    def _current_form(self) -> Form:
        project, forms = self._project, self._project.forms
        chosen = project.toolbox.selection, project.toolbox.ink
        state = (
            self.tab,
            chosen,
            project.document.layout,
            project.document.size,
            project.board.rules,
        )
        if self._form[0] != state:
            make = {"Item": forms.of_item, "Level": forms.of_level, "Goal": forms.of_goal}
            self._form = state, make[self.tab]()
        return self._form[1]

    def draw(self, box: Box) -> None:
        inner, toolbox = box.inset(10), self._project.toolbox
        subject = getattr(toolbox.selection, "spot", None), toolbox.ink
        if subject != self._subject:  # the user has just chosen something, and wants to see it
            self._subject = subject
            self.show("Item" if subject[0] else self.tab)
        self._draw_tabs(inner._replace(height=28))
        help_height = 0 if self.tab == "Problems" else _LINE * _HELP_LINES + 10
        self.scroller.begin(
            Box(inner.left, inner.top + 34, inner.width, inner.height - 34 - help_height)
        )
        if self.tab == "Problems":
            self._draw_problems(self._project.checker.marks)
        else:
            form = self._current_form()
            self._draw_form(form)
            self._draw_help(
                Box(inner.left, inner.bottom - help_height, inner.width, help_height), form
            )
        self.scroller.draw_bar(self._canvas)

    def _draw_tabs(self, box: Box) -> None:
        count, left = len(self._project.checker.marks), box.left
        for number, (tab, share) in enumerate(zip(TABS, (0.19, 0.21, 0.19, 0.41), strict=True), 1):
            label = f"{tab} {count}" if tab == "Problems" and count else tab
            place = Box(left, box.top, box.width * share - 3, box.height)
            hint = f"Key: {number}"
            self._widgets.button(
                place, label, partial(self.show, tab), hint=hint, is_on=tab == self.tab
            )
            left += box.width * share

    def _draw_form(self, form: Form) -> None:
        for index, section in enumerate(form.sections):
            self._draw_heading(section)
            for field in section.fields:
                if row := self.scroller.row(_ROW):
                    self._draw_field(section, field, row)
            if index == 0 and form.addable and (row := self.scroller.row(_ROW + 4)):
                choose = partial(self._choose_component, form)
                self._widgets.button(row.inset(2), "Add a component", choose)

    def _draw_heading(self, section: Section) -> None:
        if row := self.scroller.row(_ROW + 3):
            self._widgets.add(row, None, section.meaning)
            self._widgets.heading(section.title, row.left + 2, row.top + 17, row.width - 80)
            if section.remove:
                place, hint = Box(row.right - 22, row.top + 6, 22, 22), f"Remove {section.title}."
                self._widgets.button(place, "×", section.remove, hint=hint)

    def _draw_field(self, section: Section, field: FormField, row: Box) -> None:
        canvas, middle, split = self._canvas, row.centre[1], row.left + row.width * 0.42
        hint = f"{field.info.name}: {field.explanation}" if field.explanation else section.meaning
        is_pointed_at = self._widgets.add(row, partial(self._edit, section, field), hint)
        ink = theme.TEXT if field.is_own else theme.MUTED
        canvas.text(
            field.info.name, row.left + 2, middle, TEXT_SIZE, ink, within=split - row.left - 6
        )
        slot = Box(split, row.top + 2, row.right - split - 25, row.height - 4)
        canvas.panel(slot, theme.RAISED if is_pointed_at else theme.BACKGROUND, 5)
        unit = canvas.text(
            field.info.about.unit, slot.right - 6, middle, 13, theme.MUTED, align="right"
        )
        text = (
            {"true": "yes", "false": "no"}.get(field.text)
            if field.info.type is bool
            else field.text
        )
        ink = theme.GREEN if field.is_own else theme.TEXT
        canvas.text(
            text or "–", slot.left + 6, middle, TEXT_SIZE, ink, within=slot.width - unit - 14
        )
        if field.is_own:
            hint = "Take this value out of the level, and use the default."
            place = Box(row.right - 22, slot.top, 22, slot.height)
            self._widgets.button(place, "←", partial(field.write, None), hint=hint)

    def _edit(self, section: Section, field: FormField) -> None:
        title = f"{section.title}: {field.info.name}"
        if field.info.type is bool:
            field.write(not field.value)
        elif field.choices:
            options = {each or "(none)": partial(field.enter, each) for each in field.choices}
            self._popups.show(Chooser(self._popups, title, options, field.text))
        else:
            enter = partial(self._enter, field)
            self._popups.show(Prompt(self._popups, title, field.explanation, field.text, enter))

    def _enter(self, field: FormField, text: str) -> None:
        """A prompt keeps a refusal to itself, so half a change must be taken back here."""
        with self._project.document.step():
            field.enter(text)

    def _choose_component(self, form: Form) -> None:
        self._popups.show(Chooser(self._popups, "Add a component", form.addable))

    def _draw_help(self, box: Box, form: Form) -> None:
        """About what the pointer is on, or else about the whole form."""
        target = self._widgets.pointed_at
        is_here = target is not None and self.scroller.box.holds(*target.box.centre)
        usual = form.sections[0].meaning if form.sections else ""
        text = target.hint if target and is_here and target.hint else usual
        self._canvas.panel(Box(box.left, box.top + 2, box.width, 1), theme.RAISED, 0)
        for number, line in enumerate(self._canvas.wrap(text, box.width, TEXT_SIZE)[:_HELP_LINES]):
            self._canvas.text(line, box.left, box.top + 19 + _LINE * number, TEXT_SIZE, theme.MUTED)

    def _draw_problems(self, marks: list[Mark]) -> None:
        canvas, width = self._canvas, self.scroller.box.width
        if not marks and (row := self.scroller.row(_ROW)):
            canvas.text("No problems found.", row.left + 2, row.centre[1], TEXT_SIZE, theme.GREEN)
        for mark in marks[:_MOST_LISTED]:
            text = f"{mark.severity.title()}: {mark.message}"
            lines = canvas.wrap(text, width - 18, TEXT_SIZE)[:12]
            if row := self.scroller.row(_LINE * len(lines) + 14 + _ROW * bool(mark.culprit)):
                self._draw_problem(mark, lines, row._replace(height=row.height - 4))

    def _draw_problem(self, mark: Mark, lines: list[str], card: Box) -> None:
        canvas, go = self._canvas, partial(self._go_to, mark.spots[0]) if mark.spots else None
        is_pointed_at = self._widgets.add(card, go)
        canvas.panel(card, theme.faded(theme.RAISED, 1.0 if is_pointed_at and go else 0.5), 6)
        colour = theme.RED if mark.severity == "error" else theme.AMBER
        canvas.panel(card._replace(width=4), colour, 2)
        for number, line in enumerate(lines):
            canvas.text(line, card.left + 12, card.top + 15 + _LINE * number, TEXT_SIZE)
        if mark.culprit:
            label = f"Remove {'.'.join(map(str, mark.culprit))}"
            place = Box(card.left + 12, card.bottom - _ROW - 1, card.width - 20, _ROW - 4)
            self._widgets.button(place, label, partial(self._take_out, mark))

    def _take_out(self, mark: Mark) -> None:
        self._project.toolbox.cancel()
        self._project.checker.take_out(mark)
