"""All that stands on the map is drawn as quads: rows of numbers, as the graphics card takes them.

| form | place | a | b | c, d |
| --- | --- | --- | --- | --- |
| IMAGE | centre, size and angle | | | |
| BOX | the same | corner radius | outline | |
| ARC | the same; the angle is of its middle | half its sweep | outline | |
| GLOW | the same | | | |
| CONE | apex, and radius as width | its sweep | | |
| WEDGE | the same | a far corner, from the apex | | the other |
| RIBBON | start, and its half width as a vector | its end | | half width there |

A CONE is cut into WEDGEs before it is drawn. A RIBBON's angle is how far along its picture it is.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.util.kernel_types import Records

_FIELDS = "x y width height angle picture colour opacity flash paint shadow form a b c d"
X, Y, WIDTH, HEIGHT, ANGLE, PICTURE, COLOUR, OPACITY, FLASH, PAINT, SHADOW, FORM, A, B = range(14)
IMAGE, BOX, ARC, GLOW, WEDGE, RIBBON, CONE = range(7)  # forms; forms.glsl has the same

QUAD = np.dtype((np.record, [(name, "f4") for name in _FIELDS.split()]))
QUAD_FLOATS = QUAD.itemsize // 4
Quads = NDArray[np.float32]  # a row each; a 32-bit float holds 0xRRGGBB exactly
QuadRecords = Annotated[Records, QUAD]
NO_QUADS: Quads = np.empty((0, QUAD_FLOATS), np.float32)


def as_records(quads: Quads) -> QuadRecords:
    """The same memory, for a kernel."""
    return np.frombuffer(quads, QUAD)
