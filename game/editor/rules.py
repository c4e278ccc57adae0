"""The tiles, prefabs and components that a level can use, with its mods' among them."""

from collections.abc import Sequence
from contextlib import suppress

from game.components import Controls
from game.ecs.entities import Blueprint
from game.editor.legend import table_at
from game.editor.opening import Origin
from game.engine.traits import Supplies
from game.level.definitions import Table
from game.level.model import Level
from game.level.prefabs import Prefabs, Recipe
from game.level.problems import Findings, TooManyProblems
from game.level.toml_text import line_text
from game.level.values import Validator
from game.loading import draft
from game.util.errors import GameError

_MAP_KEYS = ("tiles", "flips", "legend", "spawn")


def without_map(table: Table) -> Table:
    return {key: value for key, value in table.items() if key not in _MAP_KEYS}


class Rules:
    """Read from a level's tables without its map, so that the map's size costs nothing."""

    def __init__(self, origin: Origin, table: Table, chosen_mods: Sequence[str]) -> None:
        self.table = without_map(table)
        lines = [line_text(key, each) for key, each in self.table.items()]
        source = origin.source("\n".join([*lines, "tiles = [[0]]"]))
        found = draft(source, chosen_mods)
        if found.level is None:
            raise GameError(f"{origin.path}: {found.problems[0].message}")
        self.mods, self.definitions = found.mods, found.mods.registry.definitions
        self.level: Level = found.level  # its map and its spawns mean nothing
        line = source.line_of(("mods",))
        self.mod_problems = [str(fault) for fault in found.mods.faults] + [
            each.message for each in found.problems if "mods" in table and each.line == line
        ]

    def validator(self, findings: Findings) -> Validator:
        validator = Validator(findings, self.definitions)
        validator.names["prefab"] = self.level.prefabs
        return validator

    def _prefabs(self) -> Prefabs:
        own = table_at(self.table, "prefabs")
        return Prefabs(self.definitions, own, self.validator(Findings()), self.level.settings)

    def recipe(self, entry: Table) -> Recipe:
        """The fields that a thing has from its prefab and itself, less those that are invalid."""
        prefabs = self._prefabs()
        with suppress(TooManyProblems):
            recipe = prefabs.recipe(entry["prefab"], ()) if "prefab" in entry else {}
            return prefabs.with_components(recipe, entry, (), ("prefab", "player"))
        return {}

    def blueprint(self, entry: Table) -> Blueprint:
        return self._prefabs().blueprint(None, self.recipe(entry), ())

    def is_playable(self, entry: Table) -> bool:
        components = self.blueprint(entry).components
        foes = self.mods.registry.traits.kinds(Supplies, by="death")
        return Controls in components and components.keys().isdisjoint(foes)
