"""Running a level's [[when]] rules.

A round first tests the rules, and then fires those that are ready, in the file's order. Rounds
follow each other within the tick until one fires nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.rules import Clause
from game.systems.rule_agenda import Agenda
from game.systems.surroundings import standing_still
from game.util import limits
from game.util.errors import LimitError
from game.util.values import clone


@dataclass
class RuleState:
    """Rules go by their index. What they have done shows in the digest, so this need not."""

    fired: set[int] = bookkeeping(set)
    names: set[str] = bookkeeping(set)  # of those
    due: dict[int, int] = bookkeeping(dict)  # of those that hold: the tick to fire in, or _SPENT
    paused: list[tuple[int, int, int]] = bookkeeping(list)  # the tick, the rule, its next effect


_SPENT = -1


def follow_rules(world: World) -> None:
    if not world.level.rules or world.status != "playing":
        return
    state, agenda = world.resource(RuleState), world.memo(Agenda, world.restores)
    world.remove_dead()
    _resume(world, state)
    _run_rounds(world, state, agenda)


def _run_rounds(world: World, state: RuleState, agenda: Agenda) -> None:
    """A longer chain of different rules goes on in the next tick."""
    rules, fired, again = world.level.rules, set[int](), set[int]()
    for number in range(limits.RULE_ROUNDS):
        ready = [each for each in agenda.awake(world) if _is_ready(world, state, agenda, each)]
        if not ready:
            return
        if number >= limits.RULE_ROUNDS // 2:
            again |= fired.intersection(ready)
        fired.update(ready)
        with standing_still(world):
            for index in ready:
                state.fired.add(index)
                if name := rules[index].settings.name:
                    state.names.add(name)
                _act(world, state, index, 0)
        if world.status != "playing":
            return
    if again:
        culprits = " and ".join(rules[index].label for index in sorted(again)[:4])
        raise LimitError(
            f"rules set each other off without end ({culprits}), and passed the limit of "
            f"{limits.RULE_ROUNDS} rounds in a tick. Put a {{ wait = 0.1 }} first in one of them"
        )


def _is_ready(world: World, state: RuleState, agenda: Agenda, index: int) -> bool:
    """It also tells the agenda when to ask again."""
    rule = world.level.rules[index]
    if index in state.fired and not rule.recurs:
        return False
    for clause in rule.conditions:
        if not holds(world, clause):
            state.due.pop(index, None)
            agenda.wait_for(world, index, clause)
            return False
    wait = world.ticks(rule.settings.held or rule.settings.every)
    is_ready = _SPENT < state.due.setdefault(index, world.tick + wait) <= world.tick
    if is_ready and not rule.recurs:
        del state.due[index]
        return True
    if is_ready:
        every = rule.settings.every
        state.due[index] = world.tick + max(world.ticks(every), 1) if every else _SPENT
    for clause in rule.conditions:
        agenda.wait_for(world, index, clause)
    agenda.wait_until(world, index, state.due[index])
    return is_ready


def holds(world: World, clause: Clause) -> bool:
    """A mod's condition that has failed never holds, even under `unless`."""
    hook, _ = world.registry.conditions[clause.word.name]
    answer = world.guard.call(world, hook, _own_copy(clause))
    return bool(answer) != clause.is_negated and hook not in world.guard.switched_off


def _own_copy(clause: Clause) -> object:
    """A mod may change the list or table that it is handed, and the level must stay as it is."""
    return clone(clause.value) if type(clause.value) in (list, dict) else clause.value


def _act(world: World, state: RuleState, index: int, first: int) -> None:
    effects = world.level.rules[index].effects
    for step in range(first, len(effects)):
        clause = effects[step]
        world.guard.call(world, world.registry.effects[clause.word.name][0], _own_copy(clause))
        world.remove_dead()
        if clause.word.is_pause and step + 1 < len(effects):
            if len(state.paused) >= limits.RULES:
                raise LimitError(f"the level passed the limit of {limits.RULES:,} waiting rules")
            state.paused.append((world.tick + max(world.ticks(clause.value), 1), index, step + 1))
            return


def _resume(world: World, state: RuleState) -> None:
    if ready := [each for each in state.paused if each[0] <= world.tick]:
        state.paused = [each for each in state.paused if each[0] > world.tick]
        with standing_still(world):
            for _, index, step in ready:
                _act(world, state, index, step)


def has_fired(world: World, name: str) -> bool:
    """Once a rule of that `name` has fired."""
    return name in world.resource(RuleState).names


def _watch_names(world: World) -> Mapping[str, bool]:
    return dict.fromkeys(world.resource(RuleState).names, True)


def wait(_world: World, _seconds: float) -> None:
    """The effects after it follow this much later, whether or not the conditions still hold."""


def setup(mod: Mod) -> None:
    mod.add_condition(
        "fired",
        has_fired,
        str,
        refers_to="rule",
        needs=lambda name: Needs(made=[("rule", name)]),
        watches=_watch_names,
    )
    mod.add_effect(
        "wait",
        wait,
        float,
        unit="s",
        low=0,
        high=limits.DURATION,
        is_pause=True,
        does=lambda _: Does(),
    )
    mod.add_system(follow_rules, Phase.SPAWN, before="end_level")
