"""The two decorators through which all of our code reaches numba."""

import hashlib
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba as typed_numba

from game.physics.arrays import EXAMPLES

numba: Any = typed_numba  # its stubs lack the options and attributes used here
F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_SOURCES = [*sorted(_PACKAGE.glob("*.py")), _PACKAGE.parent / "components" / "body.py"]
_SOURCE_HASH = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]

# Kernels allocate nothing, so they need no reference counts, which would cost more than their
# arithmetic. Every divisor is guarded, so they need no checks for zero either.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """A function that kernels call."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """A function that Python calls. It is compiled now, once, for its annotated types."""
    if numba.config.DISABLE_JIT:
        return function
    hints = typing.get_type_hints(function)
    del hints["return"]
    signature = tuple(numba.typeof(EXAMPLES[hint]) for hint in hints.values())
    # numba names its cache files by this. By itself it would miss a change in another file's
    # helper, and mix up builds with and without bounds checks.
    function.__qualname__ += f"_{_SOURCE_HASH}_{numba.config.BOUNDSCHECK or 0}"
    compiled = numba.njit(signature, cache=True, **_OPTIONS)(function)
    # The entry point skips working out the arguments' types, which costs more than a small call.
    return cast(F, compiled.overloads[signature].entry_point)
