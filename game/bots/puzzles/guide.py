"""Taking the stick from a team of bots, for as long as there is a plan and no foe is near."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import hypot
from weakref import WeakKeyDictionary

from game.bots.measures import is_moving
from game.bots.puzzles import footwork
from game.bots.puzzles.board import Board, State, centre_of, moved, tile_of
from game.bots.puzzles.reading import lane_of, read_board
from game.bots.puzzles.search import Step, find_plan, key_of, next_errand, ways_for
from game.components import Collider, Player, Position, Velocity
from game.engine.traits import Carries, Harms, Movable, Opens, Pursues, Shoots, Spares
from game.engine.world import World
from game.systems.room import Point
from game.systems.seats import Seats, body_of

_MOST_TILES, _MOST_THINGS = 10_000, 512  # of the map; and crates and platforms
_STATES, _RIVALS_STATES, _LEAST_STATES = 60_000, 1_000, 300  # of one search, on a small map
_SMALL_MAP = 400  # tiles
_LOOKS_EVERY, _IDLES_FOR = 0.25, 1.0  # s between readings of the board: with a plan, and without
_SETTLING, _PATIENCE = 4.0, 2.0  # s that it waits for crates to stop, and for an arrival to tell
_THERE, _DANGER = 0.1, 2.0  # tiles
_STEP_LENGTH = 3000.0  # px that a step of a plan counts as, for a search of whole runs


@dataclass
class Guide:
    """What one team is up to. It is no part of a world's state: after a restore it looks again."""

    most_states: int
    tick: int = -2  # in which it last steered
    board: Board | None = None
    step: Step | None = None
    steps_left: int = 0
    rings: list[int] = field(default_factory=list)  # the tiles at each distance from the step's
    crate: int = 0  # the entity that the step pushes
    looks_at: int = 0  # tick
    busy_at: int = 0  # the tick in which it was last on its way
    tried: int = 0  # tiles where touching what was there did nothing
    lanes: dict[int, int] = field(default_factory=dict)
    known: dict[Hashable, tuple[Step | None, int]] = field(default_factory=dict)

    def update(self, world: World, team: dict[int, int]) -> None:
        if world.tick == self.tick:
            return
        if world.tick != self.tick + 1:
            self.step, self.looks_at, self.busy_at, self.tried = None, 0, world.tick, 0
        self.tick = world.tick
        if self.step and self._is_done(world, self.step, list(team.values())):
            self.step, self.looks_at, self.busy_at = None, 0, world.tick
        is_early = world.tick < self.busy_at + world.ticks(_SETTLING)
        if not self.step and self.steps_left and is_early and _is_a_crate_moving(world):
            return
        if world.tick >= self.looks_at:
            self._look(world, team)
            self.looks_at = world.tick + world.ticks(_LOOKS_EVERY if self.step else _IDLES_FOR)

    def stick(self, world: World, player: int, body: int) -> Point | None:
        board, step, here = self.board, self.step, tile_of(world, body)
        if board is None or not here or not (step or self.steps_left):
            return None
        if not here & board.afloat and _is_in_danger(world, body):
            return None
        is_its_turn = step is not None and step.player == player
        if step and is_its_turn and step.push and here & (step.tile | moved(step.tile, step.push)):
            to = centre_of(world, moved(step.tile, 2 * step.push))
            return footwork.stick_to_push(world, body, self.crate, to)
        rings = self.rings if is_its_turn else [here]
        place = footwork.next_foothold(world, body, board, rings, self.lanes)
        return footwork.stick_towards(world, body, place)

    def _is_done(self, world: World, step: Step, bodies: list[int]) -> bool:
        if step.player >= len(bodies) or (step.push and not world.has(self.crate, Position)):
            return True
        at = world.get(self.crate if step.push else bodies[step.player], Position)
        x, y = centre_of(world, moved(step.tile, 2 * step.push))
        distance = hypot(at.x - x, at.y - y) / world.tiles.size
        if step.push:
            traits = world.traits_of(self.crate, Movable)
            is_off = any(each.by_tiles for each in traits) and distance < 1 - _THERE / 10
            is_near = footwork.distance_of(self.rings, tile_of(world, bodies[step.player])) <= 1
            self.busy_at = self.busy_at if is_near else world.tick
            is_stuck = world.tick > self.busy_at + world.ticks(_PATIENCE)
            return is_off or is_stuck or not _THERE < distance < 1.5
        if distance < _THERE and not self.steps_left > 1:
            self.tried |= step.tile
        return distance < _THERE

    def _look(self, world: World, team: dict[int, int]) -> None:
        traits = world.registry.traits
        self.lanes = {
            entity: self.lanes.get(entity) or lane_of(world, entity)
            for entity, _ in traits.each(world, Carries)
            if world.has(entity, Position) and world.has(entity, Collider)
        }
        board, state = read_board(world, team, self.lanes)
        self.board, state = board, state._replace(taken=self.tried & (board.wanted | _keys(board)))
        if not all(state.players):
            self.step, self.steps_left = None, 0
        elif not (self.step and self._find_way(board, state, self.step)):
            self.step, self.steps_left = self._choose(board, state)
            if self.step:
                self._find_way(board, state, self.step)
                crates = (entity for entity, _ in traits.each(world, Movable))
                crate_tile = moved(self.step.tile, self.step.push)
                self.crate = next((e for e in crates if tile_of(world, e) == crate_tile), 0)

    def _find_way(self, board: Board, state: State, step: Step) -> bool:
        self.rings = list(board.rings(step.tile, ways_for(board, state, step.player)))
        return any(ring & state.players[step.player] for ring in self.rings)

    def _choose(self, board: Board, state: State) -> tuple[Step | None, int]:
        if errand := next_errand(board, state):
            return (None, 0) if errand.tile & board.prey else (errand, 1)
        if (board, key := key_of(board, state)) not in self.known:
            scale = _SMALL_MAP / max(board.room.bit_length(), _SMALL_MAP)
            plan, wins = find_plan(
                board, state, max(round(self.most_states * scale), _LEAST_STATES)
            )
            self.most_states //= 1 if wins else 2
            self.known[board, key] = None, 0
            for index, (each, step) in enumerate(plan):
                self.known[board, each] = step, len(plan) - index + 1
        return self.known[board, key]


