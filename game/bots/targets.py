"""Where a bot wants to go, as it follows from the level's goals.

Each target has a detour, which is added to its distance. The detours of the tiers are longer than
any route, so one flood finds the nearest target of the first tier that can be reached at all.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from game.bots.measures import is_solid
from game.bots.perception import Perception
from game.bots.planner_types import FOE, GOAL, QUARRY, THING, Things
from game.bots.shields import Shielding
from game.components import Player, Position, TrailSegment
from game.engine.registry import BUILT_IN, Targets
from game.engine.traits import Becomes, Blocks, Gives, Harms, Opens, Spares, Supplies, Unlocks
from game.engine.world import World
from game.outlook.passage import Link, link_of, links_opened_by
from game.outlook.rule_targets import errands, traps
from game.outlook.targets import next_goals, own_targets, supplies_of
from game.util.kernel_types import Ints
from game.util.random import Random

# What wins, what opens the way, what changes the body or is a mod's own, open ground, and last
# what has been tried in vain.
WINS, OPENS, CHANGES, ROAMS, SPENT = (1e4 + tier * 1e6 for tier in range(5))  # px
SHIELDS = 0.0  # px; before all of those, while harm bars the way
_JITTER, _NEAR = 300.0, 50.0  # px
_SETBACK = 5000.0  # px of detour for each time that a target came to nothing
_MOST_OF_A_KIND = 48
_CROWD = 300  # so many things of one kind are scenery
_KEEP_OFF_COST = 200.0  # what a px adds to a route, so that a tile costs more than a lap


@dataclass
class TargetChoice:
    setbacks: dict[int, int] = field(default_factory=dict)  # by entity
    jitter: int = 0  # any other number shuffles the order in which the targets are taken
    is_exploring: bool = False  # the level has a goal of which the bot knows nothing
    is_curious: bool = True  # about things with a mod's components
    news_at: int = 0  # the tick in which an unknown goal last moved on
    shielding: Shielding = field(default_factory=Shielding)
    _news: list[str] = field(default_factory=list)  # how the unknown goals last stood
    _own: dict[str, Targets] = field(default_factory=dict)  # what the goals last asked for
    _spots: tuple[tuple[int, float, float, float], ...] = ()  # in zones: id, x, y and detour
    _was_near: bool = False  # a curiosity

    def copy(self) -> "TargetChoice":
        return replace(self, setbacks=dict(self.setbacks))

    def set_back(self, entity: int) -> None:
        self.setbacks[entity] = self.setbacks.get(entity, 0) + 1

    def mark(self, world: World, body: int, perception: Perception) -> None:
        """Give the perception's things their detours, and the roles GOAL and QUARRY."""
        standings, self._own = world.standings(), own_targets(world, body)
        unmet = [name for name, each in standings.items() if not (each.met or world.is_limit(name))]
        unknown, curiosities = (
            [each for each in unmet if not _is_known(world, each)],
            _curiosities(world),
        )
        self.is_exploring = bool(unknown)
        self._learn([standings[name].text for name in unknown], curiosities, perception, world.tick)
        roles, detours = perception.things["roles"], perception.things["detour"]
        wins, quarry = _rows_that_win(world, perception, self._own, unmet)
        curiosities = curiosities if self.is_curious else []
        self.shielding = self.shielding.updated(world, body)
        shields = self.shielding.pickups(world, body) if self.shielding.is_needed else []
        kinds = world.registry.traits.kinds
        to_touch, to_shoot = _useful_openers(world, perception)
        tiers = (
            (CHANGES, _rows(world, *kinds(Becomes, Gives)) + curiosities),
            (OPENS, [to_touch, to_shoot, *_rows(world, *kinds(Unlocks))]),
            (WINS, [*wins, quarry, *(curiosities if unknown else ())]),
            (SHIELDS, [_rows_of(world, shields)]),
        )
        self._mark_errands(world, perception)
        for detour, groups in tiers:
            for group in filter(len, groups):
                _mark_goals(perception, group, detour)
        roles[quarry] |= QUARRY
        roles[to_shoot] |= QUARRY
        roles[world.row_of[body]] = 0
        for row in perception.rows_in(GOAL).tolist() if self.jitter or self.setbacks else ():
            detours[row] = self._reconsidered(world.entity_at.item(row), detours.item(row))

    def _mark_errands(self, world: World, perception: Perception) -> None:
        """What would set off the level's rules. A rule's zones have an id below 0."""
        roles, spots = perception.things["roles"], []
        for errand in errands(world) if world.level.rules else ():
            wins = any(does.wins for _, does in errand.step.does)
            detour = WINS if wins else OPENS if errand.is_new else CHANGES
            shot = [each for each in errand.harm[:_CROWD] if perception.can_break(each)]
            targets = errand.touch + (shot or errand.harm * perception.can_ram)
            _mark_goals(perception, _rows_of(world, targets), detour)
            roles[_rows_of(world, shot)] |= QUARRY
            name = -1 - errand.step.number
            detour = self._reconsidered(name, detour)
            spots += [(name, *world.tiles.centre_of(*cell), detour) for cell in errand.spots]
        self._spots = tuple(spots)

    def zones(self) -> Things:
        """The places in which a rule wants a player."""
        spots = np.zeros(len(self._spots), THING)
        if self._spots:
            spots["entity"], spots["x"], spots["y"], spots["detour"] = np.array(self._spots).T
            spots["roles"] = GOAL
        return Things(spots)

    def keep_off(self, world: World) -> Things:
        """The tiles that a goal wants routes to go round just now."""
        cells = [cell for each in self._own.values() for cell in each.keep_off]
        cells += traps(world) if world.level.rules else []
        tiles = np.zeros(len(cells), THING)
        if cells:
            tiles["x"], tiles["y"] = (np.array(cells).T + 0.5) * world.tiles.size
            tiles["half_width"] = tiles["half_height"] = world.tiles.size / 2
            tiles["cost"] = _KEEP_OFF_COST
        return Things(tiles)

    def _learn(
        self, news: list[str], curiosities: list[Ints], perception: Perception, tick: int
    ) -> None:
        """An unknown goal that moves on far from every curiosity has nothing to do with them."""
        if news != self._news:
            was_near = self._was_near or not self._news
            self._news, self.setbacks, self.news_at = news, {}, tick
            self.is_curious &= was_near or _is_near(curiosities, perception)
        self._was_near = bool(news) and _is_near(curiosities, perception)

    def _reconsidered(self, entity: int, detour: float) -> float:
        setbacks = self.setbacks.get(entity, 0)
        if (setbacks > 1 and self.is_exploring) or (setbacks and detour >= CHANGES):
            return SPENT + setbacks * _SETBACK
        if self.jitter and not setbacks:
            chance = Random(self.jitter * 1009 + entity)
            if detour > WINS and chance.random() < 0.4:
                return WINS - _SETBACK
            detour += chance.randrange(4) * _JITTER
        return detour + setbacks * _SETBACK


