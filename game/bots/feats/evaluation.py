"""How near to a win a moment is, and what tells it from others."""

from collections.abc import Hashable, Iterator
from math import inf, sqrt
from typing import NamedTuple

from game.bots.feats.duties import duties_of
from game.bots.feats.grid import Obstacle
from game.bots.feats.hauls import FURTHEST
from game.bots.feats.rafts import cargo
from game.bots.feats.remaining import STEP
from game.bots.feats.thin_ice import is_cut_off, zone_lost_by
from game.bots.feats.threats import peril_of_chasers, peril_of_floods
from game.bots.feats.view import View
from game.bots.measures import health_left
from game.bots.progress import share_done
from game.components import Health
from game.engine.traits import Harms
from game.level.rules import PLAYERS
from game.outlook.passage import keys_of
from game.outlook.plot import Step, plot_of
from game.systems.rules import RuleState
from game.systems.tags import tagged

# In points, of which a shut door on the way costs 12.
_RULE, _TURN_OF_PLOT = 5.0, 60.0  # for a rule that has fired; the second where no goal has a target
_KEY, _PICKUP, _HEART, _CHANGE = 5.0, 1.5, 3, 3  # for each that a player has
_PUSH = 4  # for each push by which a crate is nearer to where a rule wants it
_HARM = 4  # times the root of the harm done to the quarry
_HELD = 3.0  # for a switch that a crate keeps on, or that only a rule can be waiting for
_LATCH, _SHADE = 4.0, 5.0  # for a switch that would stay on, and a thing that stops a friendly beam
_NUDGE = 1.0  # for each push by which a crate is nearer to a plate
_AIMED = 3.0  # pushes, within which one that harms counts for something
_LIFTABLE = 8.0  # for a door ahead that is shut only while a husk keeps its switch on
_WARD = 6.0  # for each point of health of what the player must defend
_SECOND = 0.55  # of a race
_LOST = 200.0  # where no way leads to a target at all
_MANY = 5  # hearts or changes
_DISTRICT = 5  # tiles a side, within which a player is in one place


class Evaluation(NamedTuple):
    done: float  # of the goals' shares
    points: float
    facts: frozenset[Hashable]  # of rules, doors, crates and quarry
    details: frozenset[Hashable]  # where the players and their husks are
    healths: dict[int, float]  # of the quarry
    harm: float  # that the quarry has taken so far
    prizes: frozenset[int]
    district: Hashable  # of the first player
    banked: float  # points for the way on from each prize that has stayed, as a gate does

    @property
    def merit(self) -> tuple[float, float]:
        """The higher, the nearer to a win."""
        return self.done, self.points


def evaluate(views: list[View], before: Evaluation | None) -> Evaluation:
    """With a view for each player."""
    view = views[0]
    world, sites = view.world, view.sites
    quarry = {each: world.find(each, Health) for each in sites.quarry}
    healths = {each: float(health.points) for each, health in quarry.items() if health}
    prizes, harm, banked = frozenset(sites.prizes), 0.0, 0.0
    if before:
        harm, banked = before.harm, before.banked
        for entity, was in before.healths.items():
            harm += max(was - health_left(world, entity), 0.0)
        if before.prizes and prizes and prizes.isdisjoint(before.prizes):
            banked += (_points_to_go(view) + _RULE) * all(map(world.is_alive, before.prizes))
    points = banked + _HARM * sqrt(harm) + _points_of_things(view)
    facts = {prizes, ("harm", int(sqrt(harm) * 2)), *_facts_of_things(view)}
    heads = {world.prefab_of(each): view.grid.cell_of(each) for each in sites.husks}
    details: set[Hashable] = {(name, view.grid.district(cell, 2)) for name, cell in heads.items()}
    for number, own in enumerate(views):
        hearts = min(health_left(world, own.body), _MANY)
        changes = _MANY if own.changes_freely else min(own.changes, _MANY)
        keys = keys_of(world, own.body) & set(own.grid.doors.values()) - own.grid.rams
        points += _HEART * hearts + _CHANGE * changes + _KEY * len(keys) - _points_to_go(own)
        details |= {(number, own.grid.district(own.cell, _DISTRICT)), (number, own.index, hearts)}
        facts |= {(number, changes, own.index * (changes < _MANY)), (number, frozenset(keys))}
    done = -1.0 if is_cut_off(view) else round(share_done(world), 3)
    marks = (frozenset(facts), frozenset(details))
    return Evaluation(
        done,
        points,
        *marks,
        healths,
        harm,
        prizes,
        view.grid.district(view.cell, _DISTRICT),
        banked,
    )