_GUIDES: WeakKeyDictionary[World, dict[tuple[int, ...], Guide]] = WeakKeyDictionary()


def puzzle_keys(world: World, number: int) -> tuple[str, ...] | None:
    """What a player should hold in the coming tick, or None if its bot knows better."""
    if not (found := _guide_for(world, number)):
        return None
    guide, team = found
    guide.update(world, team)
    if (stick := guide.stick(world, list(team).index(number), team[number])) is None:
        return None
    x, y = (round(axis, 2) + 0.0 for axis in stick)
    return (f"stick({x:g},{y:g})",) if x or y else ()


def puzzle_distance(world: World, number: int) -> float | None:
    """About how many px a plan has yet to go, if there is one."""
    if not (found := _guide_for(world, number)):
        return None
    guide, team = found
    guide.update(world, team)
    if not guide.steps_left:
        return None
    walker = tile_of(world, list(team.values())[guide.step.player]) if guide.step else 0
    tiles = min(footwork.distance_of(guide.rings, walker), len(guide.rings)) if walker else 0
    return guide.steps_left * _STEP_LENGTH + tiles * world.tiles.size


def crate_tiles(world: World) -> frozenset[tuple[int, int]]:
    """For telling one moment of a puzzle from another."""
    traits = world.registry.traits
    crates = traits.each(world, Movable) if traits.count(world, Movable) <= _MOST_THINGS else []
    places = filter(None, (world.find(entity, Position) for entity, _ in crates))
    return frozenset(world.tiles.cell_at(at.x, at.y) for at in places)


def _guide_for(world: World, number: int) -> tuple[Guide, dict[int, int]] | None:
    traits, people = world.registry.traits, world.resource(Seats).people
    numbers = people if number in people else [number]
    things = traits.count(world, Movable, Carries)
    if not things and not (len(numbers) > 1 and _needs_teamwork(world)):
        return None
    if world.tiles.columns * world.tiles.rows > _MOST_TILES or things > _MOST_THINGS:
        return None
    team = {each: body for each in numbers if (body := body_of(world, each))}
    if number not in team or not all(footwork.can_steer(world, each) for each in team.values()):
        return None
    guides = _GUIDES.setdefault(world, {})
    if tuple(team) not in guides:
        guides[tuple(team)] = Guide(_STATES if number in people else _RIVALS_STATES)
    return guides[tuple(team)], team


def _needs_teamwork(world: World) -> bool:
    has_plates = any(each.is_held for _, each in world.registry.traits.each(world, Opens))
    return has_plates or any(isinstance(value, str) for value in world.level.goal.values())


def _keys(board: Board) -> int:
    return sum({gate.keys for gate in board.gates})


def _is_a_crate_moving(world: World) -> bool:
    crates = (entity for entity, _ in world.registry.traits.each(world, Movable))
    return any(is_moving(world, each) for each in crates)


def _is_in_danger(world: World, body: int) -> bool:
    traits, at = world.registry.traits, world.get(body, Position)
    threats = traits.mask(world, Pursues, Shoots, Spares)
    threats |= traits.mask(world, Harms) & world.mask_with(Velocity)
    threats &= ~world.mask_with(Player)
    if not threats.any():
        return False
    near = world.near(at.x, at.y, _DANGER * world.tiles.size)
    places = (world.get(each, Position) for each in near if threats[world.row_of[each]])
    return any(world.is_clear(at.x, at.y, there.x, there.y) for there in places)
