"""The past of a run that is being played, so that it can be rewound."""

import time
from collections import deque
from itertools import repeat
from math import inf
from random import Random

from game.engine.commands import Commands
from game.engine.world import World
from game.engine.world_state import are_too_many
from game.modding.loading import LoadedMods
from game.replay.file import Replay
from game.replay.moment import Moment
from game.util.errors import GameError

MOST_THINGS = 5_000  # saving a world of more would show as a hitch
_SPACING = 0.2  # s between the latest saved worlds; up to twice that with no time to spare
_MOST_SAVED, _MOST_BYTES = 160, 12 << 20  # beyond this, older ones are thinned out
_AT_A_TIME = 250_000  # bytes that are packed in a frame
_PLAIN = (int, float, str, tuple, list, dict, set, deque)


class Timeline:
    def __init__(self, world: World, mods: LoadedMods) -> None:
        self._world, self._mods = world, mods
        self._globals = globals_of(mods)
        self._saved: list[Moment] = []  # in order; all but the last two are packed
        self._spacing, self._fault = max(world.ticks(_SPACING), 1), ""

    def __len__(self) -> int:
        return len(self._saved)

    def before_tick(self) -> None:
        self._save_after(2 * self._spacing)

    def save_if_due(self) -> None:
        """Between two ticks, at a moment that suits."""
        if self._saved and self._world.status == "playing" and not self._pack(_AT_A_TIME):
            self._save_after(self._spacing)

    def _pack(self, most: float = inf) -> bool:
        """Says whether there was a moment to pack."""
        if is_due := len(self._saved) > 1 and not self._saved[-2].is_packed:
            self._saved[-2].pack(most)
        return is_due

    def _save_after(self, ticks: int) -> None:
        world, saved = self._world, self._saved
        is_due = not saved or world.tick - saved[-1].tick >= ticks
        if not is_due or self._fault or len(world.row_of) > MOST_THINGS:
            return
        self._pack()
        try:
            saved.append(Moment(world.save()))
        except Exception as error:  # a mod's component may hold anything
            self._fault = f"a mod's state cannot be copied ({error})"
        while are_too_many([each.size for each in saved], _MOST_SAVED, _MOST_BYTES):
            del saved[min(range(1, len(saved) - 1), key=self._loss_without)]

    def _loss_without(self, index: int) -> float:
        """The gap that it would leave, which matters less the longer ago it is."""
        before, it, after = self._saved[index - 1 : index + 2]
        return (after.tick - before.tick) / (self._saved[-1].tick - it.tick)

    def require_usable(self) -> None:
        """Going back must undo everything, or the run's replay would not play the same."""
        now, fault = globals_of(self._mods), self._fault
        if changed := [name for name in now if now[name] != self._globals.get(name)]:
            fault = f"{changed[0]} is a global variable of a mod, which would not go back"
        if self._world.guard.faults:
            fault = "some of its code has failed"
        if not self._saved or len(self._world.row_of) > MOST_THINGS:
            fault = f"it has over {MOST_THINGS:,} things"
        if fault := fault or self._saved[-1].left_out:
            raise GameError(f"This level cannot be rewound: {fault}.")

    def go_back(self, tick: int, actions: Replay, seconds: float) -> None:
        """To that tick or, if that takes more than these seconds, to an earlier one.

        The actions are cut off where it arrives.
        """
        world, saved, deadline = self._world, self._saved, time.monotonic() + seconds
        while len(saved) > 1 and saved[-1].tick > tick:
            saved.pop()
        undone = _cut_off(actions, world.tick - saved[-1].tick)
        world.restore(saved[-1].unpacked())
        for commands in (each for count, held in undone for each in repeat(held, count)):
            if world.tick >= tick or time.monotonic() > deadline:
                break
            world.step(commands)
            actions.append(commands)


def _cut_off(actions: Replay, ticks: int) -> deque[tuple[int, Commands]]:
    """Takes so many ticks from the end, and gives them."""
    taken: deque[tuple[int, Commands]] = deque()
    while ticks > 0:
        count, commands = actions.runs.pop()
        if count > ticks:
            actions.runs.append((count - ticks, commands))
        taken.appendleft((min(count, ticks), commands))
        ticks -= count
    return taken


def globals_of(mods: LoadedMods) -> dict[str, object]:
    """What can be compared of the variables in their modules."""
    found: dict[str, object] = {}
    for mod in mods.sources.values():
        for module in mods.modules(mod.name):
            for name, value in vars(module).items():
                if isinstance(value, Random):
                    found[f"{mod.name}.{name}"] = value.getstate()
                elif isinstance(value, _PLAIN) and not name.startswith("__"):
                    found[f"{mod.name}.{name}"] = repr(value)
    return found
