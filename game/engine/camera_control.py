"""What rules and mods ask of the camera. It only shows, so none of it enters the digest."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isfinite
from typing import Any, Literal, NamedTuple

from game.ecs.fields import bookkeeping

Aspect = Literal["focus", "zoom", "shake"]
_LEAST_ZOOM, _MOST_ZOOM = 0.1, 10.0
_STRONGEST_SHAKE = 10.0


class CameraCue(NamedTuple):
    aspect: Aspect
    value: Any  # a point or an entity, a factor, or a strength
    player: int  # 0 is for all
    start: float  # s of the world's time
    end: float


@dataclass
class CameraCues:
    """A resource, so that a replay shows the same view wherever it is wound to."""

    cues: tuple[CameraCue, ...] = bookkeeping(())  # oldest first

    def latest(self, aspect: Aspect, players: Iterable[int], time: float) -> CameraCue | None:
        """The one that rules a view which these players share."""
        audience = (0, *players)
        for cue in self.cues[::-1]:
            if cue.aspect == aspect and cue.player in audience and time < cue.end:
                return cue
        return None


class CameraControl:
    """Directs the view, which glides to what it is told and back. Play goes on meanwhile.

    Each call holds for `seconds`, and for all players unless one is given by number. The newest
    call wins, and when it is over an older one that still runs takes over again.
    """

    def __init__(self, cues: CameraCues, time: float) -> None:
        self._cues, self._time = cues, time

    def look_at(self, x: float, y: float, seconds: float = 2.0, player: int = 0) -> None:
        """Show a place on the map."""
        if not isfinite(x + y):
            raise ValueError(f"the camera cannot look at ({x}, {y})")
        self._add("focus", (float(x), float(y)), seconds, player)

    def follow(self, entity: int, seconds: float = inf, player: int = 0) -> None:
        """Follow an entity in place of the player's body, for as long as it is there."""
        self._add("focus", int(entity), seconds, player)

    def zoom(self, factor: float, seconds: float = inf, player: int = 0) -> None:
        """Show things this many times as large, from 0.1 to 10; never more than the whole map."""
        if not _LEAST_ZOOM <= factor <= _MOST_ZOOM:
            raise ValueError(f"a zoom is from {_LEAST_ZOOM:g} to {_MOST_ZOOM:g}, not {factor}")
        self._add("zoom", float(factor), seconds, player)

    def shake(self, strength: float = 1.0, seconds: float = 0.4, player: int = 0) -> None:
        """It fades away. A hit shakes with a strength of 1, and reduced motion turns it off."""
        if not 0 <= strength <= _STRONGEST_SHAKE:
            raise ValueError(f"a shake is from 0 to {_STRONGEST_SHAKE:g}, not {strength}")
        self._add("shake", float(strength), seconds, player)

    def reset(self) -> None:
        """End all of these, for all players."""
        self._cues.cues = ()

    def _add(self, aspect: Aspect, value: Any, seconds: float, player: int) -> None:
        if not seconds >= 0:
            raise ValueError(f"seconds must be 0 or more, not {seconds}")
        new = CameraCue(aspect, value, player, self._time, self._time + seconds)
        # One that the new one outlasts could never show again.
        kept = (
            cue
            for cue in self._cues.cues
            if cue.end > (new.end if (cue.aspect, cue.player) == (aspect, player) else self._time)
        )
        self._cues.cues = (*kept, new)
