"""The attempts of one search: each restores a waypoint, and plays on from it with some tactic."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from game.bots.archive import Archive, Waypoint, place_of
from game.bots.bot import Bot
from game.bots.feats.expedition import Expedition, feats_know_all, suits_feats
from game.bots.keys import Keys
from game.bots.losses import Losses
from game.bots.playing import command_of, play_tick, replay_of
from game.bots.progress import leader_of, players_of
from game.bots.routes import Avoid
from game.bots.situation import stride_of
from game.bots.tactics import THOROUGH, Payoff, Tactic, draw_tactic, should_go_blind
from game.bots.targets import TargetChoice
from game.engine.commands import Commands
from game.engine.world import World
from game.replay.file import Replay
from game.systems.seats import Seats, Vitals, vitals_of
from game.util.random import Random

_LEG = 5  # strides from one waypoint to the next
_BACKTRACKING = 0.6  # share of the attempts that start before the best waypoint, at first
_REGRET = 0.3  # share of those that start before a hit
# Where a player can change form, the share of the ticks that go to the bots and not to feats.
# They have none of the first so many. Where feats know all, they have only short turns.
_IF_FEATS_KNOW_ALL, _OTHERWISE = (0.01, 30_000), (0.25, 4000)
_SHORT_TURN = 400  # ticks
_FIRST_AT_A_PUZZLE = Tactic(patience=3.0, sightseeing=1.5)
_TRIALS_A_TICK = 4  # ticks in a copy of the world, that cost as much as one with a bot's decisions
_DISTRUSTS_AFTER = 40  # failures, at which it allows for a mod having changed how a body moves
_TRYING_KEYS = Tactic(replace(THOROUGH, trusts_no_model=True), patience=2.0)
_BLAME = (4, 2, 1)  # tries that a loss counts as, for the last waypoints before it


@dataclass(frozen=True)
class Progress:
    ticks: int  # simulated so far
    budget: int
    furthest: str  # how the goals stood at best


class Attempts:
    def __init__(self, world: World, budget: int) -> None:
        self._world, self.ticks, self.budget = world, 0, budget
        world.guard.raise_faults()
        self._players = players_of(world)
        self._bots = [
            Bot(number, THOROUGH if number in self._players else seat.bot)
            for number, seat in sorted(world.resource(Seats).by_number.items())
        ]
        self._own_bots = [bot for bot in self._bots if bot.player_number in self._players]
        self._chance = Random(world.seed)
        self._archive, self._losses = Archive(self._chance), Losses()
        self._payoffs = Payoff(), Payoff()  # of the bots' attempts, and of the blind ones
        self._failures = 0  # since a later stage was reached
        self._best, _ = self._note(None, [])
        self._best_at = leader_of(world)
        self._share, self._head_start = _IF_FEATS_KNOW_ALL if feats_know_all(world) else _OTHERWISE
        self._expedition = Expedition(world, self._losses) if suits_feats(world) else None

    def progress(self) -> Progress:
        return Progress(self.ticks, self.budget, self._furthest()[0])

    @property
    def fruitless_ticks(self) -> int:
        """Since a feat last got it further."""
        return self._expedition.ticks - self._expedition.gained_at if self._expedition else 0

    def attempt(self) -> Generator[Progress, None, Replay | None]:
        """Play on from an earlier moment, until that wins, loses or leads nowhere new."""
        first, is_first, until = Tactic(), not self.ticks, self.budget
        if (expedition := self._expedition) and expedition.can_start:
            if self.ticks - expedition.ticks >= self._share * (self.ticks - self._head_start):
                return (yield from self._try_a_feat(expedition))
            first, is_first = _FIRST_AT_A_PUZZLE, self.ticks == expedition.ticks
            if self._share == _IF_FEATS_KNOW_ALL[0]:
                until = min(self.ticks + _SHORT_TURN, until)
        if is_first:
            self._world.restore(self._best.saved)
        waypoint, tactic = (self._best, first) if is_first else self._start()
        best_before, ticks_before = self._best, self.ticks
        win = yield from self._play_on(waypoint, tactic, until)
        self._failures += 1
        if tactic is not _FIRST_AT_A_PUZZLE:
            self._payoffs[tactic.is_blind].add(
                self._best is not best_before, self.ticks - ticks_before
            )
        return win

    def failure(self) -> str:
        text, time, leader = self._furthest()
        column, row = self._world.tiles.cell_at(leader.x, leader.y)
        lines = [
            f"No win in {self.ticks:,} simulated ticks.",
            f"The furthest it got: {text or 'no goal is shown'}, after "
            f"{time:.1f} s, at column {column}, row {row}.",
        ]
        return "\n".join(lines + self._losses.report())

    def _furthest(self) -> tuple[str, float, Vitals]:
        if self._expedition:
            return self._expedition.furthest
        return self._best.stage.text, self._best.saved.tick * self._world.dt, self._best_at

    def _try_a_feat(self, expedition: Expedition) -> Generator[Progress, None, Replay | None]:
        others = self.ticks - expedition.ticks
        for _ in expedition.attempt(self.budget - others):
            self.ticks = min(others + expedition.ticks, self.budget)
            yield self.progress()
        self.ticks = min(others + expedition.ticks, self.budget)
        return expedition.win

    def _start(self) -> tuple[Waypoint, Tactic]:
        chance, world = self._chance, self._world
        goes_back = chance.random() < _BACKTRACKING / (1 + self._failures / 40)
        waypoint = self._backtrack() if goes_back else self._archive.pick()
        world.restore(waypoint.saved)
        tactic = draw_tactic(chance, world, self._players, should_go_blind(world, *self._payoffs))
        is_at_a_loss = self._failures % _DISTRUSTS_AFTER == _DISTRUSTS_AFTER - 1
        if is_at_a_loss and world.registry.mods_with_code():
            tactic = _TRYING_KEYS
        for bot, memory in zip(self._bots, waypoint.memories, strict=True):
            if bot not in self._own_bots:
                bot.resume(memory, world.tick, Avoid())
                continue
            bot.resume(memory, world.tick, self._losses.avoid(chance))
            bot.strength, bot.memory.chance = tactic.strength, Random(chance.randint(0, 1 << 60))
            if tactic.jitter is not None:
                bot.memory.targets = TargetChoice(
                    jitter=tactic.jitter, is_curious=chance.random() < 0.7
                )
        return waypoint, tactic

    def _backtrack(self) -> Waypoint:
        """To a little before the best waypoint, or before a hit on the way. Failures go further."""
        chance, line = self._chance, list(self._best.line())
        hits = [
            index for index, pair in enumerate(pairwise(line)) if pair[0].health < pair[1].health
        ]
        if hits and chance.random() < _REGRET:
            back = chance.choice(hits) + chance.randint(1, 4)
        else:
            back = chance.randint(1, 4 << chance.randint(0, min(self._failures // 3, 8)))
        return line[min(back, len(line) - 1)]

    def _play_on(
        self, waypoint: Waypoint, tactic: Tactic, until: int
    ) -> Generator[Progress, None, Replay | None]:
        world, opening, habits = self._world, iter(tactic.opening), tactic.habits()
        patience, promise = world.ticks(tactic.patience), waypoint.promise
        new_at = better_at = world.tick + len(tactic.opening) * stride_of(world)
        while self.ticks < until:
            played: list[Commands] = []
            for _ in range(_LEG):
                yield from self._play_stride(next(opening, None), next(habits), played)
            world.guard.raise_faults()
            if world.status == "won":
                return replay_of(reversed([played, *(each.actions for each in waypoint.line())]))
            if world.status == "lost":
                self._losses.note_loss(world)
                for blame, doomed in zip(_BLAME, waypoint.line(), strict=False):
                    doomed.tries += blame
                break
            waypoint, is_new = self._note(waypoint, played)
            self._keep_if_best(waypoint)
            if is_new:
                new_at = max(new_at, world.tick)
            if waypoint.promise > promise:
                promise, better_at = waypoint.promise, max(better_at, world.tick)
            if world.tick >= min(new_at + patience, better_at + tactic.sightseeing * patience):
                break
        return None

    def _play_stride(
        self, blind: Keys | None, habit: Keys, played: list[Commands]
    ) -> Iterator[Progress]:
        world = self._world
        for _ in range(stride_of(world)):
            if world.status != "playing" or self.ticks >= self.budget:
                return
            actions = {}
            for bot in self._bots:
                if bot not in self._own_bots:
                    keys = bot.act(world)
                else:
                    keys = bot.act(world) + habit if blind is None else blind
                actions[bot.player_number] = command_of(keys)
            played.append(actions)
            self.ticks += 1 + self._trials_since() // _TRIALS_A_TICK
            play_tick(world, actions)
            yield self.progress()

    def _trials_since(self) -> int:
        """The ticks that its bots have tried in copies of the world."""
        twins = [bot.driver.twin for bot in self._bots if bot.driver]
        ticks = sum(each.ticks for each in twins)
        for twin in twins:
            twin.ticks = 0
        return ticks

    def _note(self, parent: Waypoint | None, played: list[Commands]) -> tuple[Waypoint, bool]:
        """The present as a waypoint, and whether its place is new."""
        world = self._world
        self._losses.note_life(world)
        waypoint = Waypoint(
            saved=world.save(),
            distance=min((bot.distance_left(world) for bot in self._own_bots), default=0.0),
            memories=[bot.memory.copy() for bot in self._bots],
            parent=parent,
            actions=played,
            stage=self._archive.stage_of(world, parent.stage if parent else None),
            health=sum(vitals_of(world, number).health for number in self._players),
        )
        return waypoint, self._archive.file(waypoint, place_of(world))

    def _keep_if_best(self, waypoint: Waypoint) -> None:
        if waypoint.promise > self._best.promise:
            if waypoint.stage.merit > self._best.stage.merit:
                self._failures = 0
            self._best, self._best_at = waypoint, leader_of(self._world)
