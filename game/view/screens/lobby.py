"""Before a level for several: who sits in each seat and, in an arena, with which body."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sin
from pathlib import Path

from game.components import Player, Sprite
from game.level.lineup import EMPTY, seat_tables, with_lineup
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.profile.cups import Cup
from game.util.errors import GameError
from game.view.input.drivers import pad_owner
from game.view.library.library import library_of
from game.view.render.cues import draw_badge
from game.view.screens.cup import TallyScreen
from game.view.screens.listing import ListScreen
from game.view.screens.play import PlayScreen
from game.view.screens.settings import SettingsScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.ui.portraits import BODIES, draw_portrait
from game.view.ui.prompts import BACK, CHANGE, SELECT
from game.view.window import GameWindow

_DRIVERS = ["", "easy", "normal", "hard", EMPTY]  # a person, a bot's strength, or nobody
_ROUNDS = [1, 3, 5, 7]


class PairScreen(ListScreen):
    """For a level whose seats and bodies are fixed. It shows who has which controls."""

    def __init__(self, window: GameWindow, level: Path) -> None:
        self._loaded = load_level(level, window.settings.mods_with())
        self.caption, self._pictures = self._loaded.level.settings.name, library_of(window).pictures
        self._seat()
        super().__init__(window)

    def _seat(self) -> None:
        placed = [spawn.blueprint for spawn in self._loaded.level.spawns]
        bodies = {
            each.components[Player].number: each for each in placed if Player in each.components
        }
        in_order = [bodies[number] for number in sorted(bodies)]
        self._bodies = [each.prefab or "walker" for each in in_order]
        self._drivers = [each.components[Player].bot.replace("none", "") for each in in_order]

    def items(self) -> list[Item]:
        window, actions = self.window, self._loaded.mods.registry.actions
        return [
            Item("Start", self._start, icon="play"),
            Item("Settings", lambda: window.push(SettingsScreen(window, actions)), icon="gear"),
            Item("Back", self.back, icon="back"),
        ]

    def _start(self) -> None:
        self.window.push(PlayScreen(self.window, self._loaded.reload()))

    def _describe(self, number: int, driver: str) -> str:
        if driver:
            return "empty" if driver == EMPTY else f"{driver} bot"
        people = [seat + 1 for seat, each in enumerate(self._drivers) if not each]
        pads = len(self.window.gamepads.slots)
        owned = [slot + 1 for slot in range(pads) if pad_owner(slot, pads, people) == number]
        return f"gamepad {owned[0]}" if owned else "keyboard"

    def update(self, seconds: float) -> None:
        self.refresh()  # a gamepad may be plugged in at any moment
        self._pictures.update()

    def draw_details(self, box: Box) -> None:
        picture = box._replace(height=box.height - 222)
        self.canvas.panel(picture, theme.faded(theme.INK, 0.55), 17)
        self._pictures.draw(self._loaded.source.path, picture.inset(6))
        hint = self._loaded.level.settings.hint
        self.draw_paragraphs(Box(box.left, picture.bottom + 12, box.width, 50), (hint, theme.TEXT))
        step = (box.width + 12) / max(len(self._bodies), 2)
        for seat, driver in enumerate(self._drivers):
            with self.canvas.posed(opacity=0.35 if driver == EMPTY else 1):
                self._draw_seat(seat, Box(box.left + step * seat, box.bottom - 140, step - 12, 140))

    def _draw_seat(self, seat: int, box: Box) -> None:
        canvas, colour = self.canvas, theme.PLAYERS[seat % len(theme.PLAYERS)]
        is_chosen, driver = self.menu.selected.value == seat, self._drivers[seat]
        canvas.panel(box, theme.mixed(theme.PANEL, colour, 0.45), 17, shade=0.5)
        canvas.panel(box, colour, 17, outline=4 if is_chosen else 1.5)
        prefab = self._loaded.level.prefabs.get(self._bodies[seat])
        if prefab and driver != EMPTY and (sprite := prefab.components.get(Sprite)):
            image = self._loaded.mods.registry.definitions.images.get(sprite.image, sprite.image)
            sway = 10 * sin(canvas.clock.idle * 4) * is_chosen
            draw_portrait(canvas, image, seat, box.centre[0], box.top + 62, angle=sway - 90)
        draw_badge(canvas, box.left + 20, box.top + 20, seat + 1)
        who = self._describe(seat + 1, driver)
        canvas.text(who, box.centre[0], box.bottom - 22, 16, align="centre", within=box.width - 8)


class LobbyScreen(PairScreen):
    hints = CHANGE, SELECT, BACK

    def __init__(self, window: GameWindow, level: Path, others: Sequence[Path] = ()) -> None:
        """A cup goes on to the `others`."""
        self._arenas, self._rounds = [level, *others], 1
        super().__init__(window, level)

    def _seat(self) -> None:
        self._own = _own_bodies(self._loaded.source)
        self._bodies, self._drivers = (
            list(self._own),
            ["", "", "normal", "normal"][: len(self._own)],
        )
        self._offered = list(
            dict.fromkeys([*BODIES, *self._own, *self._loaded.mods.registry.bodies])
        )

    def items(self) -> list[Item]:
        rounds = choice("Rounds", _ROUNDS, self._rounds, self._set_rounds, _rounds_text)
        items = [Item("Start", self._start, icon="play")]
        for seat, (driver, body) in enumerate(zip(self._drivers, self._bodies, strict=True)):
            drivers = _DRIVERS if seat else _DRIVERS[:1]  # somebody must be there to watch
            set_driver = partial(self._set, self._drivers, seat)
            set_body = partial(self._set, self._bodies, seat)
            describe = partial(self._describe, seat + 1)
            who = choice(f"Player {seat + 1}", drivers, driver, set_driver, describe)
            what = choice("        plays as", self._offered, body, set_body, _spaced)
            items.append(replace(who, icon="gear" if driver else "pad", value=seat))
            items.append(Item("") if driver == EMPTY else replace(what, value=seat))
        return [*items, replace(rounds, icon="trophy")]

    def _set(self, choices: list[str], seat: int, value: str) -> None:
        choices[seat] = value
        self.refresh()

    def _set_rounds(self, rounds: int) -> None:
        self._rounds = rounds
        self.refresh()

    def _start(self) -> None:
        taken = {n: each for n, each in enumerate(self._drivers, start=1) if each != EMPTY}
        if len(taken) < 2:
            raise GameError("An arena needs two players or more. Fill another seat.")
        if self._rounds == 1:
            self.window.push(PlayScreen(self.window, self._load(self._arenas[0])))
            return
        arenas = [each for each in self._arenas if len(seat_tables(Source(each))) >= max(taken)]
        players = {number: self._describe(number, driver) for number, driver in taken.items()}
        self.window.push(TallyScreen(self.window, Cup(arenas, self._rounds, players), self._load))

    def _load(self, arena: Path) -> LoadedLevel:
        """A seat whose body was left alone has each arena's own."""
        source, seats = Source(arena), []
        for seat, body in enumerate(_own_bodies(source)):
            if seat >= len(self._drivers) or self._drivers[seat] == EMPTY:
                seats.append(EMPTY)
            else:
                chosen = body if self._bodies[seat] == self._own[seat] else self._bodies[seat]
                seats.append(f"{chosen}:{self._drivers[seat]}".rstrip(":"))
        return load_level(with_lineup(source, seats), self.window.settings.mods_with())


def _own_bodies(arena: Source) -> list[str]:
    return [str(table.get("extends", "walker")) for table in seat_tables(arena)]


def _rounds_text(rounds: int) -> str:
    return "one match" if rounds == 1 else f"a cup of {rounds}"


def _spaced(name: str) -> str:
    return name.replace("_", " ")
