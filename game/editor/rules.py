"""The tiles, prefabs and components that a level can use, with its mods' among them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from game.components import Controls, Velocity
from game.ecs.entities import Blueprint
from game.ecs.fields import settings_of
from game.editor.legend import table_at
from game.editor.opening import Origin
from game.engine.traits import Supplies, Trait
from game.level.definitions import Table
from game.level.model import Level
from game.level.prefabs import Prefabs, Recipe
from game.level.problems import Findings, TooManyProblems
from game.level.spawns import TAG
from game.level.toml_text import line_text
from game.level.values import Validator
from game.loading import draft
from game.util.errors import GameError

T = TypeVar("T", bound=Trait)
_MAP_KEYS = ("tiles", "flips", "legend", "spawn", "zone", "when")


def without_map(table: Table) -> Table:
    return {key: value for key, value in table.items() if key not in _MAP_KEYS}


class Rules:
    """Read from a level's tables without its map, so that the map's size costs nothing."""

    def __init__(
        self, origin: Origin, table: Table, chosen_mods: Sequence[str], link: str = ""
    ) -> None:
        """`link` is the line that names the level's `map`, whose tiles and pictures it has too."""
        self.table = without_map(table)
        lines = [line_text(key, each) for key, each in self.table.items()]
        source = origin.source("\n".join([*lines, link or "tiles = [[0]]"]))
        found = draft(source, chosen_mods)
        if found.level is None:
            raise GameError(f"{origin.path}: {found.problems[0].message}")
        self.mods, self.definitions = found.mods, found.mods.registry.definitions
        self.level: Level = found.level  # its map and its spawns mean nothing
        self._own_prefabs = table_at(found.source.table, "prefabs")  # its pack's and map's too
        self._blueprints: dict[str, Blueprint] = {}
        line = source.line_of(("mods",))
        self.mod_problems = [str(fault) for fault in found.mods.faults] + [
            each.message for each in found.problems if "mods" in table and each.line == line
        ]

    def validator(self, findings: Findings) -> Validator:
        validator = Validator(findings, self.definitions)
        validator.names["prefab"] = self.level.prefabs
        return validator

    def _prefabs(self) -> Prefabs:
        validator = self.validator(Findings())
        return Prefabs(self.definitions, self._own_prefabs, validator, self.level.settings)

    def recipe(self, entry: Table) -> Recipe:
        """The fields that a thing has from its prefab and itself, less those that are invalid."""
        prefabs = self._prefabs()
        with suppress(TooManyProblems):
            recipe = prefabs.recipe(entry["prefab"], ()) if "prefab" in entry else {}
            return prefabs.with_components(recipe, entry, (), ("prefab", "player", TAG.name))
        return {}

    def blueprint(self, entry: Table) -> Blueprint:
        if (likeness := repr(entry)) not in self._blueprints:
            self._blueprints[likeness] = self._prefabs().blueprint(None, self.recipe(entry), ())
        return self._blueprints[likeness]

    def traits(self, entry: Table, trait: type[T]) -> list[T]:
        return self.mods.registry.traits.of(self.blueprint(entry).components, trait)

    def setting_behind(
        self, entry: Table, trait: Trait, probe: str | int, shows: Callable[[Any], bool]
    ) -> tuple[str, str] | None:
        """The component and the field that decide something about one of a thing's traits.

        A trait's values are functions of its component, so each field is tried with the probe.
        """
        kind, given = trait.kind, self.recipe(entry).get(trait.kind) or {}
        for name, info in settings_of(kind).items():
            if info.type is type(probe):
                with suppress(Exception):  # a mod's __post_init__ may raise anything
                    tried = {kind: kind(**given | {name: probe})}
                    if any(map(shows, self.mods.registry.traits.of(tried, type(trait)))):
                        return self.definitions.name_of(kind), name
        return None

    def is_playable(self, entry: Table) -> bool:
        components = self.blueprint(entry).components
        foes = self.mods.registry.traits.kinds(Supplies, by="death")
        return {Controls, Velocity} <= components.keys() and components.keys().isdisjoint(foes)
