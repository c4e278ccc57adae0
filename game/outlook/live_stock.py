"""The stock of a running world."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from game.components import Player, Team
from game.ecs.entities import Blueprint
from game.engine.traits import ComesBack, Makes, Supplies
from game.engine.world import World
from game.outlook.deeds import Deeds
from game.outlook.plot import plot_of, steps_to_come
from game.outlook.stock import Group, Stock

_ONE_BY_ONE = 48  # things that are read as they are; those after them count as they were made


def _deeds_to_come(world: World) -> Deeds:
    """A change counts even once it is made, since a crowd is read by its blueprints."""
    deeds = Deeds(world.level, world.registry, steps_to_come(world))
    for step in plot_of(world.level, world.registry):
        for _, does in step.does:
            if does.components:
                deeds.add_gifts(does)
    return deeds


class LiveStock(Stock):
    """It holds for the moment in which it was made. Things are read only as far as is asked."""

    def __init__(self, world: World) -> None:
        super().__init__(world.level, world.registry, deeds := _deeds_to_come(world))
        if deeds.meddled or deeds.layings:
            self.changes = replace(self.changes, ways=True)
        self._world = world
        self._things: dict[int, Blueprint] = {}
        # What waits to come back is kept in a resource, which has traits as a component does.
        self.waiting = Blueprint(None, world.resources)

    def thing(self, entity: int) -> Blueprint:
        if entity not in self._things:
            world = self._world
            parts = world.components_of(entity)
            thing = self._things[entity] = Blueprint(world.prefab_of(entity), parts)
            if any(each.times for each in self.of(thing, ComesBack)):
                self.children(thing).append((self._renewed(world.blueprint_of[entity]), 1))
        return self._things[entity]

    def _renewed(self, blueprint: Blueprint) -> Blueprint:
        """What comes back has all that it began with, such as a full spawner."""
        counted = {Player, *self.traits.kinds(Supplies, ComesBack)}
        parts = {kind: each for kind, each in blueprint.components.items() if kind not in counted}
        return Blueprint(blueprint.prefab, parts)

    @property
    def has_harmful_ground(self) -> bool:
        return self._world.tiles.may_harm

    def present(self, *kinds: type) -> Iterator[Group]:
        world, left = self._world, _ONE_BY_ONE
        if not world.resources.keys().isdisjoint(kinds):
            yield self.waiting, 1
        # A player is the likeliest to settle a question, and the least like its blueprint.
        players = world.entities_with(Player)
        yield from (
            (self.thing(e), 1) for e in players if not set(kinds).isdisjoint(world.living[e])
        )
        is_done = world.mask_with(Player)
        for kind in sorted(filter(world.count, dict.fromkeys(kinds)), key=world.count):
            has_it = world.table(kind).present
            entities = world.entity_at[has_it & ~is_done].tolist()
            is_done |= has_it
            few, crowd = entities[:left], entities[left:]
            left -= len(few)
            yield from ((self.thing(entity), 1) for entity in few)
            spent = self._spent(crowd, kind)
            yield from self._in_groups([each for each in crowd if each not in spent], kind)
            for blueprint, count in self._in_groups(list(spent), kind):
                parts = {k: each for k, each in blueprint.components.items() if k is not kind}
                yield Blueprint(blueprint.prefab, parts), count

    def _spent(self, crowd: list[int], kind: type) -> dict[int, None]:
        """The makers that have nothing left to make, and that will not come back."""
        if kind not in self.traits.kinds(Makes):
            return {}
        read, world = self.traits.of_entity, self._world
        return {
            entity: None
            for entity in crowd
            if not any(count for each in read(world, entity, Makes) for _, count in each.things)
            and not read(world, entity, ComesBack)
        }

    def _in_groups(self, crowd: list[int], kind: type) -> Iterator[Group]:
        """A blueprint has at least as much left to give as anything that was made from it."""
        world = self._world
        blueprints = list(map(world.blueprint_of.__getitem__, crowd))
        samples = dict(zip(blueprints, crowd, strict=True))
        for blueprint, count in Counter(blueprints).items():
            if kind not in blueprint.components:
                yield from ((self.thing(e), 1) for e in crowd if world.blueprint_of[e] is blueprint)
            elif self._has_changed_team(samples[blueprint], blueprint):
                parts = {k: each for k, each in blueprint.components.items() if k is not Team}
                yield Blueprint(blueprint.prefab, parts), count
            else:
                yield blueprint, count

    def _has_changed_team(self, entity: int, blueprint: Blueprint) -> bool:
        """As a shot does. One with no team is taken to harm all."""
        return self._world.find(entity, Team) != blueprint.components.get(Team)
