"""Reading a world as a board."""

from collections.abc import Sequence
from math import ceil, hypot

import numpy as np

from game.bots.puzzles.board import Board, Gate, State, tile_at, tile_of
from game.components import Collider, Friction, Heading, Position, Velocity
from game.engine.traits import (
    Blocks,
    Carries,
    Harms,
    Movable,
    Opens,
    Shoves,
    Supplies,
    Teleports,
    Travels,
)
from game.engine.world import World
from game.outlook.live_stock import LiveStock
from game.outlook.passage import Link, keys_of, link_of, links_opened_by
from game.outlook.targets import next_goals
from game.physics.shapes import added, covers, shape_of
from game.systems.room import Point, reach_of
from game.systems.surroundings import solid_rows
from game.util.trig import direction

_BERTH = 0.3  # tiles; a thing this near a tile's centre is in the way of a walker


def _covered(world: World, entity: int, place: Point | None = None, berth: float = _BERTH) -> int:
    """The tiles whose centres a thing covers where it is, or at another place."""
    at, collider, tiles = world.get(entity, Position), world.get(entity, Collider), world.tiles
    (x, y), shape = place or (at.x, at.y), added(shape_of(collider), (0, 0, berth * tiles.size), 0)
    reach, found = reach_of(collider) + tiles.size / 2, tile_at(world, x, y)
    left, top = tiles.cell_at(x - reach, y - reach)
    right, bottom = tiles.cell_at(x + reach, y + reach)
    for row in range(max(top, 0), min(bottom + 1, tiles.rows)):
        for column in range(max(left, 0), min(right + 1, tiles.columns)):
            there_x, there_y = tiles.centre_of(column, row)
            if covers(shape, there_x - x, there_y - y):
                found |= tile_at(world, there_x, there_y)
    return found


def lane_of(world: World, raft: int) -> int:
    """The tiles over which a platform passes."""
    at, velocity, size = world.get(raft, Position), world.find(raft, Velocity), world.tiles.size
    beats = world.traits_of(raft, Travels)
    stops = [world.tiles.centre_of(*stop) for beat in beats for stop in beat.waypoints]
    if velocity and not stops:
        heading = world.find(raft, Heading)
        x, y = direction(heading.degrees) if beats and heading else (velocity.x, velocity.y)
        far = (world.tiles.width + world.tiles.height) / (hypot(x, y) or 1.0)
        stops = [world.ray(at.x, at.y, at.x + x * n, at.y + y * n, 1.0)[:2] for n in (far, -far)]
    lane = _covered(world, raft, berth=0.0)
    for (x, y), (to_x, to_y) in zip(stops, stops[1:] + stops[:1], strict=True):
        count = ceil(2 * hypot(to_x - x, to_y - y) / size) or 1
        for share in np.linspace(0, 1, count + 1).tolist():
            lane |= _covered(world, raft, (x + (to_x - x) * share, y + (to_y - y) * share), 0.0)
    return lane


def read_board(world: World, team: dict[int, int], lanes: dict[int, int]) -> tuple[Board, State]:
    """`team` has each player's body, and `lanes` each platform's."""
    traits, bodies = world.registry.traits, list(team.values())
    ground = world.tiles.terrain.ground[world.tiles.terrain.indexes]
    crates = traits.each(world, Movable)
    slides_on = max((each.slides_on * each.by_tiles for _, each in crates), default=0.0)
    room = _tiles_where(ground["wall"] == 0) & ~_fixed_solids(world)
    burns = _tiles_where(ground["damage"] > 0) if any(world.has(e, Friction) for e in bodies) else 0
    ferried = 0
    for platform, lane in lanes.items():
        ferried |= lane
        burns &= ~lane if not world.has(platform, Velocity) else -1
    gates, loose_plates, loose_keys, ruled_doors, opened = _read_gates(world, bodies)
    wanted, prey, enough, exits, awaits = _read_goals(world)
    board = Board(
        stride=world.tiles.columns + 1,
        floor=room & ~(burns & ~ferried) & ~_pitfalls(world),
        afloat=burns & ferried,
        room=room,
        ice=_tiles_where((ground["friction"] > 0) & (ground["friction"] <= slides_on)),
        belts=tuple(
            (sign * step, _tiles_where(sign * ground[axis] > 0))
            for axis, step in (("push_x", 1), ("push_y", world.tiles.columns + 1))
            for sign in (1, -1)
            if (sign * ground[axis] > 0).any()
        ),
        gates=gates,
        loose_plates=loose_plates,
        ruled_doors=ruled_doors,
        wanted=wanted | loose_keys,
        prey=prey,
        enough=min(enough, wanted.bit_count()),
        exits=exits,
        awaited=sum(1 << index for index, number in enumerate(team) if number in awaits),
        pushers=tuple(all(each.is_able for each in world.traits_of(e, Shoves)) for e in bodies),
    )
    players = tuple(tile_of(world, body) for body in bodies)
    return board, State(players, _tiles_of(world, [entity for entity, _ in crates]), opened)


