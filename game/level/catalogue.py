"""Finding levels by name or path, and the order in which they are listed."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.level.definitions import Definitions, Table
from game.level.lineup import seats_in
from game.level.model import Settings
from game.level.pack import MANIFEST, manifest_in, pack_of, read_pack
from game.level.problems import Findings
from game.level.skimming import skim
from game.level.values import Validator
from game.util.errors import GameError, unknown
from game.util.files import FileError
from game.util.folders import SHIPPED_LEVELS, SHIPPED_MODS, user_folder
from game.util.installed import installed_folders

MARKS = ("boss", "optional", "two", "title", "show")
_SHOWN = ("name", "hint", "tick_rate", "mods")


class Listed(NamedTuple):
    """A level's place in the list, which takes no reading of its file."""

    path: Path
    group: str = ""  # its heading
    marks: tuple[str, ...] = ()
    author: str = ""  # of its pack


@dataclass(frozen=True, eq=False)
class Entry:
    """What a menu shows of a level, which may yet turn out to be broken."""

    path: Path
    group: str
    marks: tuple[str, ...]
    author: str
    name: str
    hint: str
    tick_rate: float
    mods: tuple[str, ...]
    has_solution: bool
    is_arena: bool
    goals: tuple[str, ...]  # their names

    @property
    def has_lobby(self) -> bool:
        return self.is_arena or "two" in self.marks


def packs_folder() -> Path:
    return user_folder() / "packs"


@cache
def ordered_levels() -> tuple[Listed, ...]:
    """Those of levels/order.txt: a `# Heading`, or a level's name and then its marks.

    `boss` and `optional` show on its card, and "Next level" skips an optional one. `two` is listed
    in Versus. `title` is not listed: its heading is a row of the title menu. `show` plays its gold
    run beside the title.
    """
    path, listed, group = SHIPPED_LEVELS / "order.txt", [], ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if line.startswith("#"):
            group = line.lstrip("# ")
        elif line.strip():
            name, *marks = line.split()
            if odd := set(marks) - set(MARKS):
                raise FileError(path, unknown("mark", min(odd), MARKS), number)
            listed.append(Listed(SHIPPED_LEVELS / f"{name}.toml", group, tuple(marks)))
    return tuple(listed)


def _shipped() -> Iterator[Listed]:
    """In order, then the rest, then mods' examples."""
    yield from ordered_levels()
    ordered = {each.path for each in ordered_levels()}
    for path in sorted(set(SHIPPED_LEVELS.glob("*/*.toml")) - ordered):
        yield Listed(path, path.parent.name)
    for path in sorted(SHIPPED_MODS.glob("*/*.toml")):
        yield Listed(path, "Mod examples")


def _users() -> Iterator[Listed]:
    """Loose levels, then each pack that is being made among them, then the installed packs."""
    packs: list[list[Listed]] = []
    folders = [(name, files) for name, _, files in sorted(os.walk(user_folder() / "levels"))]
    mods = dict.fromkeys([*_folders_in(user_folder() / "mods"), *installed_folders()])
    folders += [(str(each), os.listdir(each)) for each in mods]  # noqa: PTH208
    for name, files in folders:
        packs.append(_pack_in(Path(name)) if MANIFEST in files else [])
        taken = {each.path.name for each in packs[-1]} | {"pyproject.toml"}
        if MANIFEST in files and _has_manifest(Path(name)):
            taken.add(MANIFEST)
        for file in sorted(files):
            if file.endswith(".toml") and file not in taken:
                yield Listed(Path(name, file), "Your levels")
    for pack in packs:
        yield from pack
    for folder in _folders_in(packs_folder()):
        loose = (Listed(path, folder.name) for path in folder.glob("*.toml"))
        yield from _pack_in(folder) or sorted(each for each in loose if each.path.name != MANIFEST)


def _folders_in(folder: Path) -> list[Path]:
    return [each for each in sorted(folder.glob("[!.]*/")) if os.access(each, os.R_OK)]


def _has_manifest(folder: Path) -> bool:
    try:
        return manifest_in(folder) is not None
    except GameError:
        return True


def _pack_in(folder: Path) -> list[Listed]:
    """Nothing if its pack.toml has a fault, which `check` and `pack` will name."""
    with suppress(GameError):
        if manifest := manifest_in(folder):
            pack = read_pack(manifest)
            return [Listed(level, pack.name, author=pack.author) for level in pack.levels]
    return []


def shipped_levels() -> list[Path]:
    return [each.path for each in _shipped()]


def user_levels() -> list[Path]:
    return [each.path for each in _users()]


