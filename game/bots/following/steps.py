"""How each step of a route is carried out. One of these lasts as long as its step does."""

from math import inf

import numpy as np

from game.bots import planner_types
from game.bots.body import describe_body, gun_of
from game.bots.following.conditions import Scene
from game.bots.following.lines import along_and_off
from game.bots.following.pilot import Errand, Pilot
from game.bots.following.places import Point, gap, point_of
from game.bots.following.route_file import DIRECTIONS, Step
from game.bots.targets import ROAMS
from game.components import Collider, Heading, Health, Position, Velocity
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Morphs, Supplies
from game.systems.room import reach_of
from game.systems.seats import measure_vitals
from game.util.trig import direction, heading_of, hypot, turn_between

Words = tuple[str, ...]
_ARRIVED, _STOPPED = 0.5, 0.3  # tiles from a place
_STILL = 20.0  # px/s
_CORNER = 8.0  # px before the end of a leg, at which the next begins
_OFF_CENTRE = 4.0  # px; further than this from the middle of a load, it would slip past
_FACING = 4.0  # °
_NO_NEARER, _NO_WAY, _NO_NEWS = 8.0, 3.0, 30.0  # s, after which a step is given up
_A_TRY = 0.3  # s


class Stuck(Exception):
    """A step cannot be done. The message says why."""


class Doing:
    """Holds no keys, and never ends by itself. Fields are never changed in place."""

    steers = False  # or else it only presses keys

    def __init__(self, step: Step, scene: Scene, body: int, hands_over: bool) -> None:
        self.step, self.hands_over, self.began = step, hands_over, scene.world.tick
        self.target: Point | None = None  # for the picture of a failure
        self._best, self._better_at = inf, self.began
        self.begin(scene, body)

    def begin(self, scene: Scene, body: int) -> None:
        pass

    def is_done(self, scene: Scene, body: int) -> bool:
        return False

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        return ()

    def nearest(self, scene: Scene, name: str, to: Point) -> Point:
        if not (points := scene.points(name)):
            raise Stuck(f'there is no "{name}" just now')
        self.target = min(points, key=lambda point: gap(point, to))
        return self.target

    def expect_less(self, scene: Scene, left: float, seconds: float, cause: str) -> None:
        """Gives up once `left` has not fallen for so long, unless something else ends the step."""
        world, has_own_end = scene.world, self.step.seconds is None and not self.step.until
        if left < self._best - 0.5:
            self._best, self._better_at = left, world.tick
        elif has_own_end and world.tick - self._better_at > world.ticks(seconds):
            raise Stuck(cause)


class Hold(Doing):
    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        return self.step.values


class Go(Doing):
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
        return gap(point_of(scene.world, body), self._place(scene)) <= self._within(scene, body)

    def errand(self, scene: Scene, body: int) -> Errand:
        return Errand(
            self._place(scene),
            within=self._within(scene, body),
            may_fire=self.step.is_firing,
            hands_over=self.hands_over,
        )

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        words = pilot.run(scene.world, self.errand(scene, body))
        if pilot.route.distance >= ROAMS:
            self.expect_less(scene, inf, _NO_WAY, "no way leads there for this body")
        else:
            blocker = pilot.route.blocker
            name = scene.world.prefab_of(blocker) if scene.world.is_alive(blocker) else None
            cause = f"it gets no nearer{f'; a {name} is in the way' if name else ''}"
            self.expect_less(scene, pilot.route.distance, _NO_NEARER, cause)
        return words


class Stop(Go):
    def is_done(self, scene: Scene, body: int) -> bool:
        world = scene.world
        if _steering_of(scene, body) in (planner_types.COMPASS, planner_types.RUDDER):
            return super().is_done(scene, body)
        within = (self.step.within or _STOPPED) * world.tiles.size
        is_there = gap(point_of(world, body), self._place(scene)) <= within
        return is_there and abs(measure_vitals(world, body).speed) < _STILL

    def errand(self, scene: Scene, body: int) -> Errand:
        return Errand(self._place(scene), stays=True, may_fire=self.step.is_firing)


