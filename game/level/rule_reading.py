"""Reading [[zone]] and [[when]]. The words come from the definitions; none is named here."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING
from typing import Any, get_origin

from game.ecs.fields import FieldInfo, settings_of
from game.level.definitions import Definitions, Table
from game.level.prefabs import Prefabs
from game.level.problems import Place
from game.level.rules import Clause, Rule, RuleSettings, Word, Zone
from game.level.values import INVALID, Validator, quoted, texts_in
from game.util import limits
from game.util.errors import unknown

_SHAPES = {"cell": ("[column, row]", 2), "area": ("[column, row, width, height]", 4)}
_SIZE = "Its last two numbers are the width and the height."


class RuleReader:
    def __init__(
        self,
        definitions: Definitions,
        prefabs: Prefabs,
        validator: Validator,
        tiles: Collection[int],
        shape: tuple[int, ...],
    ) -> None:
        """`tiles` are the numbers that mean something, and `shape` the map's rows and columns."""
        self._conditions, self._effects = definitions.conditions, definitions.effects
        self._prefabs, self._validator, self._findings = prefabs, validator, validator.findings
        self._tiles, (self._rows, self._columns) = tiles, shape
        self._zones: dict[str, list[Zone]] = {}

    def zones(self, given: Any) -> dict[str, tuple[Zone, ...]]:
        """They are read first, since rules name them."""
        for table, place in self._tables(given, "zone"):
            values = self._fields(settings_of(Zone), table, place, "zone")
            if not table.get("name") or "rect" not in table:
                example = 'name = "vault" and rect = [12, 3, 4, 2]'
                self._findings.error(place, f"a zone needs a name and a rect, such as {example}.")
            if values.get("name"):
                self._zones.setdefault(values["name"], []).append(Zone(**values))
        return {name: tuple(parts) for name, parts in self._zones.items()}

    def rules(self, given: Any) -> tuple[Rule, ...]:
        rules = (self._rule(table, place) for table, place in self._tables(given, "when"))
        return tuple(rule for rule in rules if rule)

    def _tables(self, given: Any, key: str) -> Iterator[tuple[Table, Place]]:
        if not isinstance(given, list):
            self._findings.error((key,), f"write [[{key}]], in double brackets, above each one.")
        elif len(given) > limits.RULES:
            message = f"this passes the limit of {limits.RULES:,} [[{key}]] tables."
            self._findings.error((key, limits.RULES), message)
        else:
            for index, table in enumerate(given):
                if isinstance(table, dict):
                    yield table, (key, index)
                else:
                    self._validator.table(table, (key, index), f"each {key}", f"[[{key}]]")

    def _rule(self, table: Table, place: Place) -> Rule | None:
        """None if a condition is not understood, since the rule would then fire too easily."""
        own = {
            key: value
            for key, value in table.items()
            if key in settings_of(RuleSettings) and key not in self._conditions
        }
        settings = RuleSettings(**self._fields(settings_of(RuleSettings), own, place, ""))
        asked = {key: value for key, value in table.items() if key not in (*own, "do", "unless")}
        barred = table.get("unless", {})
        barred = self._validator.table(barred, (*place, "unless"), "unless", '{ on = ["red"] }')
        conditions = [*self._asked(asked, place, False)]
        conditions += self._asked(barred, (*place, "unless"), True)
        effects = tuple(filter(None, self._to_do(table, place)))
        understood = tuple(filter(None, conditions))
        is_whole = len(understood) == len(conditions)
        return Rule(settings, understood, effects, place) if is_whole else None

    def _asked(self, table: Table, place: Place, is_negated: bool) -> Iterator[Clause | None]:
        for key, given in table.items():
            here = (*place, key)
            if (word := self._conditions.get(key)) is None:
                self._unknown_condition(key, given, here)
                yield None
            elif word.form is None:
                yield self._clause(word, {key: given}, place, here, is_negated)
            else:
                several = isinstance(given, list) and bool(given)
                example = f"{key} = {{ {next(iter(word.fields))} = … }}"
                for index, each in enumerate(given if several else [given]):
                    at = (*here, index) if several else here
                    fields = self._validator.table(each, at, key, example)
                    yield self._clause(word, fields, at, at, is_negated) if fields is each else None

    def _unknown_condition(self, key: str, given: Any, place: Place) -> None:
        if key in self._effects:
            advice = f"write it as do = [{{ {key} = {quoted(given)} }}]"
            self._findings.error(place, f'"{key}" is an effect, not a condition: {advice}.')
        elif key == "not":
            self._findings.error(place, 'write unless, as in unless = { on = ["red"] }.')
        else:
            known = (*self._conditions, *settings_of(RuleSettings), "do", "unless")
            self._validator.unknown_key(place, "condition", known)

    def _to_do(self, rule: Table, place: Place) -> Iterator[Clause | None]:
        given, example = rule.get("do", []), 'do = [{ open = "east" }]'
        tables, place = given if isinstance(given, list) else [given], (*place, "do")
        if "do" not in rule and "name" not in rule:
            self._findings.error(place, f"a rule needs something to do, such as {example}.")
        elif len(tables) > limits.EFFECTS:
            self._findings.error(place, f"do passes the limit of {limits.EFFECTS:,} effects.")
        else:
            for index, each in enumerate(tables):
                table = self._validator.table(each, (*place, index), "an effect", example[6:-1])
                yield from self._effects_in(table, (*place, index))

    def _effects_in(self, table: Table, place: Place) -> Iterator[Clause | None]:
        """Usually there is one. A key that is both an effect and another's field is the field."""
        words = [self._effects[key] for key in table if key in self._effects]
        fields = {name for word in words for name in word.fields if name != word.name}
        words = [word for word in words if word.name not in fields]
        left = dict(table)
        for word in words:
            own = {key: table[key] for key in word.fields if key in table}
            if word.component_field:
                own.pop(word.component_field, None)
                own |= {key: value for key, value in table.items() if key[:1].isupper()}
            left = {key: value for key, value in left.items() if key not in own}
            yield self._clause(word, own, place, place)
        known = [n for word in words for n in word.fields if n != word.component_field]
        known = known if len(known) > len(words) else []  # their own keys are there already
        for key in left if words else self._likeliest_meant(table):
            what = f"key of {words[0].name}" if words else "effect"
            self._validator.unknown_key((*place, key), what, known or self._effects)

    def _likeliest_meant(self, table: Table) -> list[str]:
        """Of a table with no known effect, the key that was meant as one."""
        fields = {name for word in self._effects.values() for name in word.fields}
        return sorted(table, key=lambda key: key in fields or key[:1].isupper())[:1]

    def _clause(
        self, word: Word, table: Table, within: Place, place: Place, is_negated: bool = False
    ) -> Clause | None:
        holder = word.component_field
        plain = {key: value for key, value in table.items() if not (holder and key[:1].isupper())}
        values = self._fields(word.fields, plain, within, word.name)
        if len(values) < len(plain):
            return None
        if holder:
            components = {key: value for key, value in table.items() if key not in plain}
            values[holder] = self._prefabs.changes(components, place)
        if missing := [
            n for n, f in word.fields.items() if f.default is MISSING and n not in values
        ]:
            self._findings.error(place, f"{word.name} needs a value for {missing[0]}.")
            return None
        try:
            value = word.form(**values) if word.form else values[word.name]
        except Exception as error:  # a mod's __post_init__ may raise anything
            self._findings.error(place, f"{word.name}: {error}")
            return None
        return Clause(word, value, place, is_negated)

    def _fields(
        self, declared: Mapping[str, FieldInfo], table: Table, place: Place, owner: str
    ) -> Table:
        valid = {}
        for key, given in table.items():
            if key not in declared:
                self._validator.unknown_key((*place, key), f"{owner} field", declared)
            elif (value := self._value(declared[key], given, (*place, key))) is not INVALID:
                valid[key] = value
        return valid

    def _value(self, field: FieldInfo, given: Any, place: Place) -> Any:
        if isinstance(given, str) and get_origin(field.type) is tuple and field.about.refers_to:
            given = [given]  # one name, for a list of them
        shape, length = _SHAPES.get(field.about.place or "", ("", 0))
        if shape and not (isinstance(given, list) and len(given) == length):
            self._findings.error(place, f"{field.name} must be {shape}, not {quoted(given)}.")
            return INVALID
        if field.about.place == "area":
            given = [int(n) if isinstance(n, float) and n.is_integer() else n for n in given]
        value = self._validator.value(field, given, place, field.name)
        if value is not INVALID and (complaint := self._complaint(field, value)):
            self._findings.error(place, complaint)
            return INVALID
        return value

    def _complaint(self, field: FieldInfo, value: Any) -> str:
        about, on_map = field.about, f"the map, which is {self._columns} by {self._rows} tiles"
        if about.place == "area":
            left, top, width, height = value
            if min(width, height) < 1:
                return f"the width and height in {field.name} must be at least 1."
            if not (0 <= left <= self._columns - width and 0 <= top <= self._rows - height):
                return f"{field.name} = {quoted(value)} reaches outside {on_map}. {_SIZE}"
        elif about.place == "cell":
            if not (-0.5 <= value[0] < self._columns - 0.5 and -0.5 <= value[1] < self._rows - 0.5):
                return f"{field.name} = [{value[0]:g}, {value[1]:g}] is outside {on_map}."
        elif about.refers_to:
            return self._unknown_name(field, texts_in(value))
        elif isinstance(value, str) and len(value) > limits.TEXT:
            return f"{field.name} passes the limit of {limits.TEXT:,} characters."
        return ""

    def _unknown_name(self, field: FieldInfo, names: list[Any]) -> str:
        """Zones and tiles are all known by now. The other kinds are for `check`."""
        kind = field.about.refers_to
        if not names or "" in names:
            return f"{field.name} must name a {kind}."
        for name in names:
            if kind == "zone" and name not in self._zones:
                advice = "" if self._zones else " Add a [[zone]] with that name and a rect."
                return unknown(kind, name, self._zones) + advice
            if kind == "tile" and name not in self._tiles:
                return f"unknown tile {name}. [tile.{name}] would declare it."
        return ""
