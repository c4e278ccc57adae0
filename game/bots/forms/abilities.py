"""What each of a player's forms is good for, going by its traits."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from game.bots.body import steering_in
from game.components import Collider, Friction, Motor, Trail, Velocity
from game.ecs.entities import Blueprint
from game.engine.traits import (
    Attracts,
    HasSpecial,
    Hovers,
    Leaves,
    Morphs,
    Opens,
    Shoots,
    Shoves,
    Straddles,
    Unlocks,
)
from game.engine.world import World


class Form(NamedTuple):
    number: int  # as in `morph(N)`
    blueprint: Blueprint
    shape: Collider
    pace: float  # px/s
    flies: bool
    span: float  # px of harmful ground that it can cross
    hover: float  # the same, if it flies
    shoots: bool
    rams: bool
    pushes: bool
    has_special: bool
    skin: float  # px of trail that it leaves
    leaves_a_weight: bool
    leaves_a_sentry: bool
    leaves_a_lure: bool
    leaves_a_rider: bool  # that a belt would carry

    @property
    def is_nimble(self) -> bool:
        """It stands still and turns on the spot, and leaves nothing long or rolling behind."""
        return not (self.rams or self.skin or self.flies)

    @property
    def dashes(self) -> bool:
        return self.is_nimble and self.has_special


class FormChoice:
    """Some forms, by what they are good for."""

    def __init__(self, forms: list[Form]) -> None:
        self.all = forms
        self.nimble = [each for each in forms if each.is_nimble]
        self.dashing = [each for each in forms if each.dashes]
        self.ramming = [each for each in forms if each.rams]
        self.shooting = [each for each in forms if each.shoots]
        self.with_skin = [each for each in forms if each.skin]
        self.bridging = [each for each in self.with_skin if each.span]
        self.with_decoy = [each for each in forms if each.leaves_a_lure]

    def that(self, suits: Callable[[Form], object]) -> list[Form]:
        return list(filter(suits, self.all))


def has_forms(world: World) -> bool:
    """Whether a player can change form, or may come to."""
    return world.registry.traits.count(world, Morphs, Unlocks) > 0


def morphing_of(world: World, body: int) -> Morphs | None:
    """None unless it can change now."""
    return next((each for each in world.traits_of(body, Morphs) if each.times), None)


def forms_of(world: World, morphs: Morphs) -> list[Form]:
    named = enumerate(map(world.level.prefabs.get, morphs.prefabs), start=1)
    return [_form(world, number, each, morphs) for number, each in named if each]


def _form(world: World, number: int, blueprint: Blueprint, morphs: Morphs) -> Form:
    parts, traits = blueprint.components, world.registry.traits
    trail = parts.get(Trail)
    length = (
        morphs.lengths.get(blueprint.prefab or "", trail.length) * trail.spacing if trail else 0.0
    )
    leaves = next(iter(traits.of(parts, Leaves)), None) if morphs.sheds else None
    husk = world.level.prefabs.get(leaves.prefab, Blueprint()).components if leaves else {}
    steers = steering_in(world, blueprint)
    pace = float(steers.cornering * steers.speed)
    return Form(
        number,
        blueprint,
        parts.get(Collider) or Collider(on_wall="pass"),
        pace,
        flies=Friction not in parts,
        span=length if traits.of(parts, Straddles) else 0.0,
        hover=min((it.seconds for it in traits.of(parts, Hovers)), default=inf) * pace,
        shoots=bool(traits.of(parts, Shoots)),
        rams=any(each.speed for each in traits.of(parts, Opens)),
        pushes=all(each.is_able for each in traits.of(parts, Shoves)),
        has_special=bool(traits.of(parts, HasSpecial)),
        skin=length if leaves and leaves.segment else 0.0,
        leaves_a_weight=any(kind in husk for kind in (Velocity, Friction, Motor)),
        leaves_a_sentry=bool(traits.of(husk, Shoots)),
        leaves_a_lure=bool(traits.of(husk, Attracts)),
        leaves_a_rider=Friction in husk,
    )
