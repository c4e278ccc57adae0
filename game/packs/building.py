"""Checking a folder of levels, and zipping what they use."""

import io
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import tomlkit

from game.level.images import is_inside
from game.level.pack import MANIFEST, Pack, manifest_in
from game.level.problems import Problem
from game.level.source import Source
from game.level.values import quoted
from game.lint.report import problems_of
from game.loading import Draft, draft, load_level
from game.packs.archive import fault_of_sizes
from game.packs.contents import files_of, pack_in
from game.packs.names import fault_of_names, is_data
from game.replay.file import read_replay, replay_text
from game.replay.origin import is_of
from game.replay.recording import with_level
from game.util.errors import GameError
from game.util.files import FileError, read_bytes, write_atomically

_READABLE = 0o100644 << 16  # a plain file's mode, where a zip keeps it


def write_manifest(folder: Path, name: str, author: str, levels: Sequence[str]) -> None:
    """Whatever else an existing pack.toml holds stays as it is."""
    manifest = manifest_in(folder)
    if manifest is None and (folder / MANIFEST).exists():
        raise FileError(folder / MANIFEST, "is a level, and a pack needs that name. Rename it.")
    document = tomlkit.parse(manifest.text if manifest else "")
    document.update(name=name, author=author, levels=list(levels))
    write_atomically(folder / MANIFEST, tomlkit.dumps(document).encode())


def build_pack(folder: Path, output: Path, replace: bool = False) -> list[str]:
    """Gives the warnings. Unless told to `replace`, it writes only over an earlier build."""
    pack = pack_in(folder)
    mark = f"Sidewinder pack {quoted(pack.name)}".encode()
    if os.path.lexists(output) and not replace and _comment_of(output) != mark:
        raise FileError(output, "is there already. Choose another name, or add --force.")
    files, warnings = _check(pack)
    if odd := next((name for name in files if not is_data(name) or "/." in f"/{name}"), None):
        cause = "is hidden, or has a name whose ending does not say what it is. Rename it."
        raise FileError(files[odd], cause)
    contents = {name: read_bytes(file) for name, file in files.items()}
    for level in pack.levels:
        if (replay := level.with_suffix(".replay")).exists():
            try:
                contents[replay.name] = _winning_replay(level, replay)
            except GameError as error:
                warnings.append(f"{error} It was left out.")
    sizes = {name: len(data) for name, data in contents.items()}
    if fault := fault_of_sizes(sizes) or fault_of_names(contents):
        raise FileError(folder, fault)
    write_atomically(output, _zipped(contents, mark))
    return warnings


def _check(pack: Pack) -> tuple[dict[str, Path], list[str]]:
    """Its files, and what `check` warns of, with the mods that the levels name."""
    problems: list[tuple[Path, Problem]] = []

    def note_problems(level: Path, found: Draft) -> None:
        whole = draft(Source(level)) if found.source.table.get("mods") else found
        problems.extend((level, each) for each in problems_of(whole))

    files = files_of(pack, note_problems)
    if errors := [each.format(level) for level, each in problems if each.severity == "error"]:
        raise GameError("\n".join(errors))
    return files, [each.format(level) for level, each in problems]


def _winning_replay(level: Path, path: Path) -> bytes:
    """Written anew, since format 1 holds a path of the maker's machine."""
    if not is_inside(level.parent, path):
        raise FileError(path, "is a link to a file outside the pack's folder.")
    run, loaded = read_replay(path), load_level(level)
    if run.status != "won" or not is_of(run, loaded) or set(run.mods) != loaded.mods.sources.keys():
        raise FileError(path, "is not a win of its level as that is now.")
    run.digest = run.digest if run.format > 1 else ""
    return replay_text(with_level(run, loaded)).encode()


def _zipped(contents: dict[str, bytes], comment: bytes) -> bytes:
    """With no dates or owners, so the same levels give the same zip."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.comment = comment
        for name, data in sorted(contents.items()):
            entry = ZipInfo(name)
            entry.external_attr = _READABLE
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()


def _comment_of(path: Path) -> bytes:
    with suppress(OSError, BadZipFile), ZipFile(path) as archive:
        return archive.comment
    return b""
