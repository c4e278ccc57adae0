"""How far the players can get, as they open doors, break crates and change bodies."""

from collections.abc import Callable
from itertools import count

from game.components import Collider, Health, Lifetime, Player
from game.ecs.entities import Blueprint
from game.level.model import Spawn
from game.lint.harm import Harm
from game.lint.links import doors_opened_by
from game.lint.regions import Regions
from game.lint.things import (
    Shape,
    Things,
    gifts_of,
    has_or_gives,
    meets_walls,
    moves,
    part,
    shape_of,
)
from game.pieces.damage import Armour, Damage
from game.pieces.doors import Door, Key, Keyring, Switch
from game.pieces.enemies import Enemy
from game.pieces.food import Food
from game.pieces.grants import Grant
from game.pieces.guns import Gun
from game.pieces.pads import BodyPad
from game.pieces.portals import Portal
from game.pieces.respawning import Relocate, Respawn
from game.pieces.waves import Waves

_MOST_WORK = 40_000_000  # tiles, over all rounds; after that every door counts as open
_LEAST_ROUND = 200_000  # tiles that even a small map's round is taken to cost
_MAY_GO = {Lifetime, Relocate, Player, Food, Key, Grant}


class Exploration:
    def __init__(self, things: Things, as_a_point: bool = False) -> None:
        """A point gets through every gap, as a shot nearly does."""
        self._things, self._harm = things, Harm(things)
        self._bodies = [spawn.blueprint for spawn in things.players]
        self._is_point = as_a_point
        self._passes_walls = False
        self._open_doors: set[str] = set()
        self._is_all_open = False
        # An enemy's shot breaks a crate as well as a player's does.
        self._has_shots = any(
            Gun in each.components
            for blueprint, _ in things.groups()
            if not has_or_gives(blueprint, Grant, BodyPad)
            for each in things.family(blueprint)
        )
        for blueprint in list(self._bodies):
            self._take(blueprint)
        self._explore()

    def reaches(self, spawn: Spawn) -> bool:
        family = self._things.family(spawn.blueprint)
        if self._passes_walls or any(map(_comes_by_itself, family)):
            return True
        return not self._reached.isdisjoint(self._regions.touching(spawn))

    def _explore(self) -> None:
        """Each round takes all that helps and is within reach, which may put more within reach."""
        things = self._things
        helps = [
            spawn
            for blueprint, spawns in things.groups()
            if Player not in blueprint.components and any(map(_helps, things.family(blueprint)))
            for spawn in spawns
        ]
        rounds = _MOST_WORK // max(things.walls.size, _LEAST_ROUND)
        mapped_for: tuple[Shape, int] | None = None
        for done in count():
            self._is_all_open = done >= rounds
            obstacles = [
                s for each, spawns in things.groups() if self._blocks(each) for s in spawns
            ]
            body = self._smallest_body()
            if mapped_for != (body, len(obstacles)):  # obstacles only ever go
                mapped_for = body, len(obstacles)
                self._regions = Regions(things, body, obstacles)
            self._reached = set[int]().union(*map(self._regions.touching, things.players))
            self._follow_portals(self._regions, self._reached)
            roamed = self._roamed_by_others(obstacles)
            found = [each for each in helps if self.reaches(each) or self._acts_alone(each, roamed)]
            if not found:
                return
            taken = set(map(id, found))
            helps = [each for each in helps if id(each) not in taken]
            for blueprint in {id(each.blueprint): each.blueprint for each in found}.values():
                self._take(blueprint)

    def _take(self, blueprint: Blueprint) -> None:
        for each in self._things.family(blueprint):
            self._open_doors |= doors_opened_by(each)
            self._has_shots |= has_or_gives(each, Gun)
            if pad := part(each, BodyPad):
                self._bodies.append(self._things.level.prefabs[pad.prefab])
            if (gift := gifts_of(each).get("Collider")) is not None:
                self._is_point = True
                self._passes_walls |= not isinstance(gift, dict) or gift.get("on_wall") == "pass"
        self._passes_walls |= not all(map(meets_walls, self._bodies))

    def _smallest_body(self) -> Shape:
        shapes = {Shape()} if self._is_point else set(map(shape_of, self._bodies))
        if len(shapes) == 1:
            return shapes.pop()
        return Shape(radius=min(min(shape.reach) for shape in shapes))

    def _blocks(self, blueprint: Blueprint) -> bool:
        has, body = blueprint.components, part(blueprint, Collider)
        if door := part(blueprint, Door):
            is_shut = not (door.inverted or door.name in self._open_doors or self._is_all_open)
        else:
            is_shut = body is not None and body.solid
        if body is None or not is_shut or moves(blueprint) or has.keys() & _MAY_GO:
            return False
        armour = part(blueprint, Armour)
        needs_shots = armour is not None and armour.shots_only
        can_be_hit = self._has_shots or (not needs_shots and self._things.any_has(Damage))
        return not (Health in has and (can_be_hit or self._harm.perishes(blueprint)))

    def _follow_portals(self, regions: Regions, reached: set[int]) -> None:
        rings: dict[str, set[int]] = {}
        for blueprint, spawns in self._things.groups():
            for portal in filter(None, (part(e, Portal) for e in self._things.family(blueprint))):
                rings.setdefault(portal.name, set()).update(*map(regions.touching, spawns))
        while entered := [name for name, ends in rings.items() if ends & reached]:
            reached.update(*map(rings.pop, entered))

    def _roamed_by_others(self, obstacles: list[Spawn]) -> Callable[[Spawn], bool]:
        """Tells whether a moving thing other than a player's body, however small, may touch one."""
        things = self._things
        movers = [
            (each, spawns)
            for blueprint, spawns in things.groups()
            for each in things.family(blueprint)
            if moves(each) and each not in self._bodies and things.any_has(Switch)
        ]
        if not movers or not all(meets_walls(each) for each, _ in movers):
            return lambda _: bool(movers)
        regions = Regions(things, Shape(), obstacles)
        roamed = set[int]().union(*(regions.touching(s) for _, spawns in movers for s in spawns))
        self._follow_portals(regions, roamed)
        return lambda spawn: not roamed.isdisjoint(regions.touching(spawn))

    def _acts_alone(self, spawn: Spawn, is_roamed: Callable[[Spawn], bool]) -> bool:
        """Whether it may help although no player's body gets to it."""
        for each in self._things.family(spawn.blueprint):
            switch = part(each, Switch)
            if moves(each) and has_or_gives(each, Keyring, Key, Switch, Grant, BodyPad):
                return True
            if switch and switch.pressed_by != "players":
                is_shot_at = switch.pressed_by == "anything" and self._has_shots
                if is_shot_at or is_roamed(spawn):
                    return True
        return False


def _comes_by_itself(blueprint: Blueprint) -> bool:
    waves, has = part(blueprint, Waves), blueprint.components
    return (
        Relocate in has
        or (Respawn in has and (Lifetime in has or (Health in has and Enemy not in has)))
        or (waves is not None and waves.enter == "ground")
        or (moves(blueprint) and not meets_walls(blueprint))
    )


def _helps(blueprint: Blueprint) -> bool:
    return bool(doors_opened_by(blueprint)) or has_or_gives(blueprint, Grant, BodyPad)
