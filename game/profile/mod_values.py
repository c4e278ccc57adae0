"""The mods' profiles and settings, in one file a mod."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from game.engine.kept import Kept, Values
from game.engine.world import World
from game.loading import LoadedLevel
from game.profile.storage import JsonFile, Table
from game.util.files import FileError
from game.util.text import as_word

Warn = Callable[[str], object]
_WRITER = ThreadPoolExecutor(max_workers=1)  # a disk can take several frames


def _drop_invalid(table: Table) -> list[str]:
    invalid = [name for name, values in table.items() if not isinstance(values, dict)]
    for name in invalid:
        del table[name]
    return invalid


def _file_of(kept: Kept) -> JsonFile:
    return JsonFile(f"mod_data/{as_word(kept.mod)}", 1, _drop_invalid)


def stored_values(kept: Kept, warn: Warn = lambda notice: None) -> Values:
    table, notice = _file_of(kept).load()
    values: Values = table.get(kept.kind.__name__, {})
    if unfit := kept.decode(values)[1]:
        place = f"{_file_of(kept).path}: {kept.kind.__name__}.{unfit[0]}"
        notice = notice or f"{place} does not fit the mod as it is now, so its default is in use."
    if notice:
        warn(notice)
    return values


def store_values(kept: Kept, changes: Values) -> str:
    """The other fields stay as they are in the file. Gives a notice of damage."""

    def change(table: Table) -> None:
        values = table.setdefault(kept.kind.__name__, {})
        unfit = set(kept.decode(values)[1]) & changes.keys()
        values |= {f"{name} (old)": values[name] for name in unfit} | changes

    return _file_of(kept).update(change)


def with_users_values(loaded: LoadedLevel) -> LoadedLevel:
    kinds = loaded.mods.registry.kept.values()
    return loaded.starting_with({kept.name: stored_values(kept) for kept in kinds})


class ProfileKeeper:
    """Starts each run from the user's values, and takes up what play has made of them."""

    def __init__(self, warn: Warn, writes: bool) -> None:
        self._warn, self._writes = warn, writes
        self._warned: set[str] = set()
        self._last_seen: dict[str, Values] = {}
        self._unwritten: dict[str, Values] = {}  # a full disk must not cost the next run too
        self._writing: list[Future[None]] = []

    def prepare(self, loaded: LoadedLevel) -> LoadedLevel:
        self.finish()
        values = {
            kept.name: stored_values(kept, self._warn_once) | self._unwritten.get(kept.name, {})
            for kept in loaded.mods.registry.kept.values()
        }
        loaded = loaded.starting_with(values)
        self._last_seen = {name: dict(each) for name, each in loaded.starting_values.items()}
        return loaded

    def keep(self, world: World) -> None:
        """The files are written in the background."""
        self.finish()
        for kept in world.registry.kept.values():
            # What a reload brought in began from its defaults, and not from what is stored.
            if kept.purpose == "profile" and (before := self._last_seen.get(kept.name)):
                now, unfit = kept.encode(world.resource(kept.kind))
                for name in unfit:
                    self._warn_once(f"{kept.name}.{name} is not of its type, so it is not kept.")
                changes = {n: now[n] for n in now if n in before and now[n] != before[n]}
                before |= changes
                if changes := self._unwritten.pop(kept.name, {}) | changes:
                    self._writing.append(_WRITER.submit(self._write, kept, changes))

    def finish(self) -> None:
        """Wait until they are."""
        while self._writing:
            self._writing.pop().result()

    def _write(self, kept: Kept, changes: Values) -> None:
        if self._writes:
            try:
                self._warn_once(store_values(kept, changes))
                if not _file_of(kept).read().is_newer:
                    return
            except FileError as error:
                self._warn_once(str(error))
        self._unwritten[kept.name] = changes

    def _warn_once(self, notice: str) -> None:
        if notice and notice not in self._warned:
            self._warned.add(notice)
            self._warn(notice)
