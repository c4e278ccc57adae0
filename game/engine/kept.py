"""What a mod keeps between runs: a profile that play writes, or settings that the user chooses.

Both are dataclasses that a world holds as resources. Outside a world they are JSON, field by
field, so that a field which has been added, dropped or retyped costs only itself.
"""

import dataclasses
import json
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import pydantic

from game.ecs.fields import FieldInfo, fields_of

Values = dict[str, Any]  # by field, in JSON's types
KeptValues = Mapping[str, Values]  # by Kept.name
_KEEPS_INFINITY = pydantic.ConfigDict(ser_json_inf_nan="constants")


@dataclass(frozen=True)
class Kept:
    mod: str
    kind: type
    purpose: Literal["profile", "settings"]

    @property
    def name(self) -> str:
        return f"{self.mod}.{self.kind.__name__}"

    @cached_property
    def fields(self) -> dict[str, FieldInfo]:
        """With their types resolved."""
        types = typing.get_type_hints(self.kind)
        declared = fields_of(self.kind).items()
        return {name: dataclasses.replace(each, type=types[name]) for name, each in declared}

    @cached_property
    def _adapters(self) -> dict[str, pydantic.TypeAdapter[Any]]:
        adapters: dict[str, pydantic.TypeAdapter[Any]] = {}
        for name, field in self.fields.items():
            try:  # in a tuple, since pydantic takes no config for a bare dataclass
                adapters[name] = pydantic.TypeAdapter(tuple[field.type], config=_KEEPS_INFINITY)  # type: ignore[name-defined]
            except pydantic.PydanticUserError:
                raise TypeError(
                    f"{self.kind.__name__}.{name} cannot be kept in a file. Use numbers, text, "
                    "lists, sets, dicts and dataclasses"
                ) from None
        return adapters

    def check(self) -> None:
        """Refuse a class that could not be kept, while the mod's line is still known."""
        if not (isinstance(self.kind, type) and dataclasses.is_dataclass(self.kind)):
            raise TypeError(f"this takes a class with @dataclass above it, not {self.kind!r}")
        for name, field in self.fields.items():
            label = f"{self.kind.__name__}.{name}"
            if field.default is dataclasses.MISSING:
                raise TypeError(f"{label} needs a default value, for the first run")
            if self.purpose == "settings" and not options_of(field):
                raise TypeError(
                    f"{label} cannot be shown in a menu. Make it a bool, a Literal, or a number "
                    "whose setting(…) has low= and high="
                )
        if unfit := self.encode(self.kind())[1]:
            raise TypeError(f"the default of {self.kind.__name__}.{unfit[0]} is not of its type")

    def encode(self, instance: Any) -> tuple[Values, list[str]]:
        """Its values, and the names of those that were left out, as they would not read back."""
        values, unfit = {}, []
        for name in self.fields:
            try:
                text = self._adapters[name].dump_json(
                    (getattr(instance, name),), warnings=False, fallback=_plain
                )
                self._read(name, value := json.loads(text)[0])
                values[name] = value
            except ValueError:
                unfit.append(name)
        return values, unfit

    def decode(self, values: Values) -> tuple[Any, list[str]]:
        """An instance, and the names of the fields that have their defaults for an unfit value."""
        instance, unfit = self.kind(), []
        for name, value in (self.encode(instance)[0] | values).items():
            try:
                if name in self.fields:
                    object.__setattr__(instance, name, self._read(name, value))  # it may be frozen
            except ValueError:
                unfit.append(name)
        return instance, unfit

    def completed(self, values: Values) -> Values:
        """Every field, as a run that is given these values begins with it."""
        return self.encode(self.decode(values)[0])[0]

    def _read(self, name: str, given: Any) -> Any:
        (value,), about = self._adapters[name].validate_python([given]), self.fields[name].about
        if self.purpose == "settings" and about.low is not None and about.high is not None:  # noqa: SIM102
            if not about.low <= value <= about.high:
                raise ValueError(f"{name} is out of its range")
        return value


def _plain(value: Any) -> Any:
    """Sums over columns leave NumPy's numbers in a profile."""
    if not hasattr(value, "tolist"):
        raise ValueError(f"{value!r} is not data")
    return value.tolist()


def options_of(field: FieldInfo) -> list[Any]:
    """What a menu offers for a setting: a number's range in about twenty round steps."""
    if field.type is bool:
        return [False, True]
    if typing.get_origin(field.type) is Literal:
        return list(typing.get_args(field.type))
    low, high = field.about.low, field.about.high
    if field.type not in (int, float) or low is None or high is None or not 0 < high - low < 1e15:
        return []
    powers = range(0 if field.type is int else -9, 15)
    steps = (digit * 10.0**power for power in powers for digit in (1, 2, 5))
    step = next(each for each in steps if (high - low) / each <= 20.001)
    between = (round(n * step, 9) for n in range(int(low // step) + 1, int(high // step) + 1))
    return sorted({field.type(each) for each in (low, high, field.default, *between)})
