"""Components that keep their numbers in NumPy, so that kernels and plain Python share them."""

import dataclasses
import hashlib
import typing
from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar, Literal, Self, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.ecs.fields import About
from game.ecs.names import RUNNING_MOD
from game.util import limits
from game.util.colours import parse_colour
from game.util.errors import unknown

_LOWEST, _HIGHEST = -limits.COLUMN_VALUE, limits.COLUMN_VALUE
_texts: dict[float, str] = {}
_tuples: dict[float, tuple[Any, ...]] = {}


@cache
def text_code(text: str) -> float:
    """The number that stands for a text in a column. A hash, so it is alike in every world."""
    if not isinstance(text, str):
        raise TypeError(f'this field takes a text, or "" for none, and not {text!r}')
    digest = hashlib.blake2b(encoded := text.encode(), digest_size=6).digest()
    code = float(int.from_bytes(digest)) if text else 0.0
    _texts[code] = encoded.decode()  # a plain str, since every world reads it: no mod's enum
    return code


def text_of(code: float) -> str:
    """The text that a number in a column stands for."""
    return _texts[code]


def _tuple_code(items: Iterable[Any]) -> float:
    """As a text's. Lists count as tuples, and whole numbers as floats, so equals share a code."""
    frozen = _frozen(items)
    code = text_code(repr(frozen) if frozen else "")
    _tuples[code] = frozen
    return code


def _frozen(value: Any) -> Any:
    if isinstance(value, str):
        return value
    return tuple(map(_frozen, value)) if isinstance(value, Iterable) else float(value)


def _image_code(name: str) -> float:
    scope = RUNNING_MOD.get()
    return text_code(scope.resolve("image", name) if scope else name)


def _image_name(code: float) -> str:
    scope = RUNNING_MOD.get()
    return scope.shorten(_texts[code]) if scope else _texts[code]


def _colour_code(colour: float | str) -> float:
    return float(parse_colour(colour) if isinstance(colour, str) else colour)


