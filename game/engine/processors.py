"""The attributes of mods' esper processors, which are part of a world's state."""

import copy
from typing import Any

import esper


class ProcessorState(dict[str, dict[str, Any]]):
    """Each processor's attributes, by the name of its system."""

    def copy(self) -> "ProcessorState":
        """An object that two processors share stays shared between their copies."""
        copies: dict[int, Any] = {}
        return ProcessorState(
            (system, {name: _copied(value, copies) for name, value in attributes.items()})
            for system, attributes in self.items()
        )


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
