"""Drawing a form: its headings, its fields with their values, its buttons and its cards."""

from dataclasses import replace
from functools import partial

from game.editor.fields import FormField
from game.editor.form import Button, Form, Link, Section
from game.editor.places import points_of
from game.view.editor.asking import Asker
from game.view.editor.looks import Looks
from game.view.editor.palette import Palette
from game.view.editor.widgets import TEXT_SIZE, Scroller, Widgets
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.widgets import draw_bar

ROW, LINE = 27, 19  # canvas units
_INDENT, _MOST_LINES = 14, 8
_NOTCHES = 10  # of a slider


def _slot_of(row: Box) -> Box:
    """Where its value goes."""
    split = row.left + row.width * 0.4
    return Box(split, row.top + 2, row.right - split - 25, row.height - 4)


class FormView:
    def __init__(self, widgets: Widgets, asker: Asker, looks: Looks, palette: Palette) -> None:
        self._widgets, self._canvas, self.scroller = widgets, widgets.canvas, Scroller()
        self._asker, self._looks, self._palette = asker, looks, palette

    def draw(self, form: Form) -> None:
        for section in form.sections:
            if section.open:
                self._draw_card(section)
                continue
            if section.title:
                self._draw_heading(section)
            elif section.label:
                self._draw_word(section)
            for line in self._wrapped(section, self.scroller.box.width - 4):
                if row := self.scroller.row(LINE):
                    self._canvas.text(line, row.left + 2, row.centre[1], TEXT_SIZE, theme.MUTED)
            for field in section.fields:
                self._draw_field(section, field)
            for link in section.links:
                self._draw_link(link)
            self._draw_buttons(section.buttons)
        self._looks.draw_icons()

    def _wrapped(self, section: Section, width: float) -> list[str]:
        lines = section.lines[: _MOST_LINES + 1]
        return [part for line in lines for part in self._canvas.wrap(line, width, TEXT_SIZE)[:5]]

    def _draw_card(self, section: Section) -> None:
        canvas, lines = self._canvas, self._wrapped(section, self.scroller.box.width - 24)
        lines[_MOST_LINES:] = ["…"] * bool(lines[_MOST_LINES:])
        if row := self.scroller.row(LINE * len(lines) + 38):
            card = row.moved(0, 5)._replace(height=row.height - 5)
            is_pointed_at = self._widgets.add(card, section.open, section.meaning)
            canvas.panel(card, theme.faded(theme.RAISED, 1.0 if is_pointed_at else 0.5), 8)
            self._widgets.heading(section.title, card.left + 10, card.top + 16, card.width - 44)
            for number, line in enumerate(lines, start=1):
                canvas.text(line, card.left + 10, card.top + 17 + LINE * number, TEXT_SIZE)
            if section.remove:
                place = Box(card.right - 26, card.top + 4, 22, 22)
                self._widgets.button(place, "×", section.remove, hint=f"Remove {section.title}.")

    def _draw_heading(self, section: Section) -> None:
        if row := self.scroller.row(ROW + 3):
            self._widgets.add(row, None, section.meaning)
            left = row.left + 2 + _INDENT * section.is_detail
            self._widgets.heading(section.title, left, row.top + 17, row.right - left - 28)
            if section.remove:
                place, hint = Box(row.right - 22, row.top + 6, 22, 22), f"Remove {section.title}."
                self._widgets.button(place, "×", section.remove, hint=hint)

    def _draw_word(self, section: Section) -> None:
        if row := self.scroller.row(ROW):
            self._widgets.add(row, None, section.meaning)
            self._canvas.text(section.label, row.left + 2, row.centre[1], TEXT_SIZE, bold=True)
            place = Box(row.right - 22, row.top + 2, 22, ROW - 4)
            self._widgets.button(place, "×", section.remove, hint=f"Remove {section.label}.")

    def _draw_link(self, link: Link) -> None:
        if row := self.scroller.row(ROW):
            slot, middle, press = (
                _slot_of(row),
                row.centre[1],
                partial(self._asker.press, link.button),
            )
            is_pointed_at = self._widgets.add(row, press, link.button.hint)
            self._canvas.panel(slot, theme.RAISED if is_pointed_at else theme.BACKGROUND, 5)
            self._canvas.text(link.name, row.left + 2 + _INDENT, middle, TEXT_SIZE, theme.MUTED)
            self._canvas.text(link.text, slot.left + 6, middle, TEXT_SIZE, theme.MUTED)

    def _draw_buttons(self, buttons: list[Button]) -> None:
        """Two to a row, where both labels fit."""
        half, left = self.scroller.box.width / 2, list(buttons)
        while left:
            fit = all(self._canvas.measure(each.label, TEXT_SIZE) < half - 10 for each in left[:2])
            count = 2 if fit and left[1:] else 1
            pair, left = left[:count], left[count:]
            if row := self.scroller.row(ROW + 3):
                for number, button in enumerate(pair):
                    width = (row.width + 4) / count
                    place = Box(row.left + number * width, row.top + 3, width - 4, ROW - 2)
                    self._widgets.button(
                        place, button.label, partial(self._asker.press, button), hint=button.hint
                    )

    def _draw_field(self, section: Section, field: FormField) -> None:
        """A list of names has a row for each, and one more to add to it."""
        name = field.info.name
        hint = f"{name}: {field.explanation}" if field.explanation else section.meaning
        hint = section.meaning.replace("`", "") if field.remove else hint
        ask = partial(self._asker.ask, f"{section.title}: {name}".removeprefix(": "), field)
        is_listed = field.is_listed and not field.is_mixed
        items = field.listed if is_listed else []
        for number in range(len(items) + 1):
            if not (row := self.scroller.row(ROW)):
                continue
            slot, is_item = _slot_of(row), number < len(items)
            is_pointed_at = self._widgets.add(row, None if is_item else ask, hint) and not is_item
            self._canvas.panel(slot, theme.RAISED if is_pointed_at else theme.BACKGROUND, 5)
            if number == 0:
                self._draw_label(section, field, row, slot)
            if is_item:
                self._draw_item(field, number, slot)
            elif is_listed:
                self._canvas.text("+ add", slot.left + 6, slot.centre[1], TEXT_SIZE, theme.MUTED)
            else:
                self._draw_value(field, slot, hint)

    def _draw_label(self, section: Section, field: FormField, row: Box, slot: Box) -> None:
        left = row.left + 2 + _INDENT * (field.is_detail or section.is_detail)
        if section.fold and field.remove:
            hint = "Show all of this effect." if section.is_folded else "Fold it up."
            self._widgets.add(row._replace(width=slot.left - row.left), section.fold, hint)
            angle = 0 if section.is_folded else 90
            self._canvas.icon("ui/chevron", left + 4, row.centre[1], 11, theme.AMBER, angle)
            left += _INDENT + 2
        ink = theme.TEXT if field.is_own and not field.is_detail else theme.MUTED
        name, room = field.info.name.replace("_", " "), slot.left - left - 4
        size = TEXT_SIZE if self._canvas.measure(name, TEXT_SIZE) <= room else 13
        self._canvas.text(
            name, left, row.centre[1], size, ink, bold=bool(field.remove), within=room
        )
        place = Box(row.right - 22, slot.top, 22, slot.height)
        if field.remove:
            self._widgets.button(place, "×", field.remove, hint=f"Remove {name}.")
        elif field.is_own and not field.is_needed:
            hint = "Take this value out of the level, and use the default."
            self._widgets.button(place, "←", partial(field.write, None), hint=hint)

    def _draw_item(self, field: FormField, number: int, slot: Box) -> None:
        listed = field.listed
        self._draw_text(
            replace(field, value=listed[number]),
            str(listed[number]),
            slot._replace(width=slot.width - 18),
        )
        rest = listed[:number] + listed[number + 1 :]
        drop = field.remove if field.remove and not rest else partial(field.write, rest)
        place = Box(slot.right - 21, slot.top + 2, 19, slot.height - 4)
        self._widgets.button(place, "×", drop, hint=f"Take {listed[number]} off the list.")

    def _draw_value(self, field: FormField, slot: Box, hint: str) -> None:
        canvas, about, middle = self._canvas, field.info.about, slot.centre[1]
        if field.is_mixed:
            canvas.text("(they differ)", slot.left + 6, middle, TEXT_SIZE, theme.MUTED)
        elif field.value_type is bool and field.value not in about.words:
            is_on, track = field.value is True, Box(slot.left + 6, middle - 7, 28, 14)
            canvas.panel(track, theme.GREEN if is_on else theme.faded(theme.MUTED, 0.35), 7)
            knob = Box.around(track.left + (21 if is_on else 7), middle, 10, 10)
            canvas.panel(knob, theme.BACKGROUND if is_on else theme.MUTED, 5)
            self._draw_text(field, "yes" if is_on else "no", slot.moved(34, 0))
        elif (about.low, about.high, field.value_type) == (0, 1, float):
            self._draw_text(field, field.text, slot._replace(width=46))
            self._draw_slider(
                field, Box(slot.left + 44, slot.top, slot.width - 48, slot.height), hint
            )
        else:
            unit = canvas.text(about.unit, slot.right - 6, middle, 13, theme.MUTED, align="right")
            self._draw_text(field, self._summary(field), slot._replace(width=slot.width - unit))

    def _summary(self, field: FormField) -> str:
        if place := field.info.about.place:
            points = points_of(place, field.value)
            if not points:
                return "click to pick"
            if place == "route":
                return f"{len(points)} stops" if points[1:] else "1 stop"
            size = " ({2:g} × {3:g})" if place == "area" else ""
            return ("{0:g}, {1:g}" + size).format(*field.value)
        if field.is_tile and type(field.value) is int:
            return self._palette.name_of(field.value)
        return field.text

    def _draw_slider(self, field: FormField, box: Box, hint: str) -> None:
        share = field.value if type(field.value) in (int, float) else 0
        draw_bar(self._canvas, Box(box.left, box.centre[1] - 3, box.width, 6), share, theme.GREEN)
        width = box.width / (_NOTCHES + 1)
        for notch in range(_NOTCHES + 1):
            place = Box(box.left + notch * width, box.top, width, box.height)
            self._widgets.add(place, partial(field.write, notch / _NOTCHES), hint)

    def _draw_text(self, field: FormField, text: str, slot: Box) -> None:
        """With a small picture of what it names."""
        picture, kind = Box.around(slot.left + 13, slot.centre[1], 20, 20), field.info.about.names
        has_picture = bool(text)
        if kind == "prefab" and text:
            self._palette.draw_picture({"prefab": text}, picture.inset(-1))
        elif kind == "image" and text:
            self._looks.add_picture(text, picture)
        elif field.is_tile and type(field.value) is int:
            self._palette.draw_picture(field.value, picture)
        elif field.info.about.is_colour and (rgb := field.colour) is not None:
            self._canvas.panel(picture.inset(2), theme.colour(rgb), 4)
        else:
            has_picture = False
        left, ink = slot.left + 6 + 21 * has_picture, theme.GREEN if field.is_own else theme.TEXT
        room = slot.right - left - 6
        self._canvas.text(text or "–", left, slot.centre[1], TEXT_SIZE, ink, within=room)
