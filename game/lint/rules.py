"""Names in rules that mean nothing, and rules that can never fire.

Rules are let in one after another, each once the level as it then stands allows its conditions.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

from game.components import Collider, Health, Lifetime, StayNearMap, Tag
from game.ecs.entities import Blueprint
from game.ecs.fields import is_look, settings_of
from game.engine.registry import Registry
from game.engine.traits import Blocks, Gives, Opens, Supplies
from game.engine.words import Needs
from game.level.model import Level, Spawn
from game.level.play import PLACING, Play
from game.level.problems import Severity
from game.level.rule_names import defined_by_rule, defined_by_thing, defined_names, referred_to
from game.level.rules import PLAYERS, Name
from game.level.values import quoted
from game.lint.access import Access
from game.lint.issue import LintIssue
from game.lint.things import Things
from game.outlook.plot import Step, plot_of
from game.outlook.stock import moves
from game.util.errors import unknown

_MOST_WORK = 8_000_000  # tiles and things, over all explorations; after that every rule may fire
_LEAST_WORK = 100_000  # that one is taken to cost
_MOST_TESTS = 200_000  # of rules, likewise
_MOST_UNKNOWN = 20  # names; a suggestion among thousands takes a while
_INSET = 0.25  # tiles, so that a zone is not touched from the tiles beside it


class Followed(NamedTuple):
    things: Things  # with all that the rules which can fire do
    access: Access
    issues: list[LintIssue]  # about the others


def follow_rules(level: Level, registry: Registry) -> Followed:
    waiting, firing, made = plot_of(level, registry), list[Step](), set[Name]()
    scene, work, tests = _Scene(Things(level, registry), made), 0, 0
    while waiting:
        tests += len(waiting)
        is_unsure = not registry.changes().are_known or work > _MOST_WORK or tests > _MOST_TESTS
        ready = [each for each in waiting if is_unsure or not scene.hindrance(each)]
        if not ready:
            break
        numbers = {each.number for each in ready}
        firing, waiting = firing + ready, [each for each in waiting if each.number not in numbers]
        for each in ready:
            made.update(defined_by_rule(each.rule, registry.definitions.components))
        if any(each.does for each in ready):
            scene = _Scene(Things(level, registry, firing), made)
            work += max(level.tiles.size + 100 * (len(level.spawns) + len(firing)), _LEAST_WORK)
    return Followed(scene.things, scene.access, list(_idle(scene, waiting)))


def _idle(scene: "_Scene", steps: list[Step]) -> Iterator[LintIssue]:
    things = scene.things
    has_goal = not all(things.registry.goal_info[name].is_limit for name in things.level.goal)
    for step in steps:
        message = f"{step.rule.label} can never fire: {scene.hindrance(step)}."
        if any(does.wins for _, does in step.does) and not (has_goal or things.deeds.wins):
            yield LintIssue(step.rule.place, "error", f"{message} So the level cannot be won.")
        else:
            yield LintIssue(step.rule.place, "warning", message)


class _Scene:
    """The level with what some rules do. `made` has the names that those define."""

    def __init__(self, things: Things, made: set[Name]) -> None:
        self.things, self.access, self._made = things, Access(things), made
        self._mods_have_code = bool(things.registry.mods_with_code())  # it may give any name
        self._supply, self._closed = cache(self.access.supply), cache(self._why_closed)
        self._lasting = cache(self._why_lasting)

    def hindrance(self, step: Step) -> str:
        """Why it cannot fire, or ""."""
        conditions = step.rule.conditions
        for clause in (each for each in conditions if each.is_negated):
            if any(e[:2] == clause[:2] and not e.is_negated for e in conditions):
                return f"it asks for {clause.word.name} and, under unless, for the opposite"
        return next(filter(None, (self._lack(needs) for _, needs in step.needs)), "")

    def _lack(self, needs: Needs) -> str:
        things = self.things
        if needs.seconds > (limit := things.level.goal.get("time_limit", inf)) + 1:
            return f"the time limit of {limit:g} s runs out first"
        is_counted = (
            needs.goal in things.registry.goal_info and needs.goal not in things.changes.goals
        )
        if is_counted and (supply := self._supply(needs.goal)) < needs.amount:
            name = things.registry.goal_info[needs.goal].things
            return f"it takes {needs.amount:g}, and the {name} within reach can give {supply:g}"
        if needs.tag == PLAYERS and needs.zone and (obstacle := self._closed(needs.zone)):
            return f"no player can get into the zone {quoted(needs.zone)}: {obstacle}"
        return "" if self._mods_have_code else self._lack_of_names(needs)

    def _lack_of_names(self, needs: Needs) -> str:
        for kind, name in needs.worked:
            if (kind, name) not in self._usable:
                return f"nothing can get to a {kind} named {quoted(name)}"
        for kind, name in needs.made:
            if (kind, name) not in self._made:
                return (
                    f"it waits for the {kind} {quoted(name)}, which no rule that can fire sets off"
                )
        if needs.tag in ("", PLAYERS):
            return ""
        if ("tag", needs.tag) not in self._made and needs.tag not in self._tags:
            return f"nothing ever has the tag {quoted(needs.tag)}"
        return self._lasting(needs.tag, needs.ends_all) if needs.ends else ""

    @cached_property
    def _usable(self) -> set[Name]:
        return {name for thing in self.access.usable() for name in defined_by_thing(thing)}

    @cached_property
    def _tags(self) -> dict[str, list[Blueprint]]:
        tags: dict[str, list[Blueprint]] = {}
        for thing in dict.fromkeys(self.things.possible(Tag)):
            tags.setdefault(thing.components[Tag].name, []).append(thing)
        return tags

    def _why_closed(self, zone: str) -> str:
        size, obstacle = self.things.tile_size, ""
        for left, top, width, height in (
            each.rect for each in self.things.level.zones.get(zone, ())
        ):
            box = Collider(width=(width - 2 * _INSET) * size, height=(height - 2 * _INSET) * size)
            x, y = (left + width / 2) * size, (top + height / 2) * size
            if not (
                obstacle := self.access.obstacle(Spawn(Blueprint(None, {Collider: box}), x, y, ()))
            ):
                break
        return obstacle

    def _why_lasting(self, tag: str, must_all_go: bool) -> str:
        things, kinds = self.things, self._tags.get(tag, [])
        causes = [self._why_it_lasts(each) if each in things.at_start else "" for each in kinds]
        if not (any(causes) and (must_all_go or (all(causes) and ("tag", tag) not in self._made))):
            return ""
        return f"a thing with the tag {quoted(tag)} {next(filter(None, causes))}"

    def _why_it_lasts(self, thing: Blueprint) -> str:
        things, harm, has = self.things, self.access.harm, thing.components
        if Lifetime in has or harm.perishes(thing):
            return ""
        if all(kind in (*PLACING, Collider, Tag) or is_look(kind) for kind in has):
            return "can be neither taken nor harmed"
        is_taken = things.has(thing, Gives, Opens, Blocks) or things.has(
            thing, Supplies, by="touch"
        )
        if Health in has and not (is_taken or harm.can_kill(thing) or StayNearMap in has):
            return "cannot be harmed by anything here"
        if moves(thing) or (Health in has and harm.can_kill_unaided(thing)):
            return ""
        is_closed_off = any(self.access.obstacle(e, Health in has) for e in things.groups[thing])
        return "cannot be reached" if is_closed_off else ""


def unknown_names(things: Things) -> Iterator[LintIssue]:
    level, components = things.level, things.registry.definitions.components
    if not level.rules:
        return
    prefabs = Play(level, components).prefabs_in_use() | (
        level.prefabs.keys() & things.changes.spawns
    )
    known, left = defined_names(level, components, prefabs), _MOST_UNKNOWN
    for thing in things.unseen_makers + list(things.groups):
        for kind, name in (
            each for made in things.family(thing) for each in defined_by_thing(made)
        ):
            known.setdefault(kind, set()).add(name)
    severity: Severity = "warning" if things.registry.mods_with_code() else "error"
    for clause in (each for rule in level.rules for each in (*rule.conditions, *rule.effects)):
        for kind, name in referred_to(clause):
            if kind != "tile" and name not in known.get(kind, ()) and (left := left - 1) >= 0:
                message = unknown(kind, name, sorted(known.get(kind, ())))
                yield LintIssue(
                    clause.place, severity, message + _mix_up(things, kind, name, known)
                )


def _mix_up(things: Things, kind: str, name: str, known: dict[str, set[str]]) -> str:
    """Says so if the name is one of another kind, as when a door has only been given a tag."""
    others = [each for each, names in sorted(known.items()) if name in names]
    others += ["prefab"] * (name in things.level.prefabs)
    ways = [
        f"{component} = {{ {field.name} = {quoted(name)} }}"
        for component, declared in things.registry.definitions.components.items()
        for field in settings_of(declared).values()
        if field.about.defines == kind
    ]
    if not (others and ways):
        return ""
    way = f"tag = {quoted(name)}" if kind == "tag" else ways[0]
    return f" {quoted(name)} is only a {others[0]}: give the thing {way}."