class _Slotted(type):
    """Without an instance dict, a handle is cheaper to make, and a misspelt field is an error."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "_Slotted":
        return super().__new__(cls, name, bases, {"__slots__": (), **namespace})

    def __setattr__(cls, name: str, value: object) -> None:
        """It is a dataclass already, so a `@dataclass` above it must change nothing."""
        if not ("_writers" in vars(cls) and name in ("__init__", "__dataclass_fields__")):
            super().__setattr__(name, value)


@dataclass_transform()
class ColumnComponent(metaclass=_Slotted):
    """Base of a component that exists by the thousand. Declare its fields as for a dataclass.

    An instance is a handle: on an entity it reads and writes that entity's row of a table, and
    otherwise a private row of its own. Fields are float, int, bool, str, a Literal, or a tuple of
    floats or texts. Every one is stored as a float64, in which an empty text or tuple is 0.
    """

    # The underscores leave every plain name to fields; ComponentTable works on these too.
    __slots__ = ("_cells", "_start")
    _defaults: ClassVar[Any]  # an array of floats
    _offsets: ClassVar[dict[str, int]]  # of each field within a row
    _writers: ClassVar[list[Callable[[Any, Any], None]]]  # by offset
    _first_floats: ClassVar[int]  # how many fields come before the first of another type
    _cells: Any  # an array of floats, in which this component's fields begin at `_start`
    _start: int

    def __init_subclass__(cls) -> None:
        if "__init__" in vars(cls):
            raise TypeError(f"{cls.__name__} cannot have an __init__ of its own and be a column")
        dataclasses.dataclass(cls, init=False)
        types, fields = typing.get_type_hints(cls), dataclasses.fields(cls)  # type: ignore[arg-type]
        if not fields:
            _refuse_fields_without_a_type(cls)
        cls._defaults, cls._offsets, cls._writers = array("d"), {}, []
        for offset, field in enumerate(fields):
            label = f"{cls.__name__}.{field.name}"
            if field.default is dataclasses.MISSING:
                raise TypeError(f"{label} needs a default value to be a column")
            encode, decode = _codec(label, types[field.name])
            cls._defaults.append(encode(field.default))
            if field.metadata.get("about", About()).names == "image":
                encode, decode = _image_code, _image_name
            elif field.metadata.get("about", About()).is_colour:
                encode = _colour_code
            read, write = _accessors(label, offset, encode, decode)
            setattr(cls, field.name, property(read, write))
            cls._offsets[field.name] = offset
            cls._writers.append(write)
        are_floats = [types[field.name] is float for field in fields]
        cls._first_floats = [*are_floats, False].index(False)

    def __init__(self, /, *values: Any, **named: Any) -> None:
        kind = type(self)
        cells = self._cells = kind._defaults.__copy__()
        self._start, offset, first_floats = 0, 0, kind._first_floats
        for value in values:
            if offset < first_floats and type(value) is float and _LOWEST < value < _HIGHEST:
                cells[offset] = value  # as its writer would, without the call
            elif offset < len(cells):
                kind._writers[offset](self, value)
            else:
                raise TypeError(f"{kind.__name__} has {len(cells)} fields, not {len(values)}")
            offset += 1  # noqa: SIM113 (enumerate would add a fifth to every construction)
        for name in named:
            if name not in kind._offsets:
                raise TypeError(unknown(f"{kind.__name__} field", name, kind._offsets))
            kind._writers[kind._offsets[name]](self, named[name])

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in self._offsets)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin._cells, twin._start = self._cells[self._start : self._start + len(self._defaults)], 0
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()


def record_type(floats: str = "", ints: str = "", unsigned: str = "") -> np.dtype[Any]:
    """A NumPy record of the named fields. Kernels read them as attributes."""
    groups = (floats, "f8"), (ints, "i8"), (unsigned, "u4")
    fields = [(name, code) for names, code in groups for name in names.split()]
    return np.dtype((np.record, fields), align=True)


@cache
def record_type_of(kind: Any) -> np.dtype[Any]:
    """The NumPy type of `world.records(kind)`: annotate it `Annotated[Records,
    record_type_of(kind)]`.
    """
    return record_type(" ".join(field.name for field in dataclasses.fields(kind)))


def checked_columns(
    fields: Mapping[type, Mapping[str, ArrayLike]],
) -> tuple[int, list[tuple[type, str, NDArray[np.float64]]]]:
    """How long these arrays are, and each with its kind and field. One number stands for many."""
    columns, shapes = [], set()
    for kind, by_name in fields.items():
        names = _number_fields(kind)
        for name, values in by_name.items():
            if name not in names:
                raise TypeError(unknown(f"number field of {kind.__name__}", name, names))
            if not fit_columns(numbers := np.asarray(values, np.float64)):
                raise ValueError(f"{kind.__name__}.{name} takes finite numbers below {_HIGHEST:g}")
            columns.append((kind, name, numbers))
            shapes.add(numbers.shape)
    shapes.discard(())
    if [len(shape) for shape in shapes] != [1]:
        raise ValueError(f"give flat arrays of one length; these have the shapes {sorted(shapes)}")
    return shapes.pop()[0], columns


def fit_columns(numbers: NDArray[np.float64]) -> bool:
    """Whether all are small enough. The sum of their squares nearly always settles it."""
    return bool(np.vdot(numbers, numbers) < _HIGHEST**2 or (np.abs(numbers) < _HIGHEST).all())


@cache
def _number_fields(kind: type) -> list[str]:
    if not issubclass(kind, ColumnComponent):
        raise TypeError(f"{kind.__name__} has no columns; derive it from ColumnComponent")
    types = typing.get_type_hints(kind)
    return [name for name in kind._offsets if types[name] in (float, int, bool)]


def _refuse_fields_without_a_type(kind: type) -> None:
    for name, value in vars(kind).items():
        if name[0].islower() and isinstance(value, int | float | str):
            mend = f"{name}: {type(value).__name__} = {value!r}"
            raise TypeError(f"{kind.__name__}.{name} needs a type to be a field; write  {mend}")


def _accessors(
    label: str, offset: int, encode: Callable[[Any], float], decode: Callable[[float], Any]
) -> tuple[Callable[[Any], Any], Callable[[Any, Any], None]]:
    def read_float(handle: ColumnComponent) -> Any:
        return handle._cells[handle._start + offset]

    def read(handle: ColumnComponent) -> Any:
        return decode(handle._cells[handle._start + offset])

    def write(handle: ColumnComponent, value: Any) -> None:
        number = encode(value)
        # Kernels index with these numbers unchecked, so a NaN must never get in.
        if not _LOWEST < number < _HIGHEST:
            raise ValueError(f"{label} must be a finite number below {_HIGHEST:g}, not {number}")
        try:
            handle._cells[handle._start + offset] = number
        except AttributeError:  # pydantic skips `__init__` for one within a mod's component
            ColumnComponent.__init__(handle)
            handle._cells[offset] = number

    return read_float if decode is float else read, write


def _codec(label: str, field_type: Any) -> tuple[Callable[[Any], float], Callable[[float], Any]]:
    if field_type in (float, bool):
        return float, field_type
    if field_type is int:
        # A fraction that a mod wrote is kept: rounding would swallow damage per second.
        return float, lambda number: int(number) if number.is_integer() else number
    if field_type is str:
        return text_code, _texts.__getitem__
    if typing.get_origin(field_type) is tuple:
        return _tuple_code, _tuples.__getitem__
    if typing.get_origin(field_type) is not Literal:
        raise TypeError(f"{label} must be a float, int, bool, str, tuple or Literal to be a column")
    choices = typing.get_args(field_type)

    def index_of(choice: str) -> float:
        if choice not in choices:
            raise ValueError(unknown(label, choice, choices))
        return float(choices.index(choice))

    return index_of, lambda number: choices[int(number)]
