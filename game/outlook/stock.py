"""What is in a level and what may come of it. It errs on the side of plenty."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any, TypeVar

from game.components import Collider, Player, Velocity
from game.ecs.entities import Blueprint
from game.engine.registry import Registry
from game.engine.traits import (
    Becomes,
    Borrows,
    ComesBack,
    Gives,
    Leaves,
    Makes,
    Morphs,
    Shoots,
    Supplies,
    Trait,
    Unlocks,
)
from game.level.model import Level
from game.outlook.deeds import Arrival, Deeds

C = TypeVar("C")
T = TypeVar("T", bound=Trait)
Group = tuple[Blueprint, int]  # so many that are alike
NEW_BODIES = (Becomes, Morphs, Unlocks)
SOURCES = (Makes, Shoots, Gives, Borrows, *NEW_BODIES, ComesBack)  # through these, more may come


class Gift(Blueprint):
    """The components that a body may gain. Fields that are not given are the body's own."""


def part(blueprint: Blueprint, kind: type[C]) -> C | None:
    return blueprint.components.get(kind)


def meets_walls(blueprint: Blueprint) -> bool:
    body = part(blueprint, Collider)
    return body is not None and body.on_wall != "pass"


def moves(blueprint: Blueprint) -> bool:
    return Velocity in blueprint.components


