"""Running a kernel as plain Python, so that it behaves as its compiled form does."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np

from game.util.kernel_types import ArgumentType, ArrayType, Signature, TupleType


def interpret(function: Callable[..., Any], args: tuple[Any, ...], signature: Signature) -> Any:
    with np.errstate(all="ignore"):  # machine code overflows without a word
        return _as_result(function(*map(_as_argument, args, signature)))


def _as_argument(value: Any, kind: ArgumentType) -> Any:
    if isinstance(kind, ArrayType):
        return value.view(*_with_attributes(kind.dtype)) if kind.dtype.names else value
    if isinstance(kind, TupleType):
        return tuple.__new__(type(value), map(_as_argument, value, kind.items))
    return kind(value) if kind else value


def _as_result(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_as_result, value))
    return value.item() if isinstance(value, np.number | np.bool_) else value


@cache
def _with_attributes(dtype: np.dtype[Any]) -> tuple[np.dtype[Any], type]:
    """The dtype and the array class with which fields are attributes.

    NumPy's own `record` takes seven times as long, and hides a field named `size` or `flags`.
    """
    fields = {name: _attribute(name) for name in dtype.names or ()}
    of_arrays = {name: field for name, field in fields.items() if not hasattr(np.ndarray, name)}
    record, records = type("Record", (np.void,), fields), type("Records", (np.ndarray,), of_arrays)
    return np.dtype((record, dtype)), records


def _attribute(name: str) -> property:
    def write(record: Any, value: Any) -> None:
        record[name] = value

    return property(itemgetter(name), write)
