"""`@kernel`: a loop over arrays, written in Python and run as machine code.

A kernel runs interpreted, with the same bits, until its compiled form is ready. The plain
functions and the kernels that it calls are compiled with it. The constants that they name are
taken as they stand at that moment. The bits are the same for 64-bit numbers, without `**` and with
the trigonometry of trig.py.
"""

import contextlib
import inspect
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

from game.util.kernel_interpreter import interpret
from game.util.kernel_loader import LOADER, Build
from game.util.kernel_source import KernelError, place_of
from game.util.kernel_types import Signature, declared_type, hints_of, longest_array, type_of

F = TypeVar("F", bound=Callable[..., Any])
_NO_TYPE_CODE = NotImplementedError, ValueError  # as for an IntEnum, or an empty list


def kernel(function: F) -> F:
    """Compile a function of numbers, arrays and tuples of them, once it is worth it."""
    return cast(F, Kernel(function, checks_indexes=True))


def unchecked_kernel(function: F) -> F:
    """For the hottest loops of the engine, which answer for every index themselves."""
    return cast(F, Kernel(function, checks_indexes=False))


def tick_kernel(function: F) -> F:
    """An unchecked one that only the engine calls, and always with arguments of the same types.

    Looking at their types in every call would take a fifth of a small level's tick.
    """
    return cast(F, TickKernel(function, checks_indexes=False))


class _Nesting(threading.local):
    is_in_a_kernel = False


_nesting = _Nesting()
_kernels: "weakref.WeakKeyDictionary[Kernel, None]" = weakref.WeakKeyDictionary()  # in order


class Kernel:
    """It has one build for each combination of argument types that it is called with."""

    def __init__(self, function: Any, checks_indexes: bool) -> None:
        _require_plain(function)
        update_wrapper(self, function)
        self.kernel_function, self._checks_indexes = function, checks_indexes
        self._parameter_count = function.__code__.co_argcount
        self._builds: dict[Signature, Build] = {}
        self._compiled: dict[bytes, Callable[..., Any]] = {}  # by the arguments' type code
        self._is_foreseen = False
        _kernels[self] = None

    def __call__(self, *args: Any, **named: Any) -> Any:
        if named or len(args) != self._parameter_count:
            bound = inspect.signature(self.kernel_function).bind(*args, **named)
            bound.apply_defaults()
            args = bound.args
        # Machine code trusts the types that it is given, so they are looked at in every call.
        try:
            compiled = self._compiled[LOADER.type_code(args)]
        except (KeyError, *_NO_TYPE_CODE):
            compiled = None
        return compiled(*args) if compiled else self._call_unprepared(args)

    def _call_unprepared(self, args: tuple[Any, ...]) -> Any:
        if _nesting.is_in_a_kernel:
            return self.kernel_function(*args)
        try:
            signature = tuple(map(type_of, args, self._hints))
        except TypeError as error:
            raise KernelError(f"{place_of(self.kernel_function)}: {error}") from None
        build = self._build_for(signature)
        if compiled := LOADER.compiled_form(build, longest_array(args)):
            self._remember(compiled, args)
            return compiled(*args)
        _nesting.is_in_a_kernel, start = True, time.thread_time()
        try:
            return interpret(self.kernel_function, args, signature)
        finally:
            _nesting.is_in_a_kernel = False
            seconds = time.thread_time() - start
            LOADER.interpreted_seconds += seconds
            build.urgency += seconds

    def _remember(self, compiled: Callable[..., Any], args: tuple[Any, ...]) -> None:
        with contextlib.suppress(*_NO_TYPE_CODE):
            self._compiled[LOADER.type_code(args)] = compiled

    @cached_property
    def _hints(self) -> list[Any]:
        return hints_of(self.kernel_function)

    def _build_for(self, signature: Signature) -> Build:
        if signature not in self._builds:
            self._builds[signature] = Build(self.kernel_function, signature, self._checks_indexes)
        return self._builds[signature]

    def builds(self) -> list[Build]:
        """For the calls so far, and for its annotations if they settle every argument's type."""
        if not self._is_foreseen:  # a window asks several times a frame while it waits
            self._is_foreseen, declared = True, tuple(map(declared_type, self._hints))
            if None not in declared:
                self._build_for(declared)
        return list(self._builds.values())


class TickKernel(Kernel):
    """It has one build, and calls that without a look at the arguments."""

    _only_build: Callable[..., Any] | None = None

    def __call__(self, *args: Any) -> Any:
        compiled = self._only_build
        return compiled(*args) if compiled else self._call_unprepared(args)

    def _remember(self, compiled: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self._only_build = compiled


def _require_plain(function: Any) -> None:
    if not inspect.isfunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError(f"@kernel goes above a plain function, not {function!r}")
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
            raise TypeError(f"the kernel {function.__name__} cannot have a * among its parameters")


def foreseen_builds() -> Iterator[Build]:
    """What the kernels that have been imported are known to need."""
    for each in list(_kernels):
        yield from each.builds()


def compile_kernels() -> None:
    """Wait for those now, and for any other at its first call: for tests and measurements."""
    LOADER.patience = "always"
    LOADER.wait_for(list(foreseen_builds()))
