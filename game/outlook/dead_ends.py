"""Noticing that a level can no longer be won. It is said only when it is certain."""

from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from game.components import Lifetime
from game.ecs.fields import bookkeeping
from game.engine.isolation import trait_faults
from game.engine.registry import Standing
from game.engine.traits import Blocks, Gives, Supplies, Teleports
from game.engine.world import World
from game.outlook.harm import Harm
from game.outlook.live_stock import LiveStock
from game.outlook.reach import Reach, TooManyError
from game.outlook.stock import SOURCES
from game.systems.rules import RuleState

_LOOK_EVERY = 1.0  # s between looks at weapons and ways
_WAYS = ("touch", "death")  # in which a lone player comes by supplies


@dataclass
class Outset:
    """A goal that lacks a weapon or a way from the very start is `check`'s business."""

    watched: tuple[str, ...] = bookkeeping(())  # the other goals


@dataclass
class _Memo:
    """What need not be worked out again. It is no part of the world's state."""

    is_on: bool
    walls_matter: bool  # with no door shut: a portal may go, or all supplies on this side expire
    had_doors: bool  # or pickups, one of which may be all that breaks a crate
    kinds: dict[str, tuple[type, ...]]  # by goal: whatever supplies it, or may bring what does
    seen: dict[str, object] = field(default_factory=dict)  # by goal: how those last stood


_MEMOS: WeakKeyDictionary[World, _Memo] = WeakKeyDictionary()


def note_outset(world: World) -> None:
    """For whoever replaces `end_level`: call it at the start, before `why_unwinnable`.

    It also maps the rooms, which would be a hitch later.
    """
    if (memo := _memo_of(world)).is_on:
        stock = LiveStock(world)
        needs = {goal: stock.needed(goal) for goal in memo.kinds}
        watched = [goal for goal, need in needs.items() if not _obstacle(world, stock, goal, need)]
        world.resource(Outset).watched = tuple(watched)


def stop_looking(world: World) -> None:
    """For a world whose outcome does not matter. It is spared the work."""
    _memo_of(world).is_on = False


def why_unwinnable(world: World, standings: dict[str, Standing]) -> str:
    """Why one of these goals can no longer be met, or "" while they all may be."""
    memo, reason = _memo_of(world), ""
    if not memo.is_on:
        return ""
    is_due = (world.tick + 1) % world.ticks(_LOOK_EVERY) == 0
    state = world.resource(RuleState)
    rules = len(state.fired), len(state.paused)
    for goal, kinds in memo.kinds.items():
        if reason or (standing := standings[goal]).met:
            continue
        revision = sum([world.tables[kind].version for kind in kinds if kind in world.tables])
        if memo.seen.get(goal) != (revision, standing.counted, rules):
            memo.seen[goal] = revision, standing.counted, rules
            reason = _shortage(world, goal, standing.counted)
        if is_due and not reason and goal in world.resource(Outset).watched:
            stock = LiveStock(world)
            reason = _obstacle(world, stock, goal, stock.needed(goal) - standing.counted)
    if world.registry.traits.failures:
        memo.is_on = False
        world.guard.faults += trait_faults(world.registry)
        return ""
    return reason


def _memo_of(world: World) -> _Memo:
    if (memo := _MEMOS.get(world)) is None:
        traits = world.registry.traits
        kinds = {
            goal: tuple(dict.fromkeys(suppliers + traits.kinds(*SOURCES)))
            for goal in world.level.goal
            if (suppliers := traits.kinds(Supplies, goal=goal))
        }
        is_on = bool(kinds) and world.registry.changes().are_known
        blueprints = {spawn.blueprint for spawn in world.level.spawns} if is_on else ()
        placed = {kind for each in blueprints for kind in each.components}
        has_portals = not placed.isdisjoint(traits.kinds(Teleports))
        suppliers_expire = any(
            Lifetime in each.components
            and not each.components.keys().isdisjoint(traits.kinds(Supplies))
            for each in blueprints
        )
        had_doors = not placed.isdisjoint(traits.kinds(Blocks, Gives))
        memo = _MEMOS[world] = _Memo(is_on, has_portals or suppliers_expire, had_doors, kinds)
    return memo


def _shortage(world: World, goal: str, counted: float) -> str:
    traits = world.registry.traits
    rivals = max(traits.count(world, Supplies, goal=goal, by="knockout") - 1, 0)
    left = sum(traits.count(world, Supplies, goal=goal, by=by) for by in _WAYS)
    # A level that is short from the start is `check`'s business, until something happens.
    if (left or rivals) and not counted:
        return ""
    stock = LiveStock(world)
    needed = stock.needed(goal) - counted
    if needed <= sum(traits.count(world, Supplies, goal=goal, amount=1, by=by) for by in _WAYS):
        return ""
    is_short = (
        not (stock.deeds.wins or stock.may_bring_more(goal)) and stock.total(goal, needed) < needed
    )
    return world.registry.goal_info[goal].runs_out if is_short else ""


def _obstacle(world: World, stock: LiveStock, goal: str, needed: float) -> str:
    harm, name = Harm(stock), world.registry.goal_info[goal].things
    if needed <= 0 or stock.deeds.wins:
        return ""
    if harm.spares_all(goal):
        return f"Nothing is left that can harm the {name}."
    if (memo := _memo_of(world)).walls_matter or memo.had_doors:
        with suppress(TooManyError):
            within_reach = Reach(world, stock, harm, memo.walls_matter).supply(goal, needed)
            if within_reach < needed <= stock.total(goal, needed):
                return f"The way to the {name} is shut for good."
    return ""
