"""The part of a World that carries a tick's events."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.ecs.names import RUNNING_MOD
from game.engine.event_batch import EventBatch, EventLog, column_of
from game.engine.registry import Hook
from game.engine.validation import CUES, checked_cue
from game.engine.world_state import WorldState

T = TypeVar("T")
_MANY = 32  # events, from which it pays to keep them as arrays
_NO_EVENTS = np.empty(0, np.int64)


class _Lent(list[Any]):
    """Events that somebody has asked for. A loop over them also sees those that it causes."""


class Emitting(WorldState):
    def emit(self, event: object) -> None:
        """Tell later systems, and the view, of something that happened. Any object will do."""
        if scope := RUNNING_MOD.get():
            event = checked_cue(event, scope)
        self._events.setdefault(type(event), []).append(event)
        for hook in self.registry.on_event.get(type(event), ()):
            if not hook.having or self.has(event.entity, hook.having):  # type: ignore[attr-defined]
                self.guard.call(self, hook, (event,) if hook.takes_many else event)

    def emit_many(self, kind: type, /, **fields: ArrayLike) -> None:
        """Emit an event for each item of some arrays: `world.emit_many(Hatched, egg=eggs)`.

        Those that nobody asks for are never made, so thousands cost next to nothing.
        """
        batch = EventBatch(kind, {name: np.array(values) for name, values in fields.items()})
        so_far = self._events.get(kind, [])
        is_singly = len(batch) < _MANY or isinstance(so_far, _Lent) or kind in CUES
        if is_singly or self.is_heard(kind, batch.fields.get("entity")):
            for event in batch:
                self.emit(event)
            return
        batch[0]  # a wrong name of a field is the caller's error, and not a later reader's
        self._events[kind] = log = EventLog(so_far) if isinstance(so_far, list) else so_far
        log.extend(batch)
        for hook in self.registry.on_event.get(kind, ()):
            if hook.takes_many:
                for run in self._wanted_by(hook, batch).runs(hook.alike):
                    self.guard.call(self, hook, run)

    def _wanted_by(self, hook: Hook, batch: EventBatch) -> EventBatch:
        if not hook.having:
            return batch
        return batch.part(self._which_have(column_of(batch, "entity"), hook.having))

    def is_heard(self, kind: type, entities: ArrayLike | None = None) -> bool:
        """Whether a hook may want such events of these entities one by one, and act in between."""
        return any(
            not hook.having or entities is None or self._which_have(entities, hook.having).any()
            for hook in self.registry.on_event.get(kind, ())
            if not hook.takes_many
        )

    def _which_have(self, entities: ArrayLike, kind: type) -> NDArray[np.bool_]:
        if not self.count(kind):
            return np.zeros(np.shape(entities), np.bool_)
        return np.isin(entities, self.entity_at[self.rows_with(kind)])

    def events(self, kind: type[T]) -> list[T]:
        """The events of this class so far in this tick."""
        if (events := self._events.get(kind)) is None:
            return []
        if not isinstance(events, _Lent):
            self._events[kind] = events = _Lent(events)
        return events

    def event_column(self, kind: type, field: str) -> NDArray[Any]:
        """One field of each of `events(kind)`, as an array. It is quick after `emit_many`."""
        events = self._events.get(kind)
        return column_of(events, field) if events else _NO_EVENTS

    def all_events(self) -> Mapping[type, Sequence[Any]]:
        """By class."""
        return self._events