class Line(Doing):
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
        (x, y), (start, end) = point_of(scene.world, body), self._points[self._leg :][:2]
        return gap(start, end) - float(along_and_off(np.array(x), np.array(y), start, end)[0])

    def is_done(self, scene: Scene, body: int) -> bool:
        last = len(self._points) - 2
        while self._leg < last and self._left(scene, body) < _CORNER:
            self._leg, self._best = self._leg + 1, inf
        return last < 0 or (self._leg == last and self._left(scene, body) < 2.0)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        if len(points := self._points[self._leg :]) < 2:
            return ()
        self.target = points[1]
        self.expect_less(scene, self._left(scene, body), _NO_NEARER / 2, "the line is blocked")
        errand = Errand(
            line=points[:3],
            is_last_leg=len(points) <= 3,
            may_fire=self.step.is_firing,
            hands_over=self.hands_over,
            is_held_up=scene.world.tick - self._better_at > scene.world.ticks(_A_TRY),
        )
        return pilot.run(scene.world, errand)


class Push(Line):
    """It stops behind the load, and then follows a line through it."""

    def begin(self, scene: Scene, body: int) -> None:
        world, (name, (x, y), *count) = scene.world, self.step.values
        here, size = point_of(world, body), world.tiles.size
        loads = [e for e in scene.things(name) if (c := world.find(e, Collider)) and c.solid]
        if not loads:
            raise Stuck(f'there is nothing solid at "{name}" to push')
        self._load, self._leg = min(loads, key=lambda each: gap(point_of(world, each), here)), 0
        (from_x, from_y), far = point_of(world, self._load), (*count, 1)[0] * size
        self._points = (from_x - x * size, from_y - y * size), (from_x + x * far, from_y + y * far)
        self._is_behind = False

    def _short_by(self, scene: Scene) -> float:
        """In tiles. A load that has fallen or burnt has gone far enough."""
        if not scene.world.is_alive(self._load):
            return 0.0
        return self._left(scene, self._load) / scene.world.tiles.size

    def _is_sliding(self, scene: Scene) -> bool:
        velocity = scene.world.find(self._load, Velocity) or Velocity()
        return hypot(velocity.x + velocity.push_x, velocity.y + velocity.push_y) > 1.0

    def is_done(self, scene: Scene, body: int) -> bool:
        return self._short_by(scene) < 0.15 and not self._is_sliding(scene)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        world, behind = scene.world, self._points[0]
        self._is_behind |= gap(point_of(world, body), behind) < _STOPPED * world.tiles.size
        if not self._is_behind:
            self.target, words = behind, pilot.run(world, Errand(behind, stays=True))
            self.expect_less(scene, pilot.route.distance, _NO_WAY, "it cannot get behind that")
            return words
        pilot.note_keys(words := self._shove(scene, body))
        return words

    def _shove(self, scene: Scene, body: int) -> Words:
        world, self.target = scene.world, self._points[1]
        if not world.is_alive(self._load) or (
            self._short_by(scene) < 0.6 and self._is_sliding(scene)
        ):
            return ()
        if (
            not self._is_sliding(scene)
            and gap(point_of(world, body), point_of(world, self._load)) > 2 * world.tiles.size
        ):
            raise Stuck("that has slipped aside")
        self.expect_less(scene, self._left(scene, self._load), _NO_WAY, "that will not move")
        (x, y), at = self.step.values[1], point_of(world, body)
        aside = float(along_and_off(np.array(at[0]), np.array(at[1]), *self._points)[1])
        back = (y, -x) if aside > _OFF_CENTRE else (-y, x) if aside < -_OFF_CENTRE else None
        return tuple(key for key, way in DIRECTIONS.items() if way in ((x, y), back))


class Face(Doing):
    def _turn(self, scene: Scene, body: int) -> tuple[float, float]:
        """The bearing of the place, and the turn to it."""
        x, y = here = point_of(scene.world, body)
        to_x, to_y = self.nearest(scene, self.step.values[0], here)
        bearing, heading = heading_of(to_x - x, to_y - y), scene.world.find(body, Heading)
        return bearing, turn_between(heading.degrees if heading else bearing, bearing)

    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began and abs(self._turn(scene, body)[1]) < _FACING

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        bearing, turn = self._turn(scene, body)
        self.expect_less(scene, abs(turn), _NO_WAY, "it cannot turn that way")
        assert self.target
        x, y = direction(bearing)
        if _steering_of(scene, body) in (planner_types.RUDDER, planner_types.THROTTLE):
            x, y = min(max(turn / _FACING, -1.0), 1.0), 0.0
        return f"stick({x:.2f},{y:.2f})", pilot.pointing(scene.world, self.target)