def entries() -> Iterator[Entry]:
    """One at a time, so that a menu can spread them over its frames."""
    for listing in (_shipped, _users):
        for listed in listing():
            yield entry_of(*listed)


def catalogue() -> list[Entry]:
    return list(entries())


def entry_of(path: Path, group: str = "", marks: tuple[str, ...] = (), author: str = "") -> Entry:
    table = skim(path) if path.suffix == ".toml" else {}
    plain: Table = {key: table[key] for key in _SHOWN if key in table}
    settings = Settings(**Validator(Findings(), Definitions()).fields(Settings, plain, (), ""))
    return Entry(
        path,
        group,
        marks,
        author,
        settings.name or path.stem,
        settings.hint,
        settings.tick_rate,
        settings.mods,
        has_solution="solution" in table,
        is_arena=len(seats_in(table)) > 1,
        goals=tuple(goal) if isinstance(goal := table.get("goal"), dict) else (),
    )


def marked(mark: str) -> list[Path]:
    return [each.path for each in ordered_levels() if mark in each.marks]


def level_after(level: Path) -> Path | None:
    """The next of its pack, or the next shipped level of its folder that is not optional."""
    level = level.resolve()
    if is_shipped(level):
        skipped = {"optional", "title"}
        order = [e.path for e in _shipped() if e.path == level or not skipped & set(e.marks)]
        order = [path for path in order if path.parent == level.parent]
    else:
        order = [each.path for each in _pack_in(level.parent)]
    following = order[order.index(level) + 1 :] if level in order else []
    return next(iter(following), None)


def is_last_boss(level: Path) -> bool:
    return marked("boss")[-1:] == [level.resolve()]


def is_shipped(level: Path) -> bool:
    return level.resolve().parent.parent in (SHIPPED_LEVELS, SHIPPED_MODS)


def name_of(level: Path) -> str:
    """Such as campaign/first_bite; for a level that is not shipped, its file's name alone."""
    return f"{level.resolve().parent.name}/{level.stem}" if is_shipped(level) else level.stem


def names_of(level: Path) -> list[str]:
    """Its name, and those that it may have had: a shipped level can move to another folder."""
    if level.resolve().parent.parent != SHIPPED_LEVELS:
        return [name_of(level)]
    moved_from = (name for name in _shipped_folders() if not _is_taken(name, level.stem))
    return [name_of(level), *(f"{folder}/{level.stem}" for folder in moved_from)]


@cache
def _shipped_folders() -> list[str]:
    return [folder.name for folder in _folders_in(SHIPPED_LEVELS)]


def _is_taken(folder: str, stem: str) -> bool:
    return (SHIPPED_LEVELS / folder / f"{stem}.toml").exists()


def levels_named(name: str) -> list[Path]:
    """All that NAME or FOLDER/NAME may mean, the likeliest first."""
    folder, _, stem = name.replace("\\", "/").rpartition("/")
    alike = [path for path in reversed(shipped_levels()) if path.stem == stem]
    shipped = [path for path in alike if folder in ("", path.parent.name)]
    own = [
        each.path
        for each in _users()
        if each.path.stem == stem and folder in ("", each.path.parent.name, each.group)
    ]
    # A level that ships later must not take over a name that the user's had to itself.
    is_ours_first = not (shipped and own) or stem in _first_names()
    named = shipped + own if is_ours_first else own + shipped
    return named or [path for path in alike if f"{folder}/{stem}" in names_of(path)]


def _first_names() -> set[str]:
    """Those of the levels that version 0.1.0 shipped."""
    return {Path(name).name for name in json.loads((SHIPPED_LEVELS / "released.json").read_bytes())}


def find_level(name: str) -> Path:
    """A file if there is one by that path, else the first level of that name, or of that pack."""
    try:
        path = Path(name).expanduser()
        if path.name == MANIFEST and (pack := pack_of(path)):
            return pack.levels[0]
        if path.exists() and not path.is_dir():
            return path
        if named := levels_named(name):
            return named[0]
        if pack := pack_of(path / MANIFEST) or pack_of(packs_folder() / name / MANIFEST):
            return pack.levels[0]
        if path.exists():
            return path
    except (OSError, RuntimeError) as error:
        raise FileError(name[:200], f"cannot be read: {error}") from error
    levels = *user_levels(), *shipped_levels()
    if elsewhere := next((each for each in levels if each.stem == path.stem), None):
        raise FileError(name, f'no such file. Did you mean "{elsewhere.parent.name}/{path.stem}"?')
    stems = [level.stem for level in levels]
    raise FileError(name, f"no such file, and {unknown('level', path.stem, stems)}")
