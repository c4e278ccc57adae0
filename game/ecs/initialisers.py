"""Writing a column component's `__init__`, as `dataclasses` writes that of any other.

One that took `*args` and looped over them would cost a third more, at every spawn.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

from game.util import limits
from game.util.errors import unknown

# The underscores leave every plain name to fields.
_START = """
def __init__(_self, {parameters} **_strays):
    _self._cells = _cells = _new_row()
    _self._start = 0
    if _strays:
        _refuse(_strays)
"""
_ANY_FIELD = """
    if {name} is not _default_{offset}:
        _self.{name} = {name}
"""
_FLOAT_FIELD = """
    if {name} is not _default_{offset}:
        if _type({name}) is _float and -{highest} < {name} < {highest}:
            _cells[{offset}] = {name}
        else:
            _self.{name} = {name}
"""


def initialiser(kind: Any, types: Mapping[str, Any], row_of_defaults: Any) -> Any:
    defaults = {field.name: field.default for field in dataclasses.fields(kind)}

    def refuse(strays: Iterable[str]) -> None:
        raise TypeError(unknown(f"{kind.__name__} field", min(strays), defaults))

    scope: dict[str, Any] = {"_new_row": row_of_defaults.__copy__, "_refuse": refuse}
    scope |= {"_type": type, "_float": float}
    parameters, body = "", ""
    for offset, (name, default) in enumerate(defaults.items()):
        scope[f"_default_{offset}"] = default
        parameters += f"{name}=_default_{offset}, "
        template = _FLOAT_FIELD if types[name] is float else _ANY_FIELD
        body += template.format(name=name, offset=offset, highest=limits.COLUMN_VALUE)
    exec(_START.format(parameters=parameters) + body, scope)
    scope["__init__"].__qualname__ = f"{kind.__qualname__}.__init__"
    return scope["__init__"]
