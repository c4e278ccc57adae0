"""Playing a level for the record: each run is kept, and leads on to the next level."""

from pathlib import Path

from game.assembly import assemble
from game.level.catalogue import level_after
from game.view.dialog import Dialog
from game.view.editor.entry import edit
from game.view.live_run import LiveRun
from game.view.menu import Item
from game.view.results import keep_run
from game.view.screens.session import SessionScreen


class PlayScreen(SessionScreen):
    _last_kept: LiveRun | None = None

    def _keep(self) -> list[str]:
        """Gives what there is to tell the player."""
        if self.run is self._last_kept:
            return []
        self._last_kept = self.run
        return keep_run(self.session, self.window.notices)

    def show_result(self) -> Dialog:
        dialog = super().show_result()
        dialog.lines += self._keep()  # last, so that a full disk does not hide the result
        return dialog

    def restart(self) -> None:
        try:
            self._keep()
        finally:
            super().restart()

    def on_leave(self) -> None:
        super().on_leave()
        self._keep()

    def ways_on(self) -> list[Item]:
        source, again = self.session.assembly.source, super().ways_on()
        following = level_after(source.path) if source.is_from_disk and not source.seats else None
        if following is None:
            return again
        if self.run.stage == "won":
            return [Item("Next level", lambda: self._open(following)), *again]
        return [*again, Item("Skip this level", lambda: self._open(following))]

    def _open(self, level: Path) -> None:
        assembly = assemble(level, self.session.assembly.chosen_mods)
        self.window.swap(PlayScreen(self.window, assembly))

    def ways_out(self) -> list[Item]:
        window, assembly = self.window, self.session.assembly
        editor = Item("Edit", lambda: edit(window, assembly.source.path, assembly.chosen_mods))
        return [editor, Item("Menu", window.pop), Item("Quit", window.on_close, "Q")]
