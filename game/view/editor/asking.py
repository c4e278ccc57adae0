"""Asking for a field's value in the way that suits it: by sight, on the map, in a list or typed."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from game.editor import catalogue, media, names, zones
from game.editor.fields import FormField
from game.editor.form import Button
from game.editor.picking import Picking
from game.editor.places import points_of
from game.editor.project import Project
from game.editor.shapes import Area
from game.level import audio
from game.level.rules import PLAYERS
from game.level.themes import theme_named
from game.util.text import printable
from game.view.editor.file_chooser import FileChooser
from game.view.editor.gallery import ICONS, POSTERS, ROWS, WORDS, Choice, Gallery, Grid
from game.view.editor.looks import Looks
from game.view.editor.palette import TILES, Palette
from game.view.editor.popups import Action, Popups, Prompt
from game.view.editor.swatches import Swatches
from game.view.ui import theme
from game.view.ui.canvas import Box

Take = Callable[[str], object]
_FROM_A_FILE = "From a file…"
_COLOURS = {
    "white": 0xFFFFFF,
    "grey": 0x9AA0B4,
    "black": 0x20202C,
    "red": 0xFF6A66,
    "orange": 0xFF9A3C,
    "gold": 0xFFD24B,
    "cream": 0xFFE2B0,
    "lime": 0xB8F060,
    "green": 0x6FE07A,
    "cyan": 0x5FE3F0,
    "blue": 0x62AEFF,
    "violet": 0xA98AFF,
    "pink": 0xFF8AD8,
    "brown": 0xA8703C,
}


class Asker:
    def __init__(
        self, project: Project, popups: Popups, looks: Looks, swatches: Swatches, palette: Palette
    ) -> None:
        self._project, self._popups, self._canvas = project, popups, popups.window.ui
        self._looks, self._swatches, self._palette = looks, swatches, palette

    def run(self, act: Callable[..., object], *values: Any) -> None:
        """All of it or none, since a prompt keeps a refusal to itself. It may ask for more."""
        with self._project.document.step():
            result = act(*values)
        if isinstance(result, FormField):
            self.ask(result.info.name, result)
        elif isinstance(result, Button):
            self.press(result)

    def press(self, button: Button) -> None:
        if isinstance(button.run, Mapping):
            options = button.run.items()
            listed = [Choice(n, partial(self.run, each.run), each.meaning) for n, each in options]
            self._show(button.label, listed, WORDS)
        else:
            self.run(button.run)

    def ask(self, title: str, field: FormField) -> None:
        """A list of names gains one."""
        about, enter = field.info.about, partial(self.run, field.enter)

        def take(value: Any) -> None:
            self.run(field.write, [*field.listed, value] if field.is_listed else value)

        if about.words:
            self._ask_with_words(title, field)
        elif field.value_type is bool:
            self.run(field.write, not field.value)
        elif about.place:
            points = points_of(about.place, field.value) if about.place == "route" else []
            self._project.toolbox.pick_for(Picking(about.place, take, points))
        elif field.is_tile:
            self._show(title, self._inks([TILES], take), ICONS)
        elif about.is_colour:
            self._ask_for_colour(title, enter)
        elif about.refers_to or (about.defines and field.choices and not field.is_needed):
            self._ask_for_coined(title, field, take)
        elif about.names or (field.choices and not about.defines):
            self._ask_for_name(title, field, take if about.names else enter)
        else:
            self._popups.show(Prompt(self._popups, title, field.explanation, field.text, enter))

    def find_ink(self) -> None:
        inks = self._inks(list(self._palette.groups()), self._project.toolbox.choose_ink)
        self._show("Find a tile or a prefab", inks, ICONS)

    def _show(self, title: str, choices: list[Choice], grid: Grid, **more: Any) -> None:
        after = self._looks.draw_icons
        self._popups.show(Gallery(self._popups, title, choices, grid, after=after, **more))

    def _inks(self, titles: list[str], take: Callable[[Any], object]) -> list[Choice]:
        palette = self._palette
        return [
            Choice(
                palette.name_of(ink), partial(take, ink), title, partial(palette.draw_picture, ink)
            )
            for title in titles
            for ink in palette.groups()[title]
        ]

    def _ask_for_name(self, title: str, field: FormField, take: Take) -> None:
        kind, choices = field.info.about.names, field.choices
        show = partial(self._show, title, now=field.text)
        if kind == "prefab":
            titles = [
                each for each in self._palette.groups() if each not in (TILES, catalogue.RIVALS)
            ]
            show(self._inks(titles, lambda ink: take(ink["prefab"])), ICONS)
        elif kind == "theme":
            draw = self._swatches.draw_theme
            themes = [(name, theme_named(name).about or "The plain look.") for name in choices]
            show(
                [Choice(n, partial(take, n), about, partial(draw, n)) for n, about in themes],
                POSTERS,
            )
        elif kind == "image":
            own, draw = self._project.board.rules.level.images, self._looks.add_picture
            choices = sorted(choices, key=lambda name: name not in own)
            listed = [
                Choice(name, partial(take, name), "", partial(draw, name)) for name in choices
            ]
            show([self._from_a_file(kind, take), *listed], ICONS)
            if self._popups.open:
                self._popups.open.take_file = partial(self._add_file, kind, take)
        else:
            listed = [Choice(name, partial(take, name)) for name in choices]
            if kind in ("sound", "music"):
                listed.insert(0, self._from_a_file(kind, take))
            show(listed, ROWS)

    def _ask_with_words(self, title: str, field: FormField) -> None:
        """A word such as "all" may stand in place of its value."""
        write, is_flag = partial(self.run, field.write), field.value_type is bool
        values: dict[str, object] = {"yes": True, "no": None} if is_flag else {}
        values |= {word: word for word in field.info.about.words}
        listed = [
            Choice(n, partial(write, value), field.explanation) for n, value in values.items()
        ]
        typed = None if is_flag else partial(_coined, partial(self.run, field.enter))
        self._show(title, listed, ROWS, other=typed)

    def _ask_for_coined(self, title: str, field: FormField, take: Take) -> None:
        """A name that the level has made up. A zone can be drawn now, and a thing pointed at."""
        board, kind, toolbox = self._project.board, field.name_kind, self._project.toolbox
        # The people's tag is for asking after. Enter must not give it to an enemy.
        unlisted = () if field.info.about.refers_to or kind != names.TAG else (PLAYERS,)
        listed = [Choice(n, partial(take, n)) for n in field.choices if n not in unlisted]

        def take_new_zone(rect: list[int]) -> None:
            take(zones.add(board.document, Area(*rect)).name)

        def take_pointed_at(cell: list[int]) -> None:
            toolbox.selection = None  # it may be the thing that gains a name
            take(names.pointed_at(board, kind, (cell[0], cell[1])))

        if field.info.about.refers_to == names.ZONE:
            draw = partial(toolbox.pick_for, Picking("area", take_new_zone))
            listed.insert(0, Choice("Draw a new zone…", draw, "Drag it out on the map."))
        elif field.info.about.refers_to and names.can_be_pointed_at(board.rules, kind):
            point = partial(toolbox.pick_for, Picking("cell", take_pointed_at))
            listed.insert(0, Choice("Point at it…", point, "Click the thing on the map."))
        self._show(
            title,
            listed,
            ROWS,
            now=field.text,
            other=partial(_coined, take),
            prefers_other=not field.info.about.refers_to,
        )

    def _from_a_file(self, kind: str, take: Take) -> Choice:
        suffixes = media.PICTURE_SUFFIXES if kind == "image" else audio.SUFFIXES
        add, near = partial(self._add_file, kind, take), self._project.file.target.parent
        meaning = "It is copied beside the level. You can also drop a picture on the window."
        draw = self._draw_plus if kind == "image" else None
        return Choice(
            _FROM_A_FILE, FileChooser(self._popups, suffixes, add, near).show, meaning, draw
        )

    def _draw_plus(self, box: Box) -> None:
        self._canvas.panel(box.inset(4), theme.GREEN, 12, outline=2)
        for width, height in ((26, 5), (5, 26)):
            self._canvas.panel(Box.around(*box.centre, width, height), theme.GREEN, 3)

    def _add_file(self, kind: str, take: Take, path: Path) -> None:
        board, level = self._project.board, self._project.file
        adders = {"image": media.add_picture, "sound": media.add_sound}
        take(adders[kind](board, level, path) if kind in adders else media.add_music(level, path))

    def take_picture(self, path: Path) -> None:
        """One that was dropped on the window."""
        forms, toolbox = self._project.forms, self._project.toolbox
        uses: dict[str, Take] = {
            "A new thing": forms.add_prefab_showing,
            "A new kind of tile": forms.add_tile_showing,
            "Only add it to the pictures": lambda _: None,
        }
        if toolbox.chosen_things:
            uses = {
                "The selection's picture": lambda n: toolbox.change({("Sprite", "image"): n})
            } | uses
        answers: dict[str, Action | None] = {
            label: partial(self._add_file, "image", use, path) for label, use in uses.items()
        }
        self._popups.ask("Use it as", [printable(path.name)], answers | {"Cancel": None})

    def _ask_for_colour(self, title: str, enter: Take) -> None:
        def swatch(name: str, rgb: int) -> Choice:
            draw = partial(self._canvas.panel, colour=theme.colour(rgb), radius=12)
            return Choice(
                name, partial(enter, f'"#{rgb:06x}"'), f"Or type one, such as #{rgb:06x}.", draw
            )

        listed = [swatch(name, rgb) for name, rgb in _COLOURS.items()]
        self._show(title, listed, ICONS, other=partial(_coined, enter))


def _coined(take: Take, text: str) -> Choice:
    return Choice(text, partial(take, text), "As typed.")
