"""Keeping the garbage collector from stalling the game."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Collections of the middle generation between two of all. Play makes up to one a frame.
_USUAL_WAIT, _LONGEST_WAIT = 1_500, 70_000
_MIDDLE_WAIT = 1  # young collections; after the usual ten, a middle one takes over 2 ms
_MANY = 300  # young objects more than there were; at 700 Python collects them itself


@contextmanager
def without_collections() -> Iterator[None]:
    """Round large imports. A collection among their objects would stall the game, then or later."""
    was_enabled, modules = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        if was_enabled:
            gc.enable()


def put_off_full_collections() -> None:
    """For a window. One takes a frame's time or more, so `collect_if_due` picks its moment."""
    gc.set_threshold(gc.get_threshold()[0], _MIDDLE_WAIT, _LONGEST_WAIT)


def collect_young(has_time_to_spare: bool) -> None:
    """Between frames. A few at a time, and each looked at only once, they take little time.

    Their count is no guide, since it stays low while new objects only take the place of old ones.
    """
    if has_time_to_spare or gc.get_count()[0] > _MANY:
        gc.collect(1)


def collect_if_due() -> None:
    """Where a hitch would not show, as between two runs."""
    if gc.get_count()[2] >= _USUAL_WAIT:
        gc.collect()
