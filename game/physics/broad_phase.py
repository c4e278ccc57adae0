"""A spatial hash with size classes: finds overlapping boxes at a cost set by their number alone.

Each box is filed once, under the cell of its top left corner, in a class whose cells are as large
as its largest member. So one huge box never coarsens the cells of the small ones. Cells hash to
buckets such that a band of neighbouring cells is one run of the sorted boxes.

A class's `next` is the following class that has members. Class 0 starts the chain, and its
`members` counts all boxes.
"""

from math import floor
from typing import NamedTuple

from game.physics.arrays import (
    LOOKS,
    PAIR_BATCH,
    SHORT_RUN,
    SIZE_CLASSES,
    SpatialHash,
    unsigned,
    wide_unsigned,
)
from game.physics.shapes import TOUCH_MARGIN
from game.util.kernel_types import Record

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
_SMALLEST_CLASS = 1.25  # px; each class holds boxes up to four times as large as the one before
_FAR = 1e16  # px; beyond any column's value
_FEWEST_BUCKETS = 32  # in which three bands of three cells lie apart
_ROW_BITS = 32  # a pair is one number, with the asker's row above the other's
_BELOW = 1 << 31  # marks a pair whose second box was looked for in the band below the first


class _Layout(NamedTuple):
    """Where a class lies in the index. Unlike its record, this can stay in registers."""

    first: int  # of its boxes
    members: int
    bucket: int  # its first
    mask: int  # one less than its number of buckets
    stride: int  # buckets from a cell to the one below


def shifted(bounds: Bounds, x: float, y: float) -> Bounds:
    return bounds[0] + x, bounds[1] + y, bounds[2] + x, bounds[3] + y


def _overlaps(box: Record, bounds: Bounds) -> bool:
    left, top, right, bottom = bounds
    # `&` spares the processor three branches that it cannot predict.
    across: bool = (box.left <= right) & (box.right >= left)
    down: bool = (box.top <= bottom) & (box.bottom >= top)
    return across & down


def _bounds_of(box: Record) -> Bounds:
    return box.left, box.top, box.right, box.bottom


def _extent(box: Record) -> float:
    extent: float = max(box.right - box.left, box.bottom - box.top)
    return extent


def _layout_of(size_class: Record) -> _Layout:
    return _Layout(
        size_class.first, size_class.members, size_class.bucket, size_class.mask, size_class.stride
    )


def _cell(layout: _Layout, column: int, band: int) -> int:
    """Its bucket within its class."""
    return (column + (band & layout.mask) * layout.stride) & layout.mask


def clear(index: SpatialHash) -> None:
    for size_class in index.classes:
        size_class.members, size_class.cell = 0, _SMALLEST_CLASS / 4


def is_empty(index: SpatialHash) -> bool:
    return not index.classes[0].next


def add(index: SpatialHash, row: int, bounds: Bounds) -> None:
    """Give a row its box. It can be found after `sort` or `build`."""
    count = index.classes[0].members
    box = index.unsorted[unsigned(count)]
    box.left, box.top, box.right, box.bottom = bounds
    box.row, index.classes[0].members = row, count + 1


def build(index: SpatialHash) -> None:
    """Make the index ready for many searches."""
    sort(index)
    number = index.classes[0].next
    while number:
        enclose(index, index.classes[number])
        number = index.classes[number].next


def _fill_classes(index: SpatialHash) -> None:
    """Most boxes fit the cells of the one before, so they join their classes in runs."""
    boxes, place, count = index.unsorted, 0, index.classes[0].members
    while place < count:
        extent, number, largest = _extent(boxes[unsigned(place)]), 1, _SMALLEST_CLASS
        while extent > largest and number < SIZE_CLASSES:
            number, largest = number + 1, largest * 4
        size_class, first = index.classes[unsigned(number)], place
        size_class.cell = cell = max(size_class.cell, extent)
        smallest = largest / 4 if number > 1 else -1.0
        boxes[unsigned(place)].key, place = number, place + 1
        while place < count and smallest < _extent(boxes[unsigned(place)]) <= cell:
            boxes[unsigned(place)].key, place = number, place + 1
        size_class.members += place - first


def _share_out_buckets(index: SpatialHash) -> int:
    buckets, boxes, previous = 0, 0, index.classes[0]
    for number in range(1, SIZE_CLASSES + 1):
        size_class = index.classes[number]
        if size_class.members:
            size = 4
            while size < 2 * size_class.members:
                size *= 2
            # The margin keeps rounding from letting a box span three cells.
            size_class.per_px = 0.999 / size_class.cell
            size_class.first, size_class.bucket, size_class.mask = boxes, buckets, size - 1
            size_class.stride = int(size * 0.618) | 1  # the golden ratio spreads bands evenly
            size_class.left, size_class.top = -_FAR, -_FAR
            size_class.right, size_class.bottom = _FAR, _FAR
            buckets, boxes = buckets + size, boxes + size_class.members
            previous.next, previous = number, size_class
    previous.next = 0
    return buckets


