"""A saved world that is kept for a while, in a fraction of its memory."""

from array import array
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.world_state import SavedWorld


class Moment:
    """Most things are like their neighbours in a table, so only the differences need be kept."""

    def __init__(self, saved: SavedWorld) -> None:
        """It takes the saved world over."""
        self._saved, self._packed = saved, dict[type, _Differences]()
        self.tick, self.left_out = saved.tick, saved.processor_state.left_out
        self.size = saved.entities.size  # bytes, roughly
        self.is_packed = False

    def pack(self, most: float = inf) -> None:
        """It stops after the table with which it passes so many bytes, and can go on later."""
        for kind, table in self._saved.entities.tables.items():
            if table.cells:
                if most <= 0:
                    return
                packed = self._packed[kind] = _Differences.of(table.cells, len(table.flags))
                size, table.cells = len(table.cells) * table.cells.itemsize, None
                self.size, most = self.size + packed.size - size, most - size
        self.is_packed = True

    def unpacked(self) -> SavedWorld:
        entities = self._saved.entities
        for kind, packed in self._packed.items():
            entities.tables[kind].cells = packed.cells()
        self._packed, self.size, self.is_packed = {}, entities.size, False
        return self._saved


class _Differences(NamedTuple):
    """Between the bits of each number in a table and those of the number above it."""

    shape: tuple[int, ...]
    places: bytes  # a bit for each number: whether it differs
    bits: NDArray[np.uint64]

    @classmethod
    def of(cls, cells: "array[float]", rows: int) -> "_Differences":
        numbers = np.frombuffer(cells, np.uint64).reshape(rows, -1)
        bits = numbers.copy()
        bits[1:] ^= numbers[:-1]
        differs = bits.ravel() != 0
        return cls(bits.shape, np.packbits(differs).tobytes(), bits.compress(differs))

    @property
    def size(self) -> int:
        return len(self.places) + self.bits.nbytes

    def cells(self) -> "array[float]":
        bits = np.zeros(self.shape, np.uint64)
        differs = np.unpackbits(np.frombuffer(self.places, np.uint8), count=bits.size)
        bits.ravel()[differs.view(np.bool_)] = self.bits
        return array("d", np.bitwise_xor.accumulate(bits).tobytes())
