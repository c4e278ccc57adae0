"""Finding a run that wins a level.

The bots play. Where they lose or get stuck, the world is restored to an earlier moment, and they
try again in another way. Only real ticks decide what works, so mods need no special case.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from itertools import repeat

from game.bots.attempts import Attempts, Progress
from game.bots.feats.expedition import feats_know_all, suits_feats
from game.bots.forms.abilities import has_forms
from game.bots.situation import stride_of
from game.engine.commands import NO_COMMANDS, Commands
from game.engine.world import World
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.replay.recording import sealed
from game.replay.repeating import compare_two_runs
from game.systems.seats import Seats

__all__ = ["Outcome", "Progress", "search", "solve"]

# What the default budget reckons with, in ms: the whole, a tick, an entity in it, and a decision.
_TIME_ALLOWED, _TICK_COST, _ENTITY_COST, _DECISION_COST = 25_000, 0.14, 0.0012, 1.0
_TIME_FOR_FEATS, _FEAT_TICK_COST = 120_000, 0.3  # the same, where a player changes form
_PATIENCE = 0.4  # of that budget, after which a search that gets no further gives up
_SURVEY_COST = 0.0001  # ms a tick for each tile, where the bots flood a large map for every form
_PROBE = 2.0  # s of standing still, in which most mods that are not deterministic show it


@dataclass(frozen=True)
class Outcome:
    replay: Replay | None  # the win, checked on a fresh world and sealed
    ticks: int  # simulated in all
    report: str  # one or more sentences for the user


def solve(
    loaded: LoadedLevel,
    seed: int = 0,
    budget: int | None = None,
    on_progress: Callable[[Progress], object] = lambda progress: None,
) -> Outcome:
    """Search until a win is found, or `budget` ticks have been simulated."""
    slices = search(loaded, seed, budget)
    while True:
        try:
            on_progress(next(slices))
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome


def search(
    loaded: LoadedLevel, seed: int = 0, budget: int | None = None
) -> Generator[Progress, None, Outcome]:
    """`solve`, a few ms at a time. Other worlds may be used between the slices.

    Raises GameError if a mod fails, as a run with a system switched off proves nothing.
    """
    world = loaded.reload().new_world(seed)
    if not loaded.has_goal and not world.registry.mods_with_code():
        return Outcome(None, 0, "The level has no goal, so nothing wins it.")
    attempts = Attempts(world, default_budget(world) if budget is None else budget)
    did_not_repeat = False
    idle = repeat(NO_COMMANDS, world.ticks(_PROBE))
    if reason := (yield from _why_unrepeatable(loaded, seed, idle, attempts)):
        return Outcome(None, 0, reason)
    patience = attempts.budget * (_PATIENCE if budget is None else 1.0)
    while attempts.ticks < attempts.budget and attempts.fruitless_ticks <= patience:
        win = yield from attempts.attempt()
        if win is not None:
            if reason := (yield from _why_unrepeatable(loaded, seed, win, attempts)):
                return Outcome(None, 0, reason)
            fresh = loaded.reload()
            world = fresh.new_world(seed)
            for actions in win:
                world.step(actions)
                yield attempts.progress()
            if world.status == "won":
                report = f"Won in {world.time:.1f} s ({world.tick:,} ticks)."
                return Outcome(sealed(win, fresh, world), attempts.ticks, report)
            did_not_repeat = True
    report = attempts.failure()
    if did_not_repeat:
        report += (
            "\nA win was found but did not repeat. A mod keeps state outside the world; "
            "move it into a component or `world.resource`."
        )
    return Outcome(None, attempts.ticks, report)


def _why_unrepeatable(
    loaded: LoadedLevel, seed: int, actions: Iterable[Commands], attempts: Attempts
) -> Generator[Progress, None, str]:
    for reason in compare_two_runs(loaded, seed, actions):
        if reason:
            return reason
        yield attempts.progress()
    return ""


def default_budget(world: World) -> int:
    """For half a minute, or two with forms. It follows from the level, never a clock."""
    if suits_feats(world) and feats_know_all(world):
        cost = _FEAT_TICK_COST + _ENTITY_COST / 2 * len(world.row_of)
        return round(_TIME_FOR_FEATS / cost / 100) * 100
    seats = len(world.resource(Seats).by_number)
    cost = _TICK_COST + _ENTITY_COST * len(world.row_of) + _DECISION_COST * seats / stride_of(world)
    if has_forms(world) and not suits_feats(world):
        cost += _SURVEY_COST * world.tiles.columns * world.tiles.rows
    return max(round(_TIME_ALLOWED / cost / 100), 1) * 100
