"""How far the players can get, as they open doors, break crates and change bodies."""

from itertools import count

from game.components import (
    Armour,
    BodyPad,
    Collider,
    Damage,
    Door,
    Grant,
    Gun,
    Health,
    Lifetime,
    Player,
    Portal,
    Relocate,
    Switch,
    Waves,
)
from game.ecs.entities import Blueprint
from game.level.model import Spawn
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

_MOST_WORK = 40_000_000  # tiles, over all rounds; after that every door counts as open
_LEAST_ROUND = 200_000  # tiles that even a small map's round is taken to cost


class Exploration:
    def __init__(self, things: Things, as_a_point: bool = False) -> None:
        """A point gets through every gap, as a shot nearly does."""
        self._things = things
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
        blueprint, waves = spawn.blueprint, part(spawn.blueprint, Waves)
        comes_by_itself = (
            Relocate in blueprint.components
            or (waves is not None and waves.enter == "ground")
            or any(moves(each) and not meets_walls(each) for each in self._things.family(blueprint))
        )
        if self._passes_walls or comes_by_itself:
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
            self._follow_portals()
            roamed = self._roamed_by_others()
            found = [each for each in helps if self.reaches(each) or self._is_pressed(each, roamed)]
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
        if not is_shut or moves(blueprint) or has.keys() & {Lifetime, Relocate, Player}:
            return False
        armour = part(blueprint, Armour)
        needs_shots = armour is not None and armour.shots_only
        can_be_hit = self._has_shots or (not needs_shots and self._things.any_has(Damage))
        return not (Health in has and can_be_hit)

    def _follow_portals(self) -> None:
        rings: dict[str, set[int]] = {}
        for blueprint, spawns in self._things.groups():
            for portal in filter(None, (part(e, Portal) for e in self._things.family(blueprint))):
                rings.setdefault(portal.name, set()).update(*map(self._regions.touching, spawns))
        while entered := [name for name, ends in rings.items() if ends & self._reached]:
            self._reached.update(*map(rings.pop, entered))

    def _roamed_by_others(self) -> set[int]:
        if not self._things.any_has(Switch):
            return set()
        return set[int]().union(
            *(
                self._regions.touching(spawn)
                for blueprint, spawns in self._things.groups()
                if any(map(moves, self._things.family(blueprint)))
                for spawn in spawns
            )
        )

    def _is_pressed(self, spawn: Spawn, roamed: set[int]) -> bool:
        """Whether something other than a player's body may press it."""
        switch = part(spawn.blueprint, Switch)
        if switch is None or switch.pressed_by == "players":
            return False
        is_shot_at = switch.pressed_by == "anything" and self._has_shots
        return is_shot_at or not roamed.isdisjoint(self._regions.touching(spawn))


def _helps(blueprint: Blueprint) -> bool:
    return bool(doors_opened_by(blueprint)) or has_or_gives(blueprint, Grant, BodyPad)
