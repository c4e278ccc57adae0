"""The connected regions of a grid."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Places = tuple[NDArray[np.intp], NDArray[np.intp]]  # rows and columns


def label(
    is_free: NDArray[np.bool_],
    diagonals: bool,
    wrap: bool,
    joined: Iterable[tuple[Places, Places]] = (),
) -> NDArray[np.int32]:
    """One number for each connected region, and 0 where it is not free."""
    starts = is_free.copy()
    starts[:, 1:] &= ~is_free[:, :-1]
    runs = starts.cumsum(dtype=np.int32).reshape(is_free.shape) * is_free
    above, below = runs[:-1], runs[1:]
    links = [(above, below, starts[:-1] | starts[1:])]
    if diagonals:
        links += [(above[:, :-1], below[:, 1:], starts[1:, 1:])]
        links += [(above[:, 1:], below[:, :-1], starts[:-1, 1:])]
    if wrap:
        links += [(runs[0], runs[-1], is_free[0]), (runs[:, 0], runs[:, -1], is_free[:, 0])]
    pairs = [np.stack((one[where], other[where])) for one, other, where in links]
    pairs += [np.stack((runs[one], runs[other])) for one, other in joined]
    ends = np.concatenate(pairs, axis=1)
    ends = ends[:, ends.all(axis=0)]
    roots = np.arange(runs.max() + 1, dtype=np.int32)
    while (ends := ends[:, ends[0] != ends[1]]).size:
        np.minimum.at(roots, ends.max(axis=0), ends.min(axis=0))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
        ends = roots[ends]
    labels: NDArray[np.int32] = roots[runs]
    return labels
