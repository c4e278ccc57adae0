"""Feats that lead a homing missile onto what the player's own shots cannot harm."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from math import inf

from game.bots.body import harm_of
from game.bots.feats.controller import Routine
from game.bots.feats.dodging import carefully, until_it_works
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.searches import steps_from
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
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
    world, grid, traits = view.world, view.grid, view.world.registry.traits
    launchers = {
        entity: max((each.points for each in harm_of(world, gun.prefab)), default=0)
        for entity, gun in traits.each(world, Shoots)
        if (shot := world.level.prefabs.get(gun.prefab)) and traits.of(shot.components, Pursues)
    }
    walls = [
        grid.things[cell] for cell in view.course if grid.obstacles[cell] == Obstacle.BREAKABLE
    ]
    targets = [
        each for each in dict.fromkeys(walls + view.sites.quarry) if _least_harm(world, each) > 1
    ]
    air = (
        [obstacle <= Obstacle.GRATE for obstacle in grid.obstacles] if launchers and targets else []
    )
    for launcher, points in launchers.items() if air else ():
        if not (near := nearness(view, home := grid.cell_of(launcher), within=2)):
            continue
        steps = steps_from(grid, air, [home])
        for target in (each for each in targets if _least_harm(world, each) <= points):
            cell = grid.cell_of(target)
            beside = (cell + side * tiles for side in grid.sides for tiles in (1, 2, 3))
            marks = {
                c: steps[c]
                for c, out in grid.portals.items()
                if c in steps and grid.distance(out, cell) < 8
            }
            marks.update((cell, steps[it]) for it in beside if it in steps)
            for mark, far in marks.items():
                out = grid.centre(grid.portals[mark]) if mark != cell else None
                appeal = (12.0 if target in walls else 8.0) * near**0.3 / (1 + (far / _FAR) ** 2)
                lead = partial(_lead, launcher=launcher, target=target, mark=mark, out=out)
                yield Feat(("lead", launcher, target), appeal, lead)


def _least_harm(world: World, entity: int) -> float:
    return max((each.least for each in world.traits_of(entity, Resists)), default=0)


def _form_to_lead(view: View, launcher: int, mark: int) -> tuple[Form, list[int]]:
    """The steadiest form that can go from the one to the other, and the cells that it can use."""
    grid, home = view.grid, view.grid.cell_of(launcher)
    for form in sorted(
        view.available.that(lambda it: not it.rams), key=lambda it: (not it.flies, it.skin)
    ):
        ground = [
            fits and (form.flies or not harms)
            for fits, harms in zip(grid.room_for(form), grid.harms, strict=True)
        ]
        starts = [
            it for side in grid.sides for it in (home + side, home + 2 * side) if it in view.reach
        ]
        cells = [it for it in steps_from(grid, ground, starts) if ground[it] and it in view.reach]
        if any(grid.distance(cell, mark) < _BESIDE for cell in cells):
            return form, [cell for cell in cells if cell not in grid.portals]
    raise Stuck("no form could lead it there")


def _lead(hands: Hands, launcher: int, target: int, mark: int, out: Point | None) -> Routine:
    """`mark` is the cell of the target, or of a portal that comes `out` near it."""
    world, view, chance = hands.world, hands.look(), hands.chance
    grid, home, there = view.grid, hands.where(launcher), hands.where(target)
    health, end = world.get(target, Health).points, grid.centre(mark)
    width = reach_of(world.find(target, Collider)) if out is None else grid.size
    form, cells = _form_to_lead(view, launcher, mark)
    sight = max((it.sight for it in world.traits_of(launcher, Aims)), default=_SIGHT)
    sight *= chance.uniform(0.75, 0.97)
    steps = steps_from(
        grid, [obstacle <= Obstacle.BREAKABLE for obstacle in grid.obstacles], [mark]
    )
    seen = (c for c in cells if 2.5 * grid.size < distance(grid.centre(c), home) < sight)
    seen = (c for c in seen if world.is_clear(*home, *grid.centre(c), grid.size / 2))
    start = min(seen, key=lambda c: steps.get(c, inf) + 4 * chance.random(), default=view.cell)
    came = home if out is None else _mirrored(end, out, there)
    tiles_behind = chance.uniform(1.2, 5.0 if target in view.sites.quarry and out is None else 3.5)
    behind = _beyond(came, end, width + tiles_behind * grid.size)
    is_behind = out is not None or (grid.cell_at(*behind) in cells and chance.random() < 0.8)
    jitter = chance.choice((0.5, 3.0, 6.0) if is_behind and out is None else (0.5,)) * grid.size
    stand = min(
        cells,
        key=lambda c: (
            distance(grid.centre(c), behind if is_behind else end) + jitter * chance.random()
        ),
    )
    if distance(grid.centre(stand), home) < sight and world.is_clear(*home, *grid.centre(stand)):
        start = stand
    yield from hands.go([start], form)
    way = _wide_way(view, set(cells), start, stand)
    if out is not None:
        run_in = _beyond(behind, end, 5 * grid.size)
        before = min(cells, key=lambda cell: distance(grid.centre(cell), run_in))
        way = _wide_way(view, set(cells), start, before) + _wide_way(
            view, set(cells), before, stand
        )
    leash = chance.uniform(3.0, 7.0) * grid.size
    yield from hands.stay(_RELOADS, lambda: distance(_missile(hands), hands.at) < leash + grid.size)
    hands.headway = 0.0
    yield from carefully(hands, partial(_on_a_leash, hands, [grid.centre(c) for c in way], leash))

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
    scale = far / (distance(start, end) or 1.0)
    return end[0] + (end[0] - start[0]) * scale, end[1] + (end[1] - start[1]) * scale


def _missile(hands: Hands) -> Point:
    """The nearest, or else a place far away."""
    world, traits = hands.world, hands.world.registry.traits
    flying = world.entity_at[traits.mask(world, Pursues) & traits.mask(world, Spares)].tolist()
    points = (point_of(world, each) for each in flying)
    return min(points, key=lambda each: distance(each, hands.at), default=(-1e6, 0.0))


def _wide_way(view: View, cells: set[int], start: int, end: int) -> list[int]:
    grid = view.grid
    walls = [cell for cell, obstacle in enumerate(grid.obstacles) if obstacle > Obstacle.GRATE]
    edge = [wall + side for wall in walls for side in grid.sides if wall + side in cells]
    room = steps_from(grid, [cell in cells for cell in range(len(grid.obstacles))], edge)
    steps = [a + b for a in (-1, 0, 1) for b in (-grid.width, 0, grid.width) if a or b]
    heap, came_from = [(0.0, end, 0)], dict[int, int]()
    while heap and start not in came_from:
        cost, cell, before = heappop(heap)
        if came_from.setdefault(cell, before) == before:
            for to in (cell + step for step in steps if cell + step in cells):
                price = 1 + _BERTH / (1 + room.get(to, 9)) ** 1.5
                if to not in came_from:
                    heappush(heap, (cost + price * grid.distance(cell, to), to, cell))
    if start not in came_from:
        raise Stuck("no way leads there")
    way = [start]
    while way[-1] != end:
        way.append(came_from[way[-1]])
    return way


def _on_a_leash(hands: Hands, way: list[Point], leash: float) -> Routine:
    """It waits whenever the missile falls further behind than that."""
    world, waited = hands.world, 0
    while (index := int(hands.headway)) < len(way) - 1 or distance(hands.at, way[-1]) > 6.0:
        aim, behind = way[min(index + 1, len(way) - 1)], distance(_missile(hands), hands.at)
        if (behind > 1e5 and index < len(way) - 3) or (waited := waited + 1) > world.ticks(_FLIES):
            raise Stuck("the missile is lost")
        if distance(hands.at, aim) < world.tiles.size and index < len(way) - 1:
            hands.headway, waited = index + 1, 0
        is_slack = behind < leash or index > len(way) - 4
        yield hands.towards(aim) if is_slack else ()


def _sidestep(hands: Hands, is_struck: Callable[[], bool]) -> Routine:
    """Let it come, and be elsewhere at the last moment."""
    chance, size = hands.chance, hands.world.tiles.size
    near = chance.uniform(1.5, 2.6) * size
    yield from hands.wait(_FLIES, lambda: is_struck() or distance(_missile(hands), hands.at) < near)
    if not is_struck():
        (x, y), (to_x, to_y), turn = hands.at, _missile(hands), chance.choice((0, 0, 0, 0.7, -0.7))
        x, y = to_x - x, to_y - y
        yield from hands.hold((*hands.tilt(x + turn * y, y - turn * x), BUILT_IN_SPECIAL), 0.4)
        yield from hands.wait(1.2, is_struck)
    if not is_struck():
        raise Stuck("the missile went elsewhere")
