"""The forms of rules and zones. Every word comes from its declaration, so a mod's work too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, replace
from functools import partial
from typing import Any, Literal

from game.ecs.fields import FieldInfo, settings_of
from game.editor import names, words
from game.editor.board import Board
from game.editor.fields import FormField
from game.editor.form import (
    Button,
    Form,
    Option,
    Section,
    component_sections,
    fields_for,
    section_of,
)
from game.editor.legend import table_at, tables_in
from game.editor.toml_edits import Keys
from game.editor.tools import Toolbox
from game.editor.words import DO, UNLESS, Written
from game.editor.zones import Zone, zones_of
from game.level import rules as declared
from game.level.definitions import Table
from game.level.rules import RuleSettings, Word
from game.level.schema import summary_of
from game.util.errors import GameError

_ABOUT = "A rule does something when all of its conditions hold: once, unless it repeats."


class RuleForms:
    def __init__(self, board: Board, toolbox: Toolbox) -> None:
        self._board, self._toolbox, self._document = board, toolbox, board.document
        self._opened: int | None = None
        self.openings = 0  # counts them, so that the panel can follow

    @property
    def _listed(self) -> list[Table]:
        return tables_in(self._document.layout.rules, "when")

    @property
    def chosen(self) -> int | None:
        """The number of the rule that is open. An undo may have taken it away."""
        return (
            self._opened if self._opened is not None and self._opened < len(self._listed) else None
        )

    def open(self, number: int | None) -> None:
        self._opened, self.openings = number, self.openings + 1

    def form(self) -> Form:
        if (number := self.chosen) is not None:
            return self._of_rule(number)
        new = Button("New rule", "Choose what sets it off.", self._beginnings())
        head = Section("Rules", _ABOUT, buttons=[new], lines=[] if self._listed else [_ABOUT])
        return Form([head, *map(self._card, range(len(self._listed)))])

    def of_zone(self, zone: Zone) -> Form:
        own, write = section_of(self._board, "zone", zone.number)

        def change(values: Mapping[Keys, Any]) -> None:
            if not all(values.values()):
                raise GameError("A zone needs a name and a rectangle.")
            write(values)
            changed = next(each for each in zones_of(self._document) if each.number == zone.number)
            names.rename(self._board, names.ZONE, zone.name, changed.name)
            self._toolbox.selection = changed

        fields = fields_for(self._board, settings_of(declared.Zone).values(), [own], change)
        head = Section("This zone", "Rules can ask who is in it, and act within it.")
        head.fields, head.remove = (
            [replace(f, is_needed=True) for f in fields],
            self._toolbox.delete,
        )
        for word in self._board.rules.definitions.conditions.values():
            if word.form is None and word.fields[word.name].about.refers_to == names.ZONE:
                begin = partial(self._add_rule, word, {word.name: zone.name})
                head.buttons.append(Button(f"New rule: when {word.name}", word.meaning, begin))
        cards = [
            self._card(number)
            for number, rule in enumerate(self._listed)
            if any(
                info.about.refers_to == names.ZONE and value == zone.name
                for clause in words.clauses(self._board.rules, rule)
                for info, value in clause.values()
            )
        ]
        return Form([head, *cards])

    def _title(self, number: int) -> str:
        name = self._listed[number].get("name")
        return f"Rule {number + 1}" + (f": {name}" if name else "")

    def _card(self, number: int) -> Section:
        rules, rule = self._board.rules, self._listed[number]
        parts = {
            "When": words.conditions(rules, rule),
            "Unless": words.conditions(rules, rule, is_negated=True),
            "Do": words.effects(rules, rule),
        }
        texts = {label: "; ".join(map(_wording, clauses)) for label, clauses in parts.items()}
        return Section(
            self._title(number),
            "Click to open it, and to see it on the map.",
            remove=partial(self._remove_rule, number),
            lines=[f"{label}: {text}" for label, text in texts.items() if text],
            open=partial(self.open, number),
        )

    def _of_rule(self, number: int) -> Form:
        rules, rule = self._board.rules, self._listed[number]
        back = Button("All rules", "Back to the list.", partial(self.open, None))
        new = Button("New rule", "Choose what sets it off.", self._beginnings())
        remove = partial(self._remove_rule, number)
        sections = [Section(self._title(number), _ABOUT, remove=remove, buttons=[back, new])]
        sections.append(
            Section("When", "All of these must hold. With none, it fires at the start.")
        )
        sections += self._rows(number, words.conditions(rules, rule))
        if barred := self._rows(number, words.conditions(rules, rule, is_negated=True)):
            sections += [Section("Unless", "None of these may hold."), *barred]
        asked = rules.definitions.conditions
        more = self._options(asked, partial(self._add_condition, number, ()))
        fewer = self._options(asked, partial(self._add_condition, number, (UNLESS,)))
        buttons = [
            Button("Add a condition", "Something more that must hold.", more),
            Button("Add an unless", "Something that must not hold.", fewer),
        ]
        sections += [Section("", buttons=buttons), Section("Do", "These happen, in this order.")]
        sections += self._rows(number, effects := list(words.effects(rules, rule)))
        doable = self._options(rules.definitions.effects, partial(self._add_effect, number))
        buttons = [Button("Add an effect", "Something more that it does.", doable)]
        if effects and (place := _place_field(last := effects[-1].word)):
            add = partial(self._add_effect, number, last)
            again = partial(self._asking, [place], effects[-1].table, add)
            buttons.append(
                Button("Again elsewhere", f"The last {last.name}, at one more place.", again)
            )
        own, write = section_of(self._board, "when", number)
        settings = fields_for(self._board, settings_of(RuleSettings).values(), [own], write)
        return Form(
            [*sections, Section("", buttons=buttons), Section("How often", _ABOUT, settings)]
        )

    def _rows(self, number: int, clauses: Iterable[Written]) -> list[Section]:
        return [section for clause in clauses for section in self._clause(number, clause)]

    def _clause(self, number: int, clause: Written) -> list[Section]:
        """Its word heads it, with the word's own value beside it."""
        word, (_, write) = clause.word, section_of(self._board, "when", number, *clause.keys)

        def remove() -> None:
            for keys in clause.whole:
                self._document.set(("when", number, *keys), None)

        infos = [info for info in word.fields.values() if not info.about.holds_components]
        infos.sort(key=lambda info: info.name != word.name)
        fields = fields_for(self._board, infos, [clause.table], write)
        section = Section("", word.meaning, [replace(each, is_detail=True) for each in fields])
        if word.name in word.fields:
            section.fields[0] = replace(fields[0], remove=remove, is_needed=True)
        else:
            section.label, section.remove = word.name, remove
        if not word.component_field:
            return [section]
        given = {key: value for key, value in clause.table.items() if key[:1].isupper()}
        parts, add = component_sections(self._board, [given], [given], write, lambda _: False)
        parts += [
            Section(f"No {name}", "It is taken away.", remove=partial(write, {(name,): None}))
            for name in given
            if given[name] is False
        ]
        less = {
            name: Option(summary_of(kind), partial(write, {(name,): False}))
            for name, kind in sorted(self._board.rules.definitions.components.items())
        }
        options = {**add, **{f"No {name}": each for name, each in less.items()}}
        section.links.append(Button("components", "Give them one, or take one away.", options))
        shown = [each for each in parts if each.title.removeprefix("No ") in given]
        return [section, *(replace(each, is_detail=True) for each in shown)]

    def _beginnings(self) -> dict[str, Option]:
        options = self._options(self._board.rules.definitions.conditions, self._add_rule)
        return options | {"at the start": Option("It needs no condition.", self._add_rule)}

    def _options(
        self, listed: Mapping[str, Word], add: Callable[[Word, Table], object]
    ) -> dict[str, Option]:
        return {
            name: Option(
                word.meaning.replace("`", ""),
                partial(
                    self._asking, _first_questions(word), _for_a_start(word), partial(add, word)
                ),
            )
            for name, word in sorted(listed.items())
        }

    def _asking(
        self, infos: Sequence[FieldInfo], given: Table, finish: Callable[[Table], object]
    ) -> object:
        """A field for each in turn. Nothing is written until the last has been answered."""
        if not infos:
            return finish(given)
        info = replace(infos[0], default=MISSING)

        def answer(value: Any) -> object:
            kept = {key: each for key, each in given.items() if key not in info.about.replaces}
            return self._asking(infos[1:], kept | {info.name: value}, finish)

        return FormField(info, None, False, self._board, answer, is_needed=True)

    def _add_rule(self, word: Word | None = None, values: Table | None = None) -> None:
        condition = (
            {word.name: values if word.form else values[word.name]} if word and values else {}
        )
        self.open(len(self._listed))
        self._document.set(("when", len(self._listed)), condition | {DO: []})

    def _remove_rule(self, number: int) -> None:
        self._document.set(("when", number), None)
        self.open(None)

    def _add_condition(self, number: int, above: Keys, word: Word, values: Table) -> None:
        keys = ("when", number, *above, word.name)
        had = table_at(self._listed[number], *above).get(word.name)
        if had is None:
            self._document.set(keys, values if word.form else values[word.name])
        elif word.form:
            self._document.set(keys, [*(had if isinstance(had, list) else [had]), values])
        else:
            raise GameError(f"This rule has {word.name} already. Change that, or add a rule.")

    def _add_effect(self, number: int, _word: Word, values: Table) -> None:
        keys, had = ("when", number, DO), self._listed[number].get(DO)
        if not isinstance(had, list):
            self._document.set(keys, [])
        for table in [had, values] if isinstance(had, dict) else [values]:
            self._document.set((*keys, len(self._listed[number][DO])), table)