def _mark_goals(perception: Perception, group: Ints, detour: float) -> None:
    """The nearest of them. One that is a goal already keeps the shorter detour."""
    roles, detours = perception.things["roles"], perception.things["detour"]
    rows = perception.nearest(group, _MOST_OF_A_KIND)
    detours[rows] = np.where(roles[rows] & GOAL, np.minimum(detours[rows], detour), detour)
    roles[rows] |= GOAL


def _is_near(groups: list[Ints], perception: Perception) -> bool:
    things = perception.things
    sizes = things["radius"] + things["half_width"] + things["half_height"]
    return any((perception.gaps[rows] < 1.5 * sizes[rows] + _NEAR).any() for rows in groups)


def _rows(world: World, *kinds: type) -> list[Ints]:
    return [world.rows_with(kind, Position) for kind in kinds if world.count(kind)]


def _is_known(world: World, goal: str) -> bool:
    """Whether it has told what meets it."""
    info = world.registry.goal_info[goal]
    return bool(info.is_timed or info.targets or world.registry.traits.kinds(Supplies, goal=goal))


def _rows_that_win(
    world: World, perception: Perception, own: dict[str, Targets], unmet: list[str]
) -> tuple[list[Ints], Ints]:
    """What to touch, and what to shoot."""
    traits, foes, goals = world.registry.traits, perception.rows_in(FOE), next_goals(world, unmet)
    touch = [supplies_of(world, own, goal=goal, by="touch") for goal in goals]
    is_quarry = np.zeros(len(world.entity_at), np.bool_)
    for goal in goals:
        victims = supplies_of(world, own, goal=goal, by="death")
        is_quarry |= victims | traits.mask(world, Supplies, goal=goal, by="knockout")
        if not len(foes) and victims.any() and not traits.kinds(Supplies, goal=goal, by="touch"):
            touch.append(victims if perception.can_ram else traits.mask(world, Gives))
    if not unmet or not all(_is_known(world, goal) for goal in unmet):  # all may be worth it
        last = [name for name, info in world.registry.goal_info.items() if info.is_last]
        touch.append(supplies_of(world, own, by="touch"))
        for goal in last:
            touch[-1] &= ~traits.mask(world, Supplies, goal=goal)
        is_quarry[:] = True
    return [each.nonzero()[0] for each in touch], foes[is_quarry[foes]]


def _rows_of(world: World, entities: list[int]) -> Ints:
    return np.array([world.row_of[each] for each in entities if world.has(each, Position)], int)


def shut_doors(world: World) -> frozenset[Link]:
    return frozenset(
        link_of(door)
        for entity, door in world.registry.traits.each(world, Blocks)
        if is_solid(world, entity)
    )


def _useful_openers(world: World, perception: Perception) -> tuple[Ints, Ints]:
    """The keys and switches that would open a door that is shut: to touch, and to shoot."""
    shut, to_touch, to_shoot = shut_doors(world), [], []
    for entity, opener in world.registry.traits.each(world, Opens) if shut else []:
        if opener.by == "carrier" or not shut & links_opened_by([opener]):
            continue
        if is_for_shots(world, entity, opener):
            to_shoot += [entity] * perception.has_gun
        elif not (perception.is_weightless and opener.by == "bodies"):
            to_touch.append(entity)
    return _rows_of(world, to_touch), _rows_of(world, to_shoot)


def is_for_shots(world: World, entity: int, opener: Opens) -> bool:
    """A switch that is solid cannot be stood on."""
    return opener.by in ("anything", "itself") and is_solid(world, entity)


def _curiosities(world: World) -> list[Ints]:
    """Things with a mod's component that has no trait. They may be what its goal is about."""
    if not (kinds := world.memo(_kinds_without_traits)):
        return []
    is_dull = world.registry.traits.mask(world, Harms, Spares)
    is_dull |= world.table(Player).present | world.table(TrailSegment).present
    groups = [rows[~is_dull[rows]] for rows in _rows(world, *kinds)]
    return [rows for rows in groups if len(rows) <= _CROWD]


def _kinds_without_traits(world: World) -> list[type]:
    """Of the mods' components."""
    registry = world.registry
    return [
        kind
        for name, kind in registry.definitions.components.items()
        if registry.owners.get(("component", name), BUILT_IN) != BUILT_IN
        and kind not in registry.traits.kinds(*registry.traits.declared)
    ]
