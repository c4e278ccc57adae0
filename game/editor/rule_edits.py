"""Adding a word to a rule: what to ask for it first, and where it is written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, replace
from functools import partial
from typing import Any, Literal

from game.ecs.fields import FieldInfo
from game.editor import names
from game.editor.board import Board
from game.editor.document import Document
from game.editor.fields import FormField
from game.editor.form import Option
from game.editor.legend import table_at, tables_in
from game.editor.toml_edits import Keys
from game.editor.words import DO
from game.level.definitions import Table
from game.level.rules import Word
from game.util.errors import GameError


def rules_of(document: Document) -> list[Table]:
    return tables_in(document.layout.rules, "when")


def options(
    board: Board, listed: Mapping[str, Word], add: Callable[[Word, Table], object]
) -> dict[str, Option]:
    return {
        name: Option(
            word.meaning.replace("`", ""),
            partial(asking, board, _first_questions(word), _for_a_start(word), partial(add, word)),
        )
        for name, word in sorted(listed.items())
    }


def asking(
    board: Board, infos: Sequence[FieldInfo], given: Table, finish: Callable[[Table], object]
) -> object:
    """A field for each in turn. Nothing is written until the last has been answered."""
    if not infos:
        return finish(given)
    info = replace(infos[0], default=MISSING)

    def answer(value: Any) -> object:
        kept = {key: each for key, each in given.items() if key not in info.about.replaces}
        return asking(board, infos[1:], kept | {info.name: value}, finish)

    return FormField(info, None, False, board, answer, is_needed=True)


def add_rule(document: Document, word: Word | None, values: Table) -> None:
    condition = {word.name: values if word.form else values[word.name]} if word else {}
    document.set(("when", len(rules_of(document))), condition | {DO: []})


def add_condition(document: Document, number: int, above: Keys, word: Word, values: Table) -> None:
    keys = ("when", number, *above, word.name)
    had = table_at(rules_of(document)[number], *above).get(word.name)
    if had is None:
        document.set(keys, values if word.form else values[word.name])
    elif word.form:
        document.set(keys, [*(had if isinstance(had, list) else [had]), values])
    else:
        raise GameError(f"This rule has {word.name} already. Change that, or add a rule.")


def add_effect(document: Document, number: int, values: Table) -> None:
    keys, had = ("when", number, DO), rules_of(document)[number].get(DO)
    if not isinstance(had, list):
        document.set(keys, [])
    for table in [had, values] if isinstance(had, dict) else [values]:
        document.set((*keys, len(rules_of(document)[number][DO])), table)


def do_sooner(document: Document, number: int, index: int) -> None:
    """Swap an effect with the one before it. Key by key, since each may be a [[when.do]]."""
    before, this = tables_in(rules_of(document)[number], DO)[index - 1 : index + 1]
    for place, old, new in ((index - 1, before, this), (index, this, before)):
        for key, value in [*dict.fromkeys(old).items(), *new.items()]:
            document.set(("when", number, DO, place, key), value)


def place_field(word: Word) -> FieldInfo | None:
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
    where = zones[0] if zones and own.about.refers_to == names.TILE else place_field(word)
    asked = [own, *(e for e in fields if e is not own and (e is where or e.default is MISSING))]
    return asked[len(_for_a_start(word)) :]
