"""Finding a run that wins a level.

The bots play. Where they lose or get stuck, the world is restored to an earlier moment, and they
try again in another way. Only real ticks decide what works, so mods need no special case.
"""

from collections import Counter
from collections.abc import Callable, Generator
from dataclasses import dataclass

from game.actions.recording import sealed
from game.actions.replay import Replay
from game.assembly import Assembly
from game.bots.archive import Archive, Stage, Waypoint, place_of, players_of
from game.bots.bot import Bot, stride_of
from game.bots.errands import Errands
from game.bots.tactics import THOROUGH, Tactic, draw_tactic
from game.core.errors import GameError, LimitError
from game.core.random import Random
from game.engine.world import Actions, World
from game.systems.players import Seats, vitals_of

_LEG = 5  # strides from one waypoint to the next
_BACKTRACKING = 0.6  # share of the attempts that start a little before the best one's end
_DISTRICT = 3  # tiles a side within which two losses count as in one place
# What the default budget reckons with, in ms: the whole, a tick, an entity in it, and a decision.
_TIME_ALLOWED, _TICK_COST, _ENTITY_COST, _DECISION_COST = 25_000, 0.14, 0.0012, 1.0


@dataclass(frozen=True)
class Progress:
    ticks: int  # simulated so far
    budget: int
    furthest: str  # how the goals stood at best


@dataclass(frozen=True)
class Outcome:
    replay: Replay | None  # the win, checked on a fresh world and sealed
    ticks: int  # simulated in all
    report: str  # one or more sentences for the user


