"""Where mods are: the user's folder, installed packages, the shipped examples, or a path."""

import ast
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.util.errors import GameError, unknown
from game.util.folders import SHIPPED_MODS, user_folder
from game.util.installed import installed_modules
from game.util.text import printable

MODULE_PREFIX = "sidewinder_mod_"
_CHANGING_CALLS = {"change_prefab", "change_tile", "replace_system", "disable_system", "add_body"}


@dataclass(frozen=True)
class ModSource:
    """A mod that was found. None of its code has run."""

    name: str  # printable, since replays hold it as text
    origin: str  # "user", "installed", "example" or "path"
    file: Path  # the module, or the package's __init__.py
    module: str  # the name that it is imported under

    @classmethod
    def at(cls, path: Path, origin: str) -> "ModSource":
        path = path.resolve()
        file = path / "__init__.py" if path.is_dir() else path
        name = printable(file.parent.name if file.name == "__init__.py" else file.stem)
        return cls(name, origin, file, _private_name(name))

    @property
    def is_package(self) -> bool:
        return self.file.name == "__init__.py"

    def files(self) -> list[Path]:
        """Its code, less its tests."""
        if not self.is_package:
            return [self.file]
        folder, depth = self.file.parent, len(self.file.parent.parts)
        return [
            path
            for path in _python_files(folder.rglob("*.py"))
            if not any(part.startswith(("test_", ".")) for part in path.parts[depth:])
        ]

    def summary(self) -> str:
        """The first line of its docstring, read without running it."""
        try:
            docstring = ast.get_docstring(ast.parse(self.file.read_bytes()))
        except (OSError, SyntaxError, ValueError) as error:
            return f"It cannot be read: {error}"
        return (docstring or "").partition("\n")[0]

    def levels(self) -> list[Path]:
        """Those that it brings."""
        found = self.file.parent.glob("*.toml") if self.is_package else ()
        return sorted(path for path in found if path.name != "pyproject.toml")

    def calls(self) -> set[str]:
        """The names of the methods that its code calls, read without running it."""
        found: set[str] = set()
        for path in self.files():
            with suppress(OSError, SyntaxError, ValueError):
                nodes = ast.walk(ast.parse(path.read_bytes()))
                called = (node.func for node in nodes if isinstance(node, ast.Call))
                found |= {each.attr for each in called if isinstance(each, ast.Attribute)}
        return found

    def keeps_to_its_levels(self) -> bool:
        """As far as its code tells: it brings levels, and changes nothing of the game's own."""
        return bool(self.levels()) and not self.calls() & _CHANGING_CALLS

    def fingerprint(self) -> str:
        """Changes with its code, but not with the line endings of a checkout."""
        code = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in self.files())
        return hashlib.sha256(code).hexdigest()


class Namesakes(GameError):
    def __init__(self, one: ModSource, other: ModSource) -> None:
        super().__init__(f'two mods are named "{one.name}": {one.file} and {other.file}')


def user_mods_folder() -> Path:
    return user_folder() / "mods"


def installed_mods() -> list[ModSource]:
    return [
        *_in_folder(user_mods_folder(), "user"),
        *_entry_points(),
        *_in_folder(SHIPPED_MODS, "example"),
    ]


def _in_folder(folder: Path, origin: str) -> Iterator[ModSource]:
    for path in _python_files([*folder.glob("*.py"), *folder.glob("*/__init__.py")]):
        entry = path.relative_to(folder).parts[0]  # a link's name, not its target's
        name = printable(entry.removesuffix(".py"))
        if not name.startswith(("test_", "conftest", "_", ".")):
            yield ModSource(name, origin, path.resolve(), _private_name(name))


def _python_files(found: Iterable[Path]) -> list[Path]:
    """The same ones in the same order everywhere: on Windows, paths match and sort in any case."""
    return sorted((path for path in found if path.suffix == ".py"), key=lambda path: path.parts)


def _entry_points() -> Iterator[ModSource]:
    for entry, file, is_importable in installed_modules():
        # Loading replaces the module of that name, which must never happen to one that we run on.
        running = sys.modules.get(entry.module)
        is_free = is_importable and (running is None or hasattr(running, "setup"))
        module = entry.module if is_free else _private_name(entry.name)
        yield ModSource(entry.name, "installed", file, module)


def _private_name(mod: str) -> str:
    return MODULE_PREFIX + mod.replace(".", "_")


def by_name(name: str, among: Sequence[ModSource], wanted_by: str) -> ModSource:
    """The user's copy of an example stands in for it. Any other two of one name are an error."""
    named = [source for source in among if source.name == name]
    named = [source for source in named if source.origin != "example"] or named
    if not named:
        names = [source.name for source in among]
        raise GameError(
            f"{wanted_by} needs an {unknown('mod', name, names)} Mods go in {user_mods_folder()}"
        )
    if len(named) > 1:
        raise Namesakes(*named[:2])
    return named[0]


def by_name_or_path(text: str, among: Sequence[ModSource]) -> ModSource:
    path = _as_path(text)
    is_name = text in [source.name for source in among]
    if is_name or not (path.suffix == ".py" or path.name != text or path.is_dir()):
        return by_name(text, among, "--mod")
    source = ModSource.at(path, "path")
    if not source.file.is_file():
        raise GameError(f"{text}: no such mod. It is a .py file, or a folder with __init__.py.")
    return source


def with_chosen(names: Sequence[str], chosen: Sequence[str], wanted_by: str) -> list[str]:
    """The mods that a file names, and the user's, whose path to one stands in for its name.

    The names must be those of installed mods: only the user may have code run by its path.
    """
    given = set(map(name_of_chosen, chosen))
    needed = [name for name in names if name not in given and name not in chosen]
    installed = installed_mods() if needed else []
    return [*(by_name(name, installed, wanted_by).name for name in needed), *chosen]


def name_of_chosen(text: str) -> str:
    """Of a mod that the user gave by name or by path."""
    return ModSource.at(_as_path(text), "path").name


def _as_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for ~nobody)
