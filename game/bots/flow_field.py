"""Distance fields, by Dijkstra's flood from every goal at once. A flood can pause and go on."""

from math import ceil, floor, sqrt

from game.bots.planner_types import FAR, FOOTING, GOAL, HARM_COST, PORTAL, Bodies, FlowField, Things
from game.physics.arrays import unsigned
from game.physics.shapes import NEVER, Shape, added, covers
from game.physics.sweep import first_tile_hit, ground_at, swept_bounds, tiles_under, wall_at
from game.physics.tilemap import Terrain
from game.physics.wedges import touches_wall
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Floats, Record

_SQUEEZE = 0.01  # px; a gap exactly as wide as the body is open
_ELBOW_ROOM = 4.0  # px; nearer to a wall than this, a route pays the body's wall cost
_SLIPPERY_COST = 0.3
_PORTAL_LENGTH = 110.0  # px that a jump counts as


def outline(record: Record) -> Shape:
    return record.half_width, record.half_height, record.radius


def _node_at(field: FlowField, column: int, row: int) -> int:
    """−1 outside the lattice."""
    if 0 <= column < field.columns and 0 <= row < field.rows:
        return row * field.columns + column
    return row % field.rows * field.columns + column % field.columns if field.wraps else -1


def _nearest_node(field: FlowField, x: float, y: float) -> int:
    column, row = (x - field.left) / field.spacing, (y - field.top) / field.spacing
    return _node_at(field, floor(column + 0.5), floor(row + 0.5))


