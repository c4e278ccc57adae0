"""Finding and undoing the values that a mod wrote and the game cannot work with."""

import traceback
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from game import physics
from game.ecs.entities import Entities
from game.ecs.fields import settings_of
from game.ecs.table import lengthened
from game.engine.events import Explosion, Sound, Sparks
from game.level.definitions import Definitions
from game.level.problems import Findings
from game.level.values import INVALID, Validator
from game.util import limits
from game.util.errors import GameError, unknown

if TYPE_CHECKING:
    from game.engine.world import World

Field = tuple[type, str]  # a kind of component, and the name of one of its settings


def mend_columns(world: Entities) -> str:
    """Undo writes of NaN and infinity through NumPy views, and name a component that had one."""
    spoiled = ""
    for table, before in (world.lent or {}).items():
        numbers, highest = table.numbers, limits.COLUMN_VALUE
        # The kernel only spares the rest, so a window that is still loading need not wait for it.
        if physics.is_loaded("queries") and physics.queries.is_bounded(numbers.ravel(), highest):
            continue
        is_bad = ~(np.abs(numbers) < highest)
        numbers[is_bad] = lengthened(before, len(numbers))[is_bad]
        if is_bad[table.present].any():  # rows without the component do no harm
            spoiled = table.kind.__name__
    return spoiled


def fields_in_use(world: "World", error: BaseException) -> list[Field]:
    """The settings of the components that the failing code had in hand.

    Other odd values are left alone: a negative Walk.speed is a fair way to reverse the keys.
    """
    kinds: dict[type, None] = {
        type(value): None
        for frame, _ in traceback.walk_tb(error.__traceback__)
        for value in frame.f_locals.values()
    }
    known = world.registry.definitions.components.values()
    return [(kind, name) for kind in kinds if kind in known for name in settings_of(kind)]


def mend_fields(world: "World", fields: Iterable[Field]) -> dict[Field, str]:
    """Put values that no level file could give back to their defaults, and say what was wrong."""
    complaints = {}
    for kind, name in fields:
        declared = settings_of(kind)[name]
        for component in _components(world, kind):
            value = getattr(component, name)
            if type(value) is type(declared.default) and value == declared.default:
                continue
            findings, label = Findings(), f"{kind.__name__}.{name}"
            validator = Validator(findings, world.registry.definitions)
            validator.names["prefab"] = world.level.prefabs
            # Systems make do with a fraction where a level must give a whole number.
            is_number = declared.type in (int, float) and isinstance(value, Real)
            rule = replace(declared, type=float) if is_number else declared
            if validator.value(rule, float(value) if is_number else value, (), label) is INVALID:
                setattr(component, name, declared.default)
                _, _, message = next(iter(findings.items))
                subject = "" if label in message else f"{label} has an "
                complaints[kind, name] = subject + message
    return complaints


def _components(world: Entities, kind: type) -> Iterator[Any]:
    return (world.get(entity, kind) for entity in world.context.members[kind])


def check_cue(event: object, definitions: Definitions) -> None:
    """Refuse an event that the view could not show, while the mod's line is still known."""
    if isinstance(event, Sound) and event.name and event.name not in definitions.sounds:
        raise GameError(unknown("sound", event.name, definitions.sounds))
    has_place = isinstance(event, Sound) and (event.x is not None or event.y is not None)
    if has_place or isinstance(event, Explosion | Sparks):
        values = [value for name, value in vars(event).items() if name != "name"]
        if not all(isinstance(value, Real) and abs(float(value)) < 1e9 for value in values):
            raise ValueError(f"every field must be a finite number in {event}")
        if isinstance(event, Sparks) and not isinstance(event.tint, int | np.integer):
            raise ValueError(f"a tint is written 0xRRGGBB, not {event.tint}")
