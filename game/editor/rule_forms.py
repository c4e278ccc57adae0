"""The forms of rules and zones. Every word comes from its declaration, so a mod's work too."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.ecs.fields import settings_of
from game.editor import names, rule_edits, words
from game.editor.board import Board
from game.editor.form import (
    Button,
    Form,
    Link,
    Option,
    Section,
    change_sections,
    fields_for,
    section_of,
)
from game.editor.toml_edits import Keys
from game.editor.tools import Toolbox
from game.editor.words import DO, UNLESS, Written
from game.editor.zones import Zone, zones_of
from game.level import rules as declared
from game.level.definitions import Table
from game.level.rules import RuleSettings, Word
from game.util.errors import GameError

_ABOUT = "A rule does something when all of its conditions hold: once, unless it repeats."
_THEN = "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"  # the game's font has no arrow


class RuleForms:
    def __init__(self, board: Board, toolbox: Toolbox) -> None:
        self._board, self._toolbox, self._document = board, toolbox, board.document
        self._opened: int | None = None
        self.unfolded: Keys | None = None  # the effect of that rule which shows all its fields
        self.openings = 0  # counts them, so that the panel can follow

    @property
    def _listed(self) -> list[Table]:
        return rule_edits.rules_of(self._document)

    @property
    def chosen(self) -> int | None:
        """The number of the rule that is open. An undo may have taken it away."""
        return (
            self._opened if self._opened is not None and self._opened < len(self._listed) else None
        )

    def open(self, number: int | None) -> None:
        self._opened, self.unfolded, self.openings = number, None, self.openings + 1

    def form(self) -> Form:
        if (number := self.chosen) is not None:
            return self._of_rule(number)
        new = self._new_rule()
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
                begin = partial(self._begin, word, {word.name: zone.name})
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
        lines = [f"When {_wording(each)}" for each in words.conditions(rules, rule)]
        lines += [f"Unless {_wording(each)}" for each in words.conditions(rules, rule, True)]
        lines += [f"{_THEN} {_wording(each)}" for each in words.effects(rules, rule)]
        meaning = "Click to open it, and to see it on the map."
        remove, show = partial(self._remove_rule, number), partial(self.open, number)
        return Section(self._title(number), meaning, remove=remove, lines=lines, open=show)

    def _of_rule(self, number: int) -> Form:
        board, rules, rule = self._board, self._board.rules, self._listed[number]
        back = Button("All rules", "Back to the list.", partial(self.open, None))
        remove = partial(self._remove_rule, number)
        head = Section(self._title(number), _ABOUT, remove=remove, buttons=[back, self._new_rule()])
        sections = [head, Section("When", "All must hold. With none, it fires at the start.")]
        sections += self._rows(number, words.conditions(rules, rule))
        if barred := self._rows(number, words.conditions(rules, rule, is_negated=True)):
            sections += [Section("Unless", "None of these may hold."), *barred]
        more, fewer = (
            rule_edits.options(
                board, rules.definitions.conditions, partial(self._add_condition, number, above)
            )
            for above in ((), (UNLESS,))
        )
        buttons = [
            Button("Add a condition", "Something more that must hold.", more),
            Button("Add an unless", "Something that must not hold.", fewer),
        ]
        sections += [Section("", buttons=buttons), Section("Do", "These happen, in this order.")]
        sections += self._rows(number, effects := list(words.effects(rules, rule)))
        buttons = [self._new_effect(number)]
        if effects and (place := rule_edits.place_field(last := effects[-1].word)):
            add = partial(self._add_effect, number, last)
            again = partial(rule_edits.asking, board, [place], effects[-1].table, add)
            buttons.append(Button("Again elsewhere", f"One more such {last.name}.", again))
        own, write = section_of(board, "when", number)
        settings = fields_for(board, settings_of(RuleSettings).values(), [own], write)
        return Form([*sections, Section("", buttons=buttons), Section("More", _ABOUT, settings)])

    def _rows(self, number: int, clauses: Iterable[Written]) -> list[Section]:
        return [section for clause in clauses for section in self._clause(number, clause)]

    def _clause(self, number: int, clause: Written) -> list[Section]:
        """Its word heads it. An effect shows the rest of its fields only while it is unfolded."""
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
        if clause.keys[:1] != (DO,):
            return [section]
        is_unfolded, index = self.unfolded == clause.keys, clause.keys[-1]
        section.fold = partial(self._unfold, None if is_unfolded else clause.keys)
        section.is_folded = not is_unfolded
        if not is_unfolded:
            section.fields[1:] = [f for f in section.fields[1:] if f.is_own and f.info.about.place]
            return [section]
        if isinstance(index, int) and index:
            sooner = partial(self._do_sooner, number, index)
            section.links.append(Link("order", "move up", Button("", "Do it sooner.", sooner)))
        if not word.component_field:
            return [section]
        given = {key: value for key, value in clause.table.items() if key[:1].isupper()}
        parts, add = change_sections(self._board, given, write)
        section.links.append(Link("components", "+ add", add))
        return [section, *parts]

    def _unfold(self, keys: Keys | None) -> None:
        self.unfolded = keys

    def _do_sooner(self, number: int, index: int) -> None:
        rule_edits.do_sooner(self._document, number, index)
        self._unfold((DO, index - 1))

    def _new_rule(self) -> Button:
        listed = rule_edits.options(
            self._board, self._board.rules.definitions.conditions, self._begin
        )
        at_once = Option("It needs no condition.", partial(self._begin, None, {}))
        return Button("New rule", "Choose what sets it off.", listed | {"at the start": at_once})

    def _new_effect(self, number: int) -> Button:
        effects, add = self._board.rules.definitions.effects, partial(self._add_effect, number)
        return Button(
            "Add an effect", "What it does.", rule_edits.options(self._board, effects, add)
        )

    def _begin(self, word: Word | None, values: Table) -> Button:
        """What it does is asked next."""
        self.open(number := len(self._listed))
        rule_edits.add_rule(self._document, word, values)
        return self._new_effect(number)

    def _remove_rule(self, number: int) -> None:
        self._document.set(("when", number), None)
        self.open(None)

    def _add_condition(self, number: int, above: Keys, word: Word, values: Table) -> None:
        rule_edits.add_condition(self._document, number, above, word, values)

    def _add_effect(self, number: int, _word: Word, values: Table) -> None:
        rule_edits.add_effect(self._document, number, values)
        self._unfold((DO, len(self._listed[number][DO]) - 1))


def _wording(clause: Written) -> str:
    """Its own value and its place. Of a word that is a table, all that is given."""

    def text(name: str, value: Any) -> str:
        listed = ", ".join(map(str, value)) if isinstance(value, list) else value
        return name if isinstance(value, bool) else f"{name} {listed}"

    word = clause.word
    if word.name not in word.fields:
        return f"{word.name}: " + ", ".join(text(i.name, value) for i, value in clause.values())
    given = sorted(clause.values(), key=lambda pair: pair[0].name != word.name)
    shown = [(i, v) for i, v in given if i.name == word.name or i.about.place or i.about.refers_to]
    return " ".join(text(info.name, value) for info, value in shown)
