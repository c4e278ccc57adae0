"""All that the game asks of numba. Run as a program, this is the process that compiles."""

import collections
import importlib
import marshal
import pickle
import secrets
import sys
from collections.abc import Callable
from functools import cache
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba as typed_numba
import numpy as np

from game.util.kernel_errors import explained
from game.util.kernel_source import (
    ArrayConstant,
    FunctionSource,
    Itself,
    KernelError,
    Library,
    NamedValues,
    Namespace,
    TupleClass,
)
from game.util.kernel_types import ArgumentType, ArrayType, Signature, TupleType

numba: Any = typed_numba  # its stubs lack most of what is used here
# Builds from different processes are loaded side by side, so their symbols must differ.
_SUFFIX = f"_{secrets.token_hex(6)}"
_MODULE = "game.util.kernel_compiler"  # numba looks it up, whatever the program is called
# Equal only for arguments of equal types. A NamedTuple costs it more than a plain tuple does.
type_code: Callable[[Any], bytes] = numba._dispatcher.compute_fingerprint


def link(machine_code: bytes) -> Callable[..., Any] | None:
    """Load what `compile_kernel` made, as numba loads its own cache. None if for another CPU."""
    with numba.core.compiler_lock.global_compiler_lock:
        context = numba.core.registry.cpu_target.target_context
        processor, allocates, parts = pickle.loads(machine_code)
        if processor != context.codegen().magic_tuple():
            return None
        if allocates:  # few do, and numba's runtime takes tens of megabytes to set up
            context.refresh()
        result = numba.core.compiler.CompileResult._rebuild(context, *parts)
        # Its source is kept for compiling its callers, which this process never does.
        result.library._shared_module = None
    entry_point: Callable[..., Any] = result.entry_point
    return entry_point


def compile_kernel(source: FunctionSource, signature: Signature, checks_indexes: bool) -> bytes:
    try:
        types = tuple(map(_numba_type, signature))
        result = _without_reference_counts(source, types, checks_indexes)
        result = result or _builder(checks_indexes, allocates=True).compiled(source, types)
    except Exception as error:
        raise explained(error, source) from None
    if result.library.has_dynamic_globals:
        raise explained(ValueError("pass its large arrays as arguments"), source)
    machine_code: bytes = numba.core.serialize.dumps(
        (result.codegen.magic_tuple(), _allocates(result), result._reduce())
    )
    return machine_code


def _without_reference_counts(source: FunctionSource, types: tuple[Any, ...], checks: bool) -> Any:
    """Those cost more than most kernels' arithmetic. None if it makes or returns an array."""
    try:
        result = _builder(checks, allocates=False).compiled(source, types)
    except Exception:
        return None
    return None if _allocates(result) or _holds_array(result.signature.return_type) else result


def _allocates(result: Any) -> bool:
    return "@NRT_" in result.library.get_llvm_str()


class _Builder:
    """Turns sources back into functions. Kernels share those that they have in common."""

    def __init__(self, checks_indexes: bool, allocates: bool) -> None:
        self._functions: dict[str, Any] = {}
        self._options = {
            "boundscheck": checks_indexes,
            "_nrt": allocates,
            "error_model": "numpy",  # dividing by zero gives infinity, as it does in an array
            "no_cfunc_wrapper": True,
        }

    def compiled(self, source: FunctionSource, types: tuple[Any, ...]) -> Any:
        dispatcher = self._function(source)
        dispatcher.compile(types)
        return dispatcher.overloads[types]

    def _function(self, source: FunctionSource, **options: bool) -> Any:
        code = marshal.loads(source.code)
        names: dict[str, Any] = {"__name__": _MODULE}
        cells = {name: CellType() for name in code.co_freevars}
        defaults = self._value(source.defaults, None)
        function = FunctionType(code, names, None, defaults, tuple(cells.values()))
        function.__qualname__ = code.co_name + _SUFFIX
        dispatcher = numba.njit(**self._options, **options)(function)
        names |= {name: self._value(value, dispatcher) for name, value in source.names.items()}
        for name, cell in cells.items():
            cell.cell_contents = names.get(name)
        return dispatcher

    def _value(self, value: Any, itself: Any) -> Any:
        match value:
            case FunctionSource():
                if value.digest not in self._functions:
                    helper = self._function(value, forceinline=True, no_cpython_wrapper=True)
                    self._functions[value.digest] = helper
                return self._functions[value.digest]
            case Itself():
                return itself
            case Library(module, name):
                library = importlib.import_module(module)
                return getattr(library, name) if name else library
            case Namespace(names):
                namespace = ModuleType(_MODULE)
                vars(namespace).update({name: self._value(names[name], itself) for name in names})
                return namespace
            case TupleClass(name, fields):
                return _tuple_class(name, fields)
            case NamedValues(kind, values):
                return self._value(kind, itself)(*self._value(values, itself))
            case ArrayConstant(dtype, shape, data):
                return np.frombuffer(data, dtype).reshape(shape)
            case tuple():
                return tuple(self._value(item, itself) for item in value)
        return value


_builder = cache(_Builder)


@cache
def _tuple_class(name: str, fields: tuple[str, ...]) -> Any:
    return collections.namedtuple(name, fields)


def _numba_type(kind: ArgumentType) -> Any:
    if isinstance(kind, ArrayType):
        item, layout = numba.from_dtype(kind.dtype), "C" if kind.is_contiguous else "A"
        return numba.types.Array(item, kind.dimensions, layout, readonly=not kind.is_writable)
    if isinstance(kind, TupleType):
        named = _tuple_class(kind.name, kind.fields) if kind.fields else None
        return numba.types.BaseTuple.from_types(list(map(_numba_type, kind.items)), named)
    return numba.typeof(kind and kind())


def _holds_array(kind: Any) -> bool:
    if isinstance(kind, numba.types.BaseTuple):
        return any(map(_holds_array, kind))
    return not isinstance(kind, numba.types.Number | numba.types.Boolean | numba.types.NoneType)


def _serve() -> None:
    """Answer each request with machine code or a KernelError, until the game hangs up.

    An empty request only asks whether it is ready.
    """
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    sys.modules[_MODULE] = sys.modules[__name__]
    while True:
        request = pickle.load(requests)  # the game's end is an EOFError, which ends this too
        try:
            answer: bytes | KernelError = compile_kernel(*request) if request else b""
        except KernelError as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
