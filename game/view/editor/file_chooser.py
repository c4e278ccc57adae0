"""Choosing a file from the disk, folder by folder."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import ClassVar

import platformdirs

from game.level.images import picture_size
from game.util.files import FileError
from game.util.text import printable
from game.view.editor.gallery import ICONS, Choice, Gallery
from game.view.editor.popups import Popups
from game.view.ui import theme
from game.view.ui.canvas import Box

_MOST_LISTED = 5_000  # entries of a folder
_MOST_PREVIEWED = 1024 * 1024  # pixels; decoding a screenful of photographs would stall the window


class FileChooser:
    last_folder: ClassVar[Path | None] = None

    def __init__(
        self, popups: Popups, suffixes: Collection[str], take: Callable[[Path], object], near: Path
    ) -> None:
        """`near` is the level's folder."""
        self._popups, self._suffixes, self._take, self._near = popups, suffixes, take, near
        self._canvas = popups.window.ui
        self._sizes: dict[Path, tuple[int, int] | None] = {}

    def show(self, folder: Path | None = None) -> None:
        places = self._places()
        folder = folder or self.last_folder
        folder = folder if folder and folder.is_dir() else next(iter(places.values()), Path.cwd())
        choices = [self._folder("Up", folder.parent, "ui/back")]
        choices += [self._folder(name, path, "ui/star") for name, path in places.items()]
        choices += self._listed(folder)
        FileChooser.last_folder = folder
        typed = partial(self._typed, folder)
        self._popups.show(
            Gallery(self._popups, printable(str(folder)), choices, ICONS, other=typed)
        )

    def _places(self) -> dict[str, Path]:
        places = {
            "Downloads": platformdirs.user_downloads_path(),
            "Pictures": platformdirs.user_pictures_path(),
            "Desktop": platformdirs.user_desktop_path(),
            "Home": Path.home(),
            "The level's": self._near,
        }
        return {name: path for name, path in places.items() if path.is_dir()}

    def _listed(self, folder: Path) -> list[Choice]:
        """Nothing, if it may not be read."""
        folders, files = [], []
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in sorted(islice(entries, _MOST_LISTED), key=lambda each: each.name.lower()):
                path, name = Path(entry.path), printable(entry.name)
                if name.startswith("."):
                    continue
                if os.path.isdir(path):  # noqa: PTH112 (Path's raises for what may not be read)
                    folders.append(self._folder(name, path))
                elif path.suffix.lower() in self._suffixes:
                    draw = partial(self._draw_file, path)
                    files.append(Choice(name, partial(self._take, path), name, draw))
        return folders + files

    def _folder(self, name: str, path: Path, icon: str = "") -> Choice:
        return Choice(name, partial(self.show, path), "", partial(self._draw_folder, icon))

    def _typed(self, folder: Path, text: str) -> Choice:
        def go() -> None:
            path = folder / os.path.expanduser(text.strip("\"'"))  # noqa: PTH111 (Path's may raise)
            if not os.path.lexists(path):
                self.show(folder)
                raise FileError(path, "does not exist.")
            (self.show if path.is_dir() else self._take)(path)

        return Choice(text, go, "Open the file or the folder at this path.")

    def _draw_folder(self, icon: str, box: Box) -> None:
        body = Box(box.left + 2, box.top + 14, box.width - 4, box.height - 22)
        tab = Box(body.left, body.top - 7, body.width * 0.45, 14)
        self._canvas.panel(tab, theme.mixed(theme.AMBER, theme.INK, 0.25), 5)
        self._canvas.panel(body, theme.AMBER, 6, shade=0.15)
        if icon:
            self._canvas.icon(icon, *body.centre, 22, theme.BACKGROUND)

    def _draw_file(self, path: Path, box: Box) -> None:
        if path not in self._sizes:
            self._sizes[path] = picture_size(path)
        size = self._sizes[path]
        if size and size[0] * size[1] <= _MOST_PREVIEWED:
            self._canvas.icon(path, *box.centre, box.width)
        else:
            self._canvas.icon("ui/screen" if size else "ui/music", *box.centre, 40, theme.MUTED)
