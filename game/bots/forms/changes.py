"""When to change form. Each form has a distance field, and a change leads from one to another.

After the Nth round of flooding, a form's field holds the shortest ways with at most N changes.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.bots import flow_field
from game.bots.body import SPANNING_COST, describe_shape
from game.bots.forms.abilities import Form, forms_of, morphing_of
from game.bots.measures import point_of
from game.bots.perception import Perception
from game.bots.planner_types import FAR, GOAL, SOLID, THING, Bodies, FlowField, Things
from game.bots.puzzles.guide import crate_tiles
from game.bots.routes import Avoid, Route, Routes, Way, portals_among
from game.bots.strengths import Strength
from game.bots.targets import OPENS, ROAMS, WINS, shut_doors
from game.components import Position
from game.engine.traits import Belongs, Morphs, Movable, Opens, Shoves
from game.engine.world import World
from game.util.kernel_types import Floats, Ints

_FREE_CHANGE, _DEAR_CHANGE = 90.0, 600.0  # px of route, where there is no count and where there is
_BURN_COST = 60.0  # a px; so that one tile of lava is dearer than a change
# A px through a crate. Even a form that cannot push is led up to it, if nothing else leads on.
_SHOVE_COST, _CRATE_COST = 15.0, 80.0
_PACE = 150.0  # px/s, at which a px counts as one
_ROUNDS = 16
_STALE_AFTER, _SOONEST = 3.0, 0.25  # s
_TIE = 2.0  # px
_NODES_A_STEP = 4000  # of a strength's share, for each step of the work that it does in a tick
_FLOODING, _PERCEIVING = 1, 2  # the effort of a step
_MOST_STEPS = 4  # so that no tick is long
Landmarks = Callable[[Form], Things]  # what a form's routes lead to, and what they go round


@dataclass(frozen=True)
class FormPlan:
    """For the form that the body has. The arrays are by node."""

    prefab: str | None
    field: FlowField
    unchanged: Floats  # the distance without any change
    changed: Floats  # the distance with a change just there
    numbers: Ints  # of the form to take there


class _Flood(NamedTuple):
    form: Form
    shape: Bodies
    portals: Things
    field: FlowField


class FormPlanner:
    def __init__(self, strength: Strength) -> None:
        self._strength = strength
        self._routes: list[Routes] = []
        self.forget()

    def forget(self) -> None:
        self._plan: FormPlan | None = None
        self._work: Iterator[int] | None = None
        self._occasion: Hashable = None
        self._begun = 0  # tick

    def advise(
        self, world: World, body: int, way: Way, landmarks: Landmarks, is_thrifty: bool
    ) -> tuple[Way, int]:
        """The way to steer by, and the form to take now or else 0.

        One that `is_thrifty` never changes only to go faster.
        """
        if not (morphs := morphing_of(world, body)):
            self.forget()
            return way, 0
        goal, prefab = way.route.goal, world.prefab_of(body)
        target = (goal.entity, goal.detour) if goal is not None and goal.detour < ROAMS else None
        ways = shut_doors(world), crate_tiles(world), world.tiles.revision
        occasion = target, tuple(morphs.prefabs), ways
        age = (world.tick - self._begun) * world.dt
        is_changed = occasion != self._occasion and age > _SOONEST
        is_other_body = self._occasion is None or (self._plan and self._plan.prefab != prefab)
        if is_other_body or (not self._work and (is_changed or age > _STALE_AFTER)):
            self._occasion, self._begun = occasion, world.tick
            self._plan = None if is_other_body or is_changed else self._plan
            self._work = self._survey(world, body, morphs, landmarks, is_thrifty)
        self.work()
        return self._read(self._plan, world.get(body, Position), way) if self._plan else (way, 0)

    def work(self) -> None:
        for _ in range(min(max(self._strength.flood_nodes // _NODES_A_STEP, 1), _MOST_STEPS)):
            self.step()

    def step(self) -> int:
        """Go on with the survey. Gives the effort that this took, or 0 once it has finished."""
        if not (effort := next(self._work, 0) if self._work else 0):
            self._work = None
        return effort

    @staticmethod
    def _read(plan: FormPlan, at: Position, way: Way) -> tuple[Way, int]:
        node = flow_field.node_for(plan.field, at.x, at.y)
        distance = plan.field.distances[node] if node >= 0 else FAR
        is_the_only_way = distance < way.route.distance - (OPENS - WINS) / 2
        if distance >= ROAMS or not (is_the_only_way or distance < plan.unchanged[node] - _TIE):
            return way, 0
        number = plan.numbers.item(node) if plan.changed[node] <= distance + _TIE else 0
        distance, _, blocker = flow_field.trace_route(plan.field, at.x, at.y)
        return Way(Route(distance, np.zeros(1, THING)[0], blocker), way.terrain, plan.field), number

    def _survey(
        self, world: World, body: int, morphs: Morphs, landmarks: Landmarks, is_thrifty: bool
    ) -> Iterator[int]:
        """It may take many ticks, in which the world goes on. It yields each step's effort."""
        if not world.has(body, Position):
            self._occasion = None
            return
        forms, prefab = forms_of(world, morphs), world.prefab_of(body)
        if prefab not in morphs.prefabs:  # it began as something that it cannot return to
            forms += forms_of(world, Morphs(morphs.kind, [prefab or ""]))
        own = next((n for n, each in enumerate(forms) if each.blueprint.prefab == prefab), None)
        if own is None or len(forms) < 2:
            return
        is_thrifty = is_thrifty or morphs.times > 0 or _is_a_husk_of_use(world)
        if len(self._routes) != len(forms):
            self._routes = [Routes(self._strength) for _ in forms]
        has_a_gun = any(each.shoots for each in forms)  # which is the surer way with a foe
        (x, y), floods = point_of(world, body), []
        for form, routes in zip(forms, self._routes, strict=True):
            if not world.is_alive(body):
                self._occasion = None
                return
            shape = _as_body(form, is_thrifty)
            things = landmarks(form._replace(rams=form.rams and not has_a_gun))
            routes.start_over(Avoid())
            routes.update(world, shape, things, x, y)
            yield _PERCEIVING
            while routes.is_flooding:
                routes.work(world)
                yield _FLOODING
            floods.append(_Flood(form, shape, portals_among(things), routes.field))
        yield from self._join(world, morphs, floods, own, is_thrifty)

    def _join(
        self, world: World, morphs: Morphs, floods: list[_Flood], own: int, is_thrifty: bool
    ) -> Iterator[int]:
        """Let changes lead from field to field, and make the plan for the one at index `own`."""
        unchanged, terrain = floods[own].field.distances.copy(), world.tiles.terrain
        offered, changed = len(morphs.prefabs), np.zeros(0)
        for _ in range(min(morphs.times, _ROUNDS) if morphs.times > 0 else _ROUNDS):
            distances = np.array([each.field.distances for each in floods[:offered]])
            before = changed
            changed = distances.min(axis=0) + (_DEAR_CHANGE if is_thrifty else _FREE_CHANGE)
            if np.array_equal(before, changed):
                break
            for _, shape, portals, field in floods:
                flow_field.offer_changes(terrain, shape, field, changed)
                while not flow_field.flood(
                    terrain, shape, portals, field, self._strength.flood_nodes
                ):
                    yield _FLOODING
                yield _FLOODING
        numbers = np.array([each.form.number for each in floods])[distances.argmin(axis=0)]
        field, prefab = floods[own].field, floods[own].form.blueprint.prefab
        field = field._replace(distances=field.distances.copy(), toward=field.toward.copy())
        self._plan = FormPlan(prefab, field, unchanged, changed, numbers)


