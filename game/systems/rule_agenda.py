"""Which rules are worth testing, so that thousands that wait cost nothing.

It is no part of the world's state: a new agenda tests every rule, with the same outcome.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from game.engine.registry import Hook
from game.engine.world import World
from game.level.rule_names import referred_to
from game.level.rules import Clause


class _Watch:
    """The rules that wait for one function's reading to change, by the name that they go by."""

    def __init__(self, hook: Hook) -> None:
        self.hook = hook
        self.reading: Mapping[str, Hashable] = {}
        self.waiting: dict[str, set[int]] = defaultdict(set)

    def woken(self, world: World) -> set[int]:
        reading, woken = world.guard.call(world, self.hook, returns=Mapping) or {}, set[int]()
        if reading is not self.reading and reading != self.reading:
            changed = {name for name, _ in reading.items() ^ self.reading.items()}
            names = list(self.waiting) if "" in changed else [*changed, ""]
            woken.update(*(self.waiting.pop(name, ()) for name in names))
        self.reading = reading
        return woken


class Agenda:
    def __init__(self, world: World) -> None:
        self._conditions = world.registry.conditions
        self._awake = set(range(len(world.level.rules)))
        self._by_tick: dict[int, set[int]] = defaultdict(set)
        self._watches: dict[Callable[..., Any], _Watch] = {}

    def awake(self, world: World) -> list[int]:
        """The rules to test now, in order. Each sleeps for good unless it is given a wait."""
        awake, self._awake = self._awake, set()
        awake |= self._by_tick.pop(world.tick, set())
        for watch in self._watches.values():
            if watch.waiting:
                awake |= watch.woken(world)
        return sorted(awake)

    def wait_for(self, world: World, rule: int, clause: Clause) -> None:
        """Test it again as soon as this condition may have changed."""
        test, info = self._conditions[clause.word.name]
        if info.due:
            due = world.guard.call(world, Hook(test.name, test.mod, info.due), clause.value)
            self.wait_until(world, rule, due or 0)
        elif info.watches:
            if info.watches not in self._watches:
                self._watches[info.watches] = _Watch(Hook(test.name, test.mod, info.watches))
            if not (watch := self._watches[info.watches]).waiting:
                watch.woken(world)  # its reading has not been kept up
            for name in [name for _, name in referred_to(clause)] or [""]:
                watch.waiting[name].add(rule)
        else:
            self._awake.add(rule)

    def wait_until(self, world: World, rule: int, tick: int) -> None:
        """A tick that has come already means never."""
        if tick > world.tick:
            self._by_tick[tick].add(rule)
