"""Setting up an arena: who sits in each seat, and with which body."""

from functools import partial
from pathlib import Path

from game.level.lineup import seat_tables, with_lineup
from game.level.source import Source
from game.loading import load_level
from game.view.input.drivers import pad_owner
from game.view.render.thumbnails import Thumbnails
from game.view.screens.listing import ListScreen
from game.view.screens.play import PlayScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.window import GameWindow

_BODIES = ["snake", "car", "walker", "gunship"]
_DRIVERS = ["", "easy", "normal", "hard"]  # a person, or a bot's strength


class LobbyScreen(ListScreen):
    footer = "↑ ↓ choose   ·   ← → change   ·   Enter select   ·   Esc back"

    def __init__(self, window: GameWindow, level: Path) -> None:
        self._source = Source(level)
        self.caption = str(self._source.table.get("name") or level.stem)
        self._bodies = [str(table.get("extends", "walker")) for table in seat_tables(self._source)]
        self._drivers = ["", "", "normal", "normal"][: len(self._bodies)]
        self._thumbnails = Thumbnails(window)
        super().__init__(window)

    def items(self) -> list[Item]:
        items = [Item("Start", self._start)]
        for seat, (driver, body) in enumerate(zip(self._drivers, self._bodies, strict=True)):
            drivers = _DRIVERS if seat else _DRIVERS[:1]  # somebody must be there to watch
            set_driver = partial(self._set, self._drivers, seat)
            set_body = partial(self._set, self._bodies, seat)
            describe = partial(self._describe, seat + 1)
            items.append(choice(f"Player {seat + 1}", drivers, driver, set_driver, describe))
            items.append(choice("      as a", _BODIES, body, set_body))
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

    def _start(self) -> None:
        seats = [
            f"{body}:{bot}".rstrip(":")
            for body, bot in zip(self._bodies, self._drivers, strict=True)
        ]
        loaded = load_level(with_lineup(self._source, seats), self.window.settings.mods_with())
        self.window.push(PlayScreen(self.window, loaded))

    def draw_details(self, box: Box) -> None:
        picture = box._replace(height=box.height - 80)
        self._thumbnails.draw(self._source.path, picture)
        hint = str(self._source.table.get("hint", ""))
        self.draw_paragraphs(Box(box.left, picture.bottom + 16, box.width, 70), (hint, theme.TEXT))
