"""The forms of the panel's tabs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.ecs.fields import About, FieldInfo, settings_of
from game.editor import regions
from game.editor.board import Board
from game.editor.fields import FormField
from game.editor.form import Form, Section, fields_for, section_of, tile_section
from game.editor.item_forms import ItemForms
from game.editor.rule_forms import RuleForms
from game.editor.shapes import Area
from game.editor.things import Thing
from game.editor.tools import Toolbox
from game.editor.zones import Zone
from game.level.model import Settings
from game.physics.tilemap import TileKind
from game.util import limits
from game.util.errors import GameError
from game.util.text import numbered

_FOR_IMPORTS = ("format", "own_tiles_from")  # settings that the file's maker decides, not its user
_SIDE = "The map grows or shrinks at its {}."
_MARGIN = "Adds this many {} at the {}. A negative number cuts them off."


class Forms:
    def __init__(self, board: Board, toolbox: Toolbox) -> None:
        self._board, self._toolbox, self._document = board, toolbox, board.document
        self._items, self.rules = ItemForms(board, toolbox), RuleForms(board, toolbox)

    def of_item(self) -> Form:
        """What is selected, or else what the brush lays."""
        toolbox, ink = self._toolbox, self._toolbox.ink
        if isinstance(toolbox.selection, Zone):
            return self.rules.of_zone(toolbox.selection)
        if chosen := toolbox.chosen_things:
            return self._items.of_things(chosen)
        return self._items.of_tile(ink) if isinstance(ink, int) else self._items.of_ink(ink)

    def of_rules(self) -> Form:
        return self.rules.form()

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
        own, write = section_of(self._board, "goal")
        return Form(
            [
                Section(
                    "Goal",
                    meaning,
                    fields_for(self._board, infos, [own], write, [rules.level.goal]),
                )
            ]
        )

    def of_level(self) -> Form:
        infos = [info for name, info in settings_of(Settings).items() if name not in _FOR_IMPORTS]
        own, write = section_of(self._board)
        in_force = vars(self._board.rules.level.settings)  # its theme or its map may give some
        fields = fields_for(self._board, infos, [own], write, [in_force])
        looks = [each for each in fields if each.info.about.role == "look"]
        rest = [each for each in fields if each.info.about.role != "look"]
        sections = [
            Section("Look", "How it is shown and heard.", [*looks, self._smooth_walls()]),
            Section("Settings", "How it plays.", rest),
        ]
        if not self._document.linked_map:
            sections.append(Section("Size", "New ground is the floor tile.", self._size_fields()))
        return Form(sections)

    def _smooth_walls(self) -> FormField:
        """The tiles' own `smooth`, for every kind of wall at once."""
        walls = {n: kind for n, kind in self._board.rules.level.tile_kinds.items() if kind.blocks}

        def smooth(is_on: bool | None) -> None:
            for number in walls:
                own, write = tile_section(self._board, number)
                write({() if list(own) == ["smooth"] and not is_on else ("smooth",): is_on or None})

        is_smooth = all(kind.smooth for kind in walls.values())
        info = replace(settings_of(TileKind)["smooth"], name="smooth walls")
        return FormField(info, is_smooth, is_smooth, self._board, smooth)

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
        table = {key: value for key, value in table.items() if key not in ("player", "tag")}
        self._document.set(("prefabs", name), table or {"Sprite": {}})
        self._toolbox.choose_ink({"prefab": name})

    def add_tile_showing(self, image: str) -> None:
        self.add_tile_kind(image)
        self._document.set(("tile", str(self._toolbox.ink), "image"), image)

    def add_prefab_showing(self, image: str) -> None:
        """A tile wide, and only to be seen until it is given more components."""
        taken = self._board.rules.level.prefabs
        name = next(name for name in numbered(image, "_") if name not in taken)
        sprite = {"image": image, "width": round(self._board.tiles.size), "upright": True}
        self._document.set(("prefabs", name), {"Sprite": sprite})
        self._toolbox.choose_ink({"prefab": name})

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
                regions.resize(self._board, area_for(count))
                self._toolbox.cancel()

        about = About(unit="tiles", high=limits.MAP_SIDE)
        return [
            FormField(
                FieldInfo(name, int, count, replace(about, meaning=meaning)),
                count,
                False,
                self._board,
                partial(resize, area_for),
            )
            for name, count, meaning, area_for in areas
        ]
