"""Where a bot wants to go, as it follows from the level's goals.

Each target has a detour, which is added to its distance. The detours of the tiers are longer than
any route, so one flood finds the nearest target of the first tier that can be reached at all.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from game import api
from game.bots.perception import Perception
from game.bots.planner_types import FOE, GOAL, QUARRY
from game.bots.shields import Shielding
from game.components import Collider, Player, Position, TrailSegment
from game.engine.world import World
from game.pieces.damage import Damage
from game.pieces.doors import Door, Key, Switch
from game.pieces.enemies import Enemy
from game.pieces.exits import Exit
from game.pieces.food import Food
from game.pieces.grants import Grant
from game.pieces.guns import Shot
from game.pieces.pads import BodyPad
from game.pieces.racing import Checkpoint, next_gate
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
_KNOWN_GOALS = {"collect", "destroy", "laps", "last_alive", "length", "reach", "score", "survive"}


@dataclass
class Targets:
    setbacks: dict[int, int] = field(default_factory=dict)  # by entity
    jitter: int = 0  # any other number shuffles the order in which the targets are run
    is_exploring: bool = False  # the level has a goal of which the bot knows nothing
    is_curious: bool = True  # about things with a mod's components
    news_at: int = 0  # the tick in which an unknown goal last moved on
    shielding: Shielding = field(default_factory=Shielding)
    _news: list[str] = field(default_factory=list)  # how the unknown goals last stood
    _was_near: bool = False  # a curiosity

    def copy(self) -> "Targets":
        return replace(self, setbacks=dict(self.setbacks))

    def set_back(self, entity: int) -> None:
        self.setbacks[entity] = self.setbacks.get(entity, 0) + 1

    def mark(self, world: World, body: int, perception: Perception) -> None:
        """Give the perception's things their detours, and the roles GOAL and QUARRY."""
        standings, limits = world.standings(), world.registry.limit_goals
        unmet = {name for name, each in standings.items() if not (each.met or name in limits)}
        unknown, curiosities = sorted(unmet - _KNOWN_GOALS), _curiosities(world)
        self.is_exploring = bool(unknown)
        self._learn([standings[name].text for name in unknown], curiosities, perception, world.tick)
        roles, detours = perception.things["roles"], perception.things["detour"]
        wins, quarry = _rows_that_win(world, body, perception, unmet)
        curiosities = curiosities if self.is_curious else []
        self.shielding = self.shielding.updated(world, body)
        shields = self.shielding.pickups(world, body) if self.shielding.is_needed else []
        tiers = (
            (CHANGES, _rows(world, BodyPad, Grant) + curiosities),
            (OPENS, [*_rows(world, Key), _useful_switches(world)]),
            (WINS, [*wins, quarry, *(curiosities if unknown else ())]),
            (SHIELDS, [_rows_of(world, shields)]),
        )
        for detour, groups in tiers:
            for group in filter(len, groups):
                rows = perception.nearest(group, _MOST_OF_A_KIND)
                roles[rows] |= GOAL
                detours[rows] = detour
        roles[quarry] |= QUARRY
        roles[world.row_of[body]] = 0
        for row in perception.rows_in(GOAL).tolist() if self.jitter or self.setbacks else ():
            detours[row] = self._reconsidered(world.entity_at.item(row), detours.item(row))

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


def _is_near(groups: list[Ints], perception: Perception) -> bool:
    things = perception.things
    sizes = things["radius"] + things["half_width"] + things["half_height"]
    return any((perception.gaps[rows] < 1.5 * sizes[rows] + _NEAR).any() for rows in groups)


def _rows(world: World, *kinds: type) -> list[Ints]:
    return [world.rows_with(kind, Position) for kind in kinds if world.count(kind)]


def _rows_that_win(
    world: World, body: int, perception: Perception, unmet: set[str]
) -> tuple[list[Ints], Ints]:
    """What to touch, and what to shoot."""
    is_free_play = not unmet or bool(unmet - _KNOWN_GOALS) or "score" in unmet
    touch, foes = [], perception.rows_in(FOE)
    if is_free_play or unmet & {"collect", "length", "last_alive"}:
        touch += _rows(world, Food)
    if (is_free_play or "laps" in unmet) and world.count(Checkpoint):
        gate = next_gate(world, body)
        gates = [e for e, (each,) in world.query(Checkpoint) if each.number == gate]
        touch.append(_rows_of(world, gates))
    if "destroy" in unmet and not len(foes):
        touch += _rows(world, Enemy) if world.has(body, Damage) else _rows(world, Grant)
    if unmet - {"survive"} == {"reach"}:
        touch += _rows(world, Exit)
    if not is_free_play:
        is_player = world.table(Player).present[foes]
        foes = foes[np.where(is_player, "last_alive" in unmet, "destroy" in unmet)]
    return touch, foes


def _rows_of(world: World, entities: list[int]) -> Ints:
    return np.array([world.row_of[each] for each in entities if world.has(each, Position)], int)


def _useful_switches(world: World) -> Ints:
    """Those that would open a door that is shut."""
    doors = world.query(Door, Collider)
    shut = {door.name for _, (door, collider) in doors if collider.solid}
    return _rows_of(
        world,
        [
            entity
            for entity, (switch,) in world.query(Switch)
            if switch.name in shut and not (switch.on and switch.mode == "once")
        ],
    )


def _curiosities(world: World) -> list[Ints]:
    """Things with a mod's component, which may well be what its goal is about."""
    if not world.registry.mods:
        return []
    kinds = [
        kind
        for name, kind in world.registry.definitions.components.items()
        if name not in api.__all__
    ]
    is_dull = world.table(Damage).present | world.table(TrailSegment).present
    is_dull |= world.table(Player).present | world.table(Shot).present
    groups = [rows[~is_dull[rows]] for rows in _rows(world, *kinds)]
    return [rows for rows in groups if len(rows) <= _CROWD]
