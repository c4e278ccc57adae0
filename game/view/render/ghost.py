"""Another run, racing beside the present one. It has a world of its own, so it affects nothing.

That world runs ahead whenever there is time to spare, and only the look of its body is kept.
"""

from typing import NamedTuple

import numpy as np

from game.engine.quads import FLASH, OPACITY, SHADOW, Quads
from game.level.seeds import varies
from game.loading import LoadedLevel
from game.outlook.dead_ends import stop_looking
from game.profile.records import Records
from game.replay.file import Replay
from game.replay.playback import Playback
from game.systems.seats import Seats, body_of
from game.systems.trail import segments_of
from game.util.errors import GameError
from game.view.render.frame import History
from game.view.render.renderer import Renderer
from game.view.render.sprites import Ribbon, SpriteSheet

MOST_ENTITIES = 2_000  # a second world of more would make frames and retries too slow
_MOST_KEPT = 4_000_000  # bytes; a long snake's run is then known only some way ahead
_OVERHEAD = 400  # bytes of a tick, beside its numbers


class _Tick(NamedTuple):
    """The quads from the tail to the head."""

    start: Quads
    change: Quads  # by the tick's end
    ribbon: Ribbon | None

    @property
    def size(self) -> int:
        return 2 * self.start.nbytes + _OVERHEAD


def best_run(loaded: LoadedLevel, seed: int) -> Replay | None:
    best = Records.of(loaded, seed).read("best")
    was_another_map = best and varies(loaded.level) and best.seed != seed
    return None if was_another_map else best


class Ghost:
    def __init__(self, playback: Playback, renderer: Renderer) -> None:
        self._playback, self._renderer, self._history = playback, renderer, History()
        self._ticks: dict[int, _Tick] = {}  # those in which it has a body
        self._size = 0  # bytes
        self._forgotten = 0  # the ticks before this one
        stop_looking(playback.world)  # its replay ends where its run did

    @classmethod
    def of_run(cls, loaded: LoadedLevel, run: Replay, renderer: Renderer) -> "Ghost | None":
        try:
            # Its own import of each mod, or the two worlds would share the mods' globals.
            own = loaded if loaded.mods.are_shipped else loaded.reload()
            return cls(Playback(own, run), renderer)
        except GameError:  # a damaged record, or a mod that is broken on disk just now
            return None

    def can_show_again(self, run: Replay) -> bool:
        return not self._forgotten and run == self._playback.replay

    @property
    def tick(self) -> int:
        """That its world has come to."""
        return self._playback.world.tick

    @property
    def can_run_ahead(self) -> bool:
        return not self._has_ended and self._size <= _MOST_KEPT

    @property
    def _has_ended(self) -> bool:
        return self._playback.is_over or len(self._playback.world.row_of) > MOST_ENTITIES

    def keep_up(self, tick: int) -> None:
        while self.tick < tick and not self._has_ended:
            self.step()
        while self._size > _MOST_KEPT and self._forgotten < tick:
            if past := self._ticks.pop(self._forgotten, None):
                self._size -= past.size
            self._forgotten += 1

    def step(self) -> None:
        world = self._playback.step()
        self._history.note_headings(world)
        body = body_of(world, min(world.resource(Seats).people, default=1))
        if body is None or self._playback.is_over:
            return
        pictures = self._renderer.pictures(world.registry.definitions.images)
        before = self._history.headings_before
        first, last = (SpriteSheet(world, pictures, share, before, only=body) for share in (0, 1))
        start, end = first.quads, last.quads
        if segments := segments_of(world, body):
            places = last.places_of([*reversed(segments), body])
            start, end = start.take(places, 0), end.take(places, 0)
        tick = self._ticks[world.tick] = _Tick(start, end - start, last.ribbon_of(body))
        self._size += tick.size

    def quads(self, tick: int, share: float) -> Quads | None:
        """`share` is how far it is through that tick."""
        if (known := self._ticks.get(tick)) is None:
            return None
        quads: Quads = known.start + known.change * np.float32(share)
        if known.ribbon:
            head = len(quads) - 1
            quads = np.concatenate(
                [known.ribbon.woven(quads, np.arange(head - 1, -1, -1), head), quads]
            )
        quads[:, FLASH], quads[:, OPACITY], quads[:, SHADOW] = 0.5, 0.48, 0
        return quads
