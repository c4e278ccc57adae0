"""What all the steps of a route have in common."""

from math import inf

from game.bots.following.conditions import Scene
from game.bots.following.pilot import Pilot
from game.bots.following.route_file import Step
from game.bots.keys import Keys
from game.bots.measures import distance
from game.systems.room import Point

NO_NEARER, NO_WAY = 8.0, 3.0  # s, after which a step is given up
A_TRY = 0.3  # s


class Stuck(Exception):
    """A step cannot be done. The message says why."""


class Task:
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

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        return ()

    def nearest(self, scene: Scene, name: str, to: Point) -> Point:
        if not (points := scene.points(name)):
            raise Stuck(f'there is no "{name}" just now')
        self.target = min(points, key=lambda point: distance(point, to))
        return self.target

    def expect_less(self, scene: Scene, left: float, seconds: float, cause: str) -> None:
        """Gives up once `left` has not fallen for so long, unless something else ends the step."""
        world, has_own_end = scene.world, self.step.seconds is None and not self.step.until
        if left < self._best - 0.5:
            self._best, self._better_at = left, world.tick
        elif has_own_end and world.tick - self._better_at > world.ticks(seconds * scene.patience):
            raise Stuck(cause)
