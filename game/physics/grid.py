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
            size = 4
            while size < 2 * size_class.members:
                size *= 2
            # The margin keeps rounding from letting a box span three cells.
            size_class.per_px = 0.999 / size_class.cell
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
        box.band = floor(box.top * size_class.per_px)
        bucket = size_class.bucket + _bucket(
            size_class, floor(box.left * size_class.per_px), box.band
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
    first, members, per_px = size_class.first, size_class.members, size_class.per_px
    first_column, last_column = floor(bounds[0] * per_px) - 1, floor(bounds[2] * per_px)
    first_band, last_band = floor(bounds[1] * per_px) - 1, floor(bounds[3] * per_px)
    if own >= first:
        band = first_band + 1
        found = _scan(
            grid,
            size_class,
            bounds,
            band,
            own + 1,
            _run_end(grid, size_class, band, first_column + 1, last_column),
            found,
        )
        first_band += 2
    elif last_band - first_band >= members or last_column - first_column >= size_class.mask:
        # Looking at every member once is then cheaper than going band by band.
        for box in grid.boxes[first : first + members]:
            grid.found[found] = box.row
            found += _overlaps(box, bounds)
        return found
    for band in range(first_band, last_band + 1):
        start = grid.starts[size_class.bucket + _bucket(size_class, first_column, band)]
        stop = _run_end(grid, size_class, band, first_column, last_column)
        found = _scan(grid, size_class, bounds, band, int(start), stop, found)
    return found


@helper
def _run_end(grid: Grid, size_class: Record, band: int, first_column: int, last_column: int) -> int:
    """Where these cells' boxes end. A run that passes its class's end goes on at its start."""
    low, high = _bucket(size_class, first_column, band), _bucket(size_class, last_column, band)
    members: int = size_class.members
    return int(grid.starts[size_class.bucket + high + 1]) + (members if high < low else 0)


@helper
def _scan(
    grid: Grid, size_class: Record, bounds: Bounds, band: int, start: int, stop: int, found: int
) -> int:
    end = size_class.first + size_class.members
    for place in range(start, stop):
        box = grid.boxes[place if place < end else place - size_class.members]
        grid.found[found] = box.row
        found += (box.band == band) & _overlaps(box, bounds)
    return found
