"""The steps of a route in which the pilot steers."""

from math import inf

from game.bots.body import steering_of
from game.bots.following.conditions import Scene
from game.bots.following.lines import offsets
from game.bots.following.pilot import Objective, Pilot
from game.bots.following.task import A_TRY, NO_NEARER, NO_WAY, Stuck, Task
from game.bots.keys import Keys
from game.bots.measures import distance, point_of
from game.bots.progress import goals_text
from game.bots.targets import ROAMS
from game.components import Collider, Health, Position
from game.engine.traits import Supplies
from game.systems.room import Point, reach_of
from game.systems.seats import measure_vitals

_ARRIVED, STOPPED = 0.5, 0.3  # tiles from a place
_STILL = 20.0  # px/s
_CORNER = 8.0  # px before the end of a leg, at which the next begins
_NO_NEWS = 30.0  # s, after which play is given up


class Go(Task):
    steers = True

    def _within(self, scene: Scene, body: int) -> float:
        """In px. A thing has to be touched, unless it is solid."""
        world, reach = scene.world, reach_of(scene.world.find(body, Collider))
        within = max((self.step.within or _ARRIVED) * world.tiles.size, reach + 2.0)
        if self.step.within or not (shape := world.find(self._thing, Collider)):
            return within
        touching = reach + reach_of(shape)
        return touching + world.tiles.size / 2 if shape.solid else min(within, touching - 1.0)

    def begin(self, scene: Scene, body: int) -> None:
        """It keeps to one thing, or it would never be done with a row of apples."""
        world, name, here = scene.world, self.step.values[0], point_of(scene.world, body)
        place = self.nearest(scene, name, here)
        things = [] if "," in name else scene.things(name)
        self._thing = next((each for each in things if point_of(world, each) == place), 0)

    def _place(self, scene: Scene) -> Point:
        if self._thing and scene.world.is_alive(self._thing):
            self.target = point_of(scene.world, self._thing)
        assert self.target
        return self.target

    def is_done(self, scene: Scene, body: int) -> bool:
        if self._thing and not scene.world.is_alive(self._thing):
            return True
        return distance(point_of(scene.world, body), self._place(scene)) <= self._within(
            scene, body
        )

    def objective(self, scene: Scene, body: int) -> Objective:
        return Objective(
            self._place(scene),
            within=self._within(scene, body),
            may_fire=self.step.is_firing,
            hands_over=self.hands_over,
        )

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        words = pilot.run(scene.world, self.objective(scene, body))
        if pilot.route.distance >= ROAMS:
            self.expect_less(scene, inf, NO_WAY, "no way leads there for this body")
        else:
            blocker = pilot.route.blocker
            name = scene.world.prefab_of(blocker) if scene.world.is_alive(blocker) else None
            cause = f"it gets no nearer{f'; a {name} is in the way' if name else ''}"
            self.expect_less(scene, pilot.route.distance, NO_NEARER, cause)
        return words


class Stop(Go):
    def begin(self, scene: Scene, body: int) -> None:
        super().begin(scene, body)
        self._cannot_stop = not steering_of(scene.world, body).can_stop

    def is_done(self, scene: Scene, body: int) -> bool:
        world = scene.world
        if self._cannot_stop:
            return super().is_done(scene, body)
        fidgeting = min((world.tick - self._better_at) * world.dt / 2, 1.0)  # it settles for less
        within = (self.step.within or STOPPED * (1 + fidgeting)) * world.tiles.size
        is_there = distance(point_of(world, body), self._place(scene)) <= within
        return is_there and abs(measure_vitals(world, body).speed) < _STILL

    def objective(self, scene: Scene, body: int) -> Objective:
        if self._cannot_stop and not self.step.until and self.step.seconds is None:
            return super().objective(scene, body)
        return Objective(self._place(scene), stays=True, may_fire=self.step.is_firing)


class Line(Task):
    steers = True

    def begin(self, scene: Scene, body: int) -> None:
        tiles = scene.world.tiles
        points = [tiles.centre_of(*tiles.cell_at(*point_of(scene.world, body)))]
        for name in self.step.values:
            if (point := self.nearest(scene, name, points[-1])) != points[-1]:
                points.append(point)
        self._points, self._leg = tuple(points), 0

    def _left(self, scene: Scene, body: int) -> float:
        """Of this leg, in px."""
        leg = self._points[self._leg :][:2]
        return distance(*leg) - offsets(point_of(scene.world, body), leg)[0]

    def _has_turned(self, scene: Scene, body: int) -> bool:
        """It is at this leg's end, or has cut that corner."""
        left, onward = self._left(scene, body), self._points[self._leg + 1 :][:2]
        gone, _ = offsets(point_of(scene.world, body), onward)
        return left < _CORNER or (left < scene.world.tiles.size and gone > left + _CORNER)

    def is_done(self, scene: Scene, body: int) -> bool:
        last = len(self._points) - 2
        while self._leg < last and self._has_turned(scene, body):
            self._leg, self._best = self._leg + 1, inf
        return last < 0 or (self._leg == last and self._left(scene, body) < 2.0)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        if len(points := self._points[self._leg :]) < 2:
            return ()
        self.target = points[1]
        self.expect_less(scene, self._left(scene, body), NO_NEARER / 2, "the line is blocked")
        objective = Objective(
            line=points[:3],
            is_last_leg=len(points) <= 3,
            may_fire=self.step.is_firing,
            hands_over=self.hands_over,
            is_held_up=scene.world.tick - self._better_at > scene.world.ticks(A_TRY),
        )
        return pilot.run(scene.world, objective)


class Play(Task):
    steers = True
    _state: object = None  # of the goals and of all health, when that last changed

    def objective(self, scene: Scene) -> Objective:
        return Objective(may_fire=True)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        world = scene.world
        if (world.tick - self.began) % world.ticks(1.0) == 0:
            healths = world.table(Health).records["points"][world.rows_with(Health, Position)]
            if (state := (goals_text(world), healths.sum())) != self._state:
                self._state, self._better_at = state, world.tick
            elif world.tick - self._better_at > world.ticks(_NO_NEWS):
                raise Stuck(f"nothing has come of it for {_NO_NEWS:.0f} s")
        return pilot.run(world, self.objective(scene))


class Collect(Play):
    def things(self, scene: Scene) -> tuple[int, ...]:
        return tuple(scene.things(self.step.values[0]))

    def is_done(self, scene: Scene, body: int) -> bool:
        return not self.things(scene)

    def objective(self, scene: Scene) -> Objective:
        return Objective(touch=self.things(scene), may_fire=self.step.is_firing)


class Fight(Collect):
    def things(self, scene: Scene) -> tuple[int, ...]:
        if self.step.values:
            return super().things(scene)
        is_foe = scene.world.registry.traits.mask(scene.world, Supplies, by="death")
        return tuple(scene.world.entity_at[is_foe].tolist())

    def objective(self, scene: Scene) -> Objective:
        return Objective(quarry=self.things(scene), may_fire=True)
