"""Which components have which traits. One declaration serves blueprints and entities alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from game.ecs.entities import Archetype
from game.ecs.queries import Queries
from game.engine.traits import FIXED_FIELDS, Supplies, Trait
from game.util.kernel_types import Flags

R = TypeVar("R")
T = TypeVar("T", bound=Trait)


class Declaration(NamedTuple):
    mod: str
    kind: type
    fixed: dict[str, Any]  # the trait's fields that are the same for every component
    readers: dict[str, Callable[[Any], Any]]  # the others, as functions of the component


class Failure(NamedTuple):
    mod: str
    function: Callable[..., Any]
    error: Exception


@dataclass
class TraitTable:
    declared: dict[type, list[Declaration]] = field(default_factory=dict)  # by trait
    # A mod's function that raised, by mod. While there is one, nothing is certain.
    failures: dict[str, Failure] = field(default_factory=dict)
    answers: dict[object, tuple[Any, ...]] = field(default_factory=dict)  # of `kinds` and `_read`

    def add(self, mod: str, kind: type, trait: type[Trait], fields: dict[str, Any]) -> None:
        if not (isinstance(trait, type) and issubclass(trait, Trait)):
            raise TypeError(f"a trait is a class such as Harms or Supplies, unlike {trait!r}")
        given = vars(trait(kind, **dict.fromkeys(fields)))  # refuses a wrong name
        readers = {name: each for name, each in fields.items() if _is_function(each)}
        if trait is Supplies and readers.keys() & set(FIXED_FIELDS):
            raise TypeError(f"the {' and '.join(FIXED_FIELDS)} of Supplies cannot be functions")
        fixed = {name: each for name, each in (given | fields).items() if name not in readers}
        self.declared.setdefault(trait, []).append(Declaration(mod, kind, fixed, readers))
        self.answers.clear()

    def drop_supplies(self, goal: str, mod: str) -> None:
        supplies = self.declared.get(Supplies, [])
        supplies[:] = [each for each in supplies if (each.fixed["goal"], each.mod) != (goal, mod)]
        self.answers.clear()

    @staticmethod
    def guarded(mod: str, function: Callable[..., R], fallback: R) -> Callable[..., R]:
        """A goal's function of a stock, which fails as a trait's function does."""

        def call(stock: Any, value: Any) -> R:
            try:
                return function(stock, value)
            except Exception as error:
                stock.traits.failures.setdefault(mod, Failure(mod, function, error))
                return fallback

        return call

    def kinds(self, *traits: type[Trait], **fixed: Any) -> tuple[type, ...]:
        """The components with any of these traits, declared with these fields."""
        question = traits, *fixed.items()
        if question not in self.answers:
            self.answers[question] = tuple(
                each.kind
                for trait in traits
                for each in self.declared.get(trait, ())
                if fixed.items() <= each.fixed.items()
            )
        return self.answers[question]

    def of(self, components: Mapping[type, Any], trait: type[T]) -> list[T]:
        """The traits of this class that a blueprint's components have."""
        return self._read(trait, tuple(components), components.__getitem__)

    def of_entity(self, world: Queries, entity: int, trait: type[T]) -> list[T]:
        return self._read(trait, world.living.get(entity, ()), lambda kind: world.get(entity, kind))

    def each(self, world: Queries, trait: type[T]) -> list[tuple[int, T]]:
        """Every entity that has a trait, with it. For a swarm, use `mask`."""
        return [
            (entity, found)
            for declared in self.declared.get(trait, ())
            for entity, parts in cast(list[Any], world.query(declared.kind))
            if (found := self._built(trait, declared, parts[0]))
        ]

    def values(self, world: Queries, trait: type[Trait], name: str) -> dict[int, Any]:
        """One field of a trait, by entity. For dozens of things it is far quicker than `each`."""
        values: dict[int, Any] = {}
        for declared in self.declared.get(trait, ()):
            if (read := declared.readers.get(name)) is None:
                values |= dict.fromkeys(world.entities_with(declared.kind), declared.fixed[name])
                continue
            try:
                having = cast(list[Any], world.query(declared.kind))
                values |= {entity: read(parts[0]) for entity, parts in having}
            except Exception as error:
                self.failures.setdefault(declared.mod, Failure(declared.mod, read, error))
        return values

    def mask(self, world: Queries, *traits: type[Trait], **fixed: Any) -> Flags:
        """For every row, whether its entity has one of the `kinds`."""
        mask = np.zeros(len(world.entity_at), np.bool_)
        for kind in self.kinds(*traits, **fixed):
            if world.count(kind):
                mask |= world.table(kind).present
        return mask

    def count(self, world: Queries, *traits: type[Trait], **fixed: Any) -> int:
        """An entity counts once for each of the `kinds` that it has."""
        return sum(map(world.count, self.kinds(*traits, **fixed)))

    def _read(self, trait: type[T], kinds: Archetype, get: Callable[[type], Any]) -> list[T]:
        if (own := self.answers.get((trait, kinds))) is None:
            own = tuple(each for each in self.declared.get(trait, ()) if each.kind in kinds)
            self.answers[trait, kinds] = own
        traits = []
        for declared in own:
            if found := self._built(trait, declared, get(declared.kind)):
                traits.append(found)
        return traits

    def _built(self, trait: type[T], declared: Declaration, component: Any) -> T | None:
        fields = declared.fixed.copy()
        for name, reader in declared.readers.items():
            try:
                fields[name] = reader(component)
            except Exception as error:
                self.failures.setdefault(declared.mod, Failure(declared.mod, reader, error))
                return None
        return trait(**fields)


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)
