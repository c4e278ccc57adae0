"""An entity is a number that is never used twice. These say what it is made of, and where."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Archetype = tuple[type, ...]  # the kinds of component that an entity has
Rows = NDArray[np.int64]  # an entity has the same row in every table, and leaves it to another


@dataclass(frozen=True, eq=False)
class Blueprint:
    """A resolved prefab or spawn table. Its components are patterns, and never change."""

    prefab: str | None = None
    components: dict[type, Any] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> "Blueprint":
        return self


NO_BLUEPRINT = Blueprint()


class PendingRemoval(dict[int, float]):
    """The destroyed entities, each with the share of the tick at which it died."""

    def add(self, entity: int, at: float = 0.0) -> None:
        if entity not in self or at < self[entity]:
            self[entity] = at
