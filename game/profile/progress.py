"""The medals that have been won, and the secrets found.

A shipped level's medal goes by its name, and stays won when the level is reworked or moved.
Any other goes by the level's fingerprint, as its records do.
"""

from contextlib import suppress
from pathlib import Path

from game.level.catalogue import entry_of, is_shipped, levels_named, name_of, names_of
from game.loading import LoadedLevel
from game.profile.medals import Medal, Par, lasts_a_set_time, medal_for
from game.profile.records import format_1_runs_of, is_plain, stored_runs
from game.profile.storage import JsonFile, Table
from game.replay.file import Replay
from game.util import limits
from game.util.files import FileError


def _drop_invalid(table: Table) -> list[str]:
    table.setdefault("medals", {})
    valid = {"medals": list(Medal), "secrets": range(limits.ENTITIES)}
    invalid = []
    for key in sorted(valid.keys() & table.keys()):
        counts = table[key] if isinstance(table[key], dict) else {key: None}
        table[key] = {level: count for level, count in counts.items() if count in valid[key]}
        invalid += [level for level in counts if level not in table[key]]
    return invalid


_FILE = JsonFile("progress", 1, _drop_invalid)


class Progress:
    def __init__(self) -> None:
        table, self.notice = _FILE.load(mend=_rebuild)  # for the player, if the file had a fault
        self._medals: dict[str, int] = table.get("medals", {})
        self._secrets: dict[str, int] = table.get("secrets", {})

    def medal_by_name(self, level: Path) -> Medal:
        """A shipped level's, for which it need not be loaded."""
        return Medal(_most(self._medals, names_of(level)) if is_shipped(level) else 0)

    def medal(self, loaded: LoadedLevel) -> Medal:
        if not is_shipped(loaded.source.path):
            with suppress(FileError):
                self._take_over_from_paths(loaded)
        return Medal(_most(self._medals, _keys(loaded)))

    def secrets(self, loaded: LoadedLevel) -> int:
        """The most that one run has found."""
        return _most(self._secrets, _keys(loaded))

    def note_secrets(self, loaded: LoadedLevel, count: int) -> None:
        if count > self.secrets(loaded):
            key, self._secrets[_key(loaded)] = _key(loaded), count
            _FILE.update(lambda table: _keep_better(table.setdefault("secrets", {}), key, count))

    def award(self, loaded: LoadedLevel, medal: Medal) -> None:
        """Keep it, unless there is a better one."""
        if medal > self.medal(loaded):
            self._store(_key(loaded), medal)

    def _take_over_from_paths(self, loaded: LoadedLevel) -> None:
        """With format 1 replays, a medal went by the level's full path, which those hold too."""
        if not any(Path(key).is_absolute() for key in self._medals):
            return
        wins = [run for run in format_1_runs_of(loaded) if run.status == "won"]
        paths = {str(loaded.source.path.resolve()), *(run.level for run in wins)}
        for path in paths & self._medals.keys():
            if Path(path).is_absolute():
                self._store(_key(loaded), self._medals[path], instead_of=path)

    def _store(self, key: str, medal: int, instead_of: str = "") -> None:
        def change(table: Table) -> None:
            self._medals = table.setdefault("medals", {})
            self._medals.pop(instead_of, None)
            _keep_better(self._medals, key, medal)

        _keep_better(self._medals, key, medal)
        _FILE.update(change)


def _key(loaded: LoadedLevel) -> str:
    path = loaded.source.path
    return name_of(path) if is_shipped(path) else loaded.fingerprint.split()[0]


def _keys(loaded: LoadedLevel) -> list[str]:
    path = loaded.source.path
    return names_of(path) if is_shipped(path) else [_key(loaded)]


def _most(counts: dict[str, int], keys: list[str]) -> int:
    return max(counts.get(key, 0) for key in keys)


def _keep_better(medals: dict[str, int], key: str, medal: int) -> None:
    medals[key] = int(max(medals.get(key, 0), medal))


def _rebuild(table: Table) -> None:
    """Award again what the best runs earned."""
    for run in stored_runs("best*", with_actions=True):
        if run.status == "won" and is_plain(run):
            goes_by_name = run.format == 1 or "/" in run.level
            key = run.level if goes_by_name else run.fingerprint.partition(" ")[0]
            _keep_better(table.setdefault("medals", {}), key, medal_for(run, _par_for(run)))


def _par_for(run: Replay) -> Par | None:
    """A level of the user's has only its file's name here, which a shipped one may share."""
    named = [path for path in levels_named(run.level) if is_shipped(path) == ("/" in run.level)]
    level = named[0] if named else Path(run.level)
    return Par.of(level, lasts_a_set_time(entry_of(level).goals)) if level.suffix else None
