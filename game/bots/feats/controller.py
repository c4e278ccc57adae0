"""The keys that move a player's body straight to a point. It knows nothing of the map."""

from collections.abc import Callable, Iterator
from math import inf, sqrt

from game.bots.aiming import pointer_at
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.keys import Keys
from game.bots.measures import distance, point_of, velocity_of, way_to
from game.components import Position, Velocity
from game.engine.world import World
from game.systems.room import Point
from game.systems.seats import body_of, vitals_of
from game.util.trig import hypot

Routine = Iterator[Keys]  # the keys of each tick
EXACT, _AHEAD = 1.5, 10.0  # px
_AT_ONCE = 80.0  # px/s of change in a tick, which shows that a body need not brake
_DRIFT = 0.006  # of the stick, against each px/s across the line
HELD_UP, _REFUSED = 1.0, 0.25  # s


class Controller:
    """A method raises Stuck if it cannot be done."""

    def __init__(self, world: World, player: int) -> None:
        self.world, self.player = world, player
        self.also: Keys = ()  # held all the while
        self._stick: Keys = ()

    @property
    def body(self) -> int:
        if not (body := body_of(self.world, self.player)):
            raise Stuck("it has died")
        return body

    @property
    def at(self) -> Point:
        return point_of(self.world, self.body)

    @property
    def velocity(self) -> Point:
        return velocity_of(self.world, self.body)

    @property
    def health(self) -> int:
        return vitals_of(self.world, self.player).health

    @property
    def is_alive(self) -> bool:
        """A death counts even where the player would come back."""
        world, body = self.world, body_of(self.world, self.player) or 0
        return (
            world.status == "playing" and world.has(body, Position) and bool(world.prefab_of(body))
        )

    def where(self, entity: int) -> Point:
        if not (self.world.is_alive(entity) and self.world.has(entity, Position)):
            raise Stuck("that has gone")
        return point_of(self.world, entity)

    def has(self, form: Form) -> bool:
        return self.world.prefab_of(self.body) == form.blueprint.prefab

    def tilt(self, x: float, y: float) -> Keys:
        length = hypot(x, y) or 1.0
        self._stick = (f"stick({x / length:.2f},{y / length:.2f})",)
        return self._stick + self.also

    def towards(self, point: Point) -> Keys:
        """It leans against a drift to either side."""
        (x, y), (speed_x, speed_y) = way_to(self.at, point), self.velocity
        lean = min(max((speed_y * x - speed_x * y) * _DRIFT, -0.8), 0.8)
        return self.tilt(x + lean * y, y - lean * x)

    def glide(self, point: Point, pace: float) -> Keys:
        """It spends as much of its own `pace` as it takes to cancel a push to either side."""
        (x, y), it = way_to(self.at, point), self.world.find(self.body, Velocity) or Velocity()
        lean = min(max((it.push_y * x - it.push_x * y) / pace, -1.0), 1.0)
        ahead = sqrt(1 - lean * lean)
        return self.tilt(ahead * x + lean * y, ahead * y - lean * x)

    def hold(self, keys: Keys, seconds: float) -> Routine:
        for _ in range(self.world.ticks(seconds)):
            yield keys

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Routine:
        self._stick = ()
        for _ in range(self.world.ticks(seconds)):
            if until():
                return
            yield self.also

    def become(self, form: Form, aim: Point | None = None, keeps_on: bool = True) -> Routine:
        self._stick = self._stick if keeps_on else ()
        for _ in range(self.world.ticks(_REFUSED)):
            if self.has(form):
                return
            pointing = (pointer_at(aim),) if aim else self.also
            if not form.number:
                break
            yield *self._stick, *pointing, f"morph({form.number})"
        raise Stuck("the change was refused")

    def line(self, start: Point, end: Point, short: float = EXACT, keys: Keys = ()) -> Routine:
        """Until it is so many px short of the end."""
        length, best, waited = distance(start, end) or 1.0, inf, 0.0
        way_x, way_y = way_to(start, end)
        while True:
            x, y = self.at
            left, off = (end[0] - x) * way_x + (end[1] - y) * way_y, distance((x, y), end)
            if left <= short and off < self.world.tiles.size * 1.2:
                return
            best, waited = (off, 0.0) if off < best - 1.0 else (best, waited + self.world.dt)
            if waited > HELD_UP:
                raise Stuck("it gets no nearer")
            back = min(max(left - 2.5 * _AHEAD, -_AHEAD), length) if left > 0 else 0.0
            yield self.towards((end[0] - way_x * back, end[1] - way_y * back)) + keys

    def settle(self, point: Point, seconds: float = HELD_UP) -> Routine:
        """Come to rest there, if it can."""
        before, is_nimble = self.velocity, False
        for _ in range(self.world.ticks(seconds)):
            (x, y), (speed_x, speed_y) = self.at, self.velocity
            is_there, speed = distance((x, y), point) < 4.0, hypot(speed_x, speed_y)
            if is_there and speed < 40.0:
                break
            way = point[0] - x - 0.12 * speed_x, point[1] - y - 0.12 * speed_y
            was, before = before, (speed_x, speed_y)
            is_nimble |= distance(was, before) > _AT_ONCE
            way = (point[0] - x, point[1] - y) if is_nimble else way
            yield self.also if is_there and is_nimble else self.tilt(*way)
        self._stick = ()

    def linger_at(self, point: Point, seconds: float) -> Routine:
        """One that cannot stand still goes round and round."""
        for _ in range(self.world.ticks(seconds)):
            (x, y), (speed_x, speed_y) = self.at, self.velocity
            way = point[0] - x - 0.1 * speed_x, point[1] - y - 0.1 * speed_y
            yield self.also if distance((x, y), point) < 6.0 else self.tilt(*way)
