"""Writes the two references and the level schema from the code: python -m tools.reference"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin

from game.ecs.fields import FieldInfo, settings_of
from game.level.decoration import Decoration, LayerSettings
from game.level.definitions import Definitions
from game.level.images import OwnImage
from game.level.model import Level, Settings
from game.level.rules import RuleSettings, Word, Zone
from game.level.schema import schema_text, summary_of
from game.level.source import Source
from game.loading import load_level
from game.physics.tilemap import TileKind
from tools.api_reference import api_page

ROOT = Path(__file__).resolve().parent.parent
_TYPE_NAMES = {bool: "true or false", int: "whole number", float: "number", str: "text"}


def generated_files() -> dict[Path, str]:
    blank = load_level(Source(Path("blank.toml"), "tiles = '.'"))
    definitions = blank.mods.registry.definitions
    return {
        ROOT / "docs" / "level-reference.md": "\n\n".join(_page(definitions, blank.level)) + "\n",
        ROOT / "docs" / "api-reference.md": "\n\n".join(api_page(blank.mods.registry)) + "\n",
        ROOT / "assets" / "level.schema.json": schema_text(definitions),
    }


def _page(definitions: Definitions, level: Level) -> Iterator[str]:
    yield "# Level reference"
    yield (
        "Every key and name that a level can use. [Making levels](levels.md) explains how they fit "
        "together. `python -m tools.reference` writes this page from the code."
    )
    yield from ("## Settings", "These stand at the top, above the first table.", _fields(Settings))

    yield from ("## Goals", "Under `[goal]`. All must be met.")
    goals = sorted(definitions.goal_types.items())
    yield _table(
        ("goal", "takes", "meaning"),
        ((f"`{n}`", _TYPE_NAMES[t], definitions.goal_meanings[n]) for n, t in goals),
    )

    yield from (
        "## Rules",
        "[Rules](rules.md) explains them. The keys of a `[[zone]]`:",
        _fields(Zone),
    )
    yield from ("A `[[when]]` has conditions, `unless`, `do`, and these:", _fields(RuleSettings))
    yield from ("### Conditions", _words("condition", "holds", definitions.conditions))
    yield from ("### Effects", _words("effect", "does", definitions.effects))

    yield from ("## Tiles", "The fields of `[tile.N]`:", _fields(TileKind), "Built in:")
    kinds = sorted(level.tile_kinds.items())
    yield _table(
        ("number", "name", "fields"), ((str(n), k.name, _changed(k, "name")) for n, k in kinds)
    )

    yield from ("## Images", "The fields of an entry under `[images]`:", _fields(OwnImage))
    for label, names in (
        ("images", definitions.images),
        ("sounds", definitions.sounds),
        ("music", definitions.music),
    ):
        yield f"Built-in {label}: {_listed(sorted(names))}."

    yield from ("## Layers", "The plain keys of a `[layer.NAME]`:", _fields(LayerSettings))
    yield from ("The fields of a picture in its `legend` or its `pictures`:", _fields(Decoration))

    yield "## Components"
    for name, kind in sorted(definitions.components.items()):
        brings = [each.__name__ for each in definitions.companions.get(kind, ())]
        yield f"### {name}"
        yield summary_of(kind) + (f" It brings {_listed(brings)}." if brings else "")
        if settings_of(kind):
            yield _fields(kind)

    yield from (
        "## Prefabs",
        "Each with the fields that differ from their defaults. To change one with a †, let it "
        "[extend itself](levels.md#prefabs-whose-name-is-taken).",
    )
    yield _table(
        ("prefab", "components"),
        (
            (
                f"`{name}`{' †' * (name in definitions.later_prefabs)}",
                ", ".join(map(_component, blueprint.components.values())),
            )
            for name, blueprint in sorted(level.prefabs.items())
        ),
    )


def _fields(kind: type) -> str:
    rows = (
        (f"`{name}`", _takes(field), f"`{_written(field.default)}`", field.about.meaning)
        for name, field in settings_of(kind).items()
    )
    return _table(("field", "takes", "default", "meaning"), rows)


def _words(kind: str, verb: str, words: Mapping[str, Word]) -> str:
    rows = ((f"`{name}`", _word_takes(word), word.meaning) for name, word in sorted(words.items()))
    return _table((kind, "takes", verb), rows)


def _word_takes(word: Word) -> str:
    if word.form is None:
        return _takes(word.fields[word.name])
    return "<br>".join(
        f"`{name}`: {_takes(field)}. {field.about.meaning}"
        + (
            f" By default `{_written(field.default)}`."
            if field.default and name != word.name
            else ""
        )
        for name, field in word.fields.items()
        if name != word.component_field
    )


def _takes(field: FieldInfo) -> str:
    about = field.about
    if type(None) in get_args(field.type):
        return _takes(replace(field, type=get_args(field.type)[0]))
    if (kind := about.refers_to or about.defines) and field.type is str:
        return f"{kind} name"
    if get_origin(field.type) is Literal:
        return _listed(map(_written, get_args(field.type)))
    if get_origin(field.type) is Union:
        return " or ".join(_takes(replace(field, type=each)) for each in get_args(field.type))
    if about.names and field.type is str:
        return f"{about.names} name"
    text = _TYPE_NAMES.get(field.type, "table" if get_origin(field.type) is dict else "list")
    text += "" if about.low is None else f" from {about.low:,.15g}"
    text += "" if about.high is None else f" to {about.high:,.15g}"
    return f"{text}, in {about.unit}" if about.unit else text


def _component(component: Any) -> str:
    fields = _changed(component)
    return type(component).__name__ + (f" ({fields})" if fields else "")


def _changed(thing: Any, *left_out: str) -> str:
    kind: type = type(thing)
    return _listed(
        f"{name} = {_written(getattr(thing, name))}"
        for name, field in settings_of(kind).items()
        if getattr(thing, name) != field.default and name not in left_out
    )


def _written(value: Any) -> str:
    """As in a level file."""
    if isinstance(value, dict):
        return "{" + ",".join(f" {key} = {_written(each)}" for key, each in value.items()) + " }"
    return f"{value:.6g}" if isinstance(value, float) else json.dumps(value)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
        print(path.relative_to(ROOT))
