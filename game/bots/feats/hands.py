"""The small things of which feats are made: going somewhere, staying there, leaving a body."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from game.bots.bot import Memory
from game.bots.feats.cache import Cache
from game.bots.feats.controller import EXACT, HELD_UP, Controller, Routine
from game.bots.feats.paths import Node
from game.bots.feats.view import View
from game.bots.following.conditions import Scene
from game.bots.following.follower import Follower
from game.bots.following.pilot import Pilot
from game.bots.following.places import Places
from game.bots.following.route_file import parse_route
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.keys import Keys
from game.bots.measures import distance
from game.bots.playing import command_of, play_tick
from game.bots.routes import Avoid
from game.bots.tactics import THOROUGH
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.world import World
from game.systems.room import Point, reach_of
from game.util.random import Random

Undo = Callable[[], None]
Care = Callable[["Hands", Callable[[], Routine]], Routine]  # does a task, and sees to dodging
THINKING: Keys = ("thinking",)  # yielded in place of keys, it lets no tick pass
_PILOT = replace(THOROUGH, changes_form=False, window=40, width=10, depth=12)
_PILOT_WORK, _PILOT_PATIENCE = 1.5, 0.25  # ticks' worth in each tick, and of a route's
_PILOTED = 10  # tiles at a time
_CORNER = 10.0  # px
_HEADWAY = 2.0  # for each s that it lasts


class Hands(Controller):
    """`bookmark` gives a function that takes back every tick after the present one."""

    def __init__(
        self,
        world: World,
        player: int,
        chance: Random,
        cache: Cache,
        care: Care,
        bookmark: Callable[[], Undo],
    ) -> None:
        super().__init__(world, player)
        self.chance, self.bookmark, self._cache, self._care = chance, bookmark, cache, care
        self._pilot, self._places = Pilot(player, _PILOT), Places(world, {})
        self.begin(is_wary=False, is_hasty=False)

    def begin(self, is_wary: bool, is_hasty: bool) -> None:
        """A wary player dodges on its way, which takes more thought. A hasty one sprints."""
        self.is_wary, self.is_hasty = is_wary, is_hasty
        self.patience, self.is_careful, self.headway = 12, False, 0.0  # for `carefully`
        self.also = self._stick = ()

    def think(self, ticks: float) -> Keys:
        """To be yielded after work that took the time of so many."""
        self._cache.work += ticks
        return THINKING

    def try_out(self, keys: Keys) -> None:
        """A tick that will be taken back."""
        self._cache.work += 1
        play_tick(self.world, {self.player: command_of(keys)})

    def look(self) -> View:
        return View(self.world, self.body, self._cache)

    def shed(self, aim: Point | None = None, keeps_on: bool = False) -> Routine:
        """Leave this body here, mostly for one that can stand still."""
        view = self.look()
        if not (others := view.available.that(lambda each: each is not view.form)):
            raise Stuck("it has no other form")
        if view.form.skin and view.cell in view.grid.settling:  # its tail will still lie here
            firm = (it for it in view.paths(False) if it.cell not in view.grid.settling)
            yield from self.follow(view, next(firm, view.nodes[0]))
        odds = [1.0 + 9 * (view.changes_freely and f.is_nimble) for f in others]
        odds = [n / (1 + 50 * view.is_of_use(f)) for n, f in zip(odds, others, strict=True)]
        yield from self.become(self.chance.choices(others, odds)[0], aim, keeps_on)

    def follow(self, view: View, node: Node) -> Routine:
        self.headway = 0.0
        yield from self._care(self, partial(self._follow, view, node.path(), self.world.tick))

    def _follow(self, view: View, way: list[Node], began: int) -> Routine:
        grid, resumes_at = view.grid, int(self.headway)
        if self.world.tick > began:
            resumes_at = yield from self._rejoin(view, way, resumes_at)
        for index, (last, this) in enumerate(pairwise(way)):
            form, onward = view.forms[this.form], way[index + 2 : index + 3]
            if index < resumes_at or grid.distance(last.cell, this.cell) > 2:
                continue
            self.headway = index
            is_plain = all(grid.is_footing(each.cell) for each in way[index : index + 3])
            if this.form != last.form or not (self.has(form) or (is_plain and onward)):
                yield from self.become(form, keeps_on=not grid.is_pit[this.cell] or form.skin > 0)
            if this.form != last.form:
                continue
            if this.cell in grid.portals:
                yield from self._enter(grid.centre(this.cell))
            elif (self.is_wary or form.rams) and (run := _plain_run(view, way[index:])) > 2:
                resumes_at = index + run
                place = self.place_name(grid.centre(way[resumes_at].cell))
                yield from self.steps(f"go {place} within 0.7 firing")
            else:
                is_exact = not onward or onward[0].form != this.form
                sprints = self.is_hasty and form.skin and form.has_special
                yield from self.line(
                    grid.centre(last.cell),
                    grid.centre(this.cell),
                    (EXACT if is_exact else _CORNER if form.skin else _CORNER / 2)
                    + 3 * max(reach_of(form.shape) - grid.size / 2, 0.0),
                    (BUILT_IN_SPECIAL,) * bool(sprints),
                )

    def _rejoin(self, view: View, way: list[Node], index: int) -> Generator[Keys, None, int]:
        """After a dodge, it makes for the way a little further on. It gives the index there."""
        grid, start, flies = view.grid, self.at, view.forms[way[index].form].flies
        for later in range(index + 1, min(index + self.chance.choice((2, 3, 6)), len(way) - 1)):
            cell, is_same = way[later].cell, way[later].form == way[index].form
            if grid.obstacles[cell] or (grid.harms[cell] and not flies) or cell in grid.portals:
                break
            if is_same and self.world.is_clear(*start, *grid.centre(cell), _CORNER):
                index = later
        if distance(start, end := grid.centre(way[index].cell)) > grid.size:
            yield from self.line(start, end, _CORNER)
        return index

    def stay(self, seconds: float, until: Callable[[], object] = lambda: False) -> Routine:
        """About where it is, dodging."""
        world, point, began = self.world, self.at, self.world.time

        def task() -> Routine:
            for keys in self.linger_at(point, began + seconds - world.time):
                self.headway = _HEADWAY * (world.time - began)
                if until():
                    return
                yield keys

        self.headway = 0.0
        yield from self._care(self, task)

    def go(
        self, cells: Sequence[int], form: Form | None = None, may_change: bool = True
    ) -> Routine:
        """To the nearest of these, and as this form from the last step on at the latest."""
        yield from self._go(self.look(), cells, form, may_change)

    def stop_on(self, cell: int, form: Form | None = None, may_change: bool = True) -> Routine:
        """Go there, and come to rest on its centre."""
        view = self.look()
        yield from self._go(view, [cell], form, may_change)
        yield from self.settle(view.grid.centre(cell))

    def _go(self, view: View, cells: Sequence[int], form: Form | None, may_change: bool) -> Routine:
        for node in view.paths(may_change, cells):
            there = view.forms[node.form]
            if not form or form.blueprint is there.blueprint or form.rams:
                yield from self.follow(view, node)
                yield from self.become(form) if form else ()
                return
        raise Stuck("no way leads there")

    def steps(self, text: str) -> Routine:
        """Of a route, carried out by a pilot who looks ahead."""
        world, pilot = self.world, self._pilot
        pilot.resume(Memory(Random(self.chance.randrange(1 << 30))), world.tick, Avoid())
        pilot.strength = replace(_PILOT, caution=self.chance.choice((0.3, 1.0, 1.0, 3.0)))
        scene = Scene(world, self._places, self.player, set(), _PILOT_PATIENCE)
        follower = Follower(parse_route(text).steps[1], pilot, scene)
        while (keys := follower.act()) or follower.step:
            self._cache.work += _PILOT_WORK
            self._stick = tuple(each for each in keys if not each.startswith(("fire", "point")))
            yield self._stick + self.also if self.also else keys

    def place_name(self, point: Point) -> str:
        """As a route writes it."""
        size = self.world.tiles.size
        return f"{point[0] / size - 0.5:.2f},{point[1] / size - 0.5:.2f}"

    def _enter(self, portal: Point) -> Routine:
        for _ in range(self.world.ticks(HELD_UP)):
            if distance(self.at, portal) > 3 * self.world.tiles.size:
                return
            yield self.towards(portal)


def _plain_run(view: View, way: list[Node]) -> int:
    """The steps at its start that a pilot can take: in one form, and with no span or portal."""
    grid, form = view.grid, way[0].form
    for steps, node in enumerate(way[:_PILOTED]):
        is_spanned = grid.is_pit[node.cell] and not view.forms[form].flies
        if node.form != form or is_spanned or node.cell in grid.portals:
            return steps - 2
    return _PILOTED - 1 if len(way) > _PILOTED else len(way) - 2