class Stock(ABC):
    """What a level holds or may yet get, for a goal's `needs` and `check`."""

    def __init__(self, level: Level, registry: Registry, deeds: Deeds) -> None:
        self.level = level  #: The Level as it began.
        self.registry, self.traits = registry, registry.traits
        self.deeds, changes = deeds, registry.changes()  # of the rules, and of the mods' code
        self.changes = replace(changes, goals=(*changes.goals, *deeds.goals))
        self._maker = Blueprint()
        self._children: dict[Blueprint, list[tuple[Blueprint, float]]] = {}
        self._families: dict[Blueprint, list[Blueprint]] = {}
        self._any_has: dict[object, bool] = {}
        self._supplies: dict[tuple[Blueprint, str], float] = {}

    @abstractmethod
    def present(self, *kinds: type) -> Iterator[Group]:
        """The things that are there now, and have any of these components."""

    @property
    @abstractmethod
    def has_harmful_ground(self) -> bool: ...

    def of(self, thing: Blueprint, trait: type[T]) -> list[T]:
        return self.traits.of(thing.components, trait)

    def has(self, thing: Blueprint, *traits: type[Trait], **fixed: Any) -> bool:
        return not thing.components.keys().isdisjoint(self.traits.kinds(*traits, **fixed))

    def roots(self, *kinds: type) -> Iterator[Group]:
        """Those `present`, and all from which more may come, mods' code and rules among them."""
        yield from self.present(*self.traits.kinds(*SOURCES), *kinds)
        yield from ((each, 1) for each in self.unseen_makers)

    @cached_property
    def unseen_makers(self) -> list[Blueprint]:
        """One, if any, that stands for the mods' code and the rules. It makes things anywhere."""
        prefabs = self.level.prefabs
        made = [(prefabs[name], inf) for name in self.changes.spawns if name in prefabs]
        made += [(each.blueprint, each.number) for each in self.arrivals_anywhere()]
        made += [(self._gift(each), inf) for each in self.deeds.gifts]
        self._children[self._maker] = made
        return [self._maker] if made else []

    def arrivals_anywhere(self) -> list[Arrival]:
        """Those of the things that rules spawn whose place is not taken into account."""
        return self.deeds.arrivals

    def possible(self, *kinds: type) -> Iterator[Blueprint]:
        """All that is there or may come, and has any of these components."""
        for root, _ in self.roots(*kinds):
            for each in self.family(root):
                if not each.components.keys().isdisjoint(kinds):
                    yield each

    def any_has(self, *traits: type[Trait]) -> bool:
        if traits not in self._any_has:
            self._any_has[traits] = any(self.possible(*self.traits.kinds(*traits)))
        return self._any_has[traits]

    def every(self, kind: type[C]) -> list[C]:
        """The components of this kind on all that is there or may come."""
        return [each.components[kind] for each in self.possible(kind)]

    def may_gain(self, kind: type) -> bool:
        """Whether a pickup may give this component, or change its fields."""
        return any(isinstance(each, Gift) for each in self.possible(kind))

    def children(self, thing: Blueprint) -> list[tuple[Blueprint, float]]:
        """What it may make, fire, give or turn a player into, and how many of each."""
        if thing not in self._children and not self.has(thing, *SOURCES):
            return []
        if thing not in self._children:
            made = [each for makes in self.of(thing, Makes) for each in makes.things]
            made += [(each.prefab, -1) for each in self.of(thing, Shoots)]
            made += [(each, -1) for each in self.bodies_from(thing)]
            made += [(each, -1) for each in self._husks_from(thing)]
            made += [(self._gift(each), -1) for each in self.gifts(thing)]
            self._children[thing] = [
                (child, inf if count < 0 else count)
                for name, count in made
                if count and (child := self.level.prefabs.get(name) if type(name) is str else name)
                if isinstance(child, Blueprint)
            ]
        return self._children[thing]

    def bodies_from(self, thing: Blueprint) -> list[Blueprint]:
        """Those that it may turn a player into: as a pad, a pickup, or the player's own forms."""
        names = [each.prefab for each in self.of(thing, Becomes)]
        names += [name for each in self.of(thing, Morphs) for name in each.prefabs]
        names += [name for each in self.of(thing, Unlocks) for name in each.prefabs]
        return [self.level.prefabs[name] for name in names if name in self.level.prefabs]

    def _husks_from(self, thing: Blueprint) -> list[str]:
        if not (any(each.sheds for each in self.of(thing, Morphs)) or self.has(thing, Unlocks)):
            return []
        bodies = thing, *self.bodies_from(thing)
        leavings = [each for body in bodies for each in self.of(body, Leaves)[:1]]
        return [name for each in leavings for name in (each.prefab, each.segment) if name]

    def gifts(self, thing: Blueprint) -> list[Mapping[str, Any]]:
        """What it may merge over a body: by name, fields or a whole component, or else none."""
        if thing is self._maker:
            return self.deeds.gifts
        gifts = [each.components for each in self.of(thing, Gives)]
        return gifts + [each for loans in self.of(thing, Borrows) for each in loans.before]

    def _gift(self, table: Mapping[str, Any]) -> Gift:
        kinds = self.registry.definitions.components
        gift = Gift()
        for name, given in table.items():
            if isinstance(given, kinds.get(name, ())):
                gift.components[kinds[name]] = given
            elif isinstance(given, dict) and name in kinds:
                with suppress(TypeError, ValueError):  # it is whole only once merged
                    gift.components[kinds[name]] = kinds[name](**given)
        return gift

    def family(self, thing: Blueprint) -> list[Blueprint]:
        """Itself, its children, theirs, and so on."""
        if thing not in self._families:
            family, seen = [thing], {thing}
            for member in family:
                for child, _ in self.children(member):
                    if child not in seen:
                        seen.add(child)
                        family.append(child)
            self._families[thing] = family
        return self._families[thing]

    def supply(self, thing: Blueprint, goal: str) -> float:
        """At most how much one thing, with all that may come of it, brings to a goal."""
        if (thing, goal) not in self._supplies:
            # What makes its own like, however indirectly, meets this figure on the way.
            own = [self._amount(each, goal) for each in self.family(thing)]
            total = self._supplies[thing, goal] = inf if any(own) else 0.0
            if total:
                children = ((self.supply(child, goal), n) for child, n in self.children(thing))
                total = own[0] + sum(each * count for each, count in children if each)
                for returns in self.of(thing, ComesBack):
                    total *= inf if returns.times < 0 else 1 + returns.times
            self._supplies[thing, goal] = total
        return self._supplies[thing, goal]

    def may_bring_more(self, goal: str) -> bool:
        """Whether anything that supplies a goal may yet be made, or come back."""
        return any(self.supply(each, goal) > self._amount(each, goal) for each, _ in self.roots())

    def _amount(self, thing: Blueprint, goal: str) -> float:
        amounts = [
            max(each.amount, 0)
            for each in self.of(thing, Supplies)
            if each.goal == goal and (each.by != "knockout" or self._has_rivals)
        ]
        return inf if amounts and isinstance(thing, Gift) else sum(amounts)

    @cached_property
    def _has_rivals(self) -> bool:
        """A body that a pad hands over has no Player of its own, so it is none."""
        return sum(count for _, count in self.present(Player)) > 1 or any(
            Player in each.components for root, _ in self.roots() for each in self.family(root)[1:]
        )

    def total(self, goal: str, enough: float = inf) -> float:
        """At most how much can still be had for a goal. It stops counting at `enough`."""
        total = 0.0
        for thing, count in self.roots(*self.traits.kinds(Supplies, goal=goal)):
            if (total := total + self.supply(thing, goal) * count) >= enough:
                break
        return total

    def needed(self, goal: str) -> float:
        """How much supply a goal takes. It is 0 for one that a mod may meet in its own way."""
        needs, value = self.registry.goal_info[goal].needs, self.level.goal[goal]
        if goal in self.changes.goals or not self.traits.kinds(Supplies, goal=goal):
            return 0
        if needs:
            return needs(self, value)
        return float(value) if isinstance(value, int | float) else 0
