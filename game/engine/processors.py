"""The attributes of mods' esper processors, which are part of a world's state."""

import copy
from collections.abc import Mapping
from types import MethodType
from typing import Any

import esper

from game.util.errors import GameError


class ProcessorState(dict[str, dict[str, Any]]):
    """Each processor's attributes, by the name of its system."""

    left_out = ""  # what this copy could not hold, and how to do without it

    def copy(self, handlers: Mapping[str, set[Any]] | None = None) -> "ProcessorState":
        """An object that two processors share stays shared between their copies."""
        twin = ProcessorState()
        copies: dict[int, Any] = {}
        for system, attributes in self.items():
            twin[system] = {
                name: twin._copied(f"{system}.{name}", value, copies)
                for name, value in attributes.items()
            }
        for event, references in (handlers or {}).items():
            if not all(_serves_any_world(reference()) for reference in references):
                twin.left_out = (
                    f'the handler of "{event}" is a method of an object that is not saved with it. '
                    "Use a function, or a method of a processor"
                )
        return twin

    def require_whole(self) -> None:
        """A level that would go on differently from a copy is not restored at all."""
        if self.left_out:
            raise GameError(f"the level cannot be restored or reloaded: {self.left_out}.")

    def _copied(self, label: str, value: Any, copies: dict[int, Any]) -> Any:
        if isinstance(value, esper.Processor):
            return value
        attempt = dict(copies)
        try:
            twin = copy.deepcopy(value, attempt)
        except TypeError as error:  # an open file, a lock or a module, which all worlds then share
            if "generator" in str(error):  # only the message tells of one deep inside a value
                self.left_out = f"{label} holds a generator. Keep its progress in a number instead"
            return value
        copies.update(attempt)
        return twin


def _serves_any_world(handler: object) -> bool:
    return not isinstance(handler, MethodType) or isinstance(
        handler.__self__, esper.Processor | type
    )
