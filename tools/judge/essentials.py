"""Is the level's idea needed? With its key taken out, nothing should win it as quickly."""

import re
import tomllib
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from game.bots.following.places import Places
from game.bots.following.run import Run
from game.bots.solving import solve
from game.ecs.entities import Blueprint
from game.engine.commands import (
    BUILT_IN_SPECIAL,
    NO_COMMANDS,
    SPECIAL,
    Command,
    Commands,
    as_command,
)
from game.engine.world import World
from game.level.model import Level
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.systems.seats import body_of, vitals_of
from game.util.errors import GameError
from tools.judge.case import Case, Verdict

_MUCH_SLOWER = 1.5  # times the gold run
_BUTTONS = {"fire": {"fire"}, "special": {SPECIAL, BUILT_IN_SPECIAL}}
Filter = Callable[[Command], Command]


@dataclass(frozen=True, eq=False)
class Lacking(LoadedLevel):
    """A level with something taken out of it, or out of what its players ask for."""

    hears: Filter | None = None

    def new_world(self, seed: int | None = None) -> World:
        world = super().new_world(seed)
        step, hears = world.step, self.hears

        def step_half_deaf(commands: Commands = NO_COMMANDS) -> None:
            assert hears
            step({player: hears(as_command(each)) for player, each in commands.items()})

        if hears:
            vars(world)["step"] = step_half_deaf
        return world

    def reload(self) -> LoadedLevel:
        return self


def needs_its_idea(case: Case) -> Verdict:
    if not case.has_route:
        return Verdict(None, "it has no route")
    if not case.plan.keys:
        return Verdict(False, 'the route needs a line such as "key = shed"')
    verdicts = [_without(case, key) for key in case.plan.keys]
    return Verdict(all(each.passes for each in verdicts), "\n".join(each.text for each in verdicts))


def _without(case: Case, key: str) -> Verdict:
    lacking, slow = without(case.loaded, key), _MUCH_SLOWER * case.gold_seconds
    run = Run(lacking, case.plan)
    if run.finish(lambda: run.world.time > slow).is_won:
        return Verdict(False, f"without {key}, the route still wins, in {run.world.time:.1f} s")
    won = solve(lacking, case.world_seed, case.budget).replay
    if won is None:
        return Verdict(True, f"without {key}, neither the route nor solve wins")
    seconds = won.ticks / case.tick_rate
    text = f"without {key}, solve wins in {seconds:.1f} s, by {_way_of(lacking, won)}"
    return Verdict(seconds >= slow, text)


def _way_of(lacking: LoadedLevel, won: Replay) -> str:
    """A dozen of the tiles that it passed, and its changes of form."""
    world, told, every = lacking.new_world(won.seed), [], max(won.ticks // 12, 1)
    for commands in won:
        form = world.prefab_of(body_of(world) or 0)
        world.step(commands)
        at, now = vitals_of(world, 1), world.prefab_of(body_of(world) or 0)
        if world.tick % every == 0 or now != form:
            told.append(
                "{},{}".format(*world.tiles.cell_at(at.x, at.y)) + f"({now})" * (now != form)
            )
    return " ".join(told[:30])


def without(loaded: LoadedLevel, key: str) -> Lacking:
    parts: dict[str, Any] = {each.name: getattr(loaded, each.name) for each in fields(LoadedLevel)}
    if hears := _filter_for(key):
        return Lacking(**parts, hears=hears)
    try:
        return replace(Lacking(**parts), level=_level_without(loaded, key))
    except ValueError as error:
        raise GameError(f"key = {key}: {error}") from error


def _filter_for(key: str) -> Filter | None:
    if buttons := _BUTTONS.get(key):
        return lambda command: replace(command, buttons=tuple(set(command.buttons) - buttons))
    if form := re.fullmatch(r"morph|(?:form|morph) ([0-9]+)", key):
        return lambda command: (
            replace(command, morph=None) if form[1] in (None, str(command.morph)) else command
        )
    return None


def _level_without(loaded: LoadedLevel, key: str) -> Level:
    level, components = loaded.level, loaded.mods.registry.definitions.components
    if tile := re.fullmatch(r"tile (-?[0-9]+)", key):
        if not (is_key := level.tiles == int(tile[1])).any():
            raise ValueError("the map has no such tile.")
        return replace(level, tiles=np.where(is_key, level.settings.floor, level.tiles))
    key = "Morph.shed = false" if key == "shed" else key
    name, _, setting = key.partition(".")
    if name in components:
        changes = tomllib.loads(setting)
        return _each_blueprint(level, lambda each: _changed(each, components[name], changes))
    world = loaded.new_world()
    places = Places(world, loaded.source.table)
    places.check(key)
    if not (gone := set(places.things(world, key, 1))):
        raise ValueError("nothing of that name is there when the level starts.")
    # Spawns become entities in order, from 1.
    kept = (spawn for entity, spawn in enumerate(level.spawns, start=1) if entity not in gone)
    return replace(level, spawns=tuple(kept))


def _changed(blueprint: Blueprint, kind: type, changes: dict[str, Any]) -> Blueprint:
    """With no changes, the component goes."""
    components = dict(blueprint.components)
    if (old := components.pop(kind, None)) and changes:
        components[kind] = new = copy(old)
        for name, value in changes.items():
            if not hasattr(new, name):
                raise ValueError(f"{kind.__name__} has no field {name}.")
            setattr(new, name, value)
    return Blueprint(blueprint.prefab, components)


def _each_blueprint(level: Level, change: Callable[[Blueprint], Blueprint]) -> Level:
    changed = {each.blueprint: change(each.blueprint) for each in level.spawns}
    return replace(
        level,
        prefabs={name: change(each) for name, each in level.prefabs.items()},
        spawns=tuple(each._replace(blueprint=changed[each.blueprint]) for each in level.spawns),
    )
