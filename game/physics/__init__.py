"""The heavy loops, compiled by numba.

Importing a kernel module compiles it or loads it from the cache, which takes a while. So they
are reached as `physics.motion.move_bodies`, and imported at that moment.
"""

import importlib
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.physics import (
        contacts,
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
    "fields",
    "foresight",
    "ground",
    "hazards",
    "motion",
    "placement",
    "pursuit",
    "queries",
]


def load_all(on_progress: Callable[[float], object] = lambda share: None) -> None:
    """Load every kernel now, so that none compiles in mid-game."""
    for done, name in enumerate(__all__, start=1):
        __getattr__(name)
        on_progress(done / len(__all__))


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.{name}")
