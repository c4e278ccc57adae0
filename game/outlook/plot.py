"""What the words of a level's rules say that they need and do."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from game.engine.registry import Registry
from game.engine.trait_table import Failure
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.model import Level
from game.level.rules import Clause, Rule
from game.systems.rules import RuleState

T = TypeVar("T")
_NOTHING = Does()


class Step(NamedTuple):
    """One rule. A condition that does not say what it needs may hold at any time."""

    number: int  # its index
    rule: Rule
    needs: list[tuple[Clause, Needs]]  # of the conditions that must hold
    does: list[tuple[Clause, Does]]  # of the effects that the tools have to reckon with
    matters: bool  # it does more than show or sound, or another rule waits for it
    unless: list[Needs]  # of the conditions that must not hold

    @property
    def loses(self) -> bool:
        return any(each.loses for _, each in self.does)


_PLOTS: WeakKeyDictionary[Level, list[Step]] = WeakKeyDictionary()


def plot_of(level: Level, registry: Registry) -> list[Step]:
    """It is worked out once for a level, which has the one registry that it was read with."""
    if level not in _PLOTS:
        _PLOTS[level] = [
            _step(level, registry, number, rule) for number, rule in enumerate(level.rules)
        ]
    return _PLOTS[level]


def steps_to_come(world: World) -> Iterator[Step]:
    """Of those that matter, the ones that may yet fire or are waiting to go on."""
    state = world.resource(RuleState)
    done = state.fired - {number for _, number, _ in state.paused}
    for step in plot_of(world.level, world.registry):
        if step.matters and (step.number not in done or step.rule.recurs):
            yield step


def can_be_won_by_rule(level: Level, registry: Registry) -> bool:
    return any(each.wins for step in plot_of(level, registry) for _, each in step.does)


def _step(level: Level, registry: Registry, number: int, rule: Rule) -> Step:
    needs, does, unless = [], [], []
    for clause in rule.conditions:
        test, info = registry.conditions[clause.word.name]
        if info.needs and not clause.is_negated:
            needs.append((clause, _ask(registry, test.mod, info.needs, clause, Needs)))
        elif info.needs:
            unless.append(_ask(registry, test.mod, info.needs, clause, Needs))
    for clause in rule.effects:
        act, function = registry.effects[clause.word.name]
        if function and (deed := _ask(registry, act.mod, function, clause, Does)) != _NOTHING:
            does.append((clause, deed))
    only_shows = all(each.word.is_look or each.word.is_pause for each in rule.effects)
    matters = not only_shows or ("rule", rule.settings.name) in level.names_used
    return Step(number, rule, needs, does, matters, unless)


def _ask(
    registry: Registry, mod: str, function: Callable[[Any], T], clause: Clause, kind: type[T]
) -> T:
    """It fails as a trait's function does."""
    try:
        if not isinstance(answer := function(clause.value), kind):
            raise TypeError(f"it must return a {kind.__name__}, not {answer!r}")
    except Exception as error:
        registry.traits.failures.setdefault(mod, Failure(mod, function, error))
        return kind()
    return answer
