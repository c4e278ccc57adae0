"""Putting the level into a pack, ordering that pack's levels, and writing its zip."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.editor import packing
from game.editor.project import Project
from game.editor.solving import Solver
from game.level.pack import Pack, pack_of
from game.util.errors import GameError
from game.view.editor.filing import Filing
from game.view.editor.gallery import Choice, Gallery
from game.view.editor.popups import Action, Popups, Prompt


class PackMenu:
    def __init__(
        self,
        project: Project,
        popups: Popups,
        filing: Filing,
        solver: Solver,
        edit: Callable[..., object],
    ) -> None:
        """`edit` goes on to another level."""
        self._project, self._popups, self._filing, self._edit = project, popups, filing, edit
        self._solver = solver

    def show(self) -> None:
        target = self._project.file.target
        pack = pack_of(target)
        if pack and target in pack.levels:
            self._show_pack(pack)
            return
        ask = partial(
            self._prompt,
            "New pack",
            "A pack is a folder of levels to hand over as one zip. Give it a name.",
            "",
            self._begin,
        )
        choices = [Choice("A new pack", ask, "A folder of levels to hand over as one zip.")]
        for each in [pack] if pack else packing.own_packs():
            join = partial(self._join, each.folder, each.name)
            choices.append(Choice(each.name, join, f"Save it in {each.folder}, as the last level."))
        if choices[1:]:
            self._popups.show(Gallery(self._popups, "Put this level in a pack", choices))
        else:
            ask()

    def _prompt(self, title: str, about: str, text: str, accept: Callable[[str], object]) -> None:
        self._popups.show(Prompt(self._popups, title, about, text, accept))

    def _begin(self, name: str) -> None:
        self._join(packing.folder_for(name), name.strip())

    def _join(self, folder: Path, name: str) -> None:
        """It is opened again from there, where it has what the pack shares."""

        def save_as(stem: str) -> None:
            packing.put_in(self._project, folder, name, stem)
            self._popups.window.notices.tell(f"Saved {self._project.file.target}")
            self._edit(self._project.file.target, shows_pack=True)

        about = f"A name for this level's file in {folder}."
        self._prompt("Save it in the pack", about, self._project.file.target.stem, save_as)

    def _show_pack(self, pack: Pack) -> None:
        def change(key: str, value: Any) -> None:
            packing.change(pack, **{key: value.strip()})
            self.show()

        name = partial(
            self._prompt, "Name", "The pack's heading.", pack.name, partial(change, "name")
        )
        author = partial(
            self._prompt, "Author", "Shown beside it.", pack.author, partial(change, "author")
        )
        new = partial(
            self._prompt, "New level", "A name for its file.", "", partial(self._add, pack)
        )
        write = partial(self._filing.save, partial(self._write, pack))
        medals = partial(self._filing.save, self._set_medals)
        choices = [
            Choice("Write the zip", write, "Saves, checks every level, and packs them to share."),
            Choice("New level", new, "Starts one more in this pack."),
            Choice(
                "Set medals", medals, "This level's gold and silver, from the win that F6 found."
            ),
            Choice("Name", name, pack.name),
            Choice("Author", author, pack.author or "Nobody yet."),
        ]
        for number, level in enumerate(pack.levels, start=1):
            about = "This level." if level == self._project.file.target else "Open it, or move it."
            choices.append(
                Choice(f"{number}. {level.stem}", partial(self._ask, pack, level), about)
            )
        self._popups.show(Gallery(self._popups, f"Pack: {pack.name}", choices))

    def _ask(self, pack: Pack, level: Path) -> None:
        others, place = [each for each in pack.levels if each != level], pack.levels.index(level)

        def put(index: int | None) -> None:
            order = others if index is None else [*others[:index], level, *others[index:]]
            packing.change(pack, levels=order)
            self.show()

        answers: dict[str, Action | None] = {
            "Open it": partial(self._filing.before_leaving, partial(self._edit, level)),
            "Earlier": partial(put, max(place - 1, 0)),
            "Later": partial(put, place + 1),
            "Take it off the list": partial(put, None),
            "Back": self.show,
        }
        self._popups.ask(level.stem, [], answers)

    def _add(self, pack: Pack, name: str) -> None:
        path = self._project.file.renamed(name).target
        if path.parent != pack.folder or path.exists():
            raise GameError(f"That is not a free name in {pack.folder}.")
        self._filing.before_leaving(lambda: self._edit(packing.add_new_level(pack, path)))

    def _set_medals(self) -> None:
        path = packing.set_medals(self._project.file.target, self._solver.found.win)
        self._popups.window.notices.tell(f"Saved {path}")
        self.show()

    def _write(self, pack: Pack) -> None:
        output, warnings = packing.write_zip(pack)
        lines = [str(output), "Whoever drops it on the game's window has your levels."]
        if warnings:
            lines.append(f"{len(warnings)} of check's warnings remain, such as {warnings[0]}")
        self._popups.ask("Packed", lines, {"Close": None})
