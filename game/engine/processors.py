"""The attributes of mods' esper processors, which are part of a world's state."""

import copy
import dataclasses
from collections import deque
from typing import Any

import esper
import numpy as np

from game.util.values import describe

_DATA = (int, float, str, list, tuple, dict, set, deque, np.ndarray, np.generic)


class ProcessorState(dict[str, dict[str, Any]]):
    """Each processor's attributes, by the name of its system."""

    def copy(self) -> "ProcessorState":
        """An object that two processors share stays shared between their copies."""
        copies: dict[int, Any] = {}
        return ProcessorState(
            (system, {name: _copied(value, copies) for name, value in attributes.items()})
            for system, attributes in self.items()
        )

    def described(self) -> list[tuple[str, str, Any]]:
        """For the digest, which leaves out files, the Mod and whatever else is not plain data."""
        return [
            (system, name, describe(value))
            for system, attributes in self.items()
            for name, value in attributes.items()
            if isinstance(value, _DATA) or dataclasses.is_dataclass(value)
        ]


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    if isinstance(value, esper.Processor):
        return value
    attempt = dict(copies)
    try:
        twin = copy.deepcopy(value, attempt)
    except TypeError:  # an open file, a lock or a module, which all worlds then share
        return value
    copies.update(attempt)
    return twin
