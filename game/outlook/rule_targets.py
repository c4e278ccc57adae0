"""What a player can do just now to set off the rules that matter, and how far those have got."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from game.components import Health
from game.ecs.fields import settings_of
from game.engine.registry import BUILT_IN
from game.engine.traits import Opens, Supplies
from game.engine.words import Needs
from game.engine.world import World
from game.level.rule_names import referred_to
from game.level.rules import PLAYERS, Cell, Name
from game.outlook.plot import Step, steps_to_come
from game.systems.rules import RuleState, holds
from game.systems.tags import tagged
from game.systems.zones import area_of, cells_of

_MOST_STEPS = 128  # later ones wait their turn
_MOST_THINGS = 48  # of one condition
_MOST_SPOTS = 12  # of one rectangle
_LARGEST_TRAP = 1024  # tiles
_BEAT = 2.0  # s of waiting that count as progress
_LONGEST_WAIT = 180.0  # s, for what may come with time


@dataclass
class Errand:
    """What would set off one rule."""

    step: Step
    is_new: bool  # it has never fired
    touch: list[int] = field(default_factory=list)
    harm: list[int] = field(default_factory=list)
    spots: list[Cell] = field(default_factory=list)


def errands(world: World) -> Iterator[Errand]:
    """Rules that wait for other rules are left out. A zone comes last, as one must stay in it."""
    fired = world.resource(RuleState).fired
    for step in _steps(world):
        unmet = [needs for clause, needs in step.needs if not holds(world, clause)]
        if step.loses or any(needs.made and not needs.is_timed for needs in unmet):
            continue
        errand = Errand(step, step.number not in fired)
        for needs in unmet:
            _add_things(world, needs, errand)
        if not (errand.touch or errand.harm) and (unmet or errand.is_new):
            zones = (each.zone for _, each in step.needs if each.zone and each.tag == PLAYERS)
            errand.spots = [spot for zone in zones for spot in _spots_in(world, zone)]
        yield errand


def traps(world: World) -> list[Cell]:
    """The tiles on which a player would lose the level."""
    return [
        cell
        for step in _steps(world)
        if step.loses
        for entering, needs in step.needs
        if needs.zone and needs.tag == PLAYERS
        if area_of(world.level, needs.zone) <= _LARGEST_TRAP
        if all(holds(world, each) for each in step.rule.conditions if each is not entering)
        for cell in cells_of(world.level, needs.zone)
    ]


def progress_of_rules(world: World) -> Hashable:
    """Equal for moments in which the rules stand alike. While one only waits, time counts."""
    if not world.level.rules:
        return None
    state, readings, is_waiting = world.resource(RuleState), list[Hashable](), False
    for step in _steps(world):
        is_new = step.number not in state.fired
        if step.loses or (step.rule.recurs and not is_new):
            continue
        unmet = [(clause, needs) for clause, needs in step.needs if not holds(world, clause)]
        is_waiting |= not is_new or step.number in state.due
        is_waiting |= any(needs.seconds for _, needs in unmet)
        is_waiting |= any(needs.is_timed for _, needs in unmet) and world.time < _LONGEST_WAIT
        for clause, _ in unmet:
            test, info = world.registry.conditions[clause.word.name]
            if info.watches and test.mod == BUILT_IN:
                reading = info.watches(world)
                readings += [reading.get(name) for _, name in referred_to(clause) or [("", "")]]
    return frozenset(state.fired), tuple(readings), is_waiting and world.time // _BEAT


def _steps(world: World) -> Iterator[Step]:
    return islice(steps_to_come(world), _MOST_STEPS)


def _add_things(world: World, needs: Needs, errand: Errand) -> None:
    traits = world.registry.traits
    for by, targets in ("touch", errand.touch), ("death", errand.harm):
        if needs.goal:
            targets += world.entity_at[
                traits.mask(world, Supplies, goal=needs.goal, by=by)
            ].tolist()
    if (tag := needs.hunts or (needs.ends and needs.tag)) and tag != PLAYERS:
        for thing in tagged(world, tag)[:_MOST_THINGS]:
            (errand.harm if world.has(thing, Health) else errand.touch).append(thing)
    elif needs.zone and needs.tag != PLAYERS:
        errand.touch += tagged(world, needs.tag)[:_MOST_THINGS]
    for entity, opener in traits.each(world, Opens) if needs.worked else ():
        is_idle = opener.names and opener.by not in ("carrier", "itself")
        if is_idle and _defines(world.get(entity, opener.kind), needs.worked):
            errand.touch.append(entity)


def _defines(component: object, names: Sequence[Name]) -> bool:
    kind: type = type(component)
    fields = settings_of(kind).values()
    return any((each.about.defines, getattr(component, each.name)) in names for each in fields)


def _spots_in(world: World, zone: str) -> Iterator[Cell]:
    for part in world.level.zones[zone]:
        cells = islice(part.cells(), _LARGEST_TRAP)
        floor = [cell for cell in cells if not world.tiles.is_solid(*cell)]
        yield from floor[:: len(floor) // _MOST_SPOTS + 1]
