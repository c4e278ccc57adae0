"""Gathering what the menus show of levels, so that no frame waits for it.

Files are skimmed a few a frame. Whatever takes loading a level is done by the helper process.
"""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

from game.level.catalogue import Entry, entries
from game.profile.progress import Progress
from game.profile.standings import Summary
from game.util.helper_process import Link
from game.view.library.pictures import LevelPictures
from game.view.window import GameWindow

_SKIMMING = 0.001  # s of a frame


class Library:
    def __init__(self, window: GameWindow) -> None:
        self._window, self._link = window, Link("game.view.library.helper")
        window.closers.append(self._link.close)
        self.pictures = LevelPictures(window.ui, self._link)
        self.entries: list[Entry] = []  # a new list whenever it changes
        self.changes = 0  # counts those of the entries and of their summaries
        self._found: list[Entry] = []
        self._finding: Iterator[Entry] | None = entries()
        self._summaries: dict[Path, Summary] = {}
        self._fresh: set[Path] = set()  # summed up since the last `refresh`
        self._asking = ThreadPoolExecutor(1)
        self._asked: tuple[Path, Future[Summary | None]] | None = None
        self._progress = Progress()
        self._tell_of_damage()

    def _tell_of_damage(self) -> None:
        if self._progress.notice:
            self._window.notices.warn(self._progress.notice)

    @property
    def is_listed(self) -> bool:
        return self._finding is None

    def refresh(self) -> None:
        """Look at everything again. What is known stays in view meanwhile."""
        if self.is_listed:
            self._found, self._finding = [], entries()
        self._fresh, self._asked, self._progress = set(), None, Progress()
        self.pictures.refresh()
        self._tell_of_damage()

    def find_more(self, seconds: float = _SKIMMING) -> None:
        if self._finding is None:
            return
        deadline = time.perf_counter() + seconds + self._window.ui.pace.slack
        for entry in self._finding:
            self._found.append(entry)
            if time.perf_counter() > deadline:
                break
        else:
            self._finding = None
        if self.is_listed or len(self._found) > len(self.entries):
            self.entries, self.changes = list(self._found), self.changes + 1

    def summary(self, entry: Entry) -> Summary:
        """Until it has been looked up, only a shipped level's medal is known."""
        if entry.path not in self._summaries:
            self._summaries[entry.path] = Summary(self._progress.medal_by_name(entry.path))
        return self._summaries[entry.path]

    def update(self, wanted: Iterable[Entry] = ()) -> None:
        """The summaries of those that are `wanted` are looked up, in that order."""
        self.find_more()
        if self._asked and self._asked[1].done():
            path, answer = self._asked
            self._fresh.add(path)
            self._asked = None
            if summary := answer.result():
                self._summaries[path], self.changes = summary, self.changes + 1
        if self._asked is None:
            waiting = (each for each in wanted if each.path not in self._fresh)
            if entry := next(waiting, None):
                mods = self._window.settings.mods
                self._asked = (
                    entry.path,
                    self._asking.submit(self._link.ask, "summary", entry, mods),
                )


@cache
def library_of(window: GameWindow) -> Library:
    return Library(window)
