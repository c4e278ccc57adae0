"""Finding the conditions and effects in a rule as it is written, valid or not."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.ecs.fields import FieldInfo
from game.editor.legend import table_at, tables_in
from game.editor.rules import Rules
from game.editor.toml_edits import Keys
from game.level.definitions import Table
from game.level.rules import Word

DO, UNLESS = "do", "unless"


class Written(NamedTuple):
    """One condition or effect."""

    word: Word
    table: Table  # that has its fields
    keys: Keys  # from the rule down to that table
    whole: list[Keys]  # what to take out of the rule, to be rid of it

    def values(self) -> Iterator[tuple[FieldInfo, Any]]:
        """Those that are given."""
        fields = self.word.fields.items()
        return ((info, self.table[name]) for name, info in fields if name in self.table)

    def prefab(self) -> str:
        """That it makes, if any."""
        return next((str(v) for info, v in self.values() if info.about.names == "prefab"), "")


def conditions(rules: Rules, rule: Table, is_negated: bool = False) -> Iterator[Written]:
    above: Keys = (UNLESS,) if is_negated else ()
    holder = table_at(rule, *above)
    for key, given in holder.items():
        if word := rules.definitions.conditions.get(key):
            whole = [above if above and len(holder) == 1 else (*above, key)]
            if word.form is None:
                yield Written(word, {key: given}, above, whole)
            elif isinstance(given, list):
                for n, table in enumerate(tables_in(holder, key)):
                    keys = (*above, key, n)
                    yield Written(word, table, keys, [keys] if given[1:] else whole)
            else:
                yield Written(word, table_at(holder, key), (*above, key), whole)


def effects(rules: Rules, rule: Table) -> Iterator[Written]:
    """A key that is both an effect and another's field is the field."""
    known = rules.definitions.effects
    listed: list[tuple[Keys, Table]] = [((DO, n), e) for n, e in enumerate(tables_in(rule, DO))]
    for keys, table in listed or [((DO,), table_at(rule, DO))]:
        found = [known[key] for key in table if key in known]
        fields = {name for word in found for name in word.fields if name != word.name}
        found = [word for word in found if word.name not in fields]
        for word in found:
            own = [(*keys, name) for name in word.fields]
            yield Written(word, table, keys, own if found[1:] else [keys])


def clauses(rules: Rules, rule: Table) -> list[Written]:
    return [*conditions(rules, rule), *conditions(rules, rule, True), *effects(rules, rule)]
