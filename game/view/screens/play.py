"""Playing a level for the record: each run is kept, and leads on to the next level."""

from pathlib import Path

from game.level.catalogue import level_after
from game.loading import load_level
from game.view.editor.entry import edit
from game.view.live_run import LiveRun
from game.view.screens.session import SessionScreen
from game.view.ui.menu import Item
from game.view.ui.result_card import ResultCard
from game.view.ui.results import Award, keep_run


class PlayScreen(SessionScreen):
    writes_profiles = True
    _last_kept: LiveRun | None = None

    def _keep(self) -> Award:
        if self.run is self._last_kept:
            return Award()
        self._last_kept = self.run
        return keep_run(self.session, self.window.notices)

    def show_result(self) -> ResultCard:
        card = super().show_result()
        card.award = self._keep()  # last, so that a full disk does not hide the result
        return card

    def restart(self) -> None:
        try:
            self._keep()
        finally:
            super().restart()

    def on_leave(self) -> None:
        super().on_leave()
        self._keep()

    def ways_on(self) -> list[Item]:
        source, again = self.session.loaded.source, super().ways_on()
        following = level_after(source.path) if source.is_from_disk and not source.seats else None
        if following is None:
            return again
        if self.run.stage == "won":
            return [Item("Next level", lambda: self._open(following), icon="play"), *again]
        return [*again, Item("Skip this level", lambda: self._open(following), icon="next")]

    def _open(self, level: Path) -> None:
        loaded = load_level(level, self.session.loaded.chosen_mods)
        self.window.swap(PlayScreen(self.window, loaded))

    def ways_out(self) -> list[Item]:
        window, loaded = self.window, self.session.loaded
        editor = Item(
            "Edit", lambda: edit(window, loaded.source.path, loaded.chosen_mods), icon="pencil"
        )
        return [
            editor,
            Item("Menu", window.pop, icon="grid"),
            Item("Quit", window.on_close, icon="power"),
        ]
