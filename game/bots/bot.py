"""A live player. It reads the world, and answers with the actions to hold for one tick."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.bots import planner_types
from game.bots.aiming import pointer_at, take_aim
from game.bots.beam_search import choose_move
from game.bots.body import describe_body, describe_moment
from game.bots.flow_field import trace_route
from game.bots.forms.abilities import Form
from game.bots.forms.changes import FormPlanner, shoulder_through, weigh_for_form
from game.bots.forms.run_ups import run_up_for
from game.bots.keys import KEYS_OF_MOVE, Keys
from game.bots.landmarks import joined, landmarks_of, only_to, stand_off
from game.bots.perception import Perception
from game.bots.planner_types import FAR, GOAL, HARMFUL, Bodies, Situation, Things
from game.bots.puzzles.guide import puzzle_distance, puzzle_keys
from game.bots.roaming import Roaming
from game.bots.routes import Avoid, Route, Routes, Way
from game.bots.situation import MOST_THINGS, situation_of, stride_of
from game.bots.strengths import STRENGTHS, Strength
from game.bots.targets import OPENS, ROAMS, WINS, TargetChoice
from game.bots.things import only
from game.bots.trying.driver import Driver, has_own_steering
from game.bots.trying.specials import TRIAL, Specials
from game.components import Collider, Position, Velocity
from game.engine.traits import Gives
from game.engine.world import World
from game.systems.room import Point, reach_of
from game.systems.seats import body_of
from game.util.errors import GameError, unknown
from game.util.kernel_types import Record
from game.util.random import Random
from game.util.trig import hypot

_NO_MOVE = KEYS_OF_MOVE.index(())
_PATIENCE = 4.0  # s without getting nearer to a target, before it tries another
_DARING = 0.1  # multiplies its caution once half of that has gone: there may be no safe way
_LINGERING = 1.3  # s that it stays on a curiosity, to see whether an unknown goal moves on
_MOOD = 0.4  # s for which it dawdles, or does not
_RUN_UP = 4.0  # s that it spends at most on going back for one
_THREAT = 240.0  # px, roughly
_LONG_TRAIL, _CURL = 140.0, 6  # px, and strides


@dataclass
class Memory:
    """All that a bot carries from one decision to the next, apart from its distance field."""

    chance: Random
    targets: TargetChoice = field(default_factory=TargetChoice)
    roaming: Roaming = field(default_factory=Roaming)
    held: Keys = ()
    move: int = _NO_MOVE
    decides_at: int = 0  # tick
    is_astray: bool = False  # no target can be reached
    target: int = 0  # the entity that it is making for
    closest: float = FAR  # px that it has come to that, with its detour
    closer_at: int = 0  # tick
    push: tuple[float, float] = (0.0, 0.0)  # px/s, a tick ago
    gust: tuple[float, float] = (0.0, 0.0)  # px/s by which that has been added to in each tick
    run_up: tuple[Point, int] | None = None  # where it is going for one, until which tick

    def copy(self) -> "Memory":
        return replace(
            self,
            chance=Random(self.chance.state),
            targets=self.targets.copy(),
            roaming=self.roaming.copy(),
        )


class Bot:
    """Plays one seat. Call `act` once before each tick."""

    form_planner = FormPlanner

    def __init__(self, player_number: int, strength: str | Strength = "normal") -> None:
        if isinstance(strength, str) and strength not in STRENGTHS:
            raise GameError(unknown("strength", strength, STRENGTHS))
        self.player_number = player_number
        self.strength = STRENGTHS[strength] if isinstance(strength, str) else strength
        self._begin()

    def _begin(self) -> None:
        self.memory, self._tick = Memory(Random(self.player_number)), 0
        self._routes, self._planner = Routes(self.strength), self.form_planner(self.strength)
        self._field = self._routes.field  # that it last steered by
        self._lures = Things(np.zeros(0, planner_types.THING))  # the targets that would win
        self._form = 0  # that it should take now
        self._specials = Specials(self.player_number)
        self.driver: Driver | None = None  # once it has met a steering that it does not know

    def act(self, world: World) -> Keys:
        """The actions to hold in the coming tick."""
        if world.tick < self._tick:  # the level began again
            self._begin()
        self._tick, memory = world.tick, self.memory
        if world.tick == 0:
            memory.chance = self._chance_at(world, 0)
        body = body_of(world, self.player_number)
        if body is None or not world.has(body, Position):
            return ()
        if self.strength.trusts_no_model or has_own_steering(world, body):
            return self._drive(world, body)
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
            self._planner.work()
        return memory.held

    def resume(self, memory: Memory, tick: int, avoid: Avoid) -> None:
        """Go on from a copy of an earlier `memory`, in a world that was restored to its tick."""
        self.memory, self._tick = memory.copy(), tick
        self._routes.start_over(avoid)
        self._planner.forget()
        if self.driver:
            self.driver.forget()

    def distance_left(self, world: World) -> float:
        """In px. It is far larger for a target that does not itself win."""
        if self.solves_puzzles and (left := puzzle_distance(world, self.player_number)):
            return left
        if world.tick > self.memory.decides_at:  # somebody else has been holding the keys
            self.act(world)
        here = world.find(body_of(world, self.player_number) or 0, Position)
        distance = trace_route(self._field, here.x, here.y)[0] if here else FAR
        if here and distance >= ROAMS and len(lures := self._lures):
            return float(ROAMS + (abs(lures["x"] - here.x) + abs(lures["y"] - here.y)).min())
        return distance

    def choose(self, situation: Situation, depth: int) -> tuple[int, bool]:
        """A move, and whether to fire. Another kind of player can choose in another way."""
        return choose_move(situation, self.strength.width, depth)

    def with_special(
        self, world: World, entity: int, keys: Keys, situation: Situation, way: Way
    ) -> Keys:
        """The keys that it has chosen, or others with its special, if that would pay just now."""
        burst = self._specials.keys_for(world, entity, way, situation.bodies["speed"].item())
        if burst:
            self.memory.decides_at = world.tick + world.ticks(TRIAL)
        return burst or keys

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
        marks = self._landmarks(world, body, moment, perception)
        if memory.run_up:
            marks = only_to(memory.run_up[0], marks, WINS)
        self._routes.update(world, body, marks, here.x, here.y)
        route = self._routes.route_from(here.x, here.y)
        way, self._form = Way(route, self._routes.terrain(world), self._routes.field), 0
        if self.strength.changes_form and not memory.run_up:
            way, self._form = self._planner.advise(
                world,
                entity,
                way,
                lambda form: self._landmarks_for(world, entity, form),
                self.is_thrifty,
            )
            shoulder_through(world, entity, way, perception)
        route, self._field = way.route, way.field
        self._take_stock(world, entity, route)
        self._see_to_run_up(world, entity, route, perception)
        self._weigh_harm(world, body, here, route)
        is_held_up = world.tick - memory.closer_at > world.ticks(_PATIENCE / 2)
        if is_held_up and route.distance < ROAMS and not route.is_a_hunt:
            body["caution"] *= _DARING
        return way

    @property
    def is_thrifty(self) -> bool:
        """It changes form only when it must, never for speed."""
        return self.memory.targets.jitter % 3 > 0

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
        body, moment, perception, way = self._look(world, entity)
        mood = self._chance_at(world, world.tick // world.ticks(_MOOD))
        if mood.random() < strength.dawdling:
            way = way._replace(route=Route(FAR, None, 0))
        # A body with a long trail has to see a whole turn ahead, or it curls up inside it.
        depth = strength.depth + _CURL * bool(body["trail_length"] > _LONG_TRAIL)
        situation = situation_of(world, body, moment, perception, way, (strength.width, depth))
        memory.move, has_a_shot = self.choose(situation, depth)
        keys = ("fire",) * (has_a_shot and mood.random() >= strength.hesitation)
        keys += KEYS_OF_MOVE[memory.move]
        if self._form:
            keys += (f"morph({self._form})",)
        elif strength.uses_specials:
            keys = self.with_special(world, entity, keys, situation, way)
        memory.held = tuple(sorted(keys))

    def _look(self, world: World, entity: int) -> tuple[Bodies, Record, Perception, Way]:
        memory = self.memory
        body, perception = self.describe(world, entity), self.perceive(world, entity)
        body["gust_x"], body["gust_y"] = memory.gust
        moment = np.array([describe_moment(world, entity, memory.move)], planner_types.MOMENT)[0]
        return body, moment, perception, self.find_way(world, entity, body, moment, perception)

    def _drive(self, world: World, entity: int) -> Keys:
        """By trying keys. `memory.held` has only what works its gun."""
        memory, driver = self.memory, self.driver
        if driver is None or not driver.is_for(world, entity):
            self.driver = driver = Driver(world, self.player_number, entity)
        if driver.is_due(world):
            memory.decides_at = world.tick + world.ticks(1.0)
            body, _, perception, way = self._look(world, entity)
            dangers = perception.things[perception.rows_in(HARMFUL)]
            is_moving = (
                (dangers["speed_x"] != 0) | (dangers["speed_y"] != 0) | (dangers["sleeps"] < FAR)
            )
            is_near = perception.gaps[perception.rows_in(HARMFUL)] < _THREAT
            driver.press(world, way, is_threatened=bool((is_moving & is_near).any()))
            mark = take_aim(world, entity, body, perception, way.route.blocker)
            memory.held = ("fire", pointer_at(mark)) if mark else ()
        else:
            self._routes.work(world)
        return driver.think(world, self.strength.trials) + memory.held

    def _landmarks(
        self, world: World, body: Bodies, moment: Record, perception: Perception
    ) -> Things:
        memory, x, y = self.memory, moment.at_x, moment.at_y
        marks = landmarks_of(world, perception, memory.targets)
        if body["steering"] == planner_types.WALK and not (body["turns"] or body["points"]):
            stand_off(world, marks, moment)
        self._lures = only(marks, ((marks["roles"] & GOAL) > 0) & (marks["detour"] < OPENS))
        if memory.targets.is_exploring:
            memory.roaming.trodden.add(world.tiles.cell_at(x, y))
        if not memory.is_astray:
            return marks
        if memory.targets.is_exploring:
            return joined(marks, memory.roaming.explore(world, x, y))
        rows = perception.rows_in(HARMFUL)
        dangers = Things(perception.things.take(rows[:: len(rows) // MOST_THINGS + 1]))
        return joined(
            marks, memory.roaming.stroll(world, moment, dangers, self._lures, memory.chance)
        )

    def _landmarks_for(self, world: World, entity: int, form: Form) -> Things:
        """As they would be if it had this form."""
        perception = Perception(world, entity, form=form.blueprint)
        perception.can_ram = form.rams
        self.mark_targets(world, entity, perception)
        weigh_for_form(world, perception, form)
        return landmarks_of(world, perception, self.memory.targets)

    def _see_to_run_up(
        self, world: World, entity: int, route: Route, perception: Perception
    ) -> None:
        memory, here = self.memory, world.get(entity, Position)
        if memory.run_up:
            (x, y), until = memory.run_up
            if world.tick > until or hypot(x - here.x, y - here.y) < world.tiles.size:
                memory.run_up = None
        elif start := run_up_for(world, entity, route, perception):
            memory.run_up = start, world.tick + world.ticks(_RUN_UP)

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