def solve(
    assembly: Assembly,
    seed: int = 0,
    budget: int | None = None,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> Outcome:
    """Search until a win is found, or `budget` ticks have been simulated."""
    slices = search(assembly, seed, budget)
    while True:
        try:
            on_progress(next(slices))
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome


def search(
    assembly: Assembly, seed: int = 0, budget: int | None = None
) -> Generator[Progress, None, Outcome]:
    """`solve`, a few ms at a time. Other worlds may be used between the slices.

    Raises GameError if a mod fails, as a run with a system switched off proves nothing.
    """
    attempts = _Attempts(assembly.afresh(), seed, budget)
    if not (assembly.level.goal.keys() - attempts.limit_goals or assembly.mods.sources):
        return Outcome(None, 0, "The level has no goal, so nothing wins it.")
    unrepeatable = False
    while attempts.ticks < attempts.budget:
        win = yield from attempts.attempt()
        if win is not None:
            fresh = assembly.afresh()
            world = fresh.new_world(seed)
            for actions in win:
                world.step(actions)
                if world.tick % 64 == 0:
                    yield attempts.progress()
            if world.status == "won":
                report = f"Won in {world.time:.1f} s ({world.tick:,} ticks)."
                return Outcome(sealed(win, fresh, world), attempts.ticks, report)
            unrepeatable = True
    report = attempts.failure()
    if unrepeatable:
        report += (
            "\nA win was found but did not repeat. A mod keeps state outside the world; "
            "move it into a component or `world.resource`."
        )
    return Outcome(None, attempts.ticks, report)


def default_budget(world: World) -> int:
    """About as many ticks as take half a minute. It follows from the level, never from a clock."""
    seats = len(world.resource(Seats).by_number)
    cost = _TICK_COST + _ENTITY_COST * len(world.row_of) + _DECISION_COST * seats / stride_of(world)
    return round(_TIME_ALLOWED / cost / 100) * 100


class _Attempts:
    def __init__(self, assembly: Assembly, seed: int, budget: int | None) -> None:
        self._world = world = assembly.new_world(seed)
        self.ticks, self.budget = 0, default_budget(world) if budget is None else budget
        self.limit_goals = world.registry.limit_goals
        self._players = players_of(world)
        self._bots = [
            Bot(number, THOROUGH if number in self._players else seat.bot)
            for number, seat in sorted(world.resource(Seats).by_number.items())
        ]
        self._own_bots = [bot for bot in self._bots if bot.player_number in self._players]
        self._chance = Random(seed)
        self._archive = Archive(self._chance)
        self._losses: Counter[tuple[str, int, int]] = Counter()
        self._last_loss_in: dict[tuple[str, int, int], tuple[int, int]] = {}
        self._best, _ = self._note(None, [])
        self._best_tile = self._tile()
        self._failures = 0  # since the best waypoint was bettered
        self._raise_faults()

    def progress(self) -> Progress:
        return Progress(min(self.ticks, self.budget), self.budget, self._best.stage.text)

    def attempt(self) -> Generator[Progress, None, Replay | None]:
        """Play on from an earlier moment, until that wins, loses or leads nowhere new."""
        world, waypoint, tactic = self._world, *self._start()
        opening, habits, news_at = iter(tactic.opening), tactic.habits(), world.tick
        ends_opening = world.tick + len(tactic.opening) * stride_of(world)
        while self.ticks < self.budget:
            played: list[Actions] = []
            for _ in range(_LEG):
                self._play_stride(next(opening, None), next(habits), played)
            self._raise_faults()
            if world.status == "won":
                return _replay_of(waypoint, played)
            if world.status == "lost":
                self._note_loss()
                break
            waypoint, is_new = self._note(waypoint, played)
            news_at = world.tick if is_new and tactic.patience else news_at
            if _promise(waypoint) > _promise(self._best):
                is_later_stage = waypoint.stage.merit > self._best.stage.merit
                self._failures = 0 if is_later_stage else self._failures
                self._best, self._best_tile = waypoint, self._tile()
            yield self.progress()
            if world.tick >= max(news_at, ends_opening) + world.ticks(tactic.patience):
                break
        self._failures += 1
        yield self.progress()
        return None

    def failure(self) -> str:
        column, row = self._best_tile
        lines = [
            f"No win in {self.ticks:,} simulated ticks.",
            f"The furthest it got: {self._best.stage.text or 'no goal is shown'}, after "
            f"{self._best.saved.tick * self._world.dt:.1f} s, at column {column}, row {row}.",
        ]
        for loss, count in self._losses.most_common(3):
            column, row = self._last_loss_in[loss]
            times = "once" if count == 1 else f"{count} times"
            lines.append(f"It lost {times} near column {column}, row {row}: {loss[0]}")
        if not self._losses:
            lines.append("It never lost, but found no way on.")
        return "\n".join(lines)

    def _start(self) -> tuple[Waypoint, Tactic]:
        chance, world = self._chance, self._world
        if self.ticks == 0:
            return self._best, Tactic()
        if chance.random() < _BACKTRACKING / (1 + self._failures / 40):
            line = list(self._best.line())
            back = chance.randint(1, 4 << chance.randint(0, min(self._failures // 3, 8)))
            waypoint = line[min(back, len(line) - 1)]
        else:
            waypoint = self._archive.pick()
        tactic = draw_tactic(chance, list(world.registry.actions))
        world.restore(waypoint.saved)
        for bot, memory in zip(self._bots, waypoint.memories, strict=True):
            bot.resume(memory, world.tick)
        for bot in self._own_bots:
            bot.strength, bot.memory.chance = tactic.strength, Random(chance.randint(0, 1 << 60))
            if tactic.whim is not None:
                bot.memory.errands = Errands(whim=tactic.whim, is_curious=tactic.whim % 3 < 2)
        return waypoint, tactic

    def _play_stride(
        self, blind: tuple[str, ...] | None, habit: tuple[str, ...], played: list[Actions]
    ) -> None:
        world = self._world
        for _ in range(stride_of(world)):
            if world.status != "playing" or self.ticks >= self.budget:
                return
            actions = {}
            for bot in self._bots:
                if bot.player_number not in self._players:
                    keys = bot.act(world)
                else:
                    keys = bot.act(world) + habit if blind is None else blind
                actions[bot.player_number] = tuple(sorted(set(keys)))
            played.append(actions)
            self.ticks += 1
            try:
                world.step(actions)
            except LimitError as error:
                world.lose(f"Stopped: {error}.")

    def _note(self, parent: Waypoint | None, played: list[Actions]) -> tuple[Waypoint, bool]:
        world = self._world
        stage: Stage = self._archive.stage_of(world, parent.stage if parent else None)
        waypoint = Waypoint(
            world.save(),
            [bot.memory.copy() for bot in self._bots],
            parent,
            played,
            stage,
            min((bot.distance_left(world) for bot in self._own_bots), default=0.0),
            sum(vitals_of(world, number).health for number in self._players),
        )
        return waypoint, self._archive.file(waypoint, place_of(world))

    def _note_loss(self) -> None:
        column, row = self._tile()
        loss = (self._world.reason, column // _DISTRICT, row // _DISTRICT)
        self._losses[loss] += 1
        self._last_loss_in[loss] = column, row

    def _tile(self) -> tuple[int, int]:
        vitals = vitals_of(self._world, self._players[0] if self._players else 1)
        return self._world.tiles.cell_at(vitals.x, vitals.y)

    def _raise_faults(self) -> None:
        if self._world.guard.faults:
            raise GameError("\n".join(map(str, self._world.guard.faults)))


def _promise(waypoint: Waypoint) -> tuple[tuple[float, int], float]:
    return waypoint.stage.merit, -waypoint.distance


def _replay_of(waypoint: Waypoint, last_leg: list[Actions]) -> Replay:
    replay = Replay()
    for leg in reversed([last_leg, *(each.actions for each in waypoint.line())]):
        for actions in leg:
            replay.append(actions)
    return replay
