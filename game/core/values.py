"""Copying any component, and describing it as JSON, whoever wrote its class."""

import copy
import dataclasses
import enum
import json
import math
from collections import deque
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
_IMMUTABLE = frozenset({int, float, bool, str, bytes, type(None)})


def clone(value: T) -> T:
    """As `deepcopy`, and many times as fast for the flat dataclasses that most components are."""
    kind: Any = type(value)
    if kind in _IMMUTABLE:
        return value
    twin: Any
    if kind in (list, tuple, set) or (kind is deque and value.maxlen is None):  # type: ignore[attr-defined]
        items: Any = value
        twin = kind(items if _IMMUTABLE.issuperset(map(type, items)) else map(clone, items))
    elif kind is dict:
        twin = {key: clone(item) for key, item in value.items()}  # type: ignore[attr-defined]
    elif hasattr(kind, "__deepcopy__"):
        twin = kind.__deepcopy__(value, {})
    elif hasattr(kind, "__dataclass_fields__") and hasattr(value, "__dict__"):
        twin, fields = object.__new__(kind), vars(value)
        is_flat = _IMMUTABLE.issuperset(map(type, fields.values()))
        vars(twin).update(fields if is_flat else clone(fields))
    else:
        twin = copy.deepcopy(value)
    return twin  # type: ignore[no-any-return]


def describe(value: Any, depth: int = 16) -> Any:
    """JSON's types alone, with nothing that depends on memory addresses or hash order."""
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
