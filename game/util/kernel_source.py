"""A kernel's code with all that it names, as plain data.

The compiler sees nothing else, and the cache is keyed by a hash of it. So a cached build cannot be
stale, whichever file has changed, and no mod has to be imported a second time to be compiled.
"""

import builtins
import dis
import hashlib
import inspect
import marshal
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from game.util.errors import GameError
from game.util.kernel_bytecode import with_plain_walruses

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"}  # the compiler imports these itself
_ATTRIBUTE_READS = ("LOAD_ATTR", "LOAD_METHOD")


class KernelError(GameError):
    """A kernel cannot be compiled as it is written, or not for these arguments."""


@dataclass(frozen=True, repr=False)
class FunctionSource:
    code: bytes  # marshalled
    defaults: tuple[Any, ...]
    names: dict[str, Any]  # what its global and enclosing names stand for
    digest: str  # of all that decides what it does, which its file and line do not

    def __repr__(self) -> str:
        return self.digest


@dataclass(frozen=True)
class Itself:
    """The function that names it."""


@dataclass(frozen=True)
class Library:
    module: str
    name: str = ""  # of something in it


@dataclass(frozen=True)
class Namespace:
    """A module of the game or of a mod, cut down to what is taken from it."""

    names: dict[str, Any]


@dataclass(frozen=True)
class TupleClass:
    name: str
    fields: tuple[str, ...]


@dataclass(frozen=True)
class NamedValues:
    kind: TupleClass
    values: tuple[Any, ...]


@dataclass(frozen=True)
class ArrayConstant:
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    data: bytes


def place_of(function: Any) -> str:
    return f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


def source_of(function: FunctionType) -> FunctionSource:
    return _Reader().function(function)


class _Reader:
    def __init__(self) -> None:
        self._done: dict[FunctionType, FunctionSource] = {}
        self._callers: list[FunctionType] = []

    def function(self, function: FunctionType) -> FunctionSource:
        if function in self._callers:
            raise KernelError(
                f"{place_of(function)}: {function.__name__} and {self._callers[-1].__name__} "
                "call each other, which a kernel's functions cannot"
            )
        if function not in self._done:
            self._callers.append(function)
            code, names = with_plain_walruses(function.__code__), self._names(function)
            defaults = self._value(function.__defaults__ or (), [])
            digest = hashlib.sha256(repr((_essence(code), defaults, names)).encode()).hexdigest()
            self._done[function] = FunctionSource(marshal.dumps(code), defaults, names, digest)
            self._callers.pop()
        return self._done[function]

    def _names(self, function: FunctionType) -> dict[str, Any]:
        code, names = function.__code__, {}
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        enclosing = {name: cell.cell_contents for name, cell in cells}
        steps = list(instructions_of(code))
        attributes = [step.argval for step, _ in steps if step.opname in _ATTRIBUTE_READS]
        for step, line in steps:
            name, is_global = step.argval, step.opname == "LOAD_GLOBAL"
            scope = function.__globals__ if is_global else enclosing
            if (is_global or step.opname == "LOAD_DEREF") and name in scope:
                try:
                    names[name] = self._value(scope[name], attributes)
                except TypeError as error:
                    raise KernelError(
                        f"{code.co_filename}:{line}: a kernel cannot use {name}, {error}. "
                        "It can use numbers, arrays, tuples and functions."
                    ) from None
            elif is_global and not hasattr(builtins, name):
                raise KernelError(f"{code.co_filename}:{line}: name '{name}' is not defined")
        return names

    def _value(self, value: Any, attributes: list[str]) -> Any:
        """`attributes` are the names that may be taken from it, if it is a module."""
        if isinstance(value, ModuleType):
            if _is_library(value.__name__):
                return Library(value.__name__)
            taken = [name for name in attributes if name in vars(value)]
            rest = {name: [other for other in attributes if other != name] for name in taken}
            return Namespace({name: self._value(vars(value)[name], rest[name]) for name in rest})
        if value is None or type(value) in (bool, int, float, str) or isinstance(value, np.generic):
            return value
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return ArrayConstant(value.dtype, value.shape, value.tobytes())
        if isinstance(value, tuple):
            items = tuple(self._value(item, []) for item in value)
            is_named = hasattr(value, "_fields")
            return NamedValues(self._value(type(value), []), items) if is_named else items
        if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
            return TupleClass(value.__name__, value._fields)
        return self._callable(value)

    def _callable(self, value: Any) -> Any:
        module = "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None)
        name = getattr(value, "__name__", "")
        if module and _is_library(module) and getattr(sys.modules[module], name, None) is value:
            return Library(module, name)
        # A kernel, or a function that was given to numba directly.
        function = getattr(value, "kernel_function", getattr(value, "py_func", value))
        if inspect.isfunction(function):
            return Itself() if function is self._callers[-1] else self.function(function)
        raise TypeError(
            f"which is a {'class' if isinstance(value, type) else type(value).__name__}"
        )


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def instructions_of(code: CodeType) -> Iterator[tuple[dis.Instruction, int]]:
    """Each with its line, and with those of the functions and comprehensions inside."""
    for step in dis.get_instructions(code):
        yield step, (step.positions and step.positions.lineno) or code.co_firstlineno
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions_of(constant)


def _essence(code: CodeType) -> tuple[Any, ...]:
    constants = [_essence(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    names = code.co_name, code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
    return code.co_code, code.co_exceptiontable, code.co_argcount, names, constants
