"""The few functions through which all of our code reaches numba."""

import hashlib
import inspect
import re
import typing
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba as typed_numba

from game.physics.arrays import EXAMPLES
from game.util import trig

numba: Any = typed_numba  # its stubs lack the options and attributes used here
F = TypeVar("F", bound=Callable[..., Any])

_GAME = Path(__file__).parent.parent
_COMPILED_IMPORT = re.compile(
    r"from (game\.(?:(?:physics|components)\.\w+|util\.(?:trig|limits))) import"
)

# Kernels allocate nothing, so they need no reference counts, which would cost more than their
# arithmetic. Every divisor is guarded, so they need no checks for zero either.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def admit(module: ModuleType, inline: bool = True) -> None:
    """Let kernels call a module's functions, which stay plain Python for everybody else."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        numba.extending.register_jitable(forceinline=inline, **_OPTIONS)(function)


admit(trig, inline=False)  # kernels call the very functions that systems do, and get the same bits


@cache
def _source_hash(module: str) -> str:
    """Changes with a module, and with each that it takes helpers or constants from."""
    text = (_GAME.parent / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    imported = _COMPILED_IMPORT.findall(text)
    for names in re.findall(r"^from game\.physics import (.*)", text, re.MULTILINE):
        imported += [f"game.physics.{name}" for name in names.split(", ")]
    return hashlib.sha256("".join([text, *map(_source_hash, imported)]).encode()).hexdigest()[:8]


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
    function.__qualname__ += f"_{_source_hash(function.__module__)}_{numba.config.BOUNDSCHECK or 0}"
    compiled = numba.njit(signature, cache=True, **_OPTIONS)(function)
    # The entry point skips working out the arguments' types, which costs more than a small call.
    return cast(F, compiled.overloads[signature].entry_point)
