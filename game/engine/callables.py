"""Reading the functions that a mod hands over."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps

from game.engine.world import World

Names = str | Callable[..., object] | Iterable[str | Callable[..., object]]
_TICK_LENGTH = ("dt", "delta_time")


def names_in(names: Names) -> tuple[str, ...]:
    """A function or a class stands for its name."""
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return tuple(each if isinstance(each, str) else each.__name__ for each in listed)


def refuse_generators(function: Callable[..., object]) -> None:
    tests = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(test(function) for test in tests):
        raise TypeError(
            "a function with yield or async would never run. Write a plain one, and keep how far "
            "it has got in a resource"
        )


def as_system(function: Callable[..., object]) -> Callable[[World], object]:
    """Each parameter without a default gets the world, or the tick's length if it is named `dt`."""
    refuse_generators(function)
    parameters = inspect.signature(function).parameters.values()
    wanted = [
        each.name in _TICK_LENGTH
        for each in parameters
        if each.kind is not each.VAR_KEYWORD
        and (each.default is each.empty or each.name in ("world", *_TICK_LENGTH))
    ]
    if wanted == [False]:
        return function
    return wraps(function)(lambda world: function(*[world.dt if dt else world for dt in wanted]))
