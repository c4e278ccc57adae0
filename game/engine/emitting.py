"""The part of a World that carries a tick's events."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.ecs.names import RUNNING_MOD
from game.engine.event_batch import EventBatch
from game.engine.validation import CUES, checked_cue
from game.engine.world_state import WorldState

T = TypeVar("T")
_MANY = 32  # events, from which it pays to keep them as arrays
_NO_EVENTS = np.empty(0, np.int64)


class Emitting(WorldState):
    def emit(self, event: object) -> None:
        """Tell later systems, and the view, of something that happened. Any object will do."""
        if scope := RUNNING_MOD.get():
            event = checked_cue(event, scope)
        self._events.setdefault(type(event), []).append(event)
        for hook in self.registry.on_event.get(type(event), ()):
            if not hook.having or self.has(event.entity, hook.having):  # type: ignore[attr-defined]
                self.guard.call(self, hook, event)

    def emit_many(self, kind: type, /, **fields: ArrayLike) -> None:
        """Emit an event for each item of some arrays: `world.emit_many(Hatched, egg=eggs)`.

        Those that nobody asks for are never made, so thousands cost next to nothing.
        """
        batch = EventBatch(kind, {name: np.array(values) for name, values in fields.items()})
        is_singly = len(batch) < _MANY or kind in self._events or kind in CUES
        if is_singly or self.is_heard(kind, batch.fields.get("entity")):
            for event in batch:
                self.emit(event)
        else:
            batch[0]  # a wrong name of a field is the caller's error, and not a later reader's
            self._events[kind] = batch

    def is_heard(self, kind: type, entities: ArrayLike | None = None) -> bool:
        """Whether a hook may want such an event of one of these entities, and so act at once."""
        return any(
            not hook.having or entities is None or self._has_any(np.asarray(entities), hook.having)
            for hook in self.registry.on_event.get(kind, ())
        )

    def _has_any(self, entities: NDArray[Any], kind: type) -> bool:
        """A crowd is mostly alike, so its first often settles it."""
        if not (entities.size and self.count(kind)):
            return False
        return self.has(entities.item(0), kind) or bool(
            np.isin(entities, self.entities_with(kind)).any()
        )

    def events(self, kind: type[T]) -> list[T]:
        """The events of this class so far in this tick."""
        events = self._events.get(kind, [])
        if isinstance(events, list):
            return events
        made: list[T] = list(events)
        self._events[kind] = made
        return made

    def event_column(self, kind: type, field: str) -> NDArray[Any]:
        """One field of each of `events(kind)`, as an array. It is quick after `emit_many`."""
        if not (events := self._events.get(kind)):
            return _NO_EVENTS
        if isinstance(events, EventBatch) and not events.later and field in events.fields:
            return events.fields[field].copy()
        return np.array([getattr(each, field) for each in events])

    def all_events(self) -> Mapping[type, Sequence[Any]]:
        """By class."""
        return self._events