def weigh_for_form(world: World, perception: Perception, form: Form) -> None:
    """To stand on a plate is not worth a change, and a crate may give way to the right form."""
    things, traits = perception.things, world.registry.traits
    for entity, opener in traits.each(world, Opens):
        if opener.is_held:
            things["roles"][world.row_of[entity]] &= ~GOAL
    things["cost"][traits.mask(world, Movable)] = _SHOVE_COST if form.pushes else _CRATE_COST


def shoulder_through(world: World, body: int, way: Way, perception: Perception) -> None:
    """Let the look-ahead walk into a crate that the way leads through."""
    crate, can_push = way.route.blocker, all(each.is_able for each in world.traits_of(body, Shoves))
    if can_push and crate in world.row_of and world.traits_of(crate, Movable):
        perception.things["roles"][world.row_of[crate]] &= ~SOLID


def _as_body(form: Form, is_thrifty: bool) -> Bodies:
    return describe_shape(
        form.shape,
        friction=-1.0 if form.flies else 1.0,
        burn_cost=_BURN_COST,
        span=form.span,
        span_cost=SPANNING_COST,
        slowness=0.0 if is_thrifty else _PACE / max(form.pace, 1.0) - 1.0,
    )


def _is_a_husk_of_use(world: World) -> bool:
    """The next one of its form would take it away."""
    traits = world.registry.traits
    return bool(traits.count(world, Belongs) and traits.kinds(Opens)) and any(
        each.by == "itself" for _, each in traits.each(world, Opens)
    )
