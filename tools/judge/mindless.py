"""Does the level ask anything? Keys that take no notice of the screen must not win it."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, cycle, product, repeat
from typing import NamedTuple

from game.bots.body import gun_of
from game.bots.keys import KEYS_OF_MOVE
from game.bots.progress import players_of
from game.bots.targets import shut_doors
from game.components import Health, Position
from game.engine.commands import BUILT_IN_SPECIAL, as_command
from game.engine.traits import Becomes, Gives, HasSpecial, Morphs, Unlocks
from game.engine.world_state import SavedWorld
from game.systems.seats import body_of, vitals_of
from game.util.errors import LimitError
from game.util.random import Random
from tools.judge.case import Case, Verdict

Keys = tuple[str, ...]
Beat = tuple[Keys, int]  # held for so many beats
_BEAT = 0.2  # s; keys change, and the run is looked at, this often
_SWITCHES = (1, 3, 6, 12, 25, 50)  # beats after which a second phase may begin
_ROUND: list[Keys] = [("up",), ("right",), ("down",), ("left",)]


class Effort(NamedTuple):
    ticks: int  # in all, for a level with few things
    patience: float  # s for which a run goes on with nothing new; twice that while it fires
    grain: float  # tiles within which two places count as one


QUICK, THOROUGH = Effort(22_000, 1.0, 1.0), Effort(250_000, 4.0, 0.5)


class Fork(NamedTuple):
    """A moment from which a second phase can start."""

    saved: SavedWorld
    story: str
    merit: float


class Won(Exception):
    """The message says how."""


def asks_something(case: Case) -> Verdict:
    trial = Trial(case)
    try:
        is_whole = trial.try_all()
    except Won as won:
        return Verdict(False, f"won by: {won}")
    return Verdict(
        True, f"none of {trial.runs} inputs wins{'' if is_whole else ', as far as it got'}"
    )


class Trial:
    def __init__(self, case: Case) -> None:
        self.runs, self._effort = 0, THOROUGH if case.is_thorough else QUICK
        self._world = world = case.loaded.new_world(case.world_seed)
        self._start, self._players = Fork(world.save(), "", 0.0), players_of(world)
        self._beat, self._horizon = world.ticks(_BEAT), max(2.5 * case.gold_seconds, 30.0)
        self._ticks_left = self._effort.ticks / (1 + len(world.row_of) / 250)
        self._is_timed = any(world.registry.goal_info[name].is_timed for name in world.level.goal)
        self._seen: set[Hashable] = set()  # by the runs that hold keys to the end
        self._forks: dict[Hashable, Fork] = {}
        self._forms, self._buttons = self._what_it_can_do()

    def try_all(self) -> bool:
        """Whether it came to the end of its list. Raises Won."""
        extras: list[Keys] = [self._buttons, ()] if self._buttons else [()]
        if len(self._buttons) > 1 and self._effort is THOROUGH:
            extras += [(each,) for each in self._buttons]
        holds = [move + extra for extra in extras for move in KEYS_OF_MOVE]
        for form, keys in product(self._forms, holds):
            self._hold(self._start, form, keys, with_forks=True)
        reserve, self._ticks_left = self._ticks_left * 0.7, self._ticks_left * 0.3
        for beats, story in self._patterns(extras):
            self._play(self._start, beats, story)
        self._ticks_left += reserve
        forks = sorted(self._forks.values(), key=lambda fork: -fork.merit)
        for extra, fork, form, move in product(extras, forks, self._forms, KEYS_OF_MOVE):
            if self._ticks_left <= 0:
                return False
            self._hold(fork, form, move + extra)
        return True

    def _what_it_can_do(self) -> tuple[list[Keys], Keys]:
        world, traits = self._world, self._world.registry.traits
        body = body_of(world, self._players[0]) or 0
        forms = [name for each in traits.of_entity(world, body, Morphs) for name in each.prefabs]
        forms += [
            n for _, each in traits.each(world, Unlocks) for n in each.prefabs if n not in forms
        ]
        morphs = [
            (f"morph({n})",) for n, name in enumerate(forms, 1) if name != world.prefab_of(body)
        ]
        may_change = bool(forms) or traits.count(world, Becomes, Gives)
        buttons = ("fire",) * bool(may_change or gun_of(world, body))
        buttons += (BUILT_IN_SPECIAL,) * bool(forms or traits.of_entity(world, body, HasSpecial))
        return [(), *morphs], buttons

    def _patterns(self, extras: list[Keys]) -> Iterator[tuple[Iterable[Beat], str]]:
        """Rounds, zigzags and mashing, mixed so that a short trial has some of each."""
        rounds = [_ROUND[first:] + _ROUND[:first] for first in (1, 0, 2, 3)]
        rounds = [way for each in rounds for way in (each, [each[0], *each[:0:-1]])]
        zigzags: list[list[Keys]] = [[(*a, *b), (*a, *c)] for a, b, _, c in rounds[::2]]
        zigzags += [[a, b] for a, b, _, _ in rounds[::2]]
        cycles = product(extras, (5, 15, 2), zip(rounds, zigzags, strict=True))
        for seed, (extra, beats, pair) in enumerate(cycles):
            for moves in pair:
                story = f"{', '.join(map(' '.join, moves))} in turn for {beats * _BEAT:g} s each"
                yield cycle([(move + extra, beats) for move in moves]), " ".join([story, *extra])
            yield self._mashing(Random(seed)), f"mashing the keys at random (seed {seed})"

    def _mashing(self, chance: Random) -> Iterator[Beat]:
        while True:
            pressed = tuple(each for each in self._buttons if chance.random() < 0.5)
            form = chance.choice(self._forms) if chance.random() < 0.3 else ()
            yield chance.choice(KEYS_OF_MOVE) + pressed + form, chance.randint(1, 6)

    def _hold(self, start: Fork, form: Keys, keys: Keys, with_forks: bool = False) -> None:
        story = f"{start.story}{' '.join(form + keys) or 'no key'}"
        self._play(start, chain([(form + keys, 1)], repeat((keys, 1))), story, keys, with_forks)

    def _play(
        self,
        start: Fork,
        beats: Iterable[Beat],
        story: str,
        held: Keys | None = None,
        with_forks: bool = False,
    ) -> None:
        """Until it loses, gets nowhere new, or is where another run with these keys has been."""
        world, own, stages = self._world, set[Hashable](), set[Hashable]()
        if self._ticks_left <= 0 and not with_forks:
            return
        world.restore(start.saved)
        self.runs, new_at, better_at = self.runs + 1, world.time, world.time
        each_beat = (keys for keys, count in beats for keys in _presses(keys, count))
        for number, keys in enumerate(each_beat, start=1):
            self._step(keys, story)
            if world.status != "playing" or world.time > self._horizon:
                return
            stage, merit = self._stage()
            state = stage, self._place()
            if state not in own:
                if held is not None and (state, held) in self._seen and not self._is_timed:
                    return
                new_at = world.time
                own.add(state)
                self._seen.add((state, held))
            if stage not in stages:
                better_at = world.time
                stages.add(stage)
            patience = self._effort.patience * (1 + ("fire" in keys) + 2 * (held is None))
            is_stuck = world.time - new_at > patience or world.time - better_at > 8 * patience
            if with_forks and (number in _SWITCHES or is_stuck) and state not in self._forks:
                told = f"{story} for {world.time:.1f} s, then "
                self._forks[state] = Fork(world.save(), told, merit + min(len(own), 20) / 100)
            if is_stuck and not self._is_timed:
                return

    def _step(self, keys: Keys, story: str) -> None:
        """A change of form is one press. A special is let go for a tick, so that it comes again."""
        world = self._world
        first = dict.fromkeys(self._players, as_command(keys))
        keys = tuple(key for key in keys if not key.startswith("morph"))
        middle = dict.fromkeys(self._players, as_command(keys))
        last = dict.fromkeys(self._players, as_command(set(keys) - {BUILT_IN_SPECIAL}))
        for tick in range(self._beat):
            with suppress(LimitError):
                world.step(first if tick == 0 else middle if tick < self._beat - 1 else last)
            self._ticks_left -= 1
            if world.status == "won":
                raise Won(f"{story}; in {world.time:.1f} s")
            if world.status == "lost":
                return

    def _stage(self) -> tuple[Hashable, float]:
        world, info = self._world, self._world.registry.goal_info
        goals = [
            each
            for name, each in world.standings().items()
            if not (info[name].is_limit or info[name].is_timed)
        ]
        healths = world.table(Health).records["points"][world.rows_with(Health, Position)]
        stage = tuple(each.text for each in goals), shut_doors(world), int(healths.max(initial=0))
        return stage, sum(each.share or 0.0 for each in goals) - len(stage[1])

    def _place(self) -> Hashable:
        world, grain = self._world, self._effort.grain * self._world.tiles.size

        def of(player: int) -> Hashable:
            at, form = vitals_of(world, player), world.prefab_of(body_of(world, player) or 0)
            return at.x // grain, at.y // grain, round(at.heading / 45) % 8, at.speed // 100, form

        return tuple(map(of, self._players))


def _presses(keys: Keys, beats: int) -> Iterator[Keys]:
    yield keys
    yield from repeat(tuple(key for key in keys if not key.startswith("morph")), beats - 1)
