"""Setting up an arena: who sits in each seat, and with which body."""

from dataclasses import replace
from functools import partial
from math import sin
from pathlib import Path

from game.level.lineup import seat_tables, with_lineup
from game.level.source import Source
from game.loading import load_level
from game.view.input.drivers import pad_owner
from game.view.render.cues import draw_badge
from game.view.screens.listing import ListScreen
from game.view.screens.play import PlayScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.level_pictures import LevelPictures
from game.view.ui.menu import Item, choice
from game.view.ui.portraits import draw_portrait
from game.view.ui.prompts import BACK, CHANGE, SELECT
from game.view.window import GameWindow

_BODIES = ["snake", "car", "walker", "gunship"]
_DRIVERS = ["", "easy", "normal", "hard"]  # a person, or a bot's strength


class LobbyScreen(ListScreen):
    hints = CHANGE, SELECT, BACK

    def __init__(self, window: GameWindow, level: Path) -> None:
        self._source = Source(level)
        self.caption = str(self._source.table.get("name") or level.stem)
        self._bodies = [str(table.get("extends", "walker")) for table in seat_tables(self._source)]
        self._drivers = ["", "", "normal", "normal"][: len(self._bodies)]
        self._pictures = LevelPictures(window)
        super().__init__(window)

    def items(self) -> list[Item]:
        items = [Item("Start", self._start, icon="play")]
        for seat, (driver, body) in enumerate(zip(self._drivers, self._bodies, strict=True)):
            drivers = _DRIVERS if seat else _DRIVERS[:1]  # somebody must be there to watch
            set_driver = partial(self._set, self._drivers, seat)
            set_body = partial(self._set, self._bodies, seat)
            describe = partial(self._describe, seat + 1)
            who = choice(f"Player {seat + 1}", drivers, driver, set_driver, describe)
            items.append(replace(who, icon="gear" if driver else "pad"))
            items.append(choice("        plays as", _BODIES, body, set_body))
        return items

    def _describe(self, number: int, driver: str) -> str:
        people = [seat + 1 for seat, each in enumerate(self._drivers) if not each]
        pads = len(self.window.gamepads.slots)
        owned = [slot + 1 for slot in range(pads) if pad_owner(slot, pads, people) == number]
        return f"{driver} bot" if driver else f"gamepad {owned[0]}" if owned else "keyboard"

    def _set(self, choices: list[str], seat: int, value: str) -> None:
        choices[seat] = value
        self.refresh()

    def update(self, seconds: float) -> None:
        self.refresh()  # a gamepad may be plugged in at any moment
        if self.arrival == 1:
            self._pictures.update()

    def _start(self) -> None:
        seats = [
            f"{body}:{bot}".rstrip(":")
            for body, bot in zip(self._bodies, self._drivers, strict=True)
        ]
        loaded = load_level(with_lineup(self._source, seats), self.window.settings.mods_with())
        self.window.push(PlayScreen(self.window, loaded))

    def draw_details(self, box: Box) -> None:
        picture = box._replace(height=box.height - 222)
        self.canvas.panel(picture, theme.faded(theme.INK, 0.55), 17)
        self._pictures.draw(self._source.path, picture.inset(6))
        hint = str(self._source.table.get("hint", ""))
        self.draw_paragraphs(Box(box.left, picture.bottom + 12, box.width, 50), (hint, theme.TEXT))
        step = (box.width + 12) / max(len(self._bodies), 4)
        for seat in range(len(self._bodies)):
            self._draw_seat(seat, Box(box.left + step * seat, box.bottom - 140, step - 12, 140))

    def _draw_seat(self, seat: int, box: Box) -> None:
        canvas, colour = self.canvas, theme.PLAYERS[seat % len(theme.PLAYERS)]
        is_chosen, body = (self.menu.index - 1) // 2 == seat, self._bodies[seat]
        canvas.panel(box, theme.mixed(theme.PANEL, colour, 0.45), 17, shade=0.5)
        canvas.panel(box, colour, 17, outline=4 if is_chosen else 1.5)
        sway = 10 * sin(canvas.clock.idle * 4) * is_chosen
        draw_portrait(canvas, body, seat, box.centre[0], box.top + 62, angle=sway - 90)
        draw_badge(canvas, box.left + 20, box.top + 20, seat + 1)
        who = self._describe(seat + 1, self._drivers[seat])
        canvas.text(who, box.centre[0], box.bottom - 22, 16, align="centre", within=box.width - 8)
