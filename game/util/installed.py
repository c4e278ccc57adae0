"""The mods that installed packages offer, found without running any of their code."""

import importlib.util
from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

ENTRY_POINT_GROUP = "sidewinder.mods"


def installed_modules() -> Iterator[tuple[EntryPoint, Path, bool]]:
    """Each with its file, and whether that is what importing its module would run."""
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        importable, own = _file_of_module(entry.module), _file_in_distribution(entry)
        # An editable install keeps its code outside the distribution's folder.
        file = own if own.is_file() or importable is None else importable
        yield entry, file, file == importable


def installed_folders() -> list[Path]:
    """Of those that are packages, or lie in one."""
    folders = dict.fromkeys(file.parent for _, file, _ in installed_modules())
    return [folder for folder in folders if (folder / "__init__.py").is_file()]


def _file_in_distribution(entry: EntryPoint) -> Path:
    path = entry.module.replace(".", "/")
    return _code_at(Path(str(entry.dist.locate_file(path)) if entry.dist else path))


def _file_of_module(module: str) -> Path | None:
    """Only the top package is looked up, since finding a submodule would run its parent."""
    top, *rest = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec and spec.submodule_search_locations:
        return _code_at(Path(next(iter(spec.submodule_search_locations))).joinpath(*rest))
    return Path(spec.origin).resolve() if spec and spec.origin and spec.has_location else None


def _code_at(path: Path) -> Path:
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).resolve()
