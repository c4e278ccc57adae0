"""The feat of setting out husks to stop all the things that a rule will send sliding at once."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.components import Position
from game.engine.traits import Pushes
from game.outlook.plot import steps_to_come
from game.outlook.rule_targets import errands
from game.systems.rules import RuleState
from game.util.random import Random

_LONGEST_SLIDE, _LAYOUTS, _WATCH = 40, 400, 10.0  # tiles, tries and s


class Lane(NamedTuple):
    cells: list[int]  # along which one thing slides
    stops: list[int]  # in which something would halt it in its zone


class Layout(NamedTuple):
    skin: list[int]  # head last
    singles: list[int]  # for the other husks, and last of all the player


def catches(view: View) -> Iterator[Feat]:
    world, grid = view.world, view.grid
    if not view.changes_freely or not world.level.rules or not view.available.nimble:
        return
    if not (pushers := dict(world.registry.traits.each(world, Pushes))):
        return
    fired = world.resource(RuleState).fired
    sides = {grid.cell_of(e): grid.side_faced_by(e) for e in pushers if world.has(e, Position)}
    wanted = {
        needs.tag: set(grid.zone(needs.zone))
        for step in steps_to_come(world)
        for _, needs in step.needs
        if needs.zone and not (step.loses or step.number in fired)
    }
    for errand in errands(world):
        lanes = []
        for _, does in errand.step.does:
            zone = wanted.get(does.tag or does.spawns) if does.spawns and does.at else None
            if zone and does.at and (side := sides.get(start := grid.cell(*map(int, does.at)))):
                cells = list(grid.lane(start, side, _LONGEST_SLIDE))
                lanes.append(Lane(cells, [it for it in cells if it - side in zone]))
        for lever in map(grid.cell_of, errand.touch[:1] if lanes else ()):
            catch = partial(_catch, lanes=lanes, lever=lever)
            yield Feat(("catch", lever), 25.0 * nearness(view, lever), catch)


def _caught(lanes: list[Lane], taken: set[int]) -> list[bool | None]:
    """For each, whether it halts in its zone; None if nothing halts it. One may halt the next."""
    taken, results = taken.copy(), list[bool | None]()
    for cells, stops in lanes:
        index = next((n for n, cell in enumerate(cells) if cell in taken), None)
        if index is not None and cells[index] in stops:
            taken.add(cells[index - 1])
        is_short = index is not None and (not stops or index <= cells.index(stops[-1]))
        results.append(cells[index or 0] in stops if is_short else None)
    return results


def _layout(view: View, lanes: list[Lane], singles: int, chance: Random) -> Layout | None:
    """By chance: a skin that winds among the stops, and one husk for each lane that is left."""
    grid, tiles = view.grid, int(view.longest_skin)
    stops = [cell for lane in lanes for cell in lane.stops if cell in view.reach]
    skin = [chance.choice(stops)] if stops and tiles else []
    while 0 < len(skin) <= tiles:
        steps = [skin[-1] + side for side in grid.sides if grid.is_footing(skin[-1] + side)]
        results = {it: _caught(lanes, {*skin, it}) for it in steps if it not in skin[-2:]}
        odds = {it: 8.0 ** got.count(True) for it, got in results.items() if False not in got}
        if len(skin) > 1 and (ahead := 2 * skin[-1] - skin[-2]) in odds:
            odds[ahead] *= 4.0  # a snake swings wide at each turn
        if not odds:
            return None
        skin += chance.choices(list(odds), list(odds.values()))
    cells, skin = list[int](), skin[::-1]
    for number, lane in enumerate(lanes):
        if not _caught(lanes, {*skin[1:], *cells})[number] and lane.stops:
            cells.append(chance.choice(lane.stops))
    is_sound = all(all(_caught(lanes, {*each, *cells})) for each in (skin, skin[1:]))
    return Layout(skin, cells) if is_sound and len(cells) <= singles else None


def _catch(hands: Hands, lanes: list[Lane], lever: int) -> Routine:
    view = hands.look()
    grid, walker, snakes = view.grid, view.available.nimble[0], view.available.with_skin
    others = view.available.that(lambda it: it is not walker and not it.skin)
    layouts: list[Layout] = []
    for _ in range(_LAYOUTS):
        layouts += filter(None, [_layout(view, lanes, len(others) + 2, hands.chance)])
        yield hands.think(2)
    if not (layouts and snakes):
        raise Stuck("it has too few husks")
    skin, singles = min(layouts, key=lambda each: len(each.singles))
    stand = singles[len(others) + 1 :]

    def halt(cell: int) -> Routine:
        yield from hands.stop_on(cell, may_change=False)
        yield from hands.wait(0.1)

    yield from hands.become(walker)
    for form, cell in zip(others, singles[1:], strict=False):
        yield from halt(cell)
        yield from hands.become(form, keeps_on=False)
        yield from hands.become(walker, keeps_on=False)
    yield from halt(singles[0] if singles else skin[0])
    yield from hands.become(snakes[0], keeps_on=False)
    yield from hands.go(skin[:1], may_change=False)
    for one, other in pairwise(map(grid.centre, skin)):
        yield from hands.line(one, other, short=8.0)
    yield from hands.become(walker, keeps_on=False)
    yield from hands.go([lever], may_change=False)
    yield from halt(stand[0]) if stand else ()
    fired = len(hands.world.resource(RuleState).fired)
    yield from hands.wait(
        _WATCH, until=lambda: len(hands.world.resource(RuleState).fired) > fired + 1
    )
