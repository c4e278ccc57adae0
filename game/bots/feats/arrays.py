"""A grid's lists and sets as the arrays, by cell, that kernels take."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from game.util.kernel_types import Flags, Ints


def as_array(small_numbers: Sequence[int]) -> NDArray[np.uint8]:
    return np.frombuffer(bytearray(small_numbers), np.uint8)


def as_flags(flags: list[bool]) -> Flags:
    return as_array(flags).view(np.bool_)


def flags_at(count: int, cells: Collection[int]) -> Flags:
    flags = np.zeros(count, np.bool_)
    flags[list(cells)] = True
    return flags


def ends_by_cell(count: int, links: dict[int, int]) -> Ints:
    ends = np.zeros(count, np.int64)
    ends[list(links)] = list(links.values())
    return ends
