"""The ticks that the search plays for good, and taking some of them back."""

from functools import partial

from game.bots.feats.hands import Undo
from game.bots.feats.moments import Moment
from game.bots.playing import play_tick, replay_of
from game.engine.commands import Commands
from game.engine.world import World
from game.engine.world_state import SavedWorld
from game.replay.file import Replay

_DOOMED = 4  # failures that a moment counts, if it was kept just before a hit


class Recording:
    """What has been played since the last moment that was kept."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.go_on_from(None)

    def go_on_from(self, moment: Moment | None) -> None:
        """The world is at that moment, or else at its start."""
        self.moment, self.played = moment, list[Commands]()

    def play(self, commands: Commands) -> None:
        self.played.append(commands)
        play_tick(self._world, commands)
        self._world.guard.raise_faults()

    def bookmark(self) -> Undo:
        return partial(self._go_back, self._world.save(), self.moment, self.played.copy())

    def replay(self) -> Replay:
        """From the start of the level."""
        legs, moment = [self.played], self.moment
        while moment:
            legs.append(moment.actions)
            moment = moment.parent
        return replay_of(reversed(legs))

    def _go_back(self, saved: SavedWorld, to: Moment | None, played: list[Commands]) -> None:
        if self.moment and to and self.moment.saved.tick > to.saved.tick:
            self.moment.failures += _DOOMED
        self.moment, self.played = to, played.copy()
        self._world.restore(saved)
