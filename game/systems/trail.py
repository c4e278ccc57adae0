"""Trails follow their heads. The last segment moves to the front, so length costs nothing."""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from math import ceil
from typing import Annotated

from game.components import Collider, Heading, Position, Trail, TrailSegment, Velocity
from game.ecs.columns import record_type_of
from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.events import Teleported
from game.engine.mod import Mod
from game.engine.traits import Makes
from game.engine.world import World
from game.systems.looks import show
from game.systems.room import Point, meets_walls, reach_of
from game.util.kernel_types import Flags, Ints, Records
from game.util.trig import direction, heading_of, hypot, turn_between

_ROUNDING = 1e-6  # px
_FAINTEST_PUSH = 5.0  # px/s
_LOOP = 8  # head radii; the longest loop that a head can make by turning against a push
_LONGEST_STEP = 2  # tiles; a head that was put further than this away has jumped, not travelled
_Segments = Annotated[Records, record_type_of(TrailSegment)]
Trails = tuple[tuple[_Segments, Flags], Ints]  # with the entity in each row


@dataclass
class Chain:
    """The running state of one trail."""

    head_at: Point  # at the end of the last tick
    laid_behind: float | None  # the heading that it lies straight behind, until the head moves
    segments: deque[int] = field(default_factory=deque)  # from the neck to the tail
    to_next: float = 0.0  # px that the head travels before it leaves the next segment
    vacated: Point | None = None  # where the tail last was, for the view to glide it from
    tail: int = 0  # the segment that shows the tail's picture
    folded: float = bookkeeping(0.0)  # px of it, from the head, that a push has doubled over
    to_unfold: float = bookkeeping(0.0)  # px that the head travels before it is clear of those


@dataclass
class Chains:
    by_head: dict[int, Chain] = bookkeeping(dict)


def bodies_on(world: World, kind: type) -> list[tuple[int, int]]:
    """Each thing of this kind with whatever moving body touches it. A trail stands for its head."""
    links = world.contacts_between(kind, TrailSegment)
    trails = [(thing, world.get(link, TrailSegment).owner) for thing, link in links]
    return [*world.contacts_between(kind, Velocity), *trails]


def segments_of(world: World, head: int) -> Sequence[int]:
    """A trail's segments, from the neck to the tail."""
    chain = world.resource(Chains).by_head.get(head)
    return chain.segments if chain else ()


def advance_trails(world: World) -> None:
    chains = world.resource(Chains).by_head
    for head in list(chains):
        if not world.has(head, Trail):
            drop_trail(world, head)
    for head, (trail, position) in world.query(Trail, Position):
        heading, chain = (world.find(head, Heading) or Heading()).degrees, chains.get(head)
        if chain is None:
            chain = chains[head] = Chain((position.x, position.y), heading)
            _lay_straight(world, head, trail, chain, heading)
        else:
            _follow(world, head, trail, chain, heading)
        while len(chain.segments) > max(trail.length, 0):
            world.destroy(chain.segments.pop())
        _dress_tail(world, trail, chain)


def _lay_straight(world: World, head: int, trail: Trail, chain: Chain, heading: float) -> None:
    (x, y), (ahead_x, ahead_y) = chain.head_at, direction(heading)
    step = trail.spacing / (abs(ahead_x) + abs(ahead_y)) if trail.on_grid else trail.spacing
    count = trail.length if trail.starts_with < 0 else min(trail.starts_with, trail.length)
    while chain.segments:
        world.destroy(chain.segments.pop())
    room = _room_behind(world, head, trail, (x, y), (-ahead_x * step, -ahead_y * step), int(count))
    for number in range(int(count), 0, -1):
        place = min(number, room)  # the rest lie coiled, and pay out as the head moves
        behind = x - ahead_x * step * place, y - ahead_y * step * place
        _lay(world, head, trail, chain, *behind, heading)
    chain.vacated = None


def _room_behind(
    world: World, head: int, trail: Trail, start: Point, step: Point, count: int
) -> int:
    """How many segments fit before a wall or a solid thing."""
    if not meets_walls(world.find(head, Collider)):
        return count
    (x, y), segment = start, world.level.prefabs.get(trail.segment)
    radius = reach_of(segment.components.get(Collider) if segment else None)

    def is_blocked(steps: int) -> bool:
        ray = world.ray(x, y, x + step[0] * steps, y + step[1] * steps, radius)
        solids = (each for each in ray.entities if world.get(each, Collider).solid)
        return ray.blocked or any(each != head for each in solids)

    farthest = min(count, int((world.tiles.width + world.tiles.height) / hypot(*step)) + 1)
    if not is_blocked(farthest):
        return count
    return bisect_left(range(1, farthest), True, key=is_blocked)


def _follow(world: World, head: int, trail: Trail, chain: Chain, heading: float) -> None:
    path, (x, y) = world.path_of(head), chain.head_at
    if _ROUNDING < hypot(path[0][0] - x, path[0][1] - y) <= _LONGEST_STEP * world.tiles.size:
        path.insert(0, chain.head_at)
    if chain.laid_behind is not None and path[0] != path[-1]:
        # Setting off the other way must not mean running into it.
        if abs(turn_between(chain.laid_behind, heading)) > 90.0:
            _lay_straight(world, head, trail, chain, heading)
        chain.laid_behind = None
    for (x, y), (to_x, to_y) in pairwise(path):
        dx, dy = to_x - x, to_y - y
        length = abs(dx) + abs(dy) if trail.on_grid else hypot(dx, dy)
        beyond_next = length - _ROUNDING - chain.to_next
        count = max(ceil(beyond_next / trail.spacing), 0) if length > _ROUNDING else 0
        for index in range(max(count - int(trail.length), 0), count):
            share = (chain.to_next + index * trail.spacing) / length
            _lay(world, head, trail, chain, x + dx * share, y + dy * share, heading_of(dx, dy))
        chain.to_next += count * trail.spacing - length
    chain.head_at = path[-1]
    _spare_fold(world, head, trail, chain, (path[-1][0] - path[0][0], path[-1][1] - path[0][1]))


