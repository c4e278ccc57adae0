"""Finding levels by name or path."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from game.level.definitions import Definitions, Table
from game.level.lineup import seat_tables
from game.level.model import Settings
from game.level.problems import Findings
from game.level.source import Source
from game.level.values import Validator
from game.util.errors import unknown
from game.util.files import FileError
from game.util.folders import SHIPPED_LEVELS, SHIPPED_MODS, user_folder


@dataclass(frozen=True)
class Entry:
    """What a menu shows of a level, which may yet turn out to be broken."""

    path: Path
    group: str
    name: str
    hint: str
    tick_rate: float
    mods: tuple[str, ...]
    is_arena: bool
    goals: tuple[str, ...]  # their names


def shipped_levels() -> list[Path]:
    return list(_shipped_groups())


def _shipped_groups() -> dict[Path, str]:
    """Each level's group: in levels/order.txt's order, then the rest, then mods' examples."""
    groups, group = {}, ""
    for line in (SHIPPED_LEVELS / "order.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            group = line.lstrip("# ")
        elif line:
            groups[SHIPPED_LEVELS / f"{line}.toml"] = group
    for path in sorted(SHIPPED_LEVELS.glob("*/*.toml")):
        groups.setdefault(path, path.parent.name)
    return groups | dict.fromkeys(sorted(SHIPPED_MODS.glob("*/*.toml")), "Mod examples")


def user_levels() -> list[Path]:
    mods_own = (user_folder() / "mods").glob("*/*.toml")
    found = sorted((user_folder() / "levels").rglob("*.toml")) + sorted(mods_own)
    return [path for path in found if path.name != "pyproject.toml"]


def catalogue() -> list[Entry]:
    entries = [entry_of(path, group) for path, group in _shipped_groups().items()]
    return entries + [entry_of(path, "Your levels") for path in user_levels()]


def entry_of(path: Path, group: str = "") -> Entry:
    try:
        source = Source(path)
    except FileError:
        source = Source(path.with_suffix(".toml"), "")
    table, goal = source.table, source.table.get("goal")
    plain: Table = {
        key: table[key] for key in ("name", "hint", "tick_rate", "mods") if key in table
    }
    settings = Settings(**Validator(Findings(), Definitions()).fields(Settings, plain, (), ""))
    return Entry(
        path,
        group,
        settings.name or path.stem,
        settings.hint,
        settings.tick_rate,
        settings.mods,
        is_arena=len(seat_tables(source)) > 1,
        goals=tuple(goal) if isinstance(goal, dict) else (),
    )


def level_after(level: Path) -> Path | None:
    """The next shipped level of the same folder."""
    for earlier, later in pairwise(shipped_levels()):
        if earlier == level.resolve() and earlier.parent == later.parent:
            return later
    return None


def is_shipped(level: Path) -> bool:
    return level.resolve().parent.parent in (SHIPPED_LEVELS, SHIPPED_MODS)


def name_of(level: Path) -> str:
    """Such as campaign/first_bite; for a level that is not shipped, its file's name alone."""
    return f"{level.resolve().parent.name}/{level.stem}" if is_shipped(level) else level.stem


def levels_named(name: str) -> list[Path]:
    """All that NAME or FOLDER/NAME may mean: the shipped ones first, then the user's."""
    return [
        path
        for path in reversed([*user_levels(), *shipped_levels()])
        if name in (path.stem, f"{path.parent.name}/{path.stem}")
    ]


def find_level(name: str) -> Path:
    """A file if there is one by that path, else the first level of that name."""
    named = levels_named(name)
    try:
        path = Path(name).expanduser()
        if path.exists() and not (path.is_dir() and named):
            return path
    except (OSError, RuntimeError) as error:
        raise FileError(name[:200], f"cannot be read: {error}") from error
    if named:
        return named[0]
    stems = [level.stem for level in (*user_levels(), *shipped_levels())]
    raise FileError(name, f"no such file, and {unknown('level', path.stem, stems)}")
