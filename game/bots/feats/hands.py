"""The keys for the small things of which feats are made. Each method yields them tick by tick."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import sqrt

from game.bots.aiming import pointer_at
from game.bots.bot import Memory
from game.bots.feats.view import Notebook, View
from game.bots.feats.ways import Stop
from game.bots.following.conditions import Scene
from game.bots.following.doing import Stuck
from game.bots.following.follower import Follower
from game.bots.following.pilot import Pilot
from game.bots.following.places import Places, gap, point_of
from game.bots.following.route_file import parse_route
from game.bots.forms.abilities import Form
from game.bots.routes import Avoid
from game.bots.tactics import THOROUGH, Keys
from game.components import Position, Velocity
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.world import World
from game.systems.room import Point, reach_of
from game.systems.seats import body_of, vitals_of
from game.util.errors import LimitError
from game.util.random import Random
from game.util.trig import hypot

Deed = Iterator[Keys]
Care = Callable[["Hands", Callable[[], Deed]], Deed]  # does a task, and sees to dodging
THINKING: Keys = ("thinking",)  # yielded in place of keys, it lets no tick pass
_PILOT = replace(THOROUGH, changes_form=False, window=40, width=10, depth=12)
_PILOT_WORK, _PILOT_PATIENCE = 1.5, 0.25  # ticks' worth in each tick, and of a route's
_PILOTED = 10  # tiles at a time
_CORNER, _EXACT, _AHEAD = 10.0, 1.5, 10.0  # px
_AT_ONCE = 80.0  # px/s of change in a tick, which shows that a body need not brake
_DRIFT = 0.006  # of the stick, against each px/s across the line
_HEADWAY = 2.0  # for each s that it lasts
_HELD_UP, _REFUSED = 1.0, 0.25  # s


class Hands:
    """A method raises Stuck if it cannot be done."""

    def __init__(
        self, world: World, player: int, chance: Random, notebook: Notebook, care: Care
    ) -> None:
        self._care = care
        self.world, self.player, self.chance, self._notebook = world, player, chance, notebook
        self._pilot, self._places = Pilot(player, _PILOT), Places(world, {})
        self.bookmark: Callable[[], Callable[[], None]]  # it gives what goes back to now
        self.begin(is_wary=False, is_hasty=False)

    def begin(self, is_wary: bool, is_hasty: bool) -> None:
        """A wary player dodges on its way, which takes more thought. A hasty one sprints."""
        self.is_wary, self.is_hasty = is_wary, is_hasty
        self.patience, self.is_careful, self.headway = 12, False, 0.0  # for `carefully`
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
        it = self.world.find(self.body, Velocity) or Velocity()
        return it.x + it.push_x, it.y + it.push_y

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

    def think(self, ticks: float) -> Keys:
        """To be yielded after work that took the time of so many."""
        self._notebook.work += ticks
        return THINKING

    def try_out(self, keys: Keys) -> None:
        """A tick that will be taken back."""
        self._notebook.work += 1
        try:
            self.world.step({self.player: tuple(sorted(set(keys)))})
        except LimitError as error:
            self.world.lose(f"Stopped: {error}.")

    def where(self, entity: int) -> Point:
        if not (self.world.is_alive(entity) and self.world.has(entity, Position)):
            raise Stuck("that has gone")
        return point_of(self.world, entity)

    def look(self) -> View:
        return View(self.world, self.body, self._notebook)

    def has(self, form: Form) -> bool:
        return self.world.prefab_of(self.body) == form.blueprint.prefab

    def tilt(self, x: float, y: float) -> Keys:
        length = hypot(x, y) or 1.0
        self._stick = (f"stick({x / length:.2f},{y / length:.2f})",)
        return self._stick + self.also

    def towards(self, point: Point) -> Keys:
        """It leans against a drift to either side."""
        (x, y), (speed_x, speed_y) = self.at, self.velocity
        length = gap((x, y), point) or 1.0
        x, y = (point[0] - x) / length, (point[1] - y) / length
        lean = min(max((speed_y * x - speed_x * y) * _DRIFT, -0.8), 0.8)
        return self.tilt(x + lean * y, y - lean * x)

    def glide(self, point: Point, pace: float) -> Keys:
        """It spends as much of its own `pace` as it takes to cancel a push to either side."""
        (x, y), it = self.at, self.world.find(self.body, Velocity) or Velocity()
        length = gap((x, y), point) or 1.0
        x, y = (point[0] - x) / length, (point[1] - y) / length
        lean = min(max((it.push_y * x - it.push_x * y) / pace, -1.0), 1.0)
        ahead = sqrt(1 - lean * lean)
        return self.tilt(ahead * x + lean * y, ahead * y - lean * x)

    def hold(self, keys: Keys, seconds: float) -> Deed:
        for _ in range(self.world.ticks(seconds)):
            yield keys

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Deed:
        self._stick = ()
        for _ in range(self.world.ticks(seconds)):
            if until():
                return
            yield self.also

    def become(self, form: Form, aim: Point | None = None, keeps_on: bool = True) -> Deed:
        self._stick = self._stick if keeps_on else ()
        for _ in range(self.world.ticks(_REFUSED)):
            if self.has(form):
                return
            pointing = (pointer_at(aim),) if aim else self.also
            if not form.number:
                break
            yield *self._stick, *pointing, f"morph({form.number})"
        raise Stuck("the change was refused")

    def shed(self, aim: Point | None = None, keeps_on: bool = False) -> Deed:
        """Leave this body here, mostly for one that can stand still."""
        view = self.look()
        if not (others := view.able(lambda each: each is not view.form)):
            raise Stuck("it has no other form")
        if view.form.skin and view.cell in view.chart.settling:  # its tail will still lie here
            firm = (it for it in view.ways(False) if it.cell not in view.chart.settling)
            yield from self.follow(view, next(firm, view.stops[0]))
        odds = [1.0 + 9 * (view.changes < 0 and not (f.rams or f.flies or f.skin)) for f in others]
        odds = [n / (1 + 50 * view.is_of_use(f)) for n, f in zip(odds, others, strict=True)]
        yield from self.become(self.chance.choices(others, odds)[0], aim, keeps_on)

    def line(self, start: Point, end: Point, short: float = _EXACT, keys: Keys = ()) -> Deed:
        """Until it is so many px short of the end."""
        length, best, waited = gap(start, end) or 1.0, float("inf"), 0.0
        way_x, way_y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        while True:
            x, y = self.at
            left, off = (end[0] - x) * way_x + (end[1] - y) * way_y, gap((x, y), end)
            if left <= short and off < self.world.tiles.size * 1.2:
                return
            best, waited = (off, 0.0) if off < best - 1.0 else (best, waited + self.world.dt)
            if waited > _HELD_UP:
                raise Stuck("it gets no nearer")
            back = min(max(left - 2.5 * _AHEAD, -_AHEAD), length) if left > 0 else 0.0
            yield self.towards((end[0] - way_x * back, end[1] - way_y * back)) + keys

    def settle(self, point: Point, seconds: float = _HELD_UP) -> Deed:
        """Come to rest there, if it can."""
        before, is_nimble = self.velocity, False
        for _ in range(self.world.ticks(seconds)):
            (x, y), (speed_x, speed_y) = self.at, self.velocity
            is_there, speed = gap((x, y), point) < 4.0, hypot(speed_x, speed_y)
            if is_there and speed < 40.0:
                break
            way = point[0] - x - 0.12 * speed_x, point[1] - y - 0.12 * speed_y
            was, before = before, (speed_x, speed_y)
            is_nimble |= gap(was, before) > _AT_ONCE
            way = (point[0] - x, point[1] - y) if is_nimble else way
            yield self.also if is_there and is_nimble else self.tilt(*way)
        self._stick = ()

    def follow(self, view: View, stop: Stop) -> Deed:
        self.headway = 0.0
        yield from self._care(self, partial(self._follow, view, stop.way(), self.world.tick))

    def _follow(self, view: View, way: list[Stop], began: int) -> Deed:
        chart, resumes_at = view.chart, int(self.headway)
        if self.world.tick > began:
            resumes_at = yield from self._rejoin(view, way, resumes_at)
        for index, (last, this) in enumerate(pairwise(way)):
            form, onward = view.forms[this.form], way[index + 2 : index + 3]
            if index < resumes_at or chart.gap(last.cell, this.cell) > 2:
                continue
            self.headway = index
            is_plain = all(chart.is_footing(each.cell) for each in way[index : index + 3])
            if this.form != last.form or not (self.has(form) or (is_plain and onward)):
                yield from self.become(form, keeps_on=not chart.is_pit[this.cell] or form.skin > 0)
            if this.form != last.form:
                continue
            if this.cell in chart.jumps:
                yield from self._enter(chart.centre(this.cell))
            elif (self.is_wary or form.rams) and (run := _plain_run(view, way[index:])) > 2:
                resumes_at = index + run
                place = self.named(chart.centre(way[resumes_at].cell))
                yield from self.steps(f"go {place} within 0.7 firing")
            else:
                is_exact = not onward or onward[0].form != this.form
                sprints = self.is_hasty and form.skin and form.has_special
                yield from self.line(
                    chart.centre(last.cell),
                    chart.centre(this.cell),
                    (_EXACT if is_exact else _CORNER if form.skin else _CORNER / 2)
                    + 3 * max(reach_of(form.shape) - chart.size / 2, 0.0),
                    (BUILT_IN_SPECIAL,) * bool(sprints),
                )

    def _rejoin(self, view: View, way: list[Stop], index: int) -> Generator[Keys, None, int]:
        """After a dodge, it makes for the way a little further on. It gives the index there."""
        chart, start, flies = view.chart, self.at, view.forms[way[index].form].flies
        for later in range(index + 1, min(index + self.chance.choice((2, 3, 6)), len(way) - 1)):
            cell, is_same = way[later].cell, way[later].form == way[index].form
            if chart.bars[cell] or (chart.harms[cell] and not flies) or cell in chart.jumps:
                break
            if is_same and self.world.is_clear(*start, *chart.centre(cell), _CORNER):
                index = later
        if gap(start, end := chart.centre(way[index].cell)) > chart.size:
            yield from self.line(start, end, _CORNER)
        return index

    def linger_at(self, point: Point, seconds: float) -> Deed:
        """One that cannot stand still goes round and round."""
        for _ in range(self.world.ticks(seconds)):
            (x, y), (speed_x, speed_y) = self.at, self.velocity
            way = point[0] - x - 0.1 * speed_x, point[1] - y - 0.1 * speed_y
            yield self.also if gap((x, y), point) < 6.0 else self.tilt(*way)

    def stay(self, seconds: float, until: Callable[[], object] = lambda: False) -> Deed:
        """About where it is, dodging."""
        world, point, began = self.world, self.at, self.world.time

        def task() -> Deed:
            for keys in self.linger_at(point, began + seconds - world.time):
                self.headway = _HEADWAY * (world.time - began)
                if until():
                    return
                yield keys

        self.headway = 0.0
        yield from self._care(self, task)

    def go(self, cells: Sequence[int], form: Form | None = None, may_change: bool = True) -> Deed:
        """To the nearest of these, and as this form from the last step on at the latest."""
        view = self.look()
        for stop in view.ways(may_change, cells):
            there = view.forms[stop.form]
            if not form or form.blueprint is there.blueprint or form.rams:
                yield from self.follow(view, stop)
                yield from self.become(form) if form else ()
                return
        raise Stuck("no way leads there")

    def steps(self, text: str) -> Deed:
        """Of a route, carried out by a pilot who looks ahead."""
        world, pilot = self.world, self._pilot
        pilot.resume(Memory(Random(self.chance.randrange(1 << 30))), world.tick, Avoid())
        pilot.strength = replace(_PILOT, caution=self.chance.choice((0.3, 1.0, 1.0, 3.0)))
        scene = Scene(world, self._places, self.player, set(), _PILOT_PATIENCE)
        follower = Follower(parse_route(text).steps[1], pilot, scene)
        while (keys := follower.act()) or follower.step:
            self._notebook.work += _PILOT_WORK
            self._stick = tuple(each for each in keys if not each.startswith(("fire", "point")))
            yield self._stick + self.also if self.also else keys

    def named(self, point: Point) -> str:
        """As a route has it."""
        size = self.world.tiles.size
        return f"{point[0] / size - 0.5:.2f},{point[1] / size - 0.5:.2f}"

    def _enter(self, portal: Point) -> Deed:
        for _ in range(self.world.ticks(_HELD_UP)):
            if gap(self.at, portal) > 3 * self.world.tiles.size:
                return
            yield self.towards(portal)


def _plain_run(view: View, way: list[Stop]) -> int:
    """The steps at its start that a pilot can take: in one form, and with no span or portal."""
    chart, form = view.chart, way[0].form
    for steps, stop in enumerate(way[:_PILOTED]):
        is_spanned = chart.is_pit[stop.cell] and not view.forms[form].flies
        if stop.form != form or is_spanned or stop.cell in chart.jumps:
            return steps - 2
    return _PILOTED - 1 if len(way) > _PILOTED else len(way) - 2
