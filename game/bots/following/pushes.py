"""The step of a route that pushes something. It puts right a load that has been knocked aside."""

from math import inf

from game.bots.following.conditions import Scene
from game.bots.following.lines import offsets
from game.bots.following.moves import STOPPED
from game.bots.following.pilot import Objective, Pilot
from game.bots.following.route_file import DIRECTIONS
from game.bots.following.task import NO_WAY, Stuck, Task
from game.bots.keys import Keys
from game.bots.measures import distance, is_solid, point_of, velocity_of
from game.engine.traits import Movable
from game.util.trig import hypot

_OFF_CENTRE = 4.0  # px; further than this from the middle of a load, it would slip past
_THERE, _NEARLY, _KNOCKED = 0.15, 0.6, 1.2  # tiles


class Push(Task):
    steers = True

    def begin(self, scene: Scene, body: int) -> None:
        world, (name, (x, y), *count) = scene.world, self.step.values
        here, size = point_of(world, body), world.tiles.size
        loads = [each for each in scene.things(name) if is_solid(world, each)]
        if loads:
            self._load = min(loads, key=lambda each: distance(point_of(world, each), here))
            start = point_of(world, self._load)
        else:
            start = self.nearest(scene, name, here)
            near = world.near(*start, _KNOCKED * size)
            self._load = next((each for each in near if world.traits_of(each, Movable)), 0)
        if not self._load:
            raise Stuck(f'there is nothing solid at "{name}" to push')
        far = (*count, 1)[0] * size
        self._line = start, (start[0] + x * far, start[1] + y * far)
        self._way: tuple[int, int] | None = None  # while it is behind the load, and pushing

    def is_done(self, scene: Scene, body: int) -> bool:
        """A load that has fallen or burnt has gone far enough."""
        if not scene.world.is_alive(self._load):
            return True
        short, aside = self._lack(scene)
        return short < _THERE and abs(aside) < _NEARLY and not self._is_sliding(scene)

    def words(self, scene: Scene, body: int, pilot: Pilot, before: Keys) -> Keys:
        world, size = scene.world, scene.world.tiles.size
        if not world.is_alive(self._load):
            return ()
        (short, aside), (x, y) = self._lack(scene), self.step.values[1]
        load = point_of(world, self._load)
        way, left = (x, y), short
        if abs(aside) >= _NEARLY or (self._way not in (None, way) and abs(aside) >= _THERE):
            way, left = (y, -x) if aside > 0 else (-y, x), abs(aside)
        behind = load[0] - way[0] * size, load[1] - way[1] * size
        along, off = offsets(point_of(world, body), (behind, load))
        if self._way != way or along > size or abs(off) > _NEARLY * size:
            is_behind = hypot(along, off) < STOPPED * size and not self._is_sliding(scene)
            if (pushing := way if is_behind else None) != self._way:
                self._way, self._best = pushing, inf
        if self._way is None and not self._is_sliding(scene):
            self.target, words = behind, pilot.run(world, Objective(behind, stays=True))
            self.expect_less(scene, pilot.route.distance, NO_WAY, "it cannot get behind that")
            return words
        self.target = self._line[1]
        self.expect_less(scene, left * size, NO_WAY, "that will not move")
        back = (way[1], -way[0]) if off > 0 else (-way[1], way[0])
        ways = (way, back) if abs(off) > _OFF_CENTRE else (way,)
        lets_go = self._way is None or (left < _NEARLY and self._is_sliding(scene))
        words = () if lets_go else tuple(key for key, each in DIRECTIONS.items() if each in ways)
        pilot.note_keys(words)
        return words

    def _lack(self, scene: Scene) -> tuple[float, float]:
        """How far the load is short of the end of its line, and to the right of it, in tiles."""
        along, aside = offsets(point_of(scene.world, self._load), self._line)
        size = scene.world.tiles.size
        return (distance(*self._line) - along) / size, aside / size

    def _is_sliding(self, scene: Scene) -> bool:
        return hypot(*velocity_of(scene.world, self._load)) > 1.0
