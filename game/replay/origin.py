"""Finding the level that a replay was made on, and saying what has changed since."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from game.level.catalogue import levels_named
from game.level.lineup import with_lineup
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.replay.carried import unpack_level
from game.replay.file import Replay
from game.replay.released import format_1_hash, released_level, released_tables
from game.util.errors import GameError


def level_for(replay: Replay, chosen_mods: Sequence[str] = ()) -> LoadedLevel:
    """The level as it was played. A file that still plays the same lends it today's looks."""
    mods = replay.mods_with(chosen_mods)
    recorded = _recorded_level(replay, mods)
    for path in _files_named_by(replay):
        with suppress(GameError):
            found = _load(Source(path), replay, mods)
            if _is_same_play(replay, found, recorded):
                return found
    if recorded:
        return recorded
    if changed := next(_files_named_by(replay), None):
        return _load(Source(changed), replay, mods)
    if not replay.level:
        raise GameError(f"{replay.path}: it does not name its level. Add a line  level = NAME")
    raise GameError(
        f'{replay.path}: its level "{replay.level}" is missing. Put it beside the replay, as '
        f"{replay.path.with_suffix('.toml').name}."
    )


def _is_same_play(replay: Replay, found: LoadedLevel, recorded: LoadedLevel | None) -> bool:
    if recorded is None:
        return is_of(replay, found)
    return found.fingerprint == recorded.fingerprint


def is_of(replay: Replay, loaded: LoadedLevel) -> bool:
    """Whether it was made on a level that plays as this one does, as far as it tells."""
    recorded = replay.fingerprint.split()[:1]
    if not recorded or recorded == loaded.fingerprint.split()[:1]:
        return True
    if replay.format > 1:
        return False
    if replay.level not in released_tables():
        return recorded == [format_1_hash(loaded)]
    with suppress(GameError):
        released = _released_level(replay, loaded.chosen_mods)
        return released is not None and released.fingerprint == loaded.fingerprint
    return False


def changes_since(replay: Replay, loaded: LoadedLevel) -> list[str]:
    """Warnings about what differs from when it was recorded."""
    now = loaded.fingerprint.split() if replay.fingerprint else []
    mods = [word.split(":")[0] for word in replay.fingerprint.split()[1:] if word not in now]
    if mods:
        so = "has changed since this was recorded, so it may play otherwise."
        return [f'mod "{unquote(name)}" {so}' for name in mods]
    is_own = loaded.source.built_ins is not None
    if is_own or loaded.mods.sources.keys() != set(replay.mods) or is_of(replay, loaded):
        return []
    advice = " To play it as it was, give the replay in place of the level." * bool(replay.play)
    return [f"the level has changed since this was recorded.{advice}"]


def _recorded_level(replay: Replay, mods: Sequence[str]) -> LoadedLevel | None:
    if replay.play:
        return load_level(unpack_level(replay), mods)
    return _released_level(replay, mods) if replay.format == 1 else None


def _released_level(replay: Replay, mods: Sequence[str]) -> LoadedLevel | None:
    source = released_level(replay.level) if replay.fingerprint else None
    return _load(source, replay, mods) if source else None


def _load(source: Source, replay: Replay, mods: Sequence[str]) -> LoadedLevel:
    return load_level(with_lineup(source, replay.seats), mods)


def _files_named_by(replay: Replay) -> Iterator[Path]:
    """Format 1 has a path of its maker's machine, of which only the end may be of use here."""
    folder, file = replay.path.parent, PureWindowsPath(replay.level).name
    beside = replay.path.with_suffix(".toml")
    for path in (beside, folder / replay.level, folder / file, folder / f"{file}.toml"):
        with suppress(OSError, ValueError):
            if path.is_file() and path != replay.path:
                yield path
    with suppress(OSError, ValueError):
        if not replay.play and Path(replay.level).is_file():
            yield Path(replay.level)
    yield from levels_named(replay.level) or levels_named(PureWindowsPath(file).stem)
