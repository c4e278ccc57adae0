"""Feats that lead a homing missile onto what the player's own shots cannot harm."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from math import inf

from game.bots.body import harm_of
from game.bots.feats.care import carefully, until_it_works
from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.prowls import steps_from
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.components import Collider, Health
from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.traits import Aims, Pursues, Resists, Shoots, Spares
from game.engine.world import World
from game.systems.room import Point, reach_of

_RELOADS, _FLIES = 7.0, 5.0  # s that it waits for a missile, and for that to arrive
_BERTH = 6.0  # what a tile beside a wall costs, as a missile cuts corners
_FAR, _BESIDE = 70, 3.5  # tiles
_SIGHT = 270.0  # px, of a launcher that does not say


def missiles(view: View) -> Iterator[Feat]:
    world, chart, traits = view.world, view.chart, view.world.registry.traits
    launchers = {
        entity: max((each.points for each in harm_of(world, gun.prefab)), default=0)
        for entity, gun in traits.each(world, Shoots)
        if (shot := world.level.prefabs.get(gun.prefab)) and traits.of(shot.components, Pursues)
    }
    walls = [chart.things[cell] for cell in view.course if chart.bars[cell] == Bar.BREAKABLE]
    targets = [
        each for each in dict.fromkeys(walls + view.sites.quarry) if _least_harm(world, each) > 1
    ]
    air = [bar <= Bar.GRATE for bar in chart.bars] if launchers and targets else []
    for launcher, points in launchers.items() if air else ():
        if not (near := nearness(view, home := chart.cell_of(launcher), within=2)):
            continue
        steps = steps_from(chart, air, [home])
        for target in (each for each in targets if _least_harm(world, each) <= points):
            cell = chart.cell_of(target)
            beside = (cell + side * tiles for side in chart.sides for tiles in (1, 2, 3))
            marks = {
                c: steps[c]
                for c, out in chart.jumps.items()
                if c in steps and chart.gap(out, cell) < 8
            }
            marks.update((cell, steps[it]) for it in beside if it in steps)
            for mark, far in marks.items():
                out = chart.centre(chart.jumps[mark]) if mark != cell else None
                appeal = (12.0 if target in walls else 8.0) * near**0.3 / (1 + (far / _FAR) ** 2)
                lead = partial(_lead, launcher=launcher, target=target, mark=mark, out=out)
                yield Feat(("lead", launcher, target), appeal, lead)


def _least_harm(world: World, entity: int) -> float:
    return max((each.least for each in world.traits_of(entity, Resists)), default=0)


def _leader(view: View, launcher: int, mark: int) -> tuple[Form, list[int]]:
    """The steadiest form that can go from the one to the other, and the cells that it can use."""
    chart, home = view.chart, view.chart.cell_of(launcher)
    for form in sorted(view.able(lambda it: not it.rams), key=lambda it: (not it.flies, it.skin)):
        ground = [
            fits and (form.flies or not harms)
            for fits, harms in zip(chart.room_for(form), chart.harms, strict=True)
        ]
        starts = [
            it for side in chart.sides for it in (home + side, home + 2 * side) if it in view.reach
        ]
        cells = [it for it in steps_from(chart, ground, starts) if ground[it] and it in view.reach]
        if any(chart.gap(cell, mark) < _BESIDE for cell in cells):
            return form, [cell for cell in cells if cell not in chart.jumps]
    raise Stuck("no form could lead it there")


def _lead(hands: Hands, launcher: int, target: int, mark: int, out: Point | None) -> Deed:
    """`mark` is the cell of the target, or of a portal that comes `out` near it."""
    world, view, chance = hands.world, hands.look(), hands.chance
    chart, home, there = view.chart, hands.where(launcher), hands.where(target)
    health, end = world.get(target, Health).points, chart.centre(mark)
    width = reach_of(world.find(target, Collider)) if out is None else chart.size
    form, cells = _leader(view, launcher, mark)
    sight = max((it.sight for it in world.traits_of(launcher, Aims)), default=_SIGHT)
    sight *= chance.uniform(0.75, 0.97)
    steps = steps_from(chart, [bar <= Bar.BREAKABLE for bar in chart.bars], [mark])
    seen = (c for c in cells if 2.5 * chart.size < gap(chart.centre(c), home) < sight)
    seen = (c for c in seen if world.is_clear(*home, *chart.centre(c), chart.size / 2))
    start = min(seen, key=lambda c: steps.get(c, inf) + 4 * chance.random(), default=view.cell)
    came = home if out is None else _mirrored(end, out, there)
    behind = _beyond(
        came,
        end,
        width
        + chance.uniform(1.2, 5.0 if target in view.sites.quarry and out is None else 3.5)
        * chart.size,
    )
    is_behind = out is not None or (chart.cell_at(*behind) in cells and chance.random() < 0.8)
    whim = chance.choice((0.5, 3.0, 6.0) if is_behind and out is None else (0.5,)) * chart.size
    stand = min(
        cells,
        key=lambda c: gap(chart.centre(c), behind if is_behind else end) + whim * chance.random(),
    )
    if gap(chart.centre(stand), home) < sight and world.is_clear(*home, *chart.centre(stand)):
        start = stand
    yield from hands.go([start], form)
    way = _wide_way(view, set(cells), start, stand)
    if out is not None:
        run_in = _beyond(behind, end, 5 * chart.size)
        before = min(cells, key=lambda cell: gap(chart.centre(cell), run_in))
        way = _wide_way(view, set(cells), start, before) + _wide_way(
            view, set(cells), before, stand
        )
    leash = chance.uniform(3.0, 7.0) * chart.size
    yield from hands.stay(_RELOADS, lambda: gap(_missile(hands), hands.at) < leash + chart.size)
    hands.headway = 0.0
    yield from carefully(hands, partial(_on_a_leash, hands, [chart.centre(c) for c in way], leash))

    def is_struck() -> bool:
        return not world.is_alive(target) or world.get(target, Health).points < health

    if is_behind and not is_struck():
        yield from hands.stay(_RELOADS, is_struck)
    elif not is_struck():
        yield from until_it_works(hands, partial(_sidestep, hands, is_struck), times=5)


def _mirrored(entrance: Point, out: Point, target: Point) -> Point:
    """From where a shot must come, to leave a portal towards a target."""
    return entrance[0] + out[0] - target[0], entrance[1] + out[1] - target[1]


def _beyond(start: Point, end: Point, far: float) -> Point:
    scale = far / (gap(start, end) or 1.0)
    return end[0] + (end[0] - start[0]) * scale, end[1] + (end[1] - start[1]) * scale


def _missile(hands: Hands) -> Point:
    """The nearest, or else a place far away."""
    world: World = hands.world
    traits = world.registry.traits
    flying = world.entity_at[traits.mask(world, Pursues) & traits.mask(world, Spares)].tolist()
    points = (point_of(world, each) for each in flying)
    return min(points, key=lambda each: gap(each, hands.at), default=(-1e6, 0.0))


def _wide_way(view: View, cells: set[int], start: int, end: int) -> list[int]:
    chart = view.chart
    walls = [cell for cell, bar in enumerate(chart.bars) if bar > Bar.GRATE]
    edge = [wall + side for wall in walls for side in chart.sides if wall + side in cells]
    room = steps_from(chart, [cell in cells for cell in range(len(chart.bars))], edge)
    steps = [a + b for a in (-1, 0, 1) for b in (-chart.width, 0, chart.width) if a or b]
    heap, came_from = [(0.0, end, 0)], dict[int, int]()
    while heap and start not in came_from:
        cost, cell, before = heappop(heap)
        if came_from.setdefault(cell, before) == before:
            for to in (cell + step for step in steps if cell + step in cells):
                toll = 1 + _BERTH / (1 + room.get(to, 9)) ** 1.5
                if to not in came_from:
                    heappush(heap, (cost + toll * chart.gap(cell, to), to, cell))
    if start not in came_from:
        raise Stuck("no way leads there")
    way = [start]
    while way[-1] != end:
        way.append(came_from[way[-1]])
    return way


def _on_a_leash(hands: Hands, way: list[Point], leash: float) -> Deed:
    """It waits whenever the missile falls further behind than that."""
    world, waited = hands.world, 0
    while (index := int(hands.headway)) < len(way) - 1 or gap(hands.at, way[-1]) > 6.0:
        aim, behind = way[min(index + 1, len(way) - 1)], gap(_missile(hands), hands.at)
        if (behind > 1e5 and index < len(way) - 3) or (waited := waited + 1) > world.ticks(_FLIES):
            raise Stuck("the missile is lost")
        if gap(hands.at, aim) < world.tiles.size and index < len(way) - 1:
            hands.headway, waited = index + 1, 0
        is_slack = behind < leash or index > len(way) - 4
        yield hands.towards(aim) if is_slack else ()


def _sidestep(hands: Hands, is_struck: Callable[[], bool]) -> Deed:
    """Let it come, and be elsewhere at the last moment."""
    chance, size = hands.chance, hands.world.tiles.size
    near = chance.uniform(1.5, 2.6) * size
    yield from hands.wait(_FLIES, lambda: is_struck() or gap(_missile(hands), hands.at) < near)
    if not is_struck():
        (x, y), (to_x, to_y), turn = hands.at, _missile(hands), chance.choice((0, 0, 0, 0.7, -0.7))
        x, y = to_x - x, to_y - y
        yield from hands.hold((*hands.tilt(x + turn * y, y - turn * x), BUILT_IN_SPECIAL), 0.4)
        yield from hands.wait(1.2, is_struck)
    if not is_struck():
        raise Stuck("the missile went elsewhere")
