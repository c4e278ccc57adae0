"""Reading the legend and the spawn tables: what stands where when a level starts."""

from dataclasses import replace
from typing import Any

from game.components import Player, Position, Tag
from game.ecs.entities import Blueprint
from game.ecs.fields import About, FieldInfo, settings_of
from game.level.definitions import Table
from game.level.model import Settings, Spawn
from game.level.prefabs import Prefabs
from game.level.problems import Place
from game.level.tilemap import BUILT_IN_LEGEND, TileText
from game.level.values import INVALID, Validator, quoted
from game.util import limits

_CELLS = FieldInfo("at", float, 0.0, About(low=-1e4, high=1e4))
TAG = FieldInfo("tag", str, "", About("What rules call it. Several may share one.", defines="tag"))


class SpawnReader:
    def __init__(self, settings: Settings, prefabs: Prefabs, validator: Validator) -> None:
        self._settings, self._prefabs, self._validator = settings, prefabs, validator
        self._findings = validator.findings
        self._alike: dict[str, Blueprint] = {}  # thousands of tables often differ only in `at`
        self.tile_of = dict(BUILT_IN_LEGEND)
        self._blueprint_of: dict[str, Blueprint] = {}

    def read_legend(self, legend: Table) -> None:
        tile_field = replace(settings_of(Settings)["floor"], name="tile")
        for character, given in legend.items():
            place: Place = ("legend", character)
            if len(character) != 1:
                self._validator.unknown_key(place, "legend key (it must be one character)", ())
                continue
            entry = {"tile": given} if type(given) is int else given
            entry = self._validator.table(entry, place, quoted(character), '{ prefab = "apple" }')
            tile = entry.get("tile", self._settings.floor)
            tile = self._validator.value(tile_field, tile, (*place, "tile"), "tile")
            self.tile_of[character] = 0 if tile is INVALID else tile
            if entry.keys() - {"tile"}:
                self._blueprint_of[character] = self._blueprint(entry, place, "tile")

    def from_text(self, text: TileText) -> list[Spawn]:
        cells = text.cells_of(list(self._blueprint_of))
        if len(cells) > limits.ENTITIES:
            message = f"the map passes the limit of {limits.ENTITIES:,} live entities."
            self._findings.error(("tiles",), message)
            return []
        return [
            self._at(self._blueprint_of[text.rows[row][column]], column, row, text.place_of(row))
            for row, column in cells.tolist()
        ]

    def from_tables(self, tables: Any) -> list[Spawn]:
        if not isinstance(tables, list):
            self._findings.error(
                ("spawn",), "write [[spawn]], in double brackets, above each spawn."
            )
            return []
        if len(tables) > limits.SPAWN_TABLES:
            message = f"this passes the limit of {limits.SPAWN_TABLES:,} spawn tables."
            self._findings.error(("spawn", limits.SPAWN_TABLES), message)
            return []
        spawns = [self._from_table(table, ("spawn", n)) for n, table in enumerate(tables)]
        return [spawn for spawn in spawns if spawn]

    def _from_table(self, given: Any, place: Place) -> Spawn | None:
        table = self._validator.table(given, place, "a spawn", "[[spawn]]")
        blueprint = self._blueprint(table, place, "at")
        if "at" not in table:
            if "Position" in table and (position := blueprint.components.get(Position)):
                return Spawn(blueprint, position.x, position.y, place)
            self._findings.error(place, "this spawn needs a place, such as at = [5, 1].")
            return None
        at, place_of_at = table["at"], (*place, "at")
        if not isinstance(at, list) or len(at) != 2:
            self._findings.error(place_of_at, f"at must be [column, row], not {quoted(at)}.")
            return None
        column, row = (self._validator.value(_CELLS, each, place_of_at, "at") for each in at)
        if column is INVALID or row is INVALID:
            return None
        spawn = self._at(blueprint, column, row, place)
        if isinstance(exact := table.get("Position"), dict) and not self._findings.errors:
            return spawn._replace(
                x=float(exact.get("x", spawn.x)), y=float(exact.get("y", spawn.y))
            )
        return spawn

    def _at(self, blueprint: Blueprint, column: float, row: float, place: Place) -> Spawn:
        size = self._settings.tile_size
        return Spawn(blueprint, (column + 0.5) * size, (row + 0.5) * size, place)

    def _blueprint(self, table: Table, place: Place, own_key: str) -> Blueprint:
        likeness = repr({key: value for key, value in table.items() if key != own_key})
        if likeness in self._alike:
            return self._alike[likeness]
        errors, name = self._findings.errors, table.get("prefab")
        recipe = {} if name is None else self._prefabs.recipe(name, (*place, "prefab"))
        plain_keys = own_key, "prefab", "player", "tag"
        recipe = self._prefabs.with_components(recipe, table, place, plain_keys)
        if "tag" in table:
            tag = self._validator.value(TAG, table["tag"], (*place, "tag"), "tag")
            recipe[Tag] = None if tag in (INVALID, "") else {"name": tag}
        if "player" in table:
            field = settings_of(Player)["number"]
            number = self._validator.value(field, table["player"], (*place, "player"), "player")
            seat = {} if number is INVALID else {"number": number}
            recipe[Player] = (recipe.get(Player) or {}) | seat
        blueprint = self._prefabs.blueprint(name, recipe, place)
        if self._findings.errors == errors:
            self._alike[likeness] = blueprint
        return blueprint

    def walker_at(self, column: int, row: int) -> Spawn:
        walker = self._blueprint({"prefab": "walker", "player": 1}, ("tiles",), "at")
        return self._at(walker, column, row, ("tiles",))