def _place_field(word: Word) -> FieldInfo | None:
    return next((info for info in word.fields.values() if info.about.place), None)


def _for_a_start(word: Word) -> Table:
    """A word whose value is yes or no is added as yes."""
    own = word.fields.get(word.name)
    return {word.name: True} if own and own.type in (bool, Literal[True]) else {}


def _first_questions(word: Word) -> list[FieldInfo]:
    """Its own value, and where it acts. Of a word that is a table, the names in it."""
    fields = list(word.fields.values())
    if word.name not in word.fields:
        asked = [each for each in fields if each.about.refers_to or each.default is MISSING]
        return asked or fields[:1]
    own = word.fields[word.name]
    zones = [each for each in fields if each.about.refers_to == names.ZONE and each is not own]
    where = zones[0] if zones and own.about.refers_to == names.TILE else _place_field(word)
    asked = [own, *(e for e in fields if e is not own and (e is where or e.default is MISSING))]
    return asked[len(_for_a_start(word)) :]


def _wording(clause: Written) -> str:
    def text(value: Any) -> str:
        return ", ".join(map(text, value)) if isinstance(value, list) else str(value)

    given = clause.table.items()
    parts = [
        name if isinstance(value, bool | dict) else f"{name} {text(value)}" for name, value in given
    ]
    return " ".join(parts if clause.word.name in clause.table else [f"{clause.word.name}:", *parts])
