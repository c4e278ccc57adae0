"""Finding levels by name or path."""

from pathlib import Path

from game.core.errors import GameError, unknown
from game.core.folders import SHIPPED_LEVELS, SHIPPED_MODS, user_folder


def shipped_levels() -> list[Path]:
    return sorted(SHIPPED_LEVELS.glob("*/*.toml")) + sorted(SHIPPED_MODS.glob("*/*.toml"))


def user_levels() -> list[Path]:
    return sorted((user_folder() / "levels").rglob("*.toml"))


def find_level(name: str) -> Path:
    """A file if there is one by that path, else a shipped level, else one of the user's."""
    by_name = {
        alias: path
        for path in (*user_levels(), *shipped_levels())
        for alias in (path.stem, f"{path.parent.name}/{path.stem}")
    }
    try:
        path = Path(name).expanduser()
        if path.exists() and not (path.is_dir() and name in by_name):
            return path
    except (OSError, RuntimeError) as error:
        raise GameError(f"{name[:200]}: cannot be read: {error}") from error
    if name in by_name:
        return by_name[name]
    stems = [alias for alias in by_name if "/" not in alias]
    raise GameError(f"{name}: no such file, and {unknown('level', path.stem, stems)}")