def sort(index: SpatialHash) -> None:
    """Sort the boxes that were added into `index.boxes`, by counting."""
    _fill_classes(index)
    buckets, starts, count = _share_out_buckets(index), index.starts, index.classes[0].members
    for bucket in range(buckets + 1):
        starts[bucket] = 0
    for place in range(count):
        box = index.unsorted[place]
        size_class = index.classes[box.key]
        column, band = floor(box.left * size_class.per_px), floor(box.top * size_class.per_px)
        box.key = size_class.bucket + _cell(_layout_of(size_class), column, band)
    for place in range(count):  # in a loop of its own, many of these are under way at once
        starts[index.unsorted[place].key] += 1
    total = 0
    for bucket in range(buckets + 1):
        starts[bucket] = total = total + starts[bucket]
    for place in range(count):  # memory is fetched far sooner in order than by the loop below
        index.boxes[place].key = 0
    for place in range(count - 1, -1, -1):
        box = index.unsorted[unsigned(place)]
        starts[box.key] = start = starts[box.key] - 1
        index.boxes[unsigned(start)] = box


def enclose(index: SpatialHash, size_class: Record) -> None:
    """After `sort`: bound a class, so that a search that is far from it costs nothing."""
    left, top, right, bottom = _FAR, _FAR, -_FAR, -_FAR
    for box in index.boxes[size_class.first : size_class.first + size_class.members]:
        left, top = min(left, box.left), min(top, box.top)
        right, bottom = max(right, box.right), max(bottom, box.bottom)
    size_class.left, size_class.top, size_class.right, size_class.bottom = left, top, right, bottom


def gather(index: SpatialHash, bounds: Bounds) -> int:
    """Put the rows of the boxes that overlap `bounds` in `index.found`, and count them."""
    found, number = 0, index.classes[0].next
    while number:
        found = _gather_class(index, index.classes[number], bounds, 0, found)
        number = index.classes[number].next
    return found


def gather_corners(
    index: SpatialHash, centre: tuple[float, float], shift: tuple[float, float], radius: float
) -> int:
    """As `gather`, for the boxes whose top left corners lie in a disc, once that is shifted."""
    found, number = 0, index.classes[0].next
    while number:
        size_class = index.classes[number]
        layout, per_px, number = _layout_of(size_class), size_class.per_px, size_class.next
        x, y, reach = centre[0] + shift[0], centre[1] + shift[1], radius + TOUCH_MARGIN
        column, band = floor((x - reach) * per_px), floor((y - reach) * per_px)
        columns, bands = floor((x + reach) * per_px) - column, floor((y + reach) * per_px) - band
        is_banded = max(columns, bands) < 3 and layout.mask >= _FEWEST_BUCKETS - 1
        for below in range(bands + 1 if is_banded else 1):
            cell = _cell(layout, column, band + below)
            start, stop = _run(index, layout, cell, cell + columns)
            if not is_banded:
                start, stop = layout.first, layout.first + layout.members
            for place in range(start, stop):
                box = index.boxes[unsigned(_wrapped(layout, place))]
                dx, dy = box.left - centre[0] - shift[0], box.top - centre[1] - shift[1]
                index.found[unsigned(found)] = box.row
                found += dx * dx + dy * dy <= radius * radius
    return found


def _cost_of_asking(asker: Record, asked: Record) -> float:
    """Roughly how many cells or boxes `pair_up` looks at."""
    cells = 2.0 + asker.cell / asked.cell
    cost: float = asker.members * min(cells * cells, asked.members)
    return cost


def cheaper_way_round(one: Record, other: Record) -> tuple[Record, Record]:
    """Which of two classes is to ask in `pair_up`, and which is to be asked."""
    if _cost_of_asking(one, other) <= _cost_of_asking(other, one):
        return one, other
    return other, one


def pair_up(
    index: SpatialHash, asker: Record, asked: Record, place: int, shift_x: float, shift_y: float
) -> tuple[int, int]:
    """Find a batch of overlaps between the boxes of `asker`, from `place` on, and those of `asked`.

    It returns the place to go on from, and how many pairs there are for `pair_at`.
    """
    if asker.first == asked.first and shift_x == shift_y == 0.0:
        place, listed = _list_neighbours(index, asked, place)
        return place, _keep_true_neighbours(index, asked, _keep_overlaps(index, listed))
    found, end = 0, asker.first + asker.members
    while place < end and found < PAIR_BATCH:
        box, place = index.boxes[unsigned(place)], place + 1
        bounds = shifted(_bounds_of(box), shift_x, shift_y)
        found = _gather_class(index, asked, bounds, int(box.row) << _ROW_BITS, found)
    return place, found


