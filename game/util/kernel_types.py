"""The types of a kernel's arguments, as plain data that needs no numba.

They come from a call's values. Annotations can also give them, so that a kernel is compiled before
its first call: `int`, `float`, `bool`, `NDArray[np.int64]`, `Annotated[Records, dtype]`,
`Annotated[Floats, Dimensions(2), READ_ONLY]`, and tuples and NamedTuples of these.
"""

import typing
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[Any]  # from `world.records`
Record: TypeAlias = Any  # one item of Records; its fields are attributes
Ints: TypeAlias = NDArray[np.int64]  # as from `world.rows_with`
Floats: TypeAlias = NDArray[np.float64]  # as a field of `world.columns`
Flags: TypeAlias = NDArray[np.bool_]  # as from `world.mask_with`
READ_ONLY = "read only"  # last in the `Annotated[…]` of what `world.read` gives


@dataclass(frozen=True)
class Dimensions:
    """For an array of several: `Annotated[Floats, Dimensions(2)]`."""

    count: int


@dataclass(frozen=True)
class ArrayType:
    dtype: np.dtype[Any]
    dimensions: int = 1
    is_contiguous: bool = True
    is_writable: bool = True


@dataclass(frozen=True)
class TupleType:
    items: tuple[Any, ...]
    name: str = ""  # of a NamedTuple
    fields: tuple[str, ...] = ()


# For a number it is `bool`, `int` or `float`, each of which is widened to 64 bits.
ArgumentType: TypeAlias = ArrayType | TupleType | type | None
Signature: TypeAlias = tuple[ArgumentType, ...]


def type_of(value: Any, hint: Any = None) -> ArgumentType:
    """A whole number counts as a float where the hint says so, which spares a second build."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufV" and not value.dtype.hasobject:
        flags = value.flags
        return ArrayType(value.dtype, value.ndim, flags.c_contiguous, flags.writeable)
    if isinstance(value, float | np.floating):
        return float
    if isinstance(value, int | np.integer | np.bool_):
        is_flag = isinstance(value, bool | np.bool_)
        return hint if hint in (float, int) else bool if is_flag else int
    if isinstance(value, tuple):
        if fields := getattr(value, "_fields", ()):
            items = map(type_of, value, hints_of_fields(type(value)))
            return TupleType(tuple(items), type(value).__name__, fields)
        return TupleType(tuple(map(type_of, value, typing.get_args(hint) + (None,) * len(value))))
    found = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else type(value).__name__
    raise TypeError(f"a kernel takes numbers, NumPy arrays and tuples of them, not {found}")


def declared_type(hint: Any) -> ArgumentType:
    """None if the annotation leaves it open."""
    hint = getattr(hint, "__supertype__", hint)  # of a NewType
    origin, details = typing.get_origin(hint), typing.get_args(hint)
    if hint in (bool, int, float):
        return typing.cast(type, hint)
    if origin is Annotated:
        return reduce(_with_detail, details[1:], declared_type(details[0]))
    if origin in (np.ndarray, NDArray):
        item = details[-1] if origin is NDArray else next(iter(typing.get_args(details[-1])), None)
        return ArrayType(np.dtype(item)) if item in np.sctypeDict.values() else None
    fields = getattr(hint, "_fields", ())
    if fields or origin is tuple:
        items = tuple(map(declared_type, hints_of_fields(hint) if fields else details))
        return None if None in items else TupleType(items, hint.__name__ if fields else "", fields)
    return None


def _with_detail(base: ArgumentType, detail: object) -> ArgumentType:
    if isinstance(detail, np.dtype):
        return ArrayType(detail)
    if isinstance(base, ArrayType) and isinstance(detail, Dimensions):
        return replace(base, dimensions=detail.count)
    if isinstance(base, ArrayType) and detail == READ_ONLY:
        return replace(base, is_writable=False)
    return base


def hints_of(function: Any) -> list[Any]:
    """One for each parameter, or None."""
    code = function.__code__
    return _hints(function, code.co_varnames[: code.co_argcount])


@cache
def hints_of_fields(named_tuple: Any) -> list[Any]:
    return _hints(named_tuple, named_tuple._fields)


def _hints(owner: Any, names: tuple[str, ...]) -> list[Any]:
    try:
        hints = typing.get_type_hints(owner, include_extras=True)
    except NameError:  # it names what is imported only for a type checker
        hints = {}
    return [hints.get(name) for name in names]


def longest_array(args: tuple[Any, ...]) -> int:
    """A guess at how many things a call works on. Tuples hold maps and spare room: not those."""
    return max((arg.size for arg in args if isinstance(arg, np.ndarray)), default=0)
