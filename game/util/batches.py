"""Cutting arrays into batches whose items are alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.util.kernel_types import Ints

_MOST_RUNS = 256


def runs_of(*keys: NDArray[Any]) -> list[Ints]:
    """The indexes into some arrays of one length, cut wherever one of them changes."""
    indexes = np.arange(len(keys[0]))
    if len(indexes) < 2:
        return [indexes] * len(indexes)
    return np.split(indexes, _changes(keys))


def batches_of(*keys: NDArray[Any]) -> list[Ints]:
    """The indexes into some arrays of one length, in batches for which each has one value.

    They stay in their order, unless that makes more than 256 batches.
    """
    if len(keys[0]) > _MOST_RUNS and len(_changes(keys)) >= _MOST_RUNS:
        return groups_of(*keys)
    return runs_of(*keys)


def groups_of(*keys: NDArray[Any]) -> list[Ints]:
    """As `batches_of`, but with one batch for each value, in rising order."""
    if not (varied := [key for key in keys if (key[1:] != key[:-1]).any()]):
        return runs_of(keys[0])
    order = np.lexsort(varied)
    return np.split(order, _changes([key[order] for key in varied]))


def _changes(keys: Sequence[NDArray[Any]]) -> Ints:
    """The indexes at which one of the arrays differs from its item before."""
    changes: Ints = np.logical_or.reduce([key[1:] != key[:-1] for key in keys]).nonzero()[0] + 1
    return changes
