"""What the property panel lists, worked out from the declarations of the fields."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from game.components import Player, Position
from game.ecs.fields import About, FieldInfo, settings_of
from game.editor import regions, things
from game.editor.board import Board
from game.editor.fields import FormField
from game.editor.legend import table_at
from game.editor.shapes import Area
from game.editor.things import Thing
from game.editor.toml_edits import Keys
from game.editor.tools import Toolbox
from game.level.definitions import Table
from game.level.model import Settings
from game.level.schema import summary_of
from game.physics.tilemap import TileKind
from game.util import limits
from game.util.errors import GameError

Write = Callable[[Mapping[Keys, Any]], object]
_CELLS = About("Whole numbers are tile centres; fractions are allowed.", low=-1e4, high=1e4)
_SEAT = About("Hands this body to a player. Leave it empty for none.", low=1, high=limits.PLAYERS)
_FOR_IMPORTS = ("format", "own_tiles_from")  # settings that the file's maker decides, not its user
_SIDE = "The map grows or shrinks at its {}."
_MARGIN = "Adds this many {} at the {}. A negative number cuts them off."


@dataclass
class Section:
    title: str
    meaning: str = ""
    fields: list[FormField] = field(default_factory=list)
    remove: Callable[[], object] | None = None


@dataclass
class Form:
    sections: list[Section]
    addable: dict[str, Callable[[], object]] = field(default_factory=dict)  # components, by name


class Forms:
    def __init__(self, board: Board, toolbox: Toolbox) -> None:
        self._board, self._toolbox, self._document = board, toolbox, board.document

    def of_item(self) -> Form:
        """The selected thing, or else what the brush lays."""
        chosen, ink = self._toolbox.selection, self._toolbox.ink
        if isinstance(chosen, Thing):
            return self.of_thing(chosen)
        return self.of_tile(ink) if isinstance(ink, int) else self.of_prefab(str(ink.get("prefab")))

    def of_thing(self, thing: Thing) -> Form:
        def write(values: Mapping[Keys, Any]) -> None:
            self._toolbox.selection = things.change(self._document, thing, values)

        def put(axis: int, cells: float | None) -> None:
            by = 0 if cells is None else cells - (thing.column, thing.row)[axis]
            self._toolbox.move_thing(thing, *((by, 0), (0, by))[axis])

        prefab = FieldInfo("prefab", str, None, About("What it is made from.", names="prefab"))
        fields = self._fields([prefab, FieldInfo("player", int, None, _SEAT)], thing.entry, write)
        for axis, (name, cells) in enumerate((("column", thing.column), ("row", thing.row))):
            info = FieldInfo(name, float, 0, _CELLS)
            fields.append(
                FormField(info, round(cells, 6), False, self._board.rules, partial(put, axis))
            )
        form = self._components(thing.entry, thing.entry, write)
        form.sections.insert(
            0, Section(f"This {thing.name}", "Changes affect only this one.", fields)
        )
        return form

    def of_prefab(self, name: str) -> Form:
        if name not in self._board.rules.level.prefabs:
            return Form([Section("No prefab", "Select a thing to change its components.")])
        own, write = self._own("prefabs", name)
        form = self._components({"prefab": name}, own, write)
        meaning = f"Changes affect every {name} of this level. To change one, select it."
        form.sections.insert(0, Section(f"Every {name}", meaning))
        return form

    def of_tile(self, number: int) -> Form:
        kind = self._board.rules.level.tile_kinds.get(number, TileKind())
        infos = settings_of(TileKind).values()
        fields = self._fields(infos, *self._own("tile", str(number)), vars(kind))
        meaning = f"Friction: {settings_of(TileKind)['friction'].about.meaning}"
        return Form([Section(f"Tile {number}", meaning, fields)])

    def of_goal(self) -> Form:
        rules = self._board.rules
        infos = [
            FieldInfo(
                name,
                value_type,
                False if value_type is bool else None,
                About(
                    rules.definitions.goal_meanings[name],
                    low={int: 1, float: 0}.get(value_type),
                    words=rules.definitions.goal_words[name],
                ),
            )
            for name, value_type in sorted(rules.definitions.goal_types.items())
        ]
        meaning = "All that are set must be met. With none, the level is free play."
        return Form([Section("Goal", meaning, self._fields(infos, *self._own("goal")))])

    def of_level(self) -> Form:
        infos = [info for name, info in settings_of(Settings).items() if name not in _FOR_IMPORTS]
        settings = Section("Settings", "", self._fields(infos, *self._own()))
        return Form(
            [settings, Section("Size", "New ground is the floor tile.", self._size_fields())]
        )

    def add_tile_kind(self, name: str) -> None:
        number = max(39, *self._board.tiles.kinds) + 1  # low numbers are the game's own
        self._document.set(("tile", str(number)), {"name": name})
        self._toolbox.choose_ink(number)

    def add_prefab(self, name: str) -> None:
        """A variant of the selected thing or of the chosen prefab, or else an empty one."""
        if not name or name in self._board.rules.level.prefabs:
            raise GameError(f'There is already a prefab "{name}".' if name else "It needs a name.")
        chosen, ink = self._toolbox.selection, self._toolbox.ink
        like = chosen.entry if isinstance(chosen, Thing) else {} if isinstance(ink, int) else ink
        table = {"extends" if key == "prefab" else key: value for key, value in like.items()}
        table.pop("player", None)
        self._document.set(("prefabs", name), table or {"Sprite": {}})
        self._toolbox.choose_ink({"prefab": name})

    def _own(self, *place: str) -> tuple[Table, Write]:
        def write(values: Mapping[Keys, Any]) -> None:
            for keys, value in values.items():
                self._document.set((*place, *keys), value)

        return table_at(self._document.layout.rules, *place), write

    def _fields(
        self,
        infos: Iterable[FieldInfo],
        own: Table,
        write: Write,
        inherited: Mapping[str, Any] | None = None,
        under: Keys = (),
    ) -> list[FormField]:
        def set_value(info: FieldInfo, value: Any) -> None:
            dropped = [name for name in info.about.replaces if name in own and value is not None]
            write({(*under, name): None for name in dropped} | {(*under, info.name): value})

        values = {**(inherited or {}), **own}
        return [
            FormField(
                info,
                values.get(info.name, info.default),
                info.name in own,
                self._board.rules,
                partial(set_value, info),
            )
            for info in infos
        ]

    def _components(self, entry: Table, own: Table, write: Write) -> Form:
        rules, form = self._board.rules, Form([])
        recipe, present = rules.recipe(entry), rules.blueprint(entry).components
        for name, kind in sorted(rules.definitions.components.items()):
            infos = settings_of(kind).values()
            if recipe.get(kind) is not None or (kind in present and infos):
                fields = self._fields(infos, table_at(own, name), write, recipe.get(kind), (name,))
                is_only_own = name in own and not self._inherits(entry, own, kind)
                remove = partial(write, {(name,): None if is_only_own else False})
                place = 0 if is_only_own else len(form.sections)  # one just added is in view
                form.sections.insert(place, Section(name, summary_of(kind), fields, remove))
            elif kind not in (*present, Position, Player):
                form.addable[name] = partial(write, {(name,): {}})
        return form

    def _inherits(self, entry: Table, own: Table, kind: type) -> bool:
        """Whether the component would be there without the level's own mention of it."""
        rules, name = self._board.rules, entry.get("prefab")
        if own is not entry:  # a prefab's own table, over a built-in one or over what it extends
            if name in rules.definitions.prefabs:
                return True
            name = own.get("extends")
        return name is not None and rules.recipe({"prefab": name}).get(kind) is not None

    def _size_fields(self) -> list[FormField]:
        columns, rows = self._document.size
        areas: list[tuple[str, int, str, Callable[[int], Area]]] = [
            ("columns", columns, _SIDE.format("right"), lambda n: Area(0, 0, n, rows)),
            ("rows", rows, _SIDE.format("bottom"), lambda n: Area(0, 0, columns, n)),
            (
                "add_left",
                0,
                _MARGIN.format("columns", "left"),
                lambda n: Area(-n, 0, columns + n, rows),
            ),
            (
                "add_above",
                0,
                _MARGIN.format("rows", "top"),
                lambda n: Area(0, -n, columns, rows + n),
            ),
        ]

        def resize(area_for: Callable[[int], Area], count: int | None) -> None:
            if count is not None:
                regions.resize(self._document, area_for(count))
                self._toolbox.cancel()

        about = About(unit="tiles", high=limits.MAP_SIDE)
        return [
            FormField(
                FieldInfo(name, int, count, replace(about, meaning=meaning)),
                count,
                False,
                self._board.rules,
                partial(resize, area_for),
            )
            for name, count, meaning, area_for in areas
        ]