class Fire(Doing):
    """Until what is there has died, or for one shot at anything else."""

    def begin(self, scene: Scene, body: int) -> None:
        world, name, here = scene.world, self.step.values[0], point_of(scene.world, body)
        if not gun_of(world, body):
            raise Stuck("this body has no gun")
        self.nearest(scene, name, here)
        mortal = [each for each in scene.things(name) if world.has(each, Health)]
        self._victim = min(mortal, key=lambda each: gap(point_of(world, each), here), default=0)

    def is_done(self, scene: Scene, body: int) -> bool:
        if self._victim:
            return not scene.world.is_alive(self._victim)
        return scene.world.tick - self.began >= scene.world.ticks(_A_TRY / 2)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        world, gun = scene.world, gun_of(scene.world, body)
        if gun and self._victim and world.is_alive(self._victim):
            left = world.get(self._victim, Health).points
            self.expect_less(scene, left, _NO_NEARER / 2, "its shots do that no harm")
            (x, y), speed = point_of(world, self._victim), world.find(self._victim, Velocity)
            flight = gap((x, y), point_of(world, body)) / (gun.speed or inf)
            self.target = (x + speed.x * flight, y + speed.y * flight) if speed else (x, y)
        assert self.target
        return "fire", pilot.pointing(world, self.target)


class Morph(Doing):
    """The keys and the pointer stay as they were."""

    def begin(self, scene: Scene, body: int) -> None:
        forms = scene.world.registry.traits.of_entity(scene.world, body, Morphs)
        if not forms or len(forms[0].prefabs) < self.step.values[0]:
            raise Stuck(f"it has no form {self.step.values[0]}")
        self._form, self._has_changes = forms[0].prefabs[self.step.values[0] - 1], forms[0].times

    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began and scene.world.prefab_of(body) == self._form

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        cause = f"no room for a {self._form}" if self._has_changes else "it has no changes left"
        self.expect_less(scene, 0.0, _A_TRY, cause)
        is_pressed = (scene.world.tick - self.began) % 2 == 0
        return _kept(before) + (f"morph({self.step.values[0]})",) * is_pressed


class Special(Doing):
    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        return *(self.step.values or _kept(before)), BUILT_IN_SPECIAL


class Play(Doing):
    steers = True

    def errand(self, scene: Scene) -> Errand:
        return Errand(may_fire=True)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Words) -> Words:
        world = scene.world
        if (world.tick - self.began) % world.ticks(1.0) == 0:
            healths = world.table(Health).records["points"][world.rows_with(Health, Position)]
            news = [
                each.text for name, each in world.standings().items() if not world.is_limit(name)
            ]
            if (state := (news, healths.sum())) != getattr(self, "_state", None):
                self._state, self._better_at = state, world.tick
            elif world.tick - self._better_at > world.ticks(_NO_NEWS):
                raise Stuck(f"nothing has come of it for {_NO_NEWS:.0f} s")
        return pilot.run(world, self.errand(scene))


class Collect(Play):
    def things(self, scene: Scene) -> tuple[int, ...]:
        return tuple(scene.things(self.step.values[0]))

    def is_done(self, scene: Scene, body: int) -> bool:
        return not self.things(scene)

    def errand(self, scene: Scene) -> Errand:
        return Errand(touch=self.things(scene), may_fire=self.step.is_firing)


class Fight(Collect):
    def things(self, scene: Scene) -> tuple[int, ...]:
        if self.step.values:
            return super().things(scene)
        is_foe = scene.world.registry.traits.mask(scene.world, Supplies, by="death")
        return tuple(scene.world.entity_at[is_foe].tolist())

    def errand(self, scene: Scene) -> Errand:
        return Errand(quarry=self.things(scene), may_fire=True)


DOINGS: dict[str, type[Doing]] = {
    "wait": Doing,
    **{each.__name__.lower(): each for each in (Go, Stop, Line, Push, Face, Fire, Hold)},
    **{each.__name__.lower(): each for each in (Morph, Special, Play, Collect, Fight)},
}


def _steering_of(scene: Scene, body: int) -> int:
    return int(describe_body(scene.world, body, 1.0)["steering"].item())


def _kept(words: Words) -> Words:
    return tuple(word for word in words if word in DIRECTIONS or word[:6] in ("stick(", "point("))
