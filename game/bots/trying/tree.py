"""A best-first search over short presses of keys, played out in a copy of the world.

It runs a little in each tick, ahead of the present. All costs are in px of route.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from game.bots.flow_field import way_ahead
from game.bots.keys import Keys
from game.bots.planner_types import FAR
from game.bots.routes import Way
from game.bots.trying.handling import Handling
from game.bots.trying.twin import Pose, Twin, progress_of
from game.engine.world_state import SavedWorld
from game.util.trig import hypot

PRESS = 0.13  # s
_TIME, _HURT, _ARRIVAL = 2.5, 400.0, 5000.0  # for a press, a point of health, and getting there
# For each moment already tried on a tile, so that a dead end is left. A body that must swing round
# or mind its speed needs many moments on each.
_STALENESS, _DELICATE_STALENESS = 25.0, 4.0
_SHALLOW = 40.0  # for each press that a line falls short of being known to be safe
_SAFE_DEPTH, _FAR_ENOUGH = 6, 16  # presses
_CRUISE, _CREEP = 130.0, 40.0  # px/s
_STEPS_AHEAD = 4  # nodes of the route, to the point that it heads for
_LONGEST_PAUSE = 3  # presses for which it waits, in case the body is not yet ready
_MOST_NODES = 3000


@dataclass(eq=False)
class Node:
    saved: SavedWorld
    pose: Pose
    keys: Keys = ()  # that led here
    parent: "Node | None" = None
    depth: int = 0  # presses since the tree began
    arrived: int = 0  # the depth at which its line reached the target, or 0
    pause: int = 0  # presses for which nothing has changed
    cost: float = 0.0
    drift: tuple[float, float] = (0.0, 0.0)
    children: dict[Keys, "Node"] = field(default_factory=dict)
    is_tried: bool = False
    is_doomed: bool = False
    is_at_rest: bool = False  # with no key held, it stays where it is


class Tree:
    def __init__(
        self, twin: Twin, handling: Handling, way: Way, reach: float, is_frail: bool, pose: Pose
    ) -> None:
        """It starts from the real world's present. A body that `is_frail` dies at walls."""
        self._twin, self._handling, self.way, self._reach = twin, handling, way, reach
        self._is_frail, self._progress = is_frail, progress_of(twin.real)
        self.ticks = twin.real.ticks(PRESS)
        self.staleness: Counter[tuple[int, int]] = Counter()
        self.root = Node(twin.real.save(), pose)
        self._health = pose.health
        self.root.cost = self._cost_of(self.root)
        self._order = count()
        self.descend(self.root)

    @property
    def _is_delicate(self) -> bool:
        return self._handling.turns or self._is_frail

    def descend(self, root: Node) -> None:
        """Forget all that does not follow from this node."""
        self.root, root.parent, self._nodes = root, None, [root]
        for node in self._nodes:
            self._nodes += node.children.values()
        self._seen = set(map(self._likeness, self._nodes))
        self._open: list[tuple[float, int, Node]] = []
        for node in self._nodes:
            if not node.is_tried:
                self._offer(node)

    def grow(self, script: list[Keys]) -> Iterator[bool]:
        """One press at a time, first along an earlier plan. False while there is no need."""
        node: Node | None = self.root
        for keys in script:
            if node and not self._is_safe_and_there(node):
                node = self.try_press(node, keys)
                yield True
        while True:
            if node := self._next():
                yield from self._expand(node)
            else:
                yield False

    def best_line(self) -> list[Node]:
        """From the root's child to the best node."""

        def cost(node: Node) -> float:
            unknown = max(_SAFE_DEPTH + self.root.depth - node.depth, 0) * (not _has_won(node))
            return self._rank(node) + _SHALLOW * unknown + FAR * node.is_doomed - node.depth / 100

        line, node = [], min(self._nodes[1:], key=cost, default=self.root)
        while node.parent:
            line.append(node)
            node = node.parent
        return line[::-1]

    def try_press(self, parent: Node, keys: Keys) -> Node | None:
        pose = self._twin.play(parent.saved, keys, self.ticks)
        return pose and self._add(parent, keys, pose, is_kept=True)

    def _next(self) -> Node | None:
        while self._open and len(self._nodes) < _MOST_NODES:
            rank, _, node = self._open[0]
            if self._is_safe_and_there(node) or (
                node.depth - self.root.depth >= _FAR_ENOUGH and self._is_on_its_way(node)
            ):
                break
            heappop(self._open)
            if self._rank(node) > rank:
                self._offer(node)
            elif not node.is_tried:
                return node
        return None

    def _is_on_its_way(self, node: Node) -> bool:
        return not node.arrived and node.cost < self.root.cost - 12 * _FAR_ENOUGH

    def _is_safe_and_there(self, node: Node) -> bool:
        depth = node.depth - max(node.arrived, self.root.depth)
        return _has_won(node) or bool(node.arrived and depth >= _SAFE_DEPTH)

    def _expand(self, node: Node) -> Iterator[bool]:
        outcomes: dict[Keys, Pose] = {}
        seconds, before = self.ticks * self._twin.real.dt, node.pose
        for keys in self._handling.choices():
            if known := node.children.get(keys):
                outcomes[keys] = known.pose
            elif pose := self._twin.play(node.saved, keys, self.ticks):
                outcomes[keys] = pose
            if not keys and (coasted := outcomes.get(())):
                node.is_at_rest = hypot(coasted.x - before.x, coasted.y - before.y) < 0.5
                node.drift = (
                    (coasted.speed_x - before.speed_x) / seconds,
                    (coasted.speed_y - before.speed_y) / seconds,
                )
            if keys in outcomes and not known:
                self._add(node, keys, outcomes[keys])
            yield True
            if not self._holds(node):
                return
        self._handling.learn(before, outcomes, seconds)
        self.staleness[self._tile_of(node)] += 1
        node.is_tried = True
        doomed: Node | None = None if outcomes else node
        while doomed:
            doomed.is_doomed, parent = True, doomed.parent
            has_hope = parent and any(not each.is_doomed for each in parent.children.values())
            doomed = parent if parent and parent.is_tried and not has_hope else None

    def _holds(self, node: Node) -> bool:
        while node.parent:
            node = node.parent
        return node is self.root

    def _add(self, parent: Node, keys: Keys, pose: Pose, is_kept: bool = False) -> Node | None:
        """The twin has just played this press. A moment like an earlier one is dropped."""
        node = Node(parent.saved, pose, keys, parent, parent.depth + 1, drift=parent.drift)
        node.arrived = parent.arrived or node.depth * self._has_arrived(pose)
        if not keys and pose[:2] == parent.pose[:2]:
            node.pause = parent.pause + 1 if node.arrived else min(parent.pause + 1, _LONGEST_PAUSE)
        if (likeness := self._likeness(node)) in self._seen and not is_kept:
            return None
        self._seen.add(likeness)
        node.saved, node.cost = self._twin.world.save(), self._cost_of(node)
        parent.children[keys] = node
        self._nodes.append(node)
        self._offer(node)
        return node

    def _has_arrived(self, pose: Pose) -> bool:
        if (goal := self.way.route.goal) is not None:
            reach = self._reach + goal.radius + min(goal.half_width, goal.half_height)
            if hypot(pose.x - goal.x, pose.y - goal.y) < reach - 1.0:
                return True
            if goal.entity and not self._twin.world.is_alive(int(goal.entity)):
                return True
        return self._twin.progress() > self._progress

    def _cost_of(self, node: Node) -> float:
        pose, route = node.pose, self.way.route
        cost = _HURT * (self._health - pose.health)
        wanted = 0.0, 0.0
        if node.arrived:
            cost += _TIME * node.arrived - _ARRIVAL - _SHALLOW * (node.depth - node.arrived)
        elif route.goal is not None:
            left, x, y = way_ahead(self.way.field, pose.x, pose.y, _STEPS_AHEAD)
            left = min(left, route.distance + _ARRIVAL) - route.goal.detour
            pace = min(_CREEP + 1.2 * max(left, 0.0), _CRUISE) / (hypot(x, y) or 1.0)
            cost, wanted = cost + left + _TIME * node.depth, (x * pace, y * pace)
        if self._is_delicate:
            cost += self._handling.awkwardness(pose, wanted, node.drift)
        return cost

    def _rank(self, node: Node) -> float:
        each = _DELICATE_STALENESS if self._is_delicate else _STALENESS
        return node.cost + each * self.staleness[self._tile_of(node)] * (not node.arrived)

    def _offer(self, node: Node) -> None:
        heappush(self._open, (self._rank(node), next(self._order), node))

    def _likeness(self, node: Node) -> Hashable:
        x, y, speed_x, speed_y, heading, health = node.pose
        px, speed = (8, 25) if self._is_delicate else (10, 130)
        motion = round(speed_x / speed), round(speed_y / speed), round(heading / 10)
        return x // px, y // px, motion, health, node.pause, node.arrived and node.depth

    def _tile_of(self, node: Node) -> tuple[int, int]:
        return self._twin.real.tiles.cell_at(node.pose.x, node.pose.y)


def _has_won(node: Node) -> bool:
    return node.saved.outcome[0] == "won"
