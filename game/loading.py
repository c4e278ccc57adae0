"""A level file and its mods become a World."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from game.engine.kept import KeptValues
from game.engine.world import World
from game.level.definitions import Table, asset_tables
from game.level.lineup import without_empty_seats
from game.level.model import Level
from game.level.pack import Shared
from game.level.play import Play
from game.level.problems import Findings, LevelError, Problem, TooManyProblems
from game.level.reading import read_level
from game.level.seeds import fixed_seed
from game.level.source import Source
from game.modding.loading import LoadedMods
from game.outlook.plot import can_be_won_by_rule
from game.util.errors import GameError
from game.util.text import as_word


@dataclass(frozen=True)
class Draft:
    """A level as far as it could be read, and all that is wrong with it."""

    source: Source
    mods: LoadedMods
    level: Level | None
    problems: list[Problem]


@dataclass(frozen=True, eq=False)
class LoadedLevel:
    """A level that is fit to play, with its mods loaded."""

    source: Source
    chosen_mods: tuple[str, ...]  # beyond those that the level names
    mods: LoadedMods
    level: Level
    warnings: list[Problem]
    given_values: KeptValues = field(default_factory=dict)  # for the mods' profiles and settings

    def new_world(self, seed: int | None = None) -> World:
        seed = fixed_seed(self.level) if seed is None else seed
        world = World(self.level, self.mods.registry, seed)
        world.guard.faults += self.mods.faults
        for kind, kept in self.mods.registry.kept.items():
            world.resources[kind] = kept.decode(self.starting_values[kept.name])[0]
        world.populate()
        return world

    def starting_with(self, values: KeptValues) -> "LoadedLevel":
        """The same level, with these in place of the defaults of profiles and settings."""
        return replace(self, given_values=values) if self.mods.registry.kept else self

    @cached_property
    def starting_values(self) -> KeptValues:
        """Every field of them all. What was given may go by the bare name of its class."""
        given = self.given_values
        return {
            kept.name: kept.completed(given.get(kept.name) or given.get(kind.__name__) or {})
            for kind, kept in self.mods.registry.kept.items()
        }

    @cached_property
    def changed_settings(self) -> KeptValues:
        """The mods' settings that decide play, and are not at their defaults."""
        changed = {
            kept.name: self.play.of(kept.decode(self.starting_values[kept.name])[0])
            for kept in self.mods.registry.kept.values()
            if kept.purpose == "settings"
        }
        return {name: values for name, values in changed.items() if values}

    @property
    def chosen_names(self) -> list[str]:
        return list(self.mods.chosen)

    @cached_property
    def play(self) -> Play:
        return Play(self.level, self.mods.registry.definitions.components)

    @cached_property
    def fingerprint(self) -> str:
        """A word for the level and one for each mod, which change with how they play."""
        level = self.play.fingerprint(self.source.table if self.mods.sources else None)
        mods = [f"{as_word(name)}:{code[:12]}" for name, code in self.mods.fingerprints.items()]
        return " ".join([level[:16], *mods])

    @property
    def extra_mods(self) -> list[str]:
        """The mods that are on although the level does not ask for them."""
        return [name for name in self.mods.chosen if name not in self.level.settings.mods]

    @property
    def has_goal(self) -> bool:
        registry = self.mods.registry
        are_limits = all(registry.goal_info[name].is_limit for name in self.level.goal)
        return not are_limits or can_be_won_by_rule(self.level, registry)

    def reload(self) -> "LoadedLevel":
        """For a restart. Mods are imported again, so that nothing in their globals carries over."""
        if not self.mods.sources:
            return self
        return load_level(self.source, self.chosen_mods).starting_with(self.given_values)


def draft(source: Source, chosen_mods: Sequence[str] = ()) -> Draft:
    """Raises GameError only for a fault in `chosen_mods`; the level's own are problems."""
    named, mods = source.table.get("mods"), LoadedMods()
    needed = [name for name in named if isinstance(name, str)] if isinstance(named, list) else []
    if source.built_ins:
        mods.registry.definitions.go_back_to(source.built_ins)
    try:
        mods.load(needed, chosen_mods)
    except GameError as error:
        if not needed:
            raise
        findings = Findings(names_may_be_missing=True)
        findings.error(("mods",), str(error))
    else:
        has_failed_mods = mods.sources.keys() != set(mods.registry.mods)
        # A replay lacks the level's own pictures, and its mods may have lost a field since.
        findings = Findings(names_may_be_missing=has_failed_mods or bool(source.built_ins))
    return _draft(source, mods, findings)


def draft_without_mods(source: Source) -> Draft:
    """No code of theirs runs. If the level names any, an unknown name is only a warning."""
    findings = Findings(names_may_be_missing=bool(source.table.get("mods")))
    return _draft(source, LoadedMods(), findings)


def _draft(source: Source, mods: LoadedMods, earlier: Findings) -> Draft:
    """A Tiled map is read again for as long as values that were meant for others spoil it."""
    if source.conversion:
        source = source.with_prefabs(_more_prefabs(Shared(source), mods))
    while True:
        shared, findings = Shared(source), deepcopy(earlier)
        level = _read(shared.source, mods, findings)
        if (mended := source.without_faults(findings)) is None:
            return Draft(shared.source, mods, level, shared.problems(shared.source, findings))
        source = mended


def _more_prefabs(shared: Shared, mods: LoadedMods) -> dict[str, list[Table]]:
    """Those that mods or a pack declare or change."""
    definitions, built_in = mods.registry.definitions, asset_tables("prefabs/*.toml")
    tables = {
        name: [each.table for each in layers]
        for name, layers in definitions.prefabs.items()
        if name not in definitions.later_prefabs
        and [each.table for each in layers] != [built_in.get(name)]
    }
    for name, table in shared.prefabs.items():
        is_new = name in definitions.later_prefabs and table.get("extends") != name
        known = () if is_new else definitions.prefabs.get(name, ())
        tables[name] = [*(each.table for each in known), table]
    return tables


def _read(source: Source, mods: LoadedMods, findings: Findings) -> Level | None:
    """The level's own pictures and sounds join those of the game and its mods."""
    definitions, level = mods.registry.definitions, None
    with suppress(TooManyProblems):
        level = read_level(source, definitions, findings)
    if level:
        definitions.images.update(level.images)
        definitions.sounds.update(level.sounds)
        definitions.music.update(level.music)
    return level and without_empty_seats(level, source.seats)


def preview(source: Source) -> World | None:
    """A world fit only for a picture of the level. No mod is loaded, so no code of theirs runs."""
    mods, findings = LoadedMods(), Findings(names_may_be_missing=True)
    with suppress(GameError):
        found = _draft(source, mods, findings)
        if found.level and not any(problem.severity == "error" for problem in found.problems):
            return LoadedLevel(found.source, (), mods, found.level, []).new_world()
    return None


def load_level(source: Source | Path, chosen_mods: Sequence[str] = ()) -> LoadedLevel:
    source = source if isinstance(source, Source) else Source(source)
    found = draft(source, chosen_mods)
    if found.level is None or any(problem.severity == "error" for problem in found.problems):
        raise LevelError(source.path, found.problems)
    return LoadedLevel(found.source, tuple(chosen_mods), found.mods, found.level, found.problems)
