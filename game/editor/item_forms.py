"""The forms of what is selected, or of what the brush lays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.components import Player, Sprite
from game.ecs.fields import About, FieldInfo, settings_of
from game.editor import places, placing, things
from game.editor.board import Board
from game.editor.fields import FormField
from game.editor.form import (
    Button,
    Form,
    Option,
    Section,
    Write,
    component_sections,
    fields_for,
    section_of,
    tile_section,
)
from game.editor.legend import table_at
from game.editor.things import Thing
from game.editor.toml_edits import Keys
from game.editor.tools import Tool, Toolbox
from game.level import spawns
from game.level.definitions import Table
from game.physics.tilemap import TileKind
from game.util import limits

_CELLS = About("Whole numbers are tile centres; fractions are allowed.", low=-1e4, high=1e4)
_SEAT = About("Hands this body to a player. Leave it empty for none.", low=1, high=limits.PLAYERS)
_PREFAB = FieldInfo("prefab", str, None, About("What it is made from.", names="prefab"))
_MOST_NARROWINGS = 6


def _adding(options: Mapping[str, Option]) -> Button:
    return Button("Add a component", "Give it something more to be or to do.", options)


class ItemForms:
    def __init__(self, board: Board, toolbox: Toolbox) -> None:
        self._board, self._toolbox, self._document = board, toolbox, board.document

    def of_things(self, chosen: Sequence[Thing]) -> Form:
        toolbox, counts = self._toolbox, Counter(thing.name for thing in chosen)
        entries = list({repr(thing.entry): thing.entry for thing in chosen}.values())
        if len(chosen) == 1:
            head = Section(f"This {chosen[0].name}", "Changes affect only this one.")
        else:
            what = (
                f"{len(chosen)} × {chosen[0].name}" if len(counts) == 1 else f"{len(chosen)} things"
            )
            head = Section(what, "Changes affect them all. Only what they share is listed.")
        form = self._of_entries(head, entries, toolbox.change)
        if len(chosen) == 1:
            head.fields[1:1] = self._seat_fields(chosen[0])
            head.fields += self._place_fields(chosen[0])
            if places.routes_of(self._board.rules, chosen[0].entry):
                draw = partial(toolbox.choose_tool, Tool.ROUTE)
                head.buttons.append(Button("Draw its route", "Click its stops on the map.", draw))
        if len(counts) == 1:
            hint = f"Select every {chosen[0].name} of the level, to change them together."
            head.buttons.append(Button("Select all alike", hint, toolbox.select_alike))
            return form
        for name, count in counts.most_common(_MOST_NARROWINGS):
            narrow = partial(toolbox.select, [thing for thing in chosen if thing.name == name])
            head.buttons.append(Button(f"{count} × {name}", "Select only these.", narrow))
        return form

    def of_ink(self, ink: Table) -> Form:
        """One with values of its own, as the picker takes them, is not the prefab itself."""

        def write(values: Mapping[Keys, Any]) -> None:
            self._toolbox.ink = things.with_values(ink, values)

        if list(ink) == ["prefab"]:
            return self.of_prefab(str(ink["prefab"]))
        name, meaning = Thing(ink, 0, 0).name, "Changes affect only those that you place next."
        return self._of_entries(Section(f"The next {name}", meaning), [ink], write)

    def of_prefab(self, name: str) -> Form:
        rules = self._board.rules
        if name not in rules.level.prefabs:
            return Form([Section("No prefab", "Select a thing to change its components.")])
        own, write_own = section_of(self._board, "prefabs", name)
        is_declared = name in table_at(self._document.layout.rules, "prefabs")
        starts_afresh = name in rules.definitions.later_prefabs

        def write(values: Mapping[Keys, Any]) -> None:
            if starts_afresh and not is_declared:
                write_own({("extends",): name})
            write_own(values)

        def inherits(kind: type) -> bool:
            is_built_on = name in rules.definitions.prefabs and not starts_afresh
            base = own.get("extends")
            return is_built_on or bool(
                base and rules.recipe({"prefab": base}).get(kind) is not None
            )

        entry = {"prefab": name}
        sections, add = component_sections(self._board, [entry], [own], write, inherits)
        meaning = f"Changes affect every {name} of this level. To change one, select it."
        head = Section(
            f"Every {name}", meaning, self._picture([entry], [own], write), buttons=[_adding(add)]
        )
        return Form([head, *sections])

    def of_tile(self, number: int) -> Form:
        kind = self._board.rules.level.tile_kinds.get(number, TileKind())
        own, write = tile_section(self._board, number)
        fields = fields_for(self._board, settings_of(TileKind).values(), [own], write, [vars(kind)])
        meaning = f"Friction: {settings_of(TileKind)['friction'].about.meaning}"
        return Form([Section(f"Tile {number}", meaning, fields)])

    def _of_entries(self, head: Section, entries: Sequence[Table], write: Write) -> Form:
        rules = self._board.rules

        def inherits(kind: type) -> bool:
            bases = [{"prefab": entry["prefab"]} for entry in entries if "prefab" in entry]
            return any(rules.recipe(base).get(kind) is not None for base in bases)

        head.fields = fields_for(self._board, [_PREFAB, spawns.TAG], entries, write)
        head.fields[0] = replace(head.fields[0], is_needed=True)
        head.fields += self._picture(entries, entries, write)
        sections, add = component_sections(self._board, entries, entries, write, inherits)
        head.buttons.append(_adding(add))
        return Form([head, *sections])

    def _picture(
        self, entries: Sequence[Table], owns: Sequence[Table], write: Write
    ) -> list[FormField]:
        """The Sprite's own field, at the top of the form."""
        bases = [self._board.rules.recipe(entry).get(Sprite) or {} for entry in entries]
        given, info = [table_at(own, "Sprite") for own in owns], settings_of(Sprite)["image"]
        return fields_for(self._board, [info], given, write, bases, ("Sprite",))

    def _seat_fields(self, thing: Thing) -> list[FormField]:
        board, entry, change = self._board, thing.entry, self._toolbox.change
        if not (board.rules.is_playable(entry) or "player" in entry):
            return []
        (seat,) = fields_for(board, [FieldInfo("player", int, None, _SEAT)], [entry], change)
        strength = (board.rules.recipe(entry).get(Player) or {}).get("bot", "none")
        given = table_at(entry, "Player")

        def hand_over(bot: str | None) -> None:
            values: dict[Keys, Any] = {placing.BOT: bot}
            if bot in (None, "none") and list(given) == ["bot"]:
                values = {("Player",): None}
            elif bot and not ("player" in entry or Player in board.rules.recipe(entry)):
                values["player",] = placing.free_seat(board, thing.spot, for_rival=bot != "none")
            change(values)

        rival = replace(settings_of(Player)["bot"], name="rival")
        return [seat, FormField(rival, strength, "bot" in given, board, hand_over)]

    def _place_fields(self, thing: Thing) -> list[FormField]:
        def put(axis: int, cells: float | None) -> None:
            by = 0 if cells is None else cells - (thing.column, thing.row)[axis]
            self._toolbox.select([thing])
            self._toolbox.move(*((by, 0), (0, by))[axis])

        return [
            FormField(
                FieldInfo(name, float, 0, _CELLS), round(at, 6), False, self._board, partial(put, n)
            )
            for n, (name, at) in enumerate((("column", thing.column), ("row", thing.row)))
        ]
