"""Leading chasers that are behind a fence onto their plates."""

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.grid import NavGrid
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.engine.traits import Pursues

FURTHEST_LEAD, _MOST_STANDS, _MOST_LEGS = 32, 150, 5  # steps to lead one, cells weighed, and moves


def herd_onto(hands: Hands, form: Form, ways: dict[int, dict[int, int]], plate: int) -> Routine:
    """Stand where chasers behind a fence come to rest on their plates, and leave a decoy there.

    `ways` has the steps to its plate for each.
    """
    world, stands = hands.world, list[int]()
    for _ in range(_MOST_LEGS):
        view = hands.look()
        ways = {foe: steps for foe, steps in ways.items() if world.is_alive(foe)}
        stands.append(_best_stand(hands, view, ways, stands[-1:]))
        yield from hands.stop_on(stands[-1], form)
        yield from _until_still(hands, list(ways))
        if any(each.cell == plate and each.is_kept for each in hands.look().sites.switches):
            yield from hands.shed()
            assign_newest_husk(world, ("bait", plate))
            return
    raise Stuck("it would not be led there")


def _until_still(hands: Hands, foes: list[int]) -> Routine:
    world = hands.world
    for _ in range(20):
        before = {each: point_of(world, each) for each in foes if world.is_alive(each)}
        yield from hands.wait(0.25)
        if all(
            not world.is_alive(e) or distance(point_of(world, e), at) < 3
            for e, at in before.items()
        ):
            return


def _best_stand(hands: Hands, view: View, ways: dict[int, dict[int, int]], but: list[int]) -> int:
    world, grid, chance = hands.world, view.grid, hands.chance
    goals = [next(iter(steps)) for steps in ways.values()]
    cells = [c for c in view.reach if c not in but and any(grid.distance(c, g) < 22 for g in goals)]
    in_line = [c for c in cells if any(0 in _offset(grid, c, goal) for goal in goals)]
    sights = {e: sum(it.sight for it in world.traits_of(e, Pursues)) for e in ways}

    def steps_left(cell: int) -> float:
        left, point = view.reach[cell].cost / 100 + chance.random() / 2, grid.centre(cell)
        for foe, steps in ways.items():
            there, at = point_of(world, foe), grid.cell_of(foe)
            if distance(there, point) < sights[foe] and world.is_clear(*there, *point):
                at = _rest(grid, steps, at, cell)
            left += steps.get(at, FURTHEST_LEAD)
        return left

    if not cells:
        raise Stuck("there is nowhere to stand")
    return min(in_line + chance.sample(cells, min(len(cells), _MOST_STANDS)), key=steps_left)


def _offset(grid: NavGrid, one: int, other: int) -> tuple[int, int]:
    return other % grid.width - one % grid.width, other // grid.width - one // grid.width


def _rest(grid: NavGrid, ground: dict[int, int], cell: int, bait: int) -> int:
    """Where one that runs straight at the bait, and slides along what it meets, comes to rest."""
    while True:
        x, y = _offset(grid, cell, bait)
        across, down = (x > 0) - (x < 0), ((y > 0) - (y < 0)) * grid.width
        sides = (across, down) if abs(x) > abs(y) else (down, across)
        if not (side := next((s for s in sides if s and cell + s in ground), 0)):
            return cell
        cell += side