def _tiles_where(mask: np.typing.NDArray[np.bool_]) -> int:
    bits = np.zeros((len(mask), mask.shape[1] + 1), np.bool_)
    bits[:, :-1] = mask
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def _tiles_of(world: World, entities: Sequence[int]) -> int:
    return sum({tile_of(world, entity) for entity in entities})


def _covered_by(world: World, rows: np.typing.NDArray[np.int64]) -> int:
    tiles = 0
    for entity in world.entity_at[rows].tolist():
        tiles |= _covered(world, entity)
    return tiles


def _fixed_solids(world: World) -> int:
    rows, others = solid_rows(world), world.registry.traits.mask(world, Blocks, Movable, Carries)
    return _covered_by(world, rows[~(others | world.mask_with(Velocity))[rows]])


def _pitfalls(world: World) -> int:
    """Portals, and hazards that stay where they are and never let up."""
    traits, is_placed = world.registry.traits, world.mask_with(Position, Collider)
    is_hazard = traits.mask(world, Harms) & is_placed & ~world.mask_with(Velocity)
    for row in is_hazard.nonzero()[0].tolist():
        harms = world.traits_of(world.entity_at.item(row), Harms)
        is_hazard[row] = not any(each.off for each in harms)
    return _covered_by(
        world, (is_hazard | (traits.mask(world, Teleports) & is_placed)).nonzero()[0]
    )


def _read_gates(world: World, bodies: list[int]) -> tuple[tuple[Gate, ...], int, int, int, int]:
    """With them come the loose plates and keys, the ruled doors, and the doors open for good."""
    traits, doors, is_open = world.registry.traits, dict[tuple[Link, bool], int](), 0
    for entity, door in traits.each(world, Blocks):
        if world.has(entity, Position) and (collider := world.find(entity, Collider)):
            key, tiles = (link_of(door), door.starts_open), _covered(world, entity)
            doors[key] = doors.get(key, 0) | tiles
            is_open |= 0 if collider.solid else tiles
    openers = [
        (tile_of(world, entity), each, links_opened_by([each]))
        for entity, each in traits.each(world, Opens)
        if each.by != "carrier" and each.names and world.has(entity, Collider)
    ]
    carried = set[Link]().union(*(keys_of(world, body) for body in bodies))
    gates, ruled, opened = [], 0, 0
    for (link, is_inverted), tiles in doors.items():
        own = [(tile, each) for tile, each, links in openers if link in links]
        plates = sum({tile for tile, each in own if each.is_held})
        for_crates = sum({tile for tile, each in own if each.is_held and each.by != "players"})
        keys = sum({tile for tile, each in own if not each.is_held})
        opened |= tiles if link in carried else 0 if plates else tiles & is_open
        ruled |= 0 if own else tiles & ~opened
        gates.append(Gate(tiles, is_inverted and bool(plates), plates, for_crates, keys))
    linked = {link for link, _ in doors}
    loose = [(tile, each.is_held) for tile, each, links in openers if links.isdisjoint(linked)]
    loose_plates = sum({tile for tile, is_held in loose if is_held})
    loose_keys = sum({tile for tile, is_held in loose if not is_held})
    return tuple(gates), loose_plates, loose_keys, ruled, opened


def _read_goals(world: World) -> tuple[int, int, int, int, tuple[int, ...]]:
    """The wanted tiles, the prey, how many are enough, the exits, and who must get to one."""
    traits, info, stock = world.registry.traits, world.registry.goal_info, LiveStock(world)
    unmet = {name: each for name, each in world.standings().items() if not each.met}
    wanted, prey, enough, exits, awaits = 0, 0, 0, 0, tuple[int, ...]()

    def supplies(goal: str, **fields: str) -> int:
        is_supply = traits.mask(world, Supplies, goal=goal, **fields)
        return _tiles_of(world, world.entity_at[is_supply].tolist())

    for goal, standing in unmet.items():
        if info[goal].is_last:
            exits, awaits = exits | supplies(goal), standing.awaits
        elif goal in next_goals(world, unmet):
            victims = 0 if supplies(goal, by="touch") else supplies(goal, by="death")
            wanted, prey = wanted | supplies(goal, by="touch") | victims, prey | victims
            enough += max(ceil(min(stock.needed(goal), 1e9) - standing.counted), 1)
    return wanted, prey, enough, exits, awaits