def _ground_cost(terrain: Terrain, body: Record, x: float, y: float) -> float:
    size, penalty = terrain.tile_size, 0.0
    with_elbows = added(outline(body), (0.0, 0.0, _ELBOW_ROOM), 0.0)
    left, top, right, bottom = tiles_under(terrain, swept_bounds(with_elbows, (x, y, 0.0, 0.0)))
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            from_x, from_y = x - (column + 0.5) * size, y - (row + 0.5) * size
            wall = wall_at(terrain, column, row) if body.wall_cost >= 0.0 else 0
            if wall and touches_wall(with_elbows, from_x, from_y, size, wall, -_SQUEEZE):
                if touches_wall(outline(body), from_x, from_y, size, wall, -_SQUEEZE):
                    return FAR
                penalty = body.wall_cost
    if body.friction >= 0.0:
        # A node on the edge between tiles is as bad as the worst of them.
        worst = 0.0
        for corner in range(4):
            column = floor((x + corner % 2 - 0.5) / size)
            ground = ground_at(terrain, column, floor((y + corner // 2 - 0.5) / size))
            cost = 1.0 / ground.speed_scale + _SLIPPERY_COST * (ground.friction > 0.0)
            if ground.damage > 0:
                is_spanned = body.span > 0.0 and _has_shore(terrain, x, y, body.span / 2)
                cost += min(body.span_cost, body.burn_cost) if is_spanned else body.burn_cost
            worst = max(worst, cost)
        return float(worst + penalty + body.slowness)
    return float(1.0 + penalty + body.slowness)


def _has_shore(terrain: Terrain, x: float, y: float, reach: float) -> bool:
    """Whether there is ground to stand on within so many px."""
    size = terrain.tile_size
    for row in range(floor((y - reach) / size), floor((y + reach) / size) + 1):
        for column in range(floor((x - reach) / size), floor((x + reach) / size) + 1):
            ground, from_x, from_y = (
                ground_at(terrain, column, row),
                x - (column + 0.5) * size,
                y - (row + 0.5) * size,
            )
            is_firm = ground.damage == 0 and not wall_at(terrain, column, row)
            if is_firm and covers((size / 2, size / 2, reach), from_x, from_y):
                return True
    return False


def _cost(terrain: Terrain, body: Record, field: FlowField, node: int) -> float:
    index = unsigned(node)
    if field.ground_costs[index] == 0.0:
        x = field.left + node % field.columns * field.spacing
        y = field.top + node // field.columns * field.spacing
        field.ground_costs[index] = _ground_cost(terrain, body, x, y)
    return float(field.ground_costs[index] + field.thing_costs[index])


def _slips_between(
    terrain: Terrain, body: Record, field: FlowField, node: int, step_x: int, step_y: int
) -> bool:
    """Whether a diagonal step is open although walls bar both its flanks, as two slopes may."""
    column, row, step = node % field.columns, node // field.columns, field.spacing
    for flank in (_node_at(field, column + step_x, row), _node_at(field, column, row + step_y)):
        if field.ground_costs[flank] < FAR:
            return False
    move = (field.left + column * step, field.top + row * step, step_x * step, step_y * step)
    return first_tile_hit(terrain, outline(body), move)[0] == NEVER


def _offer(field: FlowField, node: int, distance: float, toward: int) -> None:
    """Take this route for a node, if it is the shortest so far."""
    if distance < field.distances[unsigned(node)]:
        heap, places = field.heap, field.places
        field.distances[node], field.toward[node] = distance, toward
        if places[node] == 0:
            heap[0] += 1
            places[node] = heap[0]
        place = places[node]
        while place > 1 and field.distances[heap[place // 2]] > distance:
            heap[place] = heap[place // 2]
            places[heap[place]] = place
            place //= 2
        heap[place], places[node] = node, place


def _take_nearest(field: FlowField) -> int:
    heap, places, distances = field.heap, field.places, field.distances
    nearest, last, place = heap[1], heap[heap[0]], 1
    heap[0] = count = heap[0] - 1
    while 2 * place <= count:
        child = 2 * place
        left, right = unsigned(heap[unsigned(child)]), unsigned(heap[unsigned(child + 1)])
        child += (child < count) & (distances[right] < distances[left])  # no branch to guess wrong
        node = heap[unsigned(child)]
        if distances[unsigned(node)] >= distances[last]:
            break
        heap[unsigned(place)], places[unsigned(node)] = node, place
        place = child
    heap[place], places[last] = last, place
    places[nearest] = 0
    return int(nearest)


def _nodes_under(field: FlowField, shape: Shape, x: float, y: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = swept_bounds(shape, (x - field.left, y - field.top, 0.0, 0.0))
    step, columns, rows = field.spacing, field.columns, field.rows
    before_x, before_y = (-columns, -rows) if field.wraps else (0, 0)
    return (
        max(ceil(left / step), before_x),
        max(ceil(top / step), before_y),
        min(floor(right / step), columns - 1 - before_x),
        min(floor(bottom / step), rows - 1 - before_y),
    )


def _lay_footing(terrain: Terrain, body: Record, field: FlowField, thing: Record) -> None:
    """Take back what harmful ground costs, under a thing that bears a body over it."""
    left, top, right, bottom = _nodes_under(field, outline(thing), thing.x, thing.y)
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            x, y = field.left + column * field.spacing, field.top + row * field.spacing
            node = _node_at(field, column, row)
            is_dear = body.burn_cost + 0.5 < _cost(terrain, body, field, node) < FAR
            if is_dear and covers(outline(thing), x - thing.x, y - thing.y):
                field.thing_costs[node] = -body.burn_cost


@unchecked_kernel
def begin_flood(terrain: Terrain, bodies: Bodies, things: Things, field: FlowField) -> None:
    """Mark the things' costs, and start from those that are goals."""
    body, step = bodies[0], field.spacing
    field.heap[0] = 0
    for node in range(len(field.distances)):
        field.distances[node], field.thing_costs[node], field.places[node] = FAR, 0.0, 0
    for thing in things:
        if thing.roles & FOOTING:
            _lay_footing(terrain, body, field, thing)
    for is_seeding in (False, True):
        for index in range(len(things)):
            thing = things[index]
            if not (thing.roles & GOAL if is_seeding else thing.cost > 0.0):
                continue
            shape = added(outline(body), outline(thing), step if is_seeding else -_SQUEEZE)
            left, top, right, bottom = _nodes_under(field, shape, thing.x, thing.y)
            for row in range(top, bottom + 1):
                for column in range(left, right + 1):
                    x, y = field.left + column * step - thing.x, field.top + row * step - thing.y
                    node = _node_at(field, column, row)
                    if not covers(shape, x, y):
                        continue
                    if not is_seeding:
                        if thing.cost > field.thing_costs[node]:
                            field.thing_costs[node], field.blockers[node] = thing.cost, thing.entity
                    elif _cost(terrain, body, field, node) < FAR:
                        _offer(field, node, thing.detour + sqrt(x * x + y * y), -1 - index)


@unchecked_kernel
def offer_changes(terrain: Terrain, bodies: Bodies, field: FlowField, distances: Floats) -> None:
    """Start further routes from each node on harmless ground, at its item of `distances`."""
    size = terrain.tile_size
    for node in range(len(distances)):
        if distances[node] < field.distances[node] and _cost(terrain, bodies[0], field, node) < FAR:
            x = field.left + node % field.columns * field.spacing
            y = field.top + node // field.columns * field.spacing
            harm = 0
            for corner in range(4):
                column, row = (x + corner % 2 - 0.5) / size, (y + corner // 2 - 0.5) / size
                harm += ground_at(terrain, floor(column), floor(row)).damage
            if harm == 0:
                _offer(field, node, distances[node], -1)


@unchecked_kernel
def flood(terrain: Terrain, bodies: Bodies, portals: Things, field: FlowField, most: int) -> bool:
    """Settle at most this many nodes, and say whether the field is complete."""
    body = bodies[0]
    for _ in range(most):
        if field.heap[0] == 0:
            break
        node = _take_nearest(field)
        column, row, distance = node % field.columns, node // field.columns, field.distances[node]
        open_sides = 0
        for side in range(8):  # four along the axes, then the diagonal clockwise of each
            step_x, step_y = (1, 0, -1, 0, 1, -1, -1, 1)[side], (0, 1, 0, -1, 1, 1, -1, -1)[side]
            other = _node_at(field, column + step_x, row + step_y)
            flanks = 1 << side % 4 | 1 << (side + 1) % 4
            is_pinched = side >= 4 and not open_sides & flanks
            if other < 0 or (is_pinched and not terrain.may_slope):
                continue
            if is_pinched and not _slips_between(terrain, body, field, node, step_x, step_y):
                continue
            cost = _cost(terrain, body, field, other)
            if cost < FAR:
                open_sides |= 1 << side
                length = field.spacing * (sqrt(2.0) if side >= 4 else 1.0)
                _offer(field, other, distance + cost * length, node)
        for portal in portals:
            if portal.roles & PORTAL and _nearest_node(field, portal.to_x, portal.to_y) == node:
                entrance = _nearest_node(field, portal.x, portal.y)
                if entrance >= 0:
                    _offer(field, entrance, distance + _PORTAL_LENGTH, node)
    return bool(field.heap[0] == 0)


def distance_at(field: FlowField, x: float, y: float) -> float:
    """Between the four nodes around a point. A blocked one counts as a little worse than any."""
    across, down = (x - field.left) / field.spacing, (y - field.top) / field.spacing
    column, row = floor(across), floor(down)
    total, open_share, worst = 0.0, 0.0, -1.0
    for corner in range(4):
        node = _node_at(field, column + corner % 2, row + corner // 2)
        if node >= 0 and field.distances[node] < FAR:
            share = (1 - abs(across - column - corner % 2)) * (1 - abs(down - row - corner // 2))
            total, open_share = total + share * field.distances[node], open_share + share
            worst = max(worst, field.distances[node])
    return FAR if worst < 0.0 else total + (1.0 - open_share) * (worst + field.spacing / 2)


@unchecked_kernel
def node_for(field: FlowField, x: float, y: float) -> int:
    """Of the route from a point, or −1."""
    column = floor((x - field.left) / field.spacing)
    row = floor((y - field.top) / field.spacing)
    node, distance = -1, FAR
    for corner in range(4):
        other = _node_at(field, column + corner % 2, row + corner // 2)
        if other >= 0 and field.distances[other] < distance:
            node, distance = other, field.distances[other]
    return node


@unchecked_kernel
def trace_harm(terrain: Terrain, bodies: Bodies, field: FlowField, x: float, y: float) -> float:
    """The px along the route from a point until its last harm is past. FAR if it ends in harm."""
    node, gone, past, size = node_for(field, x, y), 0.0, 0.0, terrain.tile_size
    while node >= 0:
        column = floor((field.left + node % field.columns * field.spacing) / size)
        row = floor((field.top + node // field.columns * field.spacing) / size)
        burns = bodies[0].friction >= 0.0 and ground_at(terrain, column, row).damage > 0
        gone += field.spacing
        if burns or field.thing_costs[node] >= HARM_COST:
            past = gone if field.toward[node] >= 0 else FAR
        node = field.toward[node]
    return past


@unchecked_kernel
def trace_route(field: FlowField, x: float, y: float) -> tuple[float, int, int]:
    """The distance from a point, the index of the goal that it leads to (or −1), and the first
    entity that adds a cost on the way (or 0)."""
    node, blocker = node_for(field, x, y), 0
    if node < 0:
        return FAR, -1, 0
    while node >= 0:
        if blocker == 0 and field.thing_costs[node] > 0.0:
            blocker = field.blockers[node]
        node = field.toward[node]
    return distance_at(field, x, y), -1 - node, blocker


@unchecked_kernel
def way_ahead(field: FlowField, x: float, y: float, nodes: int) -> tuple[float, float, float]:
    """The distance from a point, and the way from it to where its route is so many nodes on."""
    node = node_for(field, x, y)
    if node < 0:
        return FAR, 0.0, 0.0
    for _ in range(nodes):
        node = field.toward[node] if field.toward[node] >= 0 else node
    to_x = field.left + node % field.columns * field.spacing
    to_y = field.top + node // field.columns * field.spacing
    return distance_at(field, x, y), to_x - x, to_y - y
