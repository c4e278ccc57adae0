"""Choosing a level."""

from functools import partial
from itertools import groupby
from pathlib import Path

from game.actions.replay import Replay
from game.assembly import assemble, outline
from game.core.files import FileError
from game.level.catalogue import Entry, catalogue
from game.level.source import Source
from game.profile.records import Records
from game.view import theme
from game.view.canvas import Box
from game.view.hud import clock_text
from game.view.menu import Item
from game.view.scene import Scene
from game.view.screens.listing import ListScreen
from game.view.screens.play import PlayScreen
from game.view.window import GameWindow


class LevelsScreen(ListScreen):
    caption = "Levels"

    def __init__(self, window: GameWindow) -> None:
        self._preview: tuple[Path | None, Scene | None] = None, None
        super().__init__(window)

    def items(self) -> list[Item]:
        items = []
        for group, entries in groupby(catalogue(), key=lambda entry: entry.group):
            items.append(Item(group))
            for entry in entries:
                best = _result(self._records(entry).read("best"), entry)
                items.append(Item(entry.name, partial(self._play, entry), best, entry))
        return items

    def on_show(self) -> None:
        super().on_show()
        self.refresh()
        self._preview = None, None

    def _records(self, entry: Entry) -> Records:
        extra = [name for name in self.window.settings.mods if name not in entry.mods]
        return Records.of(entry.path, extra)

    def _play(self, entry: Entry) -> None:
        self.window.push(PlayScreen(self.window, assemble(entry.path, self.window.settings.mods)))

    def draw_details(self, box: Box) -> None:
        entry = self.menu.selected.value
        assert isinstance(entry, Entry)
        if self._preview[0] != entry.path:
            self._preview = entry.path, self._scene_of(entry.path)
        picture = box._replace(height=box.height - 110)
        if scene := self._preview[1]:
            scene.draw(picture, whole_map=True)
        else:
            text = "This level has problems. Press Enter to see them."
            self.canvas.text(text, *picture.centre, 19, theme.RED, align="centre", within=box.width)
        mods = ", ".join(dict.fromkeys([*entry.mods, *self.window.settings.mods]))
        self.draw_paragraphs(
            Box(box.left, picture.bottom + 16, box.width, 94),
            (entry.hint, theme.TEXT),
            (mods and f"With mods: {mods}", theme.AMBER),
        )

    def _scene_of(self, path: Path) -> Scene | None:
        try:
            world = outline(Source(path))
        except FileError:
            return None
        return Scene(world, self.canvas, self.window.renderer) if world else None


def _result(run: Replay | None, entry: Entry) -> str:
    if run is None:
        return ""
    return clock_text(run.ticks / entry.tick_rate) if run.status == "won" else f"score {run.score}"
