"""How near to a win a moment is, and what tells it from others."""

from collections.abc import Hashable
from math import inf, sqrt
from typing import NamedTuple

from game.bots.archive import share_done
from game.bots.feats.chart import Bar
from game.bots.feats.hauls import FURTHEST
from game.bots.feats.view import View
from game.bots.feats.ways import STEP
from game.components import Health
from game.level.rules import PLAYERS
from game.outlook.passage import keys_of
from game.outlook.plot import plot_of
from game.systems.rules import RuleState

# In points, of which a shut door on the way costs 12.
_RULE, _TURN_OF_PLOT, _KEY, _GIFT, _PUSH, _HEART, _CHANGE, _HARM = 5.0, 60.0, 5.0, 1.5, 4, 3, 3, 4
_HELD = 3.0  # for a switch that a crate keeps on, or that only a rule can be waiting for
_SECOND = 0.55  # of a race
_LOST = 200.0  # where no way leads to a target at all
_MANY = 5  # hearts or changes
_ROOM = 5  # tiles a side, within which a player is in one place


class Standing(NamedTuple):
    done: float  # of the goals' shares
    points: float
    facts: frozenset[Hashable]  # of rules, doors, crates and quarry
    details: frozenset[Hashable]  # where the players and their husks are
    healths: dict[int, float]  # of the quarry
    harm: float  # that the quarry has taken so far
    prizes: frozenset[int]
    laid_by: (
        float  # points for the way from each prize that has stayed, as a gate does, to the next
    )


def standing_of(views: list[View], before: Standing | None) -> Standing:
    """With a view for each player."""
    world, chart, sites = views[0].world, views[0].chart, views[0].sites
    healths = {
        each: float(world.get(each, Health).points)
        for each in sites.quarry
        if world.has(each, Health)
    }
    harm = before.harm if before else 0.0
    for entity, was in before.healths.items() if before else ():
        harm += max(was - (world.find(entity, Health) or Health(0)).points, 0.0)
    prizes, laid_by = frozenset(sites.prizes), before.laid_by if before else 0.0
    if before and before.prizes and prizes and prizes.isdisjoint(before.prizes):
        laid_by += (_left(views[0]) + _RULE) * all(map(world.is_alive, before.prizes))
    plot = plot_of(world.level, world.registry)
    fired = [plot[n] for n in world.resource(RuleState).fired] if plot else []
    turns = [step.number for step in fired if step.matters and not step.rule.recurs]
    points = (
        laid_by + _HARM * sqrt(harm) + (_RULE if sites.has_goal else _TURN_OF_PLOT) * len(turns)
    )
    points -= _GIFT * len(sites.gifts + sites.meals) + _SECOND * world.time * views[0].is_a_race
    points += _HELD * sum(
        it.is_kept and it.links.isdisjoint(chart.doors.values()) for it in sites.switches
    )
    crates = set(map(chart.cell_of, sites.crates))
    points += _HELD * sum(it.is_kept and it.cell in crates for it in sites.switches)
    for crate, homes in sites.homes.items():
        points += _PUSH * (
            FURTHEST - views[0].hauls(crate, homes).get(chart.cell_of(crate), FURTHEST)
        )
    points += (
        _PUSH
        * FURTHEST
        * sum(
            bool(needs.zone and needs.tag != PLAYERS)
            for step in fired
            if not step.rule.recurs
            for _, needs in step.needs
        )
    )
    facts: set[Hashable] = {("rule", step.number) for step in fired} | {
        ("harm", int(sqrt(harm) * 2))
    }
    facts |= {("shut", link) for link in sites.shut}
    facts |= {("open", link) for link in chart.doors.values() if link not in sites.shut}
    facts |= {("on", each.entity) for each in sites.switches if each.is_kept}
    facts |= {("crate", each, chart.cell_of(each)) for each in sites.crates}
    last_of_each = {world.prefab_of(each): each for each in sites.husks}
    details: set[Hashable] = {
        (name, _room(views[0], chart.cell_of(each), 2)) for name, each in last_of_each.items()
    }
    facts |= {
        ("gifts", len(sites.gifts), len(sites.meals)),
        ("ground", len(world.tiles.changed)),
        ("bars", len(chart.things)),
    }
    husks = {chart.cell_of(each) for each in sites.husks}
    facts |= {("stop", cell) for cell in views[0].backstops if cell in husks}
    facts.add(prizes)
    facts.add(("beams", chart.bars.count(Bar.DANGER)))
    for number, view in enumerate(views):
        hearts = min((world.find(view.body, Health) or Health(0)).points, _MANY)
        changes = _MANY if view.changes < 0 else min(view.changes, _MANY)
        keys = keys_of(world, view.body) & set(chart.doors.values()) - view.chart.rams
        points += _HEART * hearts + _CHANGE * changes + _KEY * len(keys) - _left(view)
        details |= {(number, _room(view, view.cell, _ROOM)), (number, view.index, hearts)}
        facts |= {(number, changes, view.index * (changes < _MANY)), (number, frozenset(keys))}
    return Standing(
        round(share_done(world), 3),
        points,
        frozenset(facts),
        frozenset(details),
        healths,
        harm,
        prizes,
        laid_by,
    )


def _left(view: View) -> float:
    if (left := view.slope[view.cell]) < inf:
        return left
    gaps = (view.chart.gap(view.cell, each) for each in view.sites.targets())
    return min((_LOST + STEP * each for each in gaps), default=0.0)


def _room(view: View, cell: int, side: int) -> tuple[int, int]:
    row, column = divmod(cell, view.chart.width)
    return column // side, row // side