def pair_at(index: SpatialHash, place: int) -> tuple[int, int]:
    """The asker's row, and the other."""
    pair: int = index.found[unsigned(place)]
    return unsigned(pair >> _ROW_BITS), unsigned(pair & ((1 << _ROW_BITS) - 1))


def _list_neighbours(index: SpatialHash, size_class: Record, place: int) -> tuple[int, int]:
    """Pair each box with those after it in its own cell and the next, and in the three below.

    That finds each pair once. The pairs are of places in `index.boxes`.
    """
    layout = _layout_of(size_class)
    found, end = 0, layout.first + layout.members
    while place < end and found < PAIR_BATCH:
        cell, tag = int(index.boxes[unsigned(place)].key) - layout.bucket, place << _ROW_BITS
        place += 1
        _, stop = _run(index, layout, cell, cell + 1)
        found = _list_run(index, layout, (place, stop), tag, found)
        below = _run(index, layout, cell + layout.stride - 1, cell + layout.stride + 1)
        found = _list_run(index, layout, below, tag | _BELOW, found)
    return place, found


def _list_run(
    index: SpatialHash, layout: _Layout, run: tuple[int, int], tag: int, found: int
) -> int:
    """A long run, as in a crowd, is sifted at once, while the box that asks is at hand."""
    start, stop = run
    if stop > layout.first + layout.members:
        for step in range(stop - start):
            index.found[wide_unsigned(found + step)] = tag + _wrapped(layout, start + step)
    elif stop - start <= SHORT_RUN:
        for step in range(SHORT_RUN):  # writing too many is cheaper than an unpredictable loop
            index.found[wide_unsigned(found + step)] = tag + start + step
    else:
        bounds = _bounds_of(index.boxes[unsigned(tag >> _ROW_BITS)])
        for place in range(start, stop):
            index.found[wide_unsigned(found)] = tag + place
            found += _overlaps(index.boxes[wide_unsigned(place)], bounds)
        return found
    return found + stop - start


def _keep_overlaps(index: SpatialHash, listed: int) -> int:
    kept = 0
    for each in range(listed):
        pair = index.found[each]
        one, other = _boxes_of(index, pair)
        index.found[unsigned(kept)], kept = pair, kept + _overlaps(other, _bounds_of(one))
    return kept


def _keep_true_neighbours(index: SpatialHash, size_class: Record, listed: int) -> int:
    """In a small table, other bands share a run's buckets. What is kept becomes a pair of rows."""
    kept, per_px = 0, size_class.per_px
    for each in range(listed):
        pair = index.found[each]
        one, other = _boxes_of(index, pair)
        index.found[unsigned(kept)] = int(one.row) << _ROW_BITS | int(other.row)
        kept += floor(other.top * per_px) - floor(one.top * per_px) == int(pair & _BELOW != 0)
    return kept


def _boxes_of(index: SpatialHash, pair: int) -> tuple[Record, Record]:
    return index.boxes[unsigned(pair >> _ROW_BITS)], index.boxes[unsigned(pair & (_BELOW - 1))]


def _gather_class(
    index: SpatialHash, size_class: Record, bounds: Bounds, tag: int, found: int
) -> int:
    if not _overlaps(size_class, bounds):
        return found
    layout, per_px = _layout_of(size_class), size_class.per_px
    first_column, last_column = floor(bounds[0] * per_px) - 1, floor(bounds[2] * per_px)
    first_band, last_band = floor(bounds[1] * per_px) - 1, floor(bounds[3] * per_px)
    if (last_band - first_band + 1.0) * (last_column - first_column + 1.0) >= size_class.mask:
        # Looking at every member once is then cheaper than going band by band.
        for box in index.boxes[layout.first : layout.first + layout.members]:
            index.found[found] = tag | int(box.row)
            found += _overlaps(box, bounds)
        return found
    for band in range(first_band, last_band + 1):
        cell = _cell(layout, first_column, band)
        start, stop = _run(index, layout, cell, cell + last_column - first_column)
        # Most runs are shorter than LOOKS. Going round as often for each, the loop is predictable.
        for place in range(start, max(stop, start + LOOKS)):
            box = index.boxes[unsigned(_wrapped(layout, place))]
            is_in_band = floor(box.top * per_px) == band
            index.found[unsigned(found)] = tag | int(box.row)
            found += (place < stop) & is_in_band & _overlaps(box, bounds)
    return found


def _run(index: SpatialHash, layout: _Layout, first: int, last: int) -> tuple[int, int]:
    """Where the boxes of these cells lie. A run that passes its class's end is `_wrapped`."""
    low, high = first & layout.mask, last & layout.mask
    start = index.starts[unsigned(layout.bucket + low)]
    stop = index.starts[unsigned(layout.bucket + high + 1)]
    return int(start), int(stop) + (layout.members if high < low else 0)


def _wrapped(layout: _Layout, place: int) -> int:
    return place if place < layout.first + layout.members else place - layout.members
