"""All that some rules may do, put together for a `Stock`."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any, NamedTuple

from game.components import Player, Tag
from game.ecs.entities import Blueprint
from game.ecs.fields import is_look
from game.engine.registry import Registry
from game.engine.traits import ComesBack
from game.engine.words import Does
from game.level.changing import changed
from game.level.model import Level
from game.level.problems import Place
from game.level.rules import PLAYERS
from game.outlook.plot import Step


class Arrival(NamedTuple):
    blueprint: Blueprint
    number: float  # of them
    does: Does
    place: Place


class Deeds:
    def __init__(self, level: Level, registry: Registry, steps: Iterable[Step]) -> None:
        self._level, self._registry = level, registry
        self.opened: set[tuple[type, str]] = set()
        self.arrivals: list[Arrival] = []
        self.gifts: list[Mapping[str, Any]] = []
        self.meddled: set[str] = set()  # the tags of what may be changed, moved or removed
        self.moves: list[Does] = []
        self.layings: list[Does] = []
        self.goals: set[str] = set()  # that may be met in ways of their own
        self.wins = False
        self._retags = False
        for step in steps:
            for clause, does in step.does:
                self._add(does, inf if step.rule.recurs else 1, clause.place)

    def _add(self, does: Does, times: float, place: Place) -> None:
        self.opened.update(does.opens)
        self.wins |= does.wins
        if does.amount > 0:
            self.goals.add(does.goal)
        if does.lays:
            self.layings.append(does)
        if does.moves:
            self.moves.append(does)
        if does.ends or does.moves:
            self.meddled.add(does.tag)
        if prefab := self._level.prefabs.get(does.spawns):
            made = changed(self._registry.definitions, prefab, does.components, does.tag)
            self.arrivals.append(Arrival(made, does.count * times, does, place))
        else:
            self.add_gifts(does)

    def add_gifts(self, does: Does) -> None:
        """Those of a `change`, unless they only show."""
        kinds = {self._registry.definitions.components.get(name) for name in does.components}
        if does.spawns or all(kind is None or is_look(kind) for kind in kinds):
            return
        self.gifts.append(does.components)
        self.meddled.add(does.tag)
        self._retags |= Tag in kinds
        if does.tag != PLAYERS and not kinds.isdisjoint(self._registry.traits.kinds(ComesBack)):
            self.goals.update(self._registry.goals)

    def may_be_among(self, thing: Blueprint, tags: set[str]) -> bool:
        """Whether it has one of these tags, or a rule may give it one."""
        tag, is_player = thing.components.get(Tag), Player in thing.components
        if self._retags and (tag or is_player):
            return bool(tags)
        return (tag is not None and tag.name in tags) or (is_player and PLAYERS in tags)

    def meddles_with(self, thing: Blueprint) -> bool:
        return bool(self.meddled) and self.may_be_among(thing, self.meddled)
