"""Playing a level for the record: each run is kept, and leads on to the next level."""

from collections.abc import Iterator
from pathlib import Path

from game.level.catalogue import is_last_boss, level_after
from game.loading import LoadedLevel, load_level
from game.profile.trials import Rival, share_best
from game.view.editor.entry import edit
from game.view.screens.ending import EndingScreen
from game.view.screens.prompt import PromptScreen
from game.view.screens.session import SessionScreen
from game.view.screens.watch import WatchScreen
from game.view.ui.menu import Item
from game.view.ui.result_card import ResultCard
from game.view.ui.results import Award, keeping
from game.view.window import GameWindow

SETBACKS_FOR_HELP = 3  # losses and restarts


class PlayScreen(SessionScreen):
    writes_profiles = True

    def __init__(
        self,
        window: GameWindow,
        loaded: LoadedLevel,
        seed: int | None = None,
        rival: Rival | None = None,
    ) -> None:
        self.rival = rival
        super().__init__(window, loaded, rival.run.seed if rival else seed)

    def _begin(self, is_retry: bool = False) -> None:
        super()._begin(is_retry)
        self._keeping: Iterator[Award] | None = None  # what is left to do of keeping this run
        self._card: ResultCard | None = None
        self._is_being_kept = False

    def _keep(self) -> None:
        """All of it at once, before the run's world goes."""
        self._keeping = self._keeping or keeping(self.session, self.window.notices, self.rival)
        for award in self._keeping:
            if self._card:
                self._card.award = award
        self._is_being_kept = False

    def update(self, seconds: float) -> None:
        """A result waits a moment to appear, and its run is kept meanwhile, a step a frame."""
        if self._shows_dialog and self.run.is_over:
            self._keep()
        elif self._card and self._keeping and self._is_being_kept:
            award = next(self._keeping, None)
            self._card.award, self._is_being_kept = award or self._card.award, award is not None
        super().update(seconds)

    @property
    def _stage_name(self) -> str:
        """Once the title bar says that a run is over, its files are there."""
        return "playing" if self._is_being_kept else super()._stage_name

    def show_result(self) -> ResultCard:
        self._count_setback(self.run.stage == "lost")
        self._card = super().show_result()
        self._keeping = keeping(self.session, self.window.notices, self.rival)
        self._is_being_kept = self.session.loaded.source.is_from_disk
        return self._card

    def _count_setback(self, is_one: bool) -> None:
        self.window.setbacks[self.session.loaded.source.path] += is_one

    def restart(self) -> None:
        self._count_setback(self.world.tick > 0 and not self.run.is_over)
        try:
            self._keep()
        finally:
            super().restart()

    def start_rewinding(self) -> None:
        if self.run.is_over:
            self._keep()
        super().start_rewinding()
        if not self.run.is_over:
            self._keeping = self._card = None

    def _reload(self) -> None:
        if not self._is_being_kept:
            super()._reload()

    def on_leave(self) -> None:
        super().on_leave()
        self._keep()

    def ways_on(self) -> list[Item]:
        source, again = self.session.loaded.source, super().ways_on()
        if not source.is_from_disk or source.seats:
            return again
        has_won, following = self.run.stage == "won", level_after(source.path)
        if has_won and is_last_boss(source.path):
            return [Item("The end", self._show_ending, icon="trophy"), *again]
        if following is None:
            return again
        if has_won:
            return [Item("Next level", lambda: self._open(following), icon="play"), *again]
        return [*again, Item("Skip this level", lambda: self._open(following), icon="next")]

    def _open(self, level: Path) -> None:
        loaded = load_level(level, self.session.loaded.chosen_mods)
        self.window.swap(PlayScreen(self.window, loaded))

    def _show_ending(self) -> None:
        self.window.swap(EndingScreen(self.window))

    def _help(self) -> list[Item]:
        level = self.session.loaded.source.path
        is_stuck = self.window.setbacks[level] >= SETBACKS_FOR_HELP and self.run.stage != "won"
        has_help = self.world.level.settings.solution or self._par
        return [Item("Show me how", self._show_how, icon="eye")] if is_stuck and has_help else []

    def _show_how(self) -> None:
        window, loaded, items = self.window, self.session.loaded, []
        if par := self._par:

            def watch() -> None:
                window.push(WatchScreen(window, loaded.reload(), par.run))

            items.append(Item("Watch the gold run", watch, icon="eye"))
        settings = loaded.level.settings
        window.push(PromptScreen(window, settings.name, [settings.solution], items))

    def _share(self) -> None:
        self._keep()
        tell_of_sharing(self.window, self.session.loaded)

    def ways_out(self) -> list[Item]:
        window, loaded = self.window, self.session.loaded
        editor = Item(
            "Edit", lambda: edit(window, loaded.source.path, loaded.chosen_mods), icon="pencil"
        )
        is_trial = self.rival and self.run.stage == "won" and loaded.source.is_from_disk
        return [
            *self._help(),
            *([Item("Share your best", self._share, icon="people")] if is_trial else []),
            *([editor] if loaded.source.is_from_disk else []),
            Item("Menu", window.pop, icon="grid"),
            Item("Quit", window.on_close, icon="power"),
        ]


def tell_of_sharing(window: GameWindow, loaded: LoadedLevel) -> None:
    lines = [
        f"Your best run is in {share_best(loaded)}",
        "A friend drops it on the game to race you.",
    ]
    window.push(PromptScreen(window, "Saved", lines, []))
