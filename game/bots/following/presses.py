"""The steps of a route that only press keys."""

from math import inf

from game.bots.body import gun_of, steering_of
from game.bots.following.conditions import Scene
from game.bots.following.pilot import Pilot
from game.bots.following.route_file import DIRECTIONS
from game.bots.following.task import A_TRY, NO_NEARER, NO_WAY, Stuck, Task
from game.bots.keys import Keys
from game.bots.measures import distance, point_of
from game.components import Heading, Health, Velocity
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Morphs
from game.util.trig import direction, heading_of, turn_between

_FACING = 4.0  # °


class Hold(Task):
    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        return self.step.values


class Face(Task):
    def _turn(self, scene: Scene, body: int) -> tuple[float, float]:
        """The bearing of the place, and the turn to it."""
        x, y = here = point_of(scene.world, body)
        to_x, to_y = self.nearest(scene, self.step.values[0], here)
        bearing, heading = heading_of(to_x - x, to_y - y), scene.world.find(body, Heading)
        return bearing, turn_between(heading.degrees if heading else bearing, bearing)

    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began and abs(self._turn(scene, body)[1]) < _FACING

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        bearing, turn = self._turn(scene, body)
        self.expect_less(scene, abs(turn), NO_WAY, "it cannot turn that way")
        assert self.target
        x, y = direction(bearing)
        if steering_of(scene.world, body).is_relative:
            x, y = min(max(turn / _FACING, -1.0), 1.0), 0.0
        return f"stick({x:.2f},{y:.2f})", pilot.pointing(scene.world, self.target)


class Fire(Task):
    """Until what is there has died, or for one shot at anything else."""

    def begin(self, scene: Scene, body: int) -> None:
        world, name, here = scene.world, self.step.values[0], point_of(scene.world, body)
        if not gun_of(world, body):
            raise Stuck("this body has no gun")
        self.nearest(scene, name, here)
        mortal = [each for each in scene.things(name) if world.has(each, Health)]
        self._victim = min(
            mortal, key=lambda each: distance(point_of(world, each), here), default=0
        )

    def is_done(self, scene: Scene, body: int) -> bool:
        if self._victim:
            return not scene.world.is_alive(self._victim)
        return scene.world.tick - self.began >= scene.world.ticks(A_TRY / 2)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        world, gun = scene.world, gun_of(scene.world, body)
        if gun and self._victim and world.is_alive(self._victim):
            left = world.get(self._victim, Health).points
            self.expect_less(scene, left, NO_NEARER / 2, "its shots do that no harm")
            (x, y), speed = point_of(world, self._victim), world.find(self._victim, Velocity)
            flight = distance((x, y), point_of(world, body)) / (gun.speed or inf)
            self.target = (x + speed.x * flight, y + speed.y * flight) if speed else (x, y)
        assert self.target
        return "fire", pilot.pointing(world, self.target)


class Morph(Task):
    """The keys and the pointer stay as they were."""

    def begin(self, scene: Scene, body: int) -> None:
        forms = scene.world.traits_of(body, Morphs)
        if not forms or len(forms[0].prefabs) < self.step.values[0]:
            raise Stuck(f"it has no form {self.step.values[0]}")
        self._form, self._has_changes = forms[0].prefabs[self.step.values[0] - 1], forms[0].times

    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began and scene.world.prefab_of(body) == self._form

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        cause = f"no room for a {self._form}" if self._has_changes else "it has no changes left"
        self.expect_less(scene, 0.0, A_TRY, cause)
        is_pressed = (scene.world.tick - self.began) % 2 == 0
        return _kept(before) + (f"morph({self.step.values[0]})",) * is_pressed


class Special(Task):
    def is_done(self, scene: Scene, body: int) -> bool:
        return scene.world.tick > self.began

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        return *(self.step.values or _kept(before)), BUILT_IN_SPECIAL


def _kept(words: Keys) -> Keys:
    return tuple(word for word in words if word in DIRECTIONS or word[:6] in ("stick(", "point("))