def _points_of_things(view: View) -> float:
    world, grid, sites = view.world, view.grid, view.sites
    fired = [step for step in _fired(view) if not (step.rule.recurs or zone_lost_by(world, step))]
    fired = [step for step in fired if not _is_of_a_ward(view, step)]
    points = (_RULE if sites.has_goal else _TURN_OF_PLOT) * sum(step.matters for step in fired)
    points -= _PICKUP * len(sites.pickups + sites.meals) + _SECOND * world.time * view.is_a_race
    points += _WARD * sum(world.get(e, Health).points for e in sites.wards if world.has(e, Health))
    points += view.sites.lead_over_runners() - peril_of_floods(view) - peril_of_chasers(view)
    crates, kept = set(map(grid.cell_of, sites.crates)), [s for s in sites.switches if s.is_kept]
    points += _HELD * sum(it.links.isdisjoint(grid.doors.values()) for it in kept)
    points += _HELD * sum(it.cell in crates for it in kept)
    points -= _LATCH * sum(not (it.is_on or it.is_held or it.wears_off) for it in sites.switches)
    idle = {link for it in sites.switches if not it.is_on for link in it.links}
    points += _LIFTABLE * any(
        it.links.isdisjoint(idle)
        and view.need(it) == 1.0
        and (it.is_held or it.entity in sites.guarded)
        for it in kept
    )
    points += _HELD * len(cargo(view)) - _SHADE * sum(
        bool(grid.obstacles[it]) for it in grid.own_beams
    )
    delivered = sum(bool(it.zone and it.tag != PLAYERS) for step in fired for _, it in step.needs)
    return points + _points_of_crates(view) + _PUSH * FURTHEST * delivered


def _points_of_crates(view: View) -> float:
    grid, sites = view.grid, view.sites
    stops = set(map(grid.cell_of, sites.husks)).intersection(view.sites.backstops)
    points = _HELD * any(grid.is_solid(it + by) for it in stops for by in grid.sides)
    plates = tuple(it.cell for it in sites.plates)
    for crate in sites.crates:
        homes = sites.homes.get(crate, plates)
        cost = view.hauls(crate, homes).get(grid.cell_of(crate), FURTHEST) if homes else FURTHEST
        if crate not in sites.homes:
            points += _NUDGE * (FURTHEST - cost)
        elif view.world.traits_of(crate, Harms):  # its credit must be less than that of its hit
            points += _NUDGE * max(_AIMED - cost, 0.0)
        else:
            points += _PUSH * (FURTHEST - cost)
    return points


def _is_of_a_ward(view: View, step: Step) -> bool:
    harmed = (tagged(view.world, it.tag) for _, it in step.needs if it.ends and view.sites.wards)
    return any(each in view.sites.wards for things in harmed for each in things)


def _facts_of_things(view: View) -> Iterator[Hashable]:
    world, grid, sites = view.world, view.grid, view.sites
    husks = set(map(grid.cell_of, sites.husks))
    yield from (("rule", step.number) for step in _fired(view))
    yield from (("door", link, link in sites.shut) for link in grid.doors.values())
    yield from (("on", each.entity) for each in sites.switches if each.is_kept)
    yield from (("crate", each, grid.cell_of(each)) for each in sites.crates)
    yield from (("stop", cell) for cell in view.sites.backstops if cell in husks)
    yield from (("post", each) for each in duties_of(world).values())
    yield from cargo(view)
    yield "pickups", len(sites.pickups), len(sites.meals)
    yield "ground", len(world.tiles.changed)
    yield "bars", len(grid.things)
    yield "beams", grid.obstacles.count(Obstacle.DANGER)


def _fired(view: View) -> list[Step]:
    plot = plot_of(view.world.level, view.world.registry)
    return [plot[each] for each in view.world.resource(RuleState).fired] if plot else []


def _points_to_go(view: View) -> float:
    if (left := view.remaining[view.cell]) < inf:
        return left
    gaps = (view.grid.distance(view.cell, each) for each in view.sites.targets())
    return min((_LOST + STEP * each for each in gaps), default=0.0)
