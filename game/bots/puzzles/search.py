"""A best-first search over pushes, and over who stands where. Mere walking costs no state."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from game.bots.puzzles.board import Board, State, each_of, moved

_GREED = 2  # pushes that a tile between a plate and its nearest crate is taken to be worth
_LONGEST_SLIDE = 500  # tiles; belts may go round and round


class Step(NamedTuple):
    player: int  # its place in the team
    tile: int  # that it goes to
    push: int = 0  # the step in bits that it then pushes a crate by, if any


Plan = list[tuple[Hashable, Step]]  # each step after the `key_of` the state that it starts from


def ways_for(board: Board, state: State, player: int) -> int:
    """The tiles that are open to a player while the others stay where they are."""
    others = sum({tile for index, tile in enumerate(state.players) if index != player})
    return board.floor & ~state.crates & ~_shut(board, state, others) | state.players[player]


def _shut(board: Board, state: State, players: int) -> int:
    shut = 0
    for gate in board.gates:
        is_pressed = bool(gate.plates & players or gate.crate_plates & state.crates)
        shut |= gate.tiles if is_pressed == gate.is_inverted else 0
    return shut & ~state.opened


def _region(board: Board, start: int, ways: int) -> int:
    while (wider := start | board.spread(start) & ways) != start:
        start = wider
    return start


def _errands(board: Board, state: State, player: int) -> tuple[int, int]:
    """What it can only gain by touching: things to pick up, and exits."""
    keys = 0
    for gate in board.gates:
        keys |= gate.keys if gate.tiles & ~state.opened else 0
    has_enough = (state.taken & board.wanted).bit_count() >= board.enough
    is_due = has_enough and (not board.awaited or (board.awaited & ~state.home) >> player & 1)
    return (board.wanted | keys) & ~state.taken, board.exits if is_due else 0


def next_errand(board: Board, state: State) -> Step | None:
    """The nearest that any player can simply walk to."""
    nearest: list[tuple[int, Step]] = []
    for player, start in enumerate(state.players):
        pickups, exits = _errands(board, state, player)
        for distance, ring in enumerate(board.rings(start, ways_for(board, state, player))):
            if found := ring & (pickups | exits):
                nearest.append((distance, Step(player, found & -found)))
                break
    return min(nearest)[1] if nearest else None


def _settled(board: Board, state: State) -> tuple[State, list[int]]:
    """After every errand, from each of which a player can walk back; and where each can go."""
    while True:
        before, regions = state, []
        weights = state.crates | sum(set(state.players))
        if board.loose_plates and not board.loose_plates & ~weights:
            state = state._replace(
                opened=state.opened | board.ruled_doors, taken=state.taken | board.loose_plates
            )
        for player, start in enumerate(state.players):
            regions.append(region := _region(board, start, ways_for(board, state, player)))
            pickups, exits = _errands(board, state, player)
            if region & (pickups | exits):
                taken = state.taken | region & pickups
                opened = sum(gate.tiles for gate in board.gates if gate.keys & taken)
                home = state.home | bool(region & exits) << player
                state = state._replace(taken=taken, opened=state.opened | opened, home=home)
        if state == before:
            return state, regions


def _is_won(board: Board, state: State) -> bool:
    if board.exits:
        return not board.awaited & ~state.home if board.awaited else state.home != 0
    if board.enough:
        return (state.taken & board.wanted).bit_count() >= board.enough
    return bool(state.taken & board.loose_plates)


def _landmarks(board: Board) -> tuple[int, int]:
    """The plates, and the doors that they work."""
    plates, doors = board.loose_plates, 0
    for gate in board.gates:
        plates, doors = plates | gate.plates, doors | (gate.tiles if gate.plates else 0)
    return plates, doors


def key_of(board: Board, state: State) -> Hashable:
    """Equal for states that differ only by a walk that passes no plate's door."""
    plates, doors = _landmarks(board)
    ways = board.floor & ~(state.crates | doors | _shut(board, state, 0))
    plates *= len(state.players) > 1 or bool(board.loose_plates)
    rooms = tuple(tile if tile & plates else _region(board, tile, ways) for tile in state.players)
    return rooms, *state[1:]


