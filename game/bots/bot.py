"""A live player. It reads the world, and answers with the actions to hold for one tick."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.bots import planner_types
from game.bots.beam_search import choose_move
from game.bots.body import describe_body, describe_moment
from game.bots.perception import Perception
from game.bots.planner_types import (
    FAR,
    FOE,
    FOOTING,
    GOAL,
    HARMFUL,
    QUARRY,
    Bodies,
    Moments,
    Situation,
    Things,
)
from game.bots.puzzles.guide import puzzle_distance, puzzle_keys
from game.bots.roaming import Roaming
from game.bots.routes import Avoid, Route, Routes, Way
from game.bots.strengths import STRENGTHS, Strength
from game.bots.targets import OPENS, ROAMS, WINS, TargetChoice
from game.components import Collider, Position, Velocity
from game.engine.traits import Gives
from game.engine.world import World
from game.systems.room import reach_of
from game.systems.seats import body_of
from game.util.errors import GameError, unknown
from game.util.kernel_types import Record
from game.util.random import Random

KEYS_OF_MOVE = [
    tuple(sorted(filter(None, (across, down))))
    for down in ("up", "", "down")
    for across in ("left", "", "right")
]
_NO_MOVE = KEYS_OF_MOVE.index(())
_DECISIONS = 15  # a second
_PATIENCE = 4.0  # s without getting nearer to a target, before it tries another
_DARING = 0.1  # multiplies its caution once half of that has gone: there may be no safe way
_LINGERING = 1.3  # s that it stays on a curiosity, to see whether an unknown goal moves on
_MOOD = 0.4  # s for which it dawdles, or does not
_IN_REACH = 120.0  # px of route that having the quarry in the sights is worth
_OFF_ROUTE = 600.0  # px; further astray than this, everywhere is equally bad
_STAND_OFF = 110.0  # px behind its quarry, for a body that cannot turn its gun
_LEEWAY = 2.0  # px around a hazard; a gap that the body only just fits is no way through
_LONG_TRAIL, _CURL = 140.0, 6  # px, and strides
_MOST_THINGS, _MOST_FOES = 160, 5


@dataclass
class Memory:
    """All that a bot carries from one decision to the next, apart from its distance field."""

    chance: Random
    targets: TargetChoice = field(default_factory=TargetChoice)
    roaming: Roaming = field(default_factory=Roaming)
    held: tuple[str, ...] = ()
    move: int = _NO_MOVE
    decides_at: int = 0  # tick
    is_astray: bool = False  # no target can be reached
    target: int = 0  # the entity that it is making for
    closest: float = FAR  # px that it has come to that, with its detour
    closer_at: int = 0  # tick
    push: tuple[float, float] = (0.0, 0.0)  # px/s, a tick ago
    gust: tuple[float, float] = (0.0, 0.0)  # px/s by which that has been added to in each tick

    def copy(self) -> "Memory":
        return replace(
            self,
            chance=Random(self.chance.state),
            targets=self.targets.copy(),
            roaming=self.roaming.copy(),
        )


class Bot:
    """Plays one seat. Call `act` once before each tick."""

    def __init__(self, player_number: int, strength: str | Strength = "normal") -> None:
        if isinstance(strength, str) and strength not in STRENGTHS:
            raise GameError(unknown("strength", strength, STRENGTHS))
        self.player_number = player_number
        self.strength = STRENGTHS[strength] if isinstance(strength, str) else strength
        self.memory = Memory(Random(player_number))
        self._routes = Routes(self.strength)
        self._tick = 0
        self._lures = Things(np.zeros(0, planner_types.THING))  # the targets that would win

    def act(self, world: World) -> tuple[str, ...]:
        """The actions to hold in the coming tick."""
        if world.tick < self._tick:  # the level began again
            self.memory, self._routes = Memory(Random(self.player_number)), Routes(self.strength)
        self._tick, memory = world.tick, self.memory
        if world.tick == 0:
            memory.chance = self._chance_at(world, 0)
        body = body_of(world, self.player_number)
        if body is None or not world.has(body, Position):
            return ()
        self._feel_gusts(world, body)
        if self.solves_puzzles and (keys := puzzle_keys(world, self.player_number)) is not None:
            return keys
        if world.tick >= memory.decides_at:
            # Bots take turns to think, so that several of them never do in one tick.
            stride = stride_of(world)
            memory.decides_at = world.tick + stride - (world.tick + self.player_number - 1) % stride
            self._decide(world, body)
        else:
            self._routes.work(world)
        return memory.held

    def resume(self, memory: Memory, tick: int, avoid: Avoid) -> None:
        """Go on from a copy of an earlier `memory`, in a world that was restored to its tick."""
        self.memory, self._tick = memory.copy(), tick
        self._routes.start_over(avoid)

    def distance_left(self, world: World) -> float:
        """In px. It is far larger for a target that does not itself win."""
        if self.solves_puzzles and (left := puzzle_distance(world, self.player_number)):
            return left
        if world.tick > self.memory.decides_at:  # somebody else has been holding the keys
            self.act(world)
        here = world.find(body_of(world, self.player_number) or 0, Position)
        distance = self._routes.route_from(here.x, here.y).distance if here else FAR
        if here and distance >= ROAMS and len(lures := self._lures):
            return float(ROAMS + (abs(lures["x"] - here.x) + abs(lures["y"] - here.y)).min())
        return distance

    def choose(self, situation: Situation, depth: int) -> tuple[int, bool]:
        """A move, and whether to fire. Another kind of player can choose in another way."""
        return choose_move(situation, self.strength.width, depth)

    def describe(self, world: World, entity: int) -> Bodies:
        return describe_body(world, entity, self.strength.caution)

    def perceive(self, world: World, entity: int) -> Perception:
        return Perception(world, entity)

    def mark_targets(self, world: World, entity: int, perception: Perception) -> None:
        self.memory.targets.mark(world, entity, perception)

    def find_way(
        self, world: World, entity: int, body: Bodies, moment: Record, perception: Perception
    ) -> Way:
        memory, here = self.memory, world.get(entity, Position)
        self.mark_targets(world, entity, perception)
        self._routes.update(
            world, body, self._landmarks(world, body, moment, perception), here.x, here.y
        )
        route = self._routes.route_from(here.x, here.y)
        self._take_stock(world, entity, route)
        self._weigh_harm(world, body, here, route)
        is_held_up = world.tick - memory.closer_at > world.ticks(_PATIENCE / 2)
        if is_held_up and route.distance < ROAMS and not route.is_a_hunt:
            body["caution"] *= _DARING
        return Way(route, self._routes.terrain(world), self._routes.field)

    @property
    def solves_puzzles(self) -> bool:
        """A search that shuffles the targets sometimes does without, in case the plan is wrong."""
        return self.memory.targets.jitter % 2 == 0

    def _chance_at(self, world: World, moment: int) -> Random:
        """Its own, since drawing from the world's would change the game."""
        return Random((world.seed << 40) + (moment << 8) + self.player_number)

    def _feel_gusts(self, world: World, body: int) -> None:
        """A push that keeps coming, as a mod's wind or magnet does, is expected to go on."""
        memory, velocity = self.memory, world.find(body, Velocity)
        push = (velocity.push_x, velocity.push_y) if velocity else (0.0, 0.0)
        if velocity and (any(push) or any(memory.gust)):
            unfaded = 1.0 + velocity.push_fade * world.dt
            x, y = push[0] * unfaded - memory.push[0], push[1] * unfaded - memory.push[1]
            is_a_knock = abs(x) + abs(y) > 2000.0 * world.dt
            memory.gust = (0.0, 0.0) if is_a_knock else (x, y)
        memory.push = push

    def _decide(self, world: World, entity: int) -> None:
        memory, strength = self.memory, self.strength
        body, perception = self.describe(world, entity), self.perceive(world, entity)
        body["gust_x"], body["gust_y"] = memory.gust
        moment = np.array([describe_moment(world, entity, memory.move)], planner_types.MOMENT)[0]
        way = self.find_way(world, entity, body, moment, perception)
        mood = self._chance_at(world, world.tick // world.ticks(_MOOD))
        if mood.random() < strength.dawdling:
            way = way._replace(route=Route(FAR, None, 0))
        memory.move, has_a_shot = self._look_ahead(world, body, moment, perception, way)
        fires = has_a_shot and mood.random() >= strength.hesitation
        memory.held = tuple(sorted(("fire",) * fires + KEYS_OF_MOVE[memory.move]))

    def _landmarks(
        self, world: World, body: Bodies, moment: Record, perception: Perception
    ) -> Things:
        """What routes lead to, and what they go round."""
        memory, things, (x, y) = self.memory, perception.things, (moment.at_x, moment.at_y)
        marks = things[((things["roles"] & (GOAL | FOOTING)) > 0) | (things["cost"] > 0.0)]
        marks["radius"][marks["cost"] == planner_types.HARM_COST] += _LEEWAY
        if body["steering"] == planner_types.WALK and not (body["turns"] or body["points"]):
            is_quarry, inset = (marks["roles"] & QUARRY) > 0, world.tiles.size / 2
            behind_x = marks["x"][is_quarry] - moment.ahead_x * _STAND_OFF
            behind_y = marks["y"][is_quarry] - moment.ahead_y * _STAND_OFF
            marks["x"][is_quarry] = behind_x.clip(inset, world.tiles.width - inset)
            marks["y"][is_quarry] = behind_y.clip(inset, world.tiles.height - inset)
            marks["cost"][is_quarry] = 0.0
        if len(zones := memory.targets.zones()):
            marks = np.concatenate((marks, zones), dtype=planner_types.THING)
        self._lures = Things(marks[((marks["roles"] & GOAL) > 0) & (marks["detour"] < OPENS)])
        if len(barrier := memory.targets.keep_off(world)):
            marks = np.concatenate((marks, barrier), dtype=planner_types.THING)
        if memory.targets.is_exploring:
            memory.roaming.trodden.add(world.tiles.cell_at(x, y))
        if not memory.is_astray:
            return Things(marks)
        if memory.targets.is_exploring:
            spots = memory.roaming.explore(world, x, y)
        else:
            rows = perception.rows_in(HARMFUL)
            dangers = Things(things[rows[:: len(rows) // _MOST_THINGS + 1]])
            spots = memory.roaming.stroll(world, moment, dangers, self._lures, memory.chance)
        return Things(np.concatenate((marks, spots), dtype=planner_types.THING))

    def _take_stock(self, world: World, entity: int, route: Route) -> None:
        """Put off a target that is done and yet still there, or that gets no nearer."""
        memory, here = self.memory, world.get(entity, Position)
        target = 0 if route.goal is None else int(route.goal.entity)
        memory.is_astray = route.distance >= ROAMS
        if target != memory.target or route.distance < memory.closest - 1.0:
            memory.target, memory.closest, memory.closer_at = target, route.distance, world.tick
        if route.goal is None:
            return
        patience, since = _PATIENCE, memory.closer_at
        if (route.goal.detour >= OPENS or memory.targets.is_exploring) and target in world.near(
            here.x, here.y, reach_of(world.find(entity, Collider)) + 1.0
        ):
            patience = _LINGERING if memory.targets.is_exploring else 0.0
            since = max(since, memory.targets.news_at)
        if world.tick - since >= world.ticks(patience):
            memory.targets.set_back(target)
            memory.roaming.trodden.add(world.tiles.cell_at(route.goal.x, route.goal.y))
            memory.closest, memory.closer_at = FAR, world.tick

    def _weigh_harm(self, world: World, body: Bodies, here: Position, route: Route) -> None:
        """The way to a pickup says nothing of the way that a shield was wanted for."""
        targets = self.memory.targets
        has_pickups = world.registry.traits.count(world, Gives)
        if has_pickups and route.goal is not None and route.goal.detour >= WINS:
            harm = self._routes.harm_from(world, body, here.x, here.y)
            targets.shielding = targets.shielding.facing(harm, body["speed"].item())

    def _look_ahead(
        self, world: World, body: Bodies, moment: Record, perception: Perception, way: Way
    ) -> tuple[int, bool]:
        route = way.route
        strength, things, roles = self.strength, perception.things, perception.things["roles"]
        detour = FAR if route.goal is None else route.goal.detour
        # Only targets as good as the chosen one count, and quarry is shot, never touched.
        roles[(things["detour"] > detour) | (route.goal is None)] &= ~(GOAL | QUARRY)
        roles[(roles & QUARRY) > 0] &= ~GOAL
        if (
            route.blocker in world.row_of
            and roles[world.row_of[route.blocker]] & planner_types.SOLID
        ):
            roles[world.row_of[route.blocker]] |= QUARRY * perception.can_break(route.blocker)
        foes = perception.nearest(
            perception.rows_in(FOE | QUARRY), _MOST_FOES * bool(body["shot_speed"])
        )
        rows = perception.nearest(perception.rows_in(~(FOE | QUARRY)), _MOST_THINGS)
        # A body with a long trail has to see a whole turn ahead, or it curls up inside it.
        depth = strength.depth + _CURL * bool(body["trail_length"] > _LONG_TRAIL)
        kept = Moments(np.empty(strength.width * depth + 2, planner_types.MOMENT))
        kept[0] = moment
        best = max(detour, route.distance - _IN_REACH) if route.goal is not None else 0.0
        worst = route.distance + _OFF_ROUTE if route.goal is not None else 0.0
        situation = Situation(
            way.terrain,
            way.field,
            body,
            Things(things[rows]),
            Things(things[foes]),
            Things(np.empty(len(rows) + depth + 1, planner_types.THING)),
            kept,
            best,
            worst,
            stride_of(world),
        )
        return self.choose(situation, depth)


def stride_of(world: World) -> int:
    """The ticks from one decision to the next."""
    return max(round(world.level.settings.tick_rate / _DECISIONS), 1)
