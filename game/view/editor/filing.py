"""Saving, leaving and recovering, with the questions that keep work from being lost."""

import time
from collections.abc import Callable
from functools import partial

from game.editor.project import Project
from game.editor.recovery import Leftover, leftovers
from game.editor.storage import ChangedOnDisk, LevelFile
from game.util.files import free_path
from game.view.editor.popups import Action, Popups, Prompt


class Filing:
    def __init__(self, project: Project, popups: Popups) -> None:
        self._project, self._popups = project, popups

    def save(
        self, then: Action | None = None, file: LevelFile | None = None, overwrite: bool = False
    ) -> None:
        file = file or self._project.file
        try:
            self._project.save(file, overwrite)
        except ChangedOnDisk as error:
            answers: dict[str, Action | None] = {
                "Save under another name": partial(self.save_as, then),
                "Overwrite it": partial(self.save, then, file, overwrite=True),
                "Cancel": None,
            }
            self._popups.ask("Overwrite?", [str(error)], answers)
        else:
            self._popups.window.notices.tell(f"Saved {file.target}")
            if then:
                then()

    def save_as(self, then: Action | None = None) -> None:
        file = self._project.file
        about = f"A name for a file in {file.target.parent}, or a whole path."

        def accept(name: str) -> None:
            self.save(then, file.renamed(name))

        self._popups.show(
            Prompt(self._popups, "Save as", about, free_path(file.target).stem, accept)
        )

    def before_leaving(self, leave: Action) -> None:
        if not self._project.is_modified:
            leave()
            return
        answers: dict[str, Action | None] = {
            "Save": partial(self.save, leave),
            "Discard the changes": leave,
            "Cancel": None,
        }
        lines = [f"{self._project.file.target.name} has changes that are not saved."]
        self._popups.ask("Save first?", lines, answers)

    def offer_leftover(self, recover: Callable[[Leftover], object]) -> None:
        """This level's if it has one, or else the newest."""
        origin = self._project.file.origin.path
        found = sorted(leftovers(), key=lambda each: origin not in each.work.file.paths)
        if not found:
            return
        leftover = found[0]
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(leftover.kept_at))

        def discard() -> None:
            leftover.discard()
            self.offer_leftover(recover)

        answers = {"Recover it": partial(recover, leftover), "Not now": None, "Discard it": discard}
        lines = [
            f"{leftover.work.file.target.name} had unsaved changes when the editor ended.",
            when,
        ]
        self._popups.ask("Unsaved work", lines, answers)
