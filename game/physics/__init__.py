"""The heavy loops, compiled by numba.

Importing a kernel module compiles it or loads it from the cache, which takes a while. So they
are reached as `physics.motion.move_bodies`, and imported at that moment.
"""

import importlib
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.physics import (
        contacts,
        drawing,
        fields,
        foresight,
        ground,
        hazards,
        motion,
        placement,
        pursuit,
        queries,
    )

__all__ = [
    "contacts",
    "drawing",
    "fields",
    "foresight",
    "ground",
    "hazards",
    "motion",
    "placement",
    "pursuit",
    "queries",
]

OF_THE_VIEW, OF_BOTS = ("drawing",), ("fields", "foresight")
OF_A_TICK = tuple(name for name in __all__ if name not in (*OF_THE_VIEW, *OF_BOTS))


def load(names: Iterable[str] = __all__) -> None:
    """Load kernels now, so that none compiles in mid-game."""
    for name in names:
        __getattr__(name)


def is_loaded(name: str) -> bool:
    return name in globals()  # where an import puts a module, once it is through


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.{name}")
