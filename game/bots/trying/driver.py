"""Driving a body whose steering is a mod's own."""

from collections.abc import Iterator

from game.bots.body import steering_of
from game.bots.keys import Keys
from game.bots.routes import Way
from game.bots.trying.handling import Handling
from game.bots.trying.tree import Node, Tree
from game.bots.trying.twin import Pose, Twin, pose_of
from game.components import Collider
from game.engine.traits import Shoots
from game.engine.world import World
from game.systems.room import reach_of
from game.systems.seats import Seats
from game.util.trig import hypot

_CROWD = 250  # entities that make a tick about twice as dear
_LONGEST_THOUGHT = 5.0  # s for which a body at rest waits for a plan that gets it somewhere
_STALE = 2.0  # s after which it looks at the real world again, as others may have changed that
_WORTH_GOING = 75.0  # px nearer
_OFF_PLAN = 1.0  # px


def has_own_steering(world: World, body: int) -> bool:
    return not steering_of(world, body).rule and bool(world.registry.mods_with_code())


class Driver:
    def __init__(self, world: World, player: int, body: int) -> None:
        self.twin, self._player, self.body = Twin(world, player), player, body
        # A gun is the bot's to aim. Without one, a mod may have another use for its key.
        keys = [
            k for k in world.registry.actions if k != "fire" or not world.traits_of(body, Shoots)
        ]
        self._handling = Handling(keys)
        self.forget()

    def forget(self) -> None:
        """The world has jumped to another time. What it knows of the keys still holds."""
        self._tree: Tree | None = None
        self._growth: Iterator[bool] = iter(())
        self._keys: Keys = ()
        self._presses_at = self._planted_at = self._waited = 0  # ticks
        self._resolve = 0  # presses for which it keeps to a line that it has waited for
        self._credit = 0.0  # ticks that it may try

    def is_for(self, world: World, body: int) -> bool:
        return self.twin.real is world and self.body == body

    def is_due(self, world: World) -> bool:
        return world.tick >= self._presses_at

    def press(self, world: World, way: Way, is_threatened: bool) -> None:
        """Choose the keys for the next press."""
        pose, tree = pose_of(world, self._player), self._tree
        assert pose
        line = tree.best_line() if tree else []
        is_current = tree is not None and _is_as_planned(tree, pose, way)
        if tree and is_current and not is_threatened and self._should_wait(world, tree, line):
            self._waited += tree.ticks
            self._keys = ()
        else:
            self._resolve = len(line) if self._waited else self._resolve - 1
            is_stale = self._waited or world.tick - self._planted_at > world.ticks(_STALE)
            if tree is None or not is_current or is_stale or not line:
                tree, line = self._plant(world, way, pose, [each.keys for each in line])
            self._keys, self._waited = line[0].keys if line else (), 0
            if line:
                tree.descend(line[0])
        self._presses_at = world.tick + tree.ticks

    def think(self, world: World, ticks: int) -> Keys:
        """Try about so many ticks, shared among all the players. Gives the keys to hold."""
        crowding = (1 + len(world.row_of) / _CROWD) * len(world.resource(Seats).by_number)
        self._credit += ticks / crowding
        while self._credit > 0.0:
            before = self.twin.ticks
            if not next(self._growth, False):
                self._credit = 0.0
            self._credit -= self.twin.ticks - before
        return self._keys

    def _should_wait(self, world: World, tree: Tree, line: list[Node]) -> bool:
        is_good = line and line[-1].cost < tree.root.cost - _WORTH_GOING
        is_there = bool(tree.root.arrived)
        has_time = self._waited < world.ticks(_LONGEST_THOUGHT)
        return (
            tree.root.is_at_rest and has_time and self._resolve <= 0 and not (is_good or is_there)
        )

    def _plant(
        self, world: World, way: Way, pose: Pose, script: list[Keys]
    ) -> tuple[Tree, list[Node]]:
        """A tree from the present, with the first press of the old plan already tried."""
        shape, old = world.find(self.body, Collider), self._tree
        is_frail = shape is not None and shape.on_wall == "die"
        self._tree = tree = Tree(self.twin, self._handling, way, reach_of(shape), is_frail, pose)
        if old and _target_of(old.way) == _target_of(way):
            tree.staleness = old.staleness
        self._growth, self._planted_at = tree.grow(script[1:]), world.tick
        first = tree.try_press(tree.root, script[0] if script else ())
        return tree, [first] if first else []


def _target_of(way: Way) -> object:
    goal = way.route.goal
    return None if goal is None else int(goal.entity) or (goal.x, goal.y)


def _is_as_planned(tree: Tree, pose: Pose, way: Way) -> bool:
    planned = tree.root.pose
    is_there = hypot(pose.x - planned.x, pose.y - planned.y) < _OFF_PLAN
    return is_there and not tree.root.arrived and _target_of(tree.way) == _target_of(way)
