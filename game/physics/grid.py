"""A hashed grid with size classes: finds overlapping boxes at a cost set by their number alone.

Each box is filed once, under the cell of its top left corner, in a class whose cells are as large
as its largest member. So one huge box never coarsens the grid of the small ones. Cells hash to
buckets such that a band of neighbouring cells is one run of the sorted boxes.

A class's `next` is the following class that has members. Class 0 has none, and starts the chain.
"""

from math import floor

from game.physics.arrays import SIZE_CLASSES, Grid, Record
from game.physics.compiler import helper

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
_SMALLEST_CLASS = 1.25  # px; each class holds boxes up to four times as large as the one before
_FAR = 1e16  # px; beyond any column's value


@helper
def set_box(box: Record, row: int, bounds: Bounds) -> None:
    box.left, box.top, box.right, box.bottom = bounds
    box.row = row


@helper
def _overlaps(box: Record, bounds: Bounds) -> bool:
    left, top, right, bottom = bounds
    # `&` spares the processor three branches that it cannot predict.
    across: bool = (box.left <= right) & (box.right >= left)
    down: bool = (box.top <= bottom) & (box.bottom >= top)
    return across & down


@helper
def _bucket(size_class: Record, column: int, band: int) -> int:
    mask: int = size_class.mask
    stride: int = size_class.stride
    return (column + (band & mask) * stride) & mask


@helper
def _classify(grid: Grid, count: int) -> None:
    """Measure each class, and leave each unsorted box's class in its `band`."""
    for size_class in grid.classes:
        size_class.members, size_class.cell = 0, _SMALLEST_CLASS / 4
        size_class.left, size_class.top = _FAR, _FAR
        size_class.right, size_class.bottom = -_FAR, -_FAR
    for index in range(count):
        box = grid.unsorted[index]
        extent = max(box.right - box.left, box.bottom - box.top)
        number, largest = 1, _SMALLEST_CLASS
        while extent > largest and number < SIZE_CLASSES:
            number, largest = number + 1, largest * 4
        box.band, size_class = number, grid.classes[number]
        size_class.members += 1
        size_class.cell = max(size_class.cell, extent)
        size_class.left, size_class.top = (
            min(size_class.left, box.left),
            min(size_class.top, box.top),
        )
        size_class.right = max(size_class.right, box.right)
        size_class.bottom = max(size_class.bottom, box.bottom)


@helper
def _share_out_buckets(grid: Grid) -> int:
    buckets, boxes, previous = 0, 0, grid.classes[0]
    for number in range(1, SIZE_CLASSES + 1):
        size_class = grid.classes[number]
        if size_class.members:
            size = 2
            while size < 2 * size_class.members:
                size *= 2
            size_class.cell *= 1.001  # or rounding could let a box span three cells
            size_class.first, size_class.bucket, size_class.mask = boxes, buckets, size - 1
            size_class.stride = int(size * 0.618) | 1  # the golden ratio spreads bands evenly
            buckets, boxes = buckets + size, boxes + size_class.members
            previous.next, previous = number, size_class
    previous.next = 0
    return buckets


@helper
def build(grid: Grid, count: int) -> None:
    """Index the first `count` of `grid.unsorted`, by a counting sort into `grid.boxes`."""
    _classify(grid, count)
    buckets, starts = _share_out_buckets(grid), grid.starts
    for bucket in range(buckets + 1):
        starts[bucket] = 0
    for index in range(count):
        box = grid.unsorted[index]
        size_class = grid.classes[box.band]
        box.band = floor(box.top / size_class.cell)
        bucket = size_class.bucket + _bucket(
            size_class, floor(box.left / size_class.cell), box.band
        )
        grid.found[index] = bucket
        starts[bucket] += 1
    for bucket in range(buckets):
        starts[bucket + 1] += starts[bucket]
    for index in range(count - 1, -1, -1):
        starts[grid.found[index]] -= 1
        grid.boxes[starts[grid.found[index]]] = grid.unsorted[index]


@helper
def gather(grid: Grid, bounds: Bounds, own: int) -> int:
    """Put the rows of the boxes that overlap `bounds` in `grid.found`, and count them.

    `own` is −1, or the index of the box with these bounds. Then only boxes that rank after it are
    found, so that asking for every box in turn finds each pair once.
    """
    found, number = 0, grid.classes[0].next
    while number:
        size_class = grid.classes[number]
        number = size_class.next
        if own < size_class.first + size_class.members and _overlaps(size_class, bounds):
            found = _gather_class(grid, size_class, bounds, own, found)
    return found


@helper
def _gather_class(grid: Grid, size_class: Record, bounds: Bounds, own: int, found: int) -> int:
    cell, first, members = size_class.cell, size_class.first, size_class.members
    is_own_class = own >= first
    own_band = grid.boxes[own].band if is_own_class else -(1 << 62)
    first_column, last_column = floor(bounds[0] / cell) - 1, floor(bounds[2] / cell)
    first_band, last_band = max(floor(bounds[1] / cell) - 1, own_band), floor(bounds[3] / cell)
    # Looking at every member once is then cheaper than going band by band.
    is_wide = last_band - first_band >= members or last_column - first_column >= size_class.mask
    for band in range(first_band, first_band + 1 if is_wide else last_band + 1):
        start, stop = first, first + members
        if not is_wide:
            low, high = (
                _bucket(size_class, first_column, band),
                _bucket(size_class, last_column, band),
            )
            start = int(grid.starts[size_class.bucket + low])
            stop = int(grid.starts[size_class.bucket + high + 1]) + (members if high < low else 0)
        for place in range(start, stop):
            index = place if place < first + members else place - members
            box = grid.boxes[index]
            ranks_after = (box.band > own_band) | ((box.band == own_band) & (index > own))
            if (is_wide | (box.band == band)) & ranks_after & _overlaps(box, bounds):
                grid.found[found] = box.row
                found += 1
    return found
