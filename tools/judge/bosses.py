"""Can a boss be sat out? At stages of the gold run's fight, the player is put somewhere, idle."""

from collections import deque

from game.bots.measures import distance, point_of
from game.bots.progress import players_of
from game.components import Collider, Health, Position
from game.engine.world import World
from game.engine.world_state import SavedWorld
from game.level.rules import Cell
from game.pieces.bosses import Boss
from game.systems.room import make_room
from game.systems.seats import body_of
from tools.judge.case import Case, Verdict

LONGEST_REST = 15.0  # s
_ARENA = 18  # tiles from the boss, beyond which the player has left the fight
_STAGES = 3  # shares of its health, in each of which the fight is looked at once
_QUICK_SPOTS, _THOROUGH_SPOTS = 6, 30


def keeps_the_player_moving(case: Case) -> Verdict:
    prefabs = (
        *case.loaded.level.prefabs.values(),
        *(s.blueprint for s in case.loaded.level.spawns),
    )
    if case.replay is None or not any(Boss in each.components for each in prefabs):
        return Verdict(None, "")
    world, longest, tried = case.loaded.new_world(case.replay.seed), 0.0, 0
    for moment in _moments_of_the_fight(case, world):
        world.restore(moment)
        health = sum(each.points for _, (_, each) in world.query(Boss, Health))
        for spot in _hiding_places(world, _THOROUGH_SPOTS if case.is_thorough else _QUICK_SPOTS):
            world.restore(moment)
            longest, tried = max(longest, _rest_at(world, spot)), tried + 1
            if longest > LONGEST_REST:
                rest = f"idle and unhurt at {spot[0]},{spot[1]} for {LONGEST_REST:g} s"
                return Verdict(False, f"{rest}, with the boss at {health}")
    if not tried:
        return Verdict(None, "")
    return Verdict(True, f"idle in {tried} spots, it is hurt within {longest:.1f} s")


def _moments_of_the_fight(case: Case, world: World) -> list[SavedWorld]:
    """The first at each stage of each boss. One that is unhurt counts once it can be seen."""
    moments: dict[tuple[int, int], SavedWorld] = {}
    fullest: dict[int, int] = {}
    for commands in case.replay or ():
        world.step(commands)
        body = body_of(world, players_of(world)[0])
        for boss, (_, health, at) in world.query(Boss, Health, Position) if body else ():
            full = fullest[boss] = max(fullest.get(boss, 1), health.points)
            stage, here = (full - health.points) * _STAGES // full, point_of(world, body or 0)
            is_met = distance(here, (at.x, at.y)) < 6 * world.tiles.size
            if (boss, stage) not in moments and world.status == "playing":  # noqa: SIM102
                if health.points < full or (is_met and world.is_clear(*here, at.x, at.y)):
                    moments[boss, stage] = world.save()
    return list(moments.values())


def _hiding_places(world: World, count: int) -> list[Cell]:
    """Spread over the ground that the player can reach, with a liking for cover and nooks."""
    tiles, body = world.tiles, body_of(world, players_of(world)[0]) or 0
    boss = point_of(world, world.query(Boss, Position)[0][0])
    solids = {
        tiles.cell_at(at.x, at.y)
        for _, (shape, at) in world.query(Collider, Position)
        if shape.solid
    }

    def is_open(cell: Cell) -> bool:
        is_near = distance(tiles.centre_of(*cell), boss) < _ARENA * tiles.size
        is_on_map = 0 <= cell[0] < tiles.columns and 0 <= cell[1] < tiles.rows
        return is_near and is_on_map and not tiles.is_solid(*cell) and cell not in solids

    shelter: dict[Cell, float] = {}
    queue = deque([tiles.cell_at(*point_of(world, body))])
    while queue:
        column, row = cell = queue.popleft()
        if cell not in shelter:
            beside = [(column + x, row + y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
            ways = list(filter(is_open, beside))
            queue += ways
            is_hidden = not world.is_clear(*tiles.centre_of(*cell), *boss)
            shelter[cell] = 1.0 + 2.0 * is_hidden + (4 - len(ways)) / 2
    spots: list[Cell] = []
    apart = {cell: distance(tiles.centre_of(*cell), boss) / tiles.size for cell in shelter}
    for _ in range(min(count, len(shelter))):
        spots.append(max(shelter, key=lambda cell: shelter[cell] * apart[cell]))
        apart = {cell: min(far, distance(cell, spots[-1])) for cell, far in apart.items()}
    return spots


def _rest_at(world: World, spot: Cell) -> float:
    """The seconds until an idle player there is hurt; a little over the limit at most."""
    player, began = players_of(world)[0], world.time
    body = body_of(world, player) or 0
    world.teleport(body, *world.tiles.centre_of(*spot))
    make_room(world, body)
    points = world.get(body, Health).points
    while world.time - began <= LONGEST_REST and world.status == "playing" and world.count(Boss):
        world.step()
        health = world.find(body_of(world, player) or 0, Health)
        if health is None or health.points < points:
            break
        points = health.points
    return world.time - began