def _spare_fold(world: World, head: int, trail: Trail, chain: Chain, moved: Point) -> None:
    """A push against a head doubles its trail over. Until the head is clear, all that is neck."""
    velocity = world.find(head, Velocity) or Velocity()
    ahead_x, ahead_y = direction((world.find(head, Heading) or Heading()).degrees)
    push_x, push_y = velocity.push_x + velocity.carry_x, velocity.push_y + velocity.carry_y
    is_opposed = push_x * ahead_x + push_y * ahead_y < -_FAINTEST_PUSH
    if not (is_opposed or chain.to_unfold):
        return
    travel, loop = hypot(*moved), _LOOP * reach_of(world.find(head, Collider))
    was_neck = ceil((chain.folded + loop + travel) / trail.spacing) + 1
    if is_opposed and moved[0] * ahead_x + moved[1] * ahead_y < 0:
        chain.folded += 2 * travel  # what it lays, and what it lays that on
        chain.to_unfold += travel
    else:
        chain.folded += travel if chain.folded else 0.0
        chain.to_unfold = max(chain.to_unfold - travel, 0.0)
    if is_opposed:
        chain.to_unfold = max(chain.to_unfold, loop)
    if not chain.to_unfold:
        chain.folded = 0.0
    neck = max(ceil((chain.folded + loop) / trail.spacing) if chain.to_unfold else 0, trail.neck)
    for index, segment in enumerate(islice(chain.segments, int(max(neck, was_neck)))):
        if link := world.find(segment, TrailSegment):
            link.is_neck = index < neck


def _lay(
    world: World, head: int, trail: Trail, chain: Chain, x: float, y: float, heading: float
) -> None:
    """Put a segment at the neck: the tail's, or a new one if the trail is to grow."""
    if world.tiles.wrap:
        x, y = x % world.tiles.width, y % world.tiles.height
    segment = chain.segments.pop() if len(chain.segments) >= trail.length else 0
    position, facing = world.find(segment, Position), world.find(segment, Heading)
    if (
        position
        and facing
        and (link := world.find(segment, TrailSegment))
        and world.is_alive(segment)
    ):
        chain.vacated = position.x, position.y
        position.x, position.y, facing.degrees, link.laid = x, y, heading, world.tick
    else:
        link = TrailSegment(head, world.tick)
        segment = world.spawn(trail.segment, Position(x, y), Heading(heading), link)
        chain.vacated = None
    chain.segments.appendleft(segment)
    link.is_neck = trail.neck > 0
    if 0 < trail.neck < len(chain.segments):
        (world.find(chain.segments[int(trail.neck)], TrailSegment) or link).is_neck = False


def _dress_tail(world: World, trail: Trail, chain: Chain) -> None:
    if trail.tail_image and chain.segments and chain.segments[-1] != chain.tail:
        show(world, chain.tail)
        chain.tail = chain.segments[-1]
        show(world, chain.tail, trail.tail_image)


def drop_trail(world: World, head: int) -> None:
    if chain := world.resource(Chains).by_head.pop(head, None):
        for segment in chain.segments:
            world.destroy(segment)


def unlink_segment(world: World, segment: int) -> None:
    """A segment that was destroyed by itself grows back as the head moves."""
    # Read from the column, since a whole trail goes at once and much of it may be dormant.
    owner = world.table(TrailSegment).records["owner"].item(world.row_of[segment])
    chain = world.resource(Chains).by_head.get(owner)
    if chain and segment in chain.segments:
        chain.segments.remove(segment)


def jump_with_head(world: World, jump: Teleported) -> None:
    """Or a short jump would count as travel, and leave segments in between."""
    if chain := world.resource(Chains).by_head.get(jump.entity):
        chain.head_at = jump.x, jump.y


def trails_of(world: World) -> Trails:
    return world.records_and_presence(TrailSegment), world.entity_at


def are_one_trail(trails: Trails, one: int, other: int) -> bool:
    (segments, is_segment), _ = trails
    are_segments = is_segment[one] and is_segment[other]
    return bool(are_segments and segments[one].owner == segments[other].owner)


def is_own_neck(trails: Trails, row: int, head_row: int, tick: int, time: float) -> bool:
    """A head meets its own trail only by running into a segment that it had left behind."""
    (segments, is_segment), entity_at = trails
    segment = segments[row]
    is_own = is_segment[row] and segment.owner == entity_at[head_row]
    return bool(is_own and (time == 0.0 or segment.laid == tick or segment.is_neck))


def setup(mod: Mod) -> None:
    mod.add_component(Trail)
    mod.add_component(TrailSegment)
    mod.add_trait(Trail, Makes, things=lambda trail: [(trail.segment, -1)])
    mod.on_start(advance_trails)
    mod.on_removal(Trail, drop_trail)
    mod.on_removal(TrailSegment, unlink_segment)
    mod.on_event(Teleported, jump_with_head, having=Trail)
    mod.add_system(advance_trails, Phase.TRAIL)
