"""Resolving prefabs and spawn tables into blueprints."""

import dataclasses
from collections.abc import Collection
from typing import Any

from game.components import Collider, Light
from game.ecs.entities import Blueprint
from game.ecs.fields import settings_of
from game.level.changing import is_complete
from game.level.definitions import Definitions, Table
from game.level.model import Settings
from game.level.problems import Place
from game.level.themes import theme_named
from game.level.values import TOP_LEVEL_VALUES, Validator, merged, quoted
from game.util.errors import unknown

Recipe = dict[type, Table | None]  # the fields given for each component; None removes it
_LONGEST_ANCESTRY = 64
_MOST_EXAMPLES = 3


class Prefabs:
    def __init__(
        self, definitions: Definitions, own: Table, validator: Validator, settings: Settings
    ) -> None:
        self._tile_size, self._lights = settings.tile_size, theme_named(settings.theme).lights
        self._definitions, self._own, self._validator = definitions, own, validator
        self._findings = validator.findings
        self._recipes: dict[str, Recipe] = {}

    def all(self) -> dict[str, Blueprint]:
        return {
            name: self.blueprint(name, self.recipe(name, ()), ("prefabs", name))
            for name in self._validator.names["prefab"]
        }

    def recipe(self, name: Any, place: Place, heirs: tuple[str, ...] = ()) -> Recipe:
        """A prefab's recipe. `place` is where it was asked for."""
        known = self._validator.names["prefab"]
        if not isinstance(name, str):
            self._findings.error(place, f"a prefab's name is text in quotes, not {quoted(name)}.")
        elif name not in known:
            self._findings.unknown_name(place, self._unknown_prefab(name))
        elif name in heirs:
            circle = " → ".join((*heirs[heirs.index(name) :], name))
            self._findings.error(place, f"prefabs extend each other in a cycle: {circle}.")
        elif len(heirs) > _LONGEST_ANCESTRY:
            self._findings.error(place, f"extends passes the limit of {_LONGEST_ANCESTRY} prefabs.")
        else:
            if name not in self._recipes:
                self._recipes[name] = self._resolve(name, (*heirs, name))
            return self._recipes[name]
        return {}

    def _unknown_prefab(self, name: str) -> str:
        """People ask for a "platform", which is what the component is called."""
        component, prefabs = name.capitalize(), self._definitions.prefabs
        having = [each for each, layers in prefabs.items() if component in layers[0].table]
        if not having or name.lower() in self._validator.names["prefab"]:
            return unknown("prefab", name, self._validator.names["prefab"])
        examples = " or ".join(map(quoted, having[:_MOST_EXAMPLES]))
        return f"unknown prefab {quoted(name)}. {component} is a component, found in {examples}."

    def _resolve(self, name: str, heirs: tuple[str, ...]) -> Recipe:
        """The built-in prefab, then mods' changes to it, the theme's, and the level's."""
        layers: list[tuple[Any, Place]] = [
            (declared.table, (declared.file, declared.line))
            for declared in self._definitions.prefabs.get(name, ())
        ]
        if layers and name in self._lights:
            layers.append(({self._definitions.name_of(Light): self._lights[name]}, ("theme",)))
        if name in self._own:
            own = self._own[name]
            extends = own.get("extends") if isinstance(own, dict) else None
            if name in self._definitions.later_prefabs and extends != name:
                layers = []
            layers.append((own, ("prefabs", name)))
        recipe: Recipe = {}
        for layer, place in layers:
            table = self._validator.table(layer, place, f'prefab "{name}"', f"[prefabs.{name}]")
            changes_itself = table.get("extends") == name and bool(recipe)
            if "extends" in table and not changes_itself:
                recipe = self.recipe(table["extends"], (*place, "extends"), heirs)
            recipe = self.with_components(recipe, table, place, plain_keys=("extends",))
        return recipe

    def with_components(
        self, recipe: Recipe, table: Table, place: Place, plain_keys: Collection[str]
    ) -> Recipe:
        """A recipe with a table's components merged over it."""
        components, slots = self._definitions.components, self._definitions.slots
        recipe = dict(recipe)
        for key, given in table.items():
            if key in plain_keys:
                continue
            if key not in components:
                self._unknown_key(recipe, key, given, (*place, key), plain_keys)
                continue
            kind = components[key]
            if given is False:
                recipe[kind] = None
                continue
            if kind in slots:
                recipe = {
                    k: v for k, v in recipe.items() if k is kind or slots.get(k) != slots[kind]
                }
            recipe[kind] = self._values(kind, recipe.get(kind) or {}, given, (*place, key))
        return recipe

    def _unknown_key(
        self, recipe: Recipe, key: str, given: Any, place: Place, plain_keys: Collection[str]
    ) -> None:
        components = self._definitions.components
        owners = [k for k, values in recipe.items() if values is not None and key in settings_of(k)]
        if key[:1].isupper():
            self._validator.unknown_key(place, "component", components)
        elif owners and key.capitalize() not in components:
            names = map(self._definitions.name_of, owners[:_MOST_EXAMPLES])
            ways = " or ".join(f"{name} = {{ {key} = {quoted(given)} }}" for name in names)
            advice = f'"{key}" belongs in a component: write {ways}.'
            if key in TOP_LEVEL_VALUES and place[0] != "legend":
                advice += " If it is the level's, move it up, above the first [table]."
            self._findings.unknown_name(place, advice)
        else:
            self._validator.unknown_key(place, "key", (*components, *plain_keys))

    def _values(self, kind: type, inherited: Table, given: Any, place: Place) -> Table:
        changes = self._given(kind, given, place)
        values = merged(kind, inherited, changes)
        # An invalid field is not reported again as missing.
        if not isinstance(given, dict) or len(changes) == len(given):
            self._check_complete(kind, self._fitted(kind, values), place)
        return values

    def _given(self, kind: type, given: Any, place: Place) -> Table:
        """One component's fields. `true` adds it as it is."""
        name, first_field = str(place[-1]), next(iter(settings_of(kind)), None)
        example = f"{name} = {{ {first_field} = … }}" if first_field else f"{name} = {{}}"
        fields = {} if given is True else self._validator.table(given, place, name, example)
        changes = self._validator.fields(kind, fields, place, name)
        for key in changes:
            if settings_of(kind)[key].about.holds_components:
                changes[key] = self._component_table(fields[key], (*place, key))
        return changes

    def changes(self, table: Table, place: Place) -> Table:
        """Components to merge over some thing's, so that any of their fields will do."""
        components, changes = self._definitions.components, dict[str, Any]()
        for name, given in table.items():
            here = (*place, name)
            if (kind := components.get(name)) is None:
                self._validator.unknown_key(here, "component", components)
            else:
                changes[name] = given is not False and self._fitted(
                    kind, self._given(kind, given, here)
                )
                try:
                    if given is not False and is_complete(kind, changes[name]):
                        kind(**changes[name])
                except Exception as error:  # a mod's __post_init__ may raise anything
                    self._findings.error(here, f"{name}: {error}")
        return changes

    def _component_table(self, table: Table, place: Place) -> Table:
        """The components that a field holds, checked as a prefab's are."""
        recipe = self.with_components({}, table, place, plain_keys=())
        self.blueprint(None, recipe, place)
        name_of = self._definitions.name_of
        return {
            name_of(kind): False if each is None else self._fitted(kind, each)
            for kind, each in recipe.items()
        }

    def _fitted(self, kind: type, values: Table) -> Table:
        """`fills_tile` becomes plain sizes, which mean the same wherever they are read again."""
        if kind is not Collider or not values.get("fills_tile"):
            return values
        sides = () if values.get("radius") else ("width", "height")
        plain = {name: value for name, value in values.items() if name != "fills_tile"}
        return plain | {side: values.get(side) or self._tile_size for side in sides}

    def _check_complete(self, kind: type, values: Table, place: Place) -> None:
        for name, field in settings_of(kind).items():
            if field.default is dataclasses.MISSING and name not in values:
                self._findings.error(place, f"{kind.__name__} needs a value for {name}.")
        if kind is Collider:
            given = [name for name in ("radius", "width", "height") if values.get(name)]
            if given not in (["radius"], ["width", "height"]):
                self._findings.error(
                    place,
                    "a Collider needs either a radius, or a width and a height, above 0. "
                    f"This one has {' and '.join(given) or 'none of them'}.",
                )

    def blueprint(self, prefab: str | None, recipe: Recipe, place: Place) -> Blueprint:
        complete = dict(recipe)
        for kind, values in recipe.items():
            if values is not None:
                for companion in self._definitions.companions.get(kind, ()):
                    complete.setdefault(companion, {})
        components = {}
        for kind, values in complete.items():
            try:
                if values is not None:
                    components[kind] = kind(**self._fitted(kind, values))
            except Exception as error:  # a mod's __post_init__ may raise anything
                if not self._findings.errors:
                    self._findings.error((*place, kind.__name__), f"{kind.__name__}: {error}")
        return Blueprint(prefab, components)
