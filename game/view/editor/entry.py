"""The ways into the editor from other screens.

The editor is imported only when one is taken, so that the menu starts sooner.
"""

from collections.abc import Sequence
from pathlib import Path

from game.editor.recovery import leftovers
from game.view.ui.menu import Item
from game.view.window import GameWindow


def edit(window: GameWindow, level: Path | None = None, mods: Sequence[str] = ()) -> None:
    """Without a level, a new one."""
    from game.editor.project import Project
    from game.view.editor.screen import EditorScreen

    window.push(EditorScreen(window, Project.open(level, mods)))


def editor_item(window: GameWindow) -> Item:
    """For the title menu. The editor itself offers unsaved work as it opens."""
    label = "Recover unsaved level" if leftovers() else "Editor"
    return Item(label, lambda: edit(window, mods=window.settings.mods_with()))