def _resting_place(board: Board, tile: int, step: int, free: int) -> int:
    for _ in range(_LONGEST_SLIDE):
        belt = next((way for way, tiles in board.belts if tiles & tile), 0)
        step = belt or (step if tile & board.ice else 0)
        if not (step and moved(tile, step) & free):
            break
        tile = moved(tile, step)
    return tile


def _moves(board: Board, state: State, regions: list[int]) -> Iterator[tuple[Step, State]]:
    plates, doors = _landmarks(board)
    spots = plates | board.spread(doors) & ~doors if len(regions) > 1 else board.loose_plates
    for player, region in enumerate(regions):
        before, after = state.players[:player], state.players[player + 1 :]
        others = sum({*before, *after})
        free = board.room & ~(state.crates | others | _shut(board, state, others))
        for step in board.steps if board.pushers[player] else ():
            pushable = moved(region & ~board.afloat, step) & state.crates & moved(free, -step)
            for crate in each_of(pushable):
                stand = moved(crate, -step)
                end = _resting_place(board, moved(crate, step), step, free)
                pushed = state._replace(
                    players=(*before, stand, *after), crates=state.crates ^ crate | end
                )
                yield Step(player, stand, step), pushed
        for tile in each_of(spots & region & ~board.afloat & ~state.players[player]):
            yield Step(player, tile), state._replace(players=(*before, tile, *after))


def _lack(board: Board, state: State, rings: list[list[int]]) -> int:
    """About how far the crates are from the plates that matter."""
    if state.taken & board.loose_plates:
        return 0
    return sum(next((n for n, ring in enumerate(each) if ring & state.crates), 0) for each in rings)


def _has_a_prize(board: Board, state: State) -> bool:
    """Whether anything is to be had if all the crates were gone and every plate were down."""
    locked = sum(gate.tiles for gate in board.gates if not (gate.plates or gate.keys))
    locked &= ~state.opened & ~(board.ruled_doors if board.loose_plates else 0)
    within = _region(board, sum(set(state.players)), board.floor & ~locked)
    prizes = board.loose_plates
    for player in range(len(state.players)):
        pickups, exits = _errands(board, state, player)
        prizes |= pickups | exits
    return bool(within & prizes)


def find_plan(board: Board, start: State, most_states: int) -> tuple[Plan, bool]:
    """To a win, or else to the most that was seen to be possible; and whether it wins."""
    if not _has_a_prize(board, start):
        return [], False
    plates = board.loose_plates or _landmarks(board)[0]
    rings = [list(board.rings(plate, board.room)) for plate in each_of(plates)]
    order, came_from = count(), dict[Hashable, tuple[Hashable, Step] | None]()
    waiting: list[tuple[int, int, int, State, tuple[Hashable, Step] | None]] = [
        (0, 0, 0, start, None)
    ]
    best: tuple[int, Hashable] = (-1, None)
    is_won = False
    while waiting and len(came_from) < most_states and not is_won:
        _, _, cost, state, origin = heappop(waiting)
        state, regions = _settled(board, state)
        if (key := key_of(board, state)) in came_from:
            continue
        came_from[key], is_won = origin, _is_won(board, state)
        gain = state.taken.bit_count() + state.home.bit_count()
        if is_won or gain > best[0]:
            best = gain, key
        for step, after in _moves(board, state, regions):
            rank = cost + _GREED * (_lack(board, after, rings) - gain)
            heappush(waiting, (rank, next(order), cost + 1, after, (key, step)))
    plan, origin = [], came_from[best[1]]
    while origin:
        plan.append(origin)
        origin = came_from[origin[0]]
    return plan[::-1], is_won
