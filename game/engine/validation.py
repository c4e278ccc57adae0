"""Catching the values that a mod hands over and the game could not work with."""

from dataclasses import replace
from numbers import Real

import numpy as np

from game.ecs.columns import fit_columns
from game.ecs.names import NameScope
from game.ecs.queries import Backups
from game.ecs.table import lengthened
from game.engine.events import Explosion, FloatingText, Sound, Sparks
from game.util import limits

CUES = Explosion, FloatingText, Sound, Sparks


def undo_bad_writes(backups: Backups) -> str:
    """Undo writes of NaN and infinity through NumPy views, and name a component that had one."""
    spoiled = ""
    for table, before in backups.items():
        numbers, highest = table.numbers, limits.COLUMN_VALUE
        if fit_columns(numbers):
            continue
        is_bad = ~(np.abs(numbers) < highest)
        numbers[is_bad] = lengthened(before, len(numbers))[is_bad]
        if is_bad[table.present].any():  # rows without the component do no harm
            spoiled = table.kind.__name__
    return spoiled


def checked_cue(event: object, scope: NameScope) -> object:
    """Refuse an event that the view could not show, while the mod's line is still known."""
    if isinstance(event, Sound):
        event = replace(event, name=scope.resolve("sound", event.name))
    has_place = isinstance(event, Sound) and (event.x is not None or event.y is not None)
    if has_place or isinstance(event, Explosion | FloatingText | Sparks):
        values = [value for name, value in vars(event).items() if name not in ("name", "text")]
        if not all(isinstance(value, Real) and abs(float(value)) < 1e9 for value in values):
            raise ValueError(f"every field must be a finite number in {event}")
        if isinstance(event, FloatingText | Sparks) and not isinstance(
            event.tint, int | np.integer
        ):
            raise ValueError(f"a tint is written 0xRRGGBB, not {event.tint}")
    return event
