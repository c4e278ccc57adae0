"""Playing a replay, forwards and to any tick."""

from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate

from game.engine.isolation import Crash
from game.engine.world import World
from game.engine.world_state import are_too_many
from game.loading import LoadedLevel
from game.replay.file import Replay

_FIRST_SPACING = 60  # ticks between saved worlds
_MOST_SAVED, _MOST_BYTES = 128, 40 << 20  # beyond this every other one is dropped


class Playback:
    def __init__(self, loaded: LoadedLevel, replay: Replay) -> None:
        if not loaded.mods.faults:
            replay.check_actions(loaded.mods.registry.actions)
        loaded = loaded.starting_with(replay.kept_values)
        self.replay, self.world = replay, loaded.new_world(replay.seed)
        self._run_ends = list(accumulate(count for count, _ in replay.runs))
        self.length = replay.ticks  # shorter, once the level is seen to end before the actions do
        self._saved, self._spacing = {0: self.world.save()}, _FIRST_SPACING

    @property
    def is_over(self) -> bool:
        return self.world.tick >= self.length

    @property
    def has_drifted(self) -> bool:
        """Whether it ended otherwise than it did when it was recorded."""
        return self.is_over and not self.replay.ends_as_recorded(self.world)

    def step(self) -> World:
        world = self.world
        with suppress(Crash):  # the world has ended, and keeps it among its faults
            world.step(self.replay.runs[bisect_right(self._run_ends, world.tick)][1])
        if world.status != "playing":
            self.length = world.tick
        return world

    def move_towards(self, tick: int) -> None:
        """One step of a seek: a jump to the best saved world, or else one tick."""
        world = self.world
        nearest = max(each for each in self._saved if each <= tick)
        if world.tick > tick or world.tick < nearest - 1:
            world.restore(self._saved[nearest])
        elif self.step().tick % self._spacing == 0 and world.tick not in self._saved:
            self._saved[world.tick] = world.save()
            while are_too_many(
                [each.entities.size for each in self._saved.values()], _MOST_SAVED, _MOST_BYTES
            ):
                self._spacing *= 2
                self._saved = {at: self._saved[at] for at in self._saved if at % self._spacing == 0}
