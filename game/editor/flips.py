"""Keeping a level's `flips`, which turn the pictures of a Tiled map's tiles, in step with it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.editor.document import Cells, Document
from game.level.problems import Findings
from game.level.tilemap import FLIP_MARKS, read_flips

Flips = NDArray[np.uint8]  # by row and column


def flips_of(document: Document) -> Flips | None:
    """None if the level has none, or none that fit its map."""
    text = link.flips if (link := document.linked_map) else document.layout.rules.get("flips")
    return _read(text, document.codes.shape) if isinstance(text, str) else None


@lru_cache(maxsize=2)
def _read(text: str, shape: tuple[int, ...]) -> Flips | None:
    return read_flips(text, np.empty(shape, np.int32), Findings())


def put(document: Document, cells: Cells, values: Flips | int) -> None:
    flips = flips_of(document)
    if flips is not None and (flips[cells] != values).any():
        changed = flips.copy()
        changed[cells] = values
        write(document, changed)


def write(document: Document, flips: Flips) -> None:
    marks = np.frombuffer(FLIP_MARKS.encode(), np.uint8)[flips]
    document.set(("flips",), "".join(f"{row.tobytes().decode()}\n" for row in marks))
