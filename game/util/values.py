"""Copying any component, and describing it as JSON, whoever wrote its class."""

import copy
import dataclasses
import enum
import json
import math
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
_IMMUTABLE = frozenset({int, float, bool, str, bytes, type(None)})
_SEQUENCES = frozenset({list, tuple, set})


@lru_cache(maxsize=1024)
def _field_names(kind: Any) -> tuple[str, ...] | None:
    """Of an ordinary dataclass, as most components are; None for any other class."""
    has_slots = any(getattr(base, "__slots__", ()) for base in kind.__mro__)
    is_ordinary = kind.__dictoffset__ and not (has_slots or hasattr(kind, "__deepcopy__"))
    if is_ordinary and dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return None


@lru_cache(maxsize=1024)
def _slots(kind: Any) -> tuple[Any, ...]:
    """The descriptors of a dataclass with `slots=True`, if its `__init__` fills them all."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = tuple(field.name for field in fields if field.init)
    is_whole = kind.__bases__ == (object,) and getattr(kind, "__slots__", None) == names
    return tuple(getattr(kind, name) for name in names) if is_whole else ()


def clone(value: T) -> T:
    """As `deepcopy`, and many times as fast for the flat dataclasses that most components are."""
    kind: Any = type(value)
    if kind in _IMMUTABLE:
        return value
    twin: Any
    original: Any = value
    if kind is dict:
        twin = _clone_of_dict(original)
    elif kind in _SEQUENCES or (kind is deque and original.maxlen is None):
        twin = kind(original if _are_immutable(original) else map(clone, original))
    elif _field_names(kind) is not None:
        twin = with_fields(kind, _clone_of_dict(original.__dict__))
    elif hasattr(kind, "__deepcopy__"):
        twin = kind.__deepcopy__(value, {})
    elif slots := _slots(kind):
        twin = object.__new__(kind)
        for slot in slots:
            item = slot.__get__(value)
            slot.__set__(twin, item if type(item) in _IMMUTABLE else clone(item))
    else:
        twin = copy.deepcopy(value)
    return twin  # type: ignore[no-any-return]


def _clone_of_dict(original: dict[Any, Any]) -> dict[Any, Any]:
    twin = original.copy()
    for key, item in original.items():
        if type(item) not in _IMMUTABLE:
            twin[key] = clone(item)
    return twin


def _are_immutable(items: Collection[Any]) -> bool:
    if _IMMUTABLE.issuperset(map(type, items)):
        return True
    rest = [item for item in items if type(item) not in _IMMUTABLE]
    return set(map(type, rest)) == {tuple} and _are_immutable(list(chain.from_iterable(rest)))


def copies_of_fields(kind: type, values: Collection[Any]) -> Iterable[dict[str, Any]] | None:
    """Each one's fields, at a third of the cost of a `clone`. None unless all are of this class,
    and it is an ordinary dataclass.
    """
    if _field_names(kind) is None or set(map(type, values)) != {kind}:
        return None
    fields: list[Any] = list(map(vars, values))
    is_flat = _IMMUTABLE.issuperset(map(type, chain.from_iterable(map(dict.values, fields))))
    return map(dict.copy if is_flat else _clone_of_dict, fields)


def with_fields(kind: type[T], fields: dict[str, Any]) -> T:
    """An instance of an ordinary dataclass, made without its `__init__`. It keeps the dict."""
    instance = object.__new__(kind)
    object.__setattr__(instance, "__dict__", fields)
    return instance


def describe(value: Any, depth: int = 16) -> Any:
    """JSON's types alone, with nothing that depends on memory addresses or hash order."""
    if type(value) in (int, str, bool) or (type(value) is float and math.isfinite(value)):
        return value
    if depth and (names := _field_names(value.__class__)) and tuple(vars(value)) == names:
        return {name: describe(item, depth - 1) for name, item in vars(value).items()}
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, np.ndarray | np.generic):
        return describe(value.tolist(), depth)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if isinstance(value, int | float | str | None):
        return value
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if depth == 0 or callable(value):  # the depth ends a cycle
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, list | tuple | deque):
        return [describe(item, depth - 1) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((describe(item, depth - 1) for item in value), key=json.dumps)
    return {str(describe(key)): describe(item, depth - 1) for key, item in _fields(value).items()}


def _fields(value: Any) -> Mapping[Any, Any]:
    if isinstance(value, Mapping):
        return value
    declared = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    names = [field.name for field in declared] or getattr(value, "__slots__", [])
    return {name: getattr(value, name, None) for name in names} | getattr(value, "__dict__", {})
