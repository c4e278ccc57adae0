"""One level being played: its world, its recording, and its files as they change on disk."""

from contextlib import suppress
from math import inf
from typing import Protocol

from game.engine.commands import Commands
from game.engine.isolation import Crash, Fault
from game.engine.world import World
from game.level.lineup import with_lineup
from game.level.pack import MANIFEST
from game.level.seeds import seed_for_a_run
from game.level.source import Source
from game.loading import LoadedLevel, load_level
from game.modding.reloading import carried_over
from game.replay.file import REWINDING, Replay
from game.replay.recording import sealed
from game.replay.timeline import Timeline, globals_of
from game.util.errors import GameError, LimitError
from game.util.files import Stamps, stamps_of

_BETWEEN_SAVES, _LONGEST_UNSAVED = 4.0, 5.0  # s; a power cut costs a profile at most the latter


class Keeper(Protocol):
    """Where the mods' profiles and settings come from, and where the profiles go."""

    def prepare(self, loaded: LoadedLevel) -> LoadedLevel: ...
    def keep(self, world: World) -> None: ...
    def finish(self) -> None: ...


class Session:
    def __init__(
        self, loaded: LoadedLevel, seed: int | None = None, keeper: Keeper | None = None
    ) -> None:
        self._keeper = keeper
        self._chosen_seed, self.seed = seed, seed_for_a_run(loaded.level, seed)
        self.broken_save = ""  # what is wrong with the files on disk, while the last good ones run
        self._begin(loaded)
        self._level_stamps, self._mod_stamps = self._stamp_level(), self._stamp_mods()

    def _begin(self, loaded: LoadedLevel) -> None:
        loaded = self._keeper.prepare(loaded) if self._keeper else loaded
        first_globals = globals_of(loaded.mods)
        self.world, self._first_globals = loaded.new_world(self.seed), first_globals
        self.loaded = loaded
        self._actions = Replay()
        self._can_replay, self._kept_at = True, 0.0  # s
        self.was_stepped = False  # tick by tick, in the inspector
        self.timeline: Timeline | None = None  # once rewinding is allowed

    def allow_rewinding(self) -> None:
        """As far back as the present tick."""
        self.timeline = Timeline(self.world, self.loaded.mods)

    @property
    def was_rewound(self) -> bool:
        return self._actions.made_by == REWINDING

    def rewind(self, tick: int, seconds: float = inf) -> None:
        """Undo the ticks after this one. Given too few seconds, it goes further back."""
        if self.timeline and tick < self.world.tick:
            self._actions.made_by = REWINDING
            self.timeline.go_back(tick, self._actions, seconds)

    def keep_profiles(self) -> None:
        """A level that was only opened has changed nothing."""
        if self._keeper and self.world.tick:
            self._keeper.keep(self.world)
            self._keeper.finish()

    def keep_profiles_if_due(self, seconds: float = _BETWEEN_SAVES) -> None:
        """During play, at a moment that suits. It does not wait for the disk."""
        if self._keeper and abs(self.world.time - self._kept_at) >= seconds:
            self._kept_at = self.world.time
            self._keeper.keep(self.world)

    def restart(self) -> None:
        self.keep_profiles()
        loaded = self.loaded
        if not (self.broken_save or self._are_mods_as_new()):
            with suppress(GameError):  # a save that `reload` has yet to see and report
                fresh = loaded.reload()
                loaded = fresh if fresh.mods.faults == loaded.mods.faults else loaded
        self.seed = seed_for_a_run(loaded.level, self._chosen_seed)
        self._begin(loaded)

    def _are_mods_as_new(self) -> bool:
        """Importing them again would make a retry slow."""
        mods = self.loaded.mods
        return mods.are_shipped and globals_of(mods) == self._first_globals

    def step(self, actions: Commands) -> None:
        if self.timeline is not None:
            self.timeline.before_tick()
        self._actions.append(actions)
        try:
            self.world.step(actions)
        except LimitError as error:
            self.world.lose(f"Stopped: {error}.")
            self._can_replay = False
        except Crash:  # the world has ended, and keeps it among its faults
            self._can_replay = False
        if self.world.status != "playing":
            self.keep_profiles()
        else:
            self.keep_profiles_if_due(_LONGEST_UNSAVED)

    def replay(self) -> Replay | None:
        """The run so far, unless it could not be played again."""
        is_sound = self._can_replay and self.world.tick and not self.world.guard.faults
        return sealed(self._actions, self.loaded, self.world) if is_sound else None

    def has_changed_on_disk(self) -> bool:
        """Whether `reload` has anything to take up. Any thread may ask."""
        return (self._stamp_level(), self._stamp_mods()) != (self._level_stamps, self._mod_stamps)

    def reload(self) -> str:
        """Take up what was saved since the last call, and say what that was, or give ""."""
        level_stamps, mod_stamps = self._stamp_level(), self._stamp_mods()
        are_new_mods = mod_stamps != self._mod_stamps
        if level_stamps == self._level_stamps and not are_new_mods:
            return ""
        self._level_stamps, self._mod_stamps = level_stamps, mod_stamps
        self.keep_profiles()
        try:
            source = Source(self.loaded.source.path) if level_stamps else self.loaded.source
            seats = self.loaded.source.seats
            fresh = load_level(with_lineup(source, seats), self.loaded.chosen_mods)
            fresh = fresh.starting_with(self.loaded.given_values)
            if fresh.mods.faults and not self.loaded.mods.faults:
                raise GameError("\n".join(fault.place_and_cause for fault in fresh.mods.faults))
            is_same_level = _as_saved(fresh) == _as_saved(self.loaded)
            # After a failed load the world lacks the mod's components, so there is nothing to keep.
            # And a replay must begin with the very values that it names.
            has_new_start = are_new_mods and fresh.mods.registry.kept and not self.world.tick
            if not is_same_level or self.loaded.mods.faults or has_new_start:
                if fresh.level.settings.seed != self.loaded.level.settings.seed:
                    self.seed = seed_for_a_run(fresh.level, self._chosen_seed)
                self._begin(fresh)
            elif are_new_mods or fresh.mods.fingerprints != self.loaded.mods.fingerprints:
                self._carry_over(fresh)
        except GameError as error:
            self.broken_save = str(error)
            return ""
        self.broken_save = ""
        # The level may name other files now. Older stamps stand, so that no save is missed.
        self._mod_stamps = _with_older(self._stamp_mods(), mod_stamps)
        self._level_stamps = _with_older(self._stamp_level(), level_stamps)
        return "Mods reloaded" if are_new_mods and is_same_level else "Level reloaded"

    def _carry_over(self, fresh: LoadedLevel) -> None:
        sources = list(self.loaded.mods.sources.values())
        try:
            modules = [source.module for source in sources]
            self.world = carried_over(self.world, fresh.level, fresh.mods.registry, modules)
        except Exception as error:  # it runs the mods' constructors
            fault = Fault.of(error, sources[-1].name, (str(sources[-1].file), 1), "")
            advice = "" if isinstance(error, GameError) else " Give each new field a default."
            raise GameError(fault.place_and_cause + advice) from error
        self.loaded, self._can_replay = fresh, self.world.tick == 0
        if self.timeline is not None:
            self.allow_rewinding()

    def _stamp_level(self) -> Stamps:
        source = self.loaded.source
        pictures = {cutout.file for cutout in self.loaded.level.images.values()}
        files = [*source.files, *pictures, source.path.parent / MANIFEST]
        return stamps_of(files if source.is_from_disk else [])

    def _stamp_mods(self) -> Stamps:
        return stamps_of(path for mod in self.loaded.mods.sources.values() for path in mod.files())


def _as_saved(loaded: LoadedLevel) -> object:
    source = loaded.source
    is_converted = source.conversion and not source.link
    return "" if is_converted else source.text, source.table, loaded.level.images


def _with_older(latest: Stamps, older: Stamps) -> Stamps:
    return {path: older.get(path, stamp) for path, stamp in latest.items()}
