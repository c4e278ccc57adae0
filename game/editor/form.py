"""What the panel lists: sections of fields and buttons, made from the settings' declarations."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from game import components
from game.components import Player, Position, Tag
from game.ecs.fields import FieldInfo, settings_of
from game.editor.board import Board
from game.editor.fields import FormField
from game.editor.legend import table_at
from game.editor.things import with_values
from game.editor.toml_edits import Keys
from game.level.definitions import Table
from game.level.model import CLASSIC_TILES
from game.level.schema import summary_of

Write = Callable[[Mapping[Keys, Any]], object]  # None removes a value


class Option(NamedTuple):
    meaning: str
    run: Callable[[], object]  # it may give a field or a button to ask with next


class Button(NamedTuple):
    label: str
    hint: str
    run: Callable[[], object] | Mapping[str, Option]  # or those to choose from


class Link(NamedTuple):
    """A button that looks like a field's row."""

    name: str
    text: str
    button: Button


@dataclass
class Section:
    title: str
    meaning: str = ""
    fields: list[FormField] = field(default_factory=list)
    remove: Callable[[], object] | None = None
    buttons: list[Button] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    label: str = ""  # in place of a title, on a row like a field's
    lines: Sequence[str] = ()  # of text, under the title
    open: Callable[[], object] | None = None  # with this, it is a card to click
    fold: Callable[[], object] | None = None  # hides or shows most of its fields
    is_folded: bool = False
    is_detail: bool = False  # of the field above it


@dataclass
class Form:
    sections: list[Section]


def section_of(board: Board, *place: str | int) -> tuple[Table, Write]:
    """One of the level's tables, and what changes it."""

    def write(values: Mapping[Keys, Any]) -> None:
        for keys, value in values.items():
            board.document.set((*place, *keys), value)

    return table_at(board.document.layout.rules, *place), write


def fields_for(
    board: Board,
    infos: Iterable[FieldInfo],
    owns: Sequence[Table],
    write: Write,
    inherited: Sequence[Mapping[str, Any]] = (),
    under: Keys = (),
) -> list[FormField]:
    """Of one table, or of several that are edited together. Each may lie over one it inherits."""

    def set_value(info: FieldInfo, value: Any) -> object:
        given = [name for name in info.about.replaces if any(name in own for own in owns)]
        dropped = {(*under, name): None for name in given if value is not None}
        return write(dropped | {(*under, info.name): value})

    tables = [{**base, **own} for base, own in zip(inherited or owns, owns, strict=True)]
    fields = []
    for info in infos:
        first, *others = (table.get(info.name, info.default) for table in tables)
        is_own, is_mixed = any(info.name in own for own in owns), any(x != first for x in others)
        fields.append(FormField(info, first, is_own, board, partial(set_value, info), is_mixed))
    return fields


def component_sections(
    board: Board,
    entries: Sequence[Table],
    owns: Sequence[Table],
    write: Write,
    inherits: Callable[[type], bool],
) -> tuple[list[Section], dict[str, Option]]:
    """The components that all of the entries have, and those that can be added.

    Those just added come first, and those that nearly everything has come last.
    """
    rules, ranked, addable = board.rules, [], {}
    recipes = [rules.recipe(entry) for entry in entries]
    present = [rules.blueprint(entry).components for entry in entries]
    for name, kind in sorted(rules.definitions.components.items()):
        infos, has = settings_of(kind).values(), [kind in each for each in present]
        if kind in (Position, Player, Tag) and not any(
            set(table_at(o, name)) - {"bot"} for o in owns
        ):
            continue  # the form's head has rows for these
        if all(each.get(kind) is not None for each in recipes) or (all(has) and infos):
            given, bases = (
                [table_at(own, name) for own in owns],
                [r.get(kind) or {} for r in recipes],
            )
            is_only_own = any(name in own for own in owns) and not inherits(kind)
            remove = partial(write, {(name,): None if is_only_own else False})
            fields = fields_for(board, infos, given, write, bases, (name,))
            rank = not is_only_own, hasattr(components, name)
            section = Section(name, summary_of(kind), fields, remove)
            ranked.append((rank, [section, *_opened_tables(board, section, write)]))
        elif not any(has):
            addable[name] = Option(summary_of(kind), partial(write, {(name,): {}}))
    sections = [each for _, group in sorted(ranked, key=lambda pair: pair[0]) for each in group]
    return sections, addable


def _opened_tables(board: Board, section: Section, write: Write) -> list[Section]:
    """A field that holds components gives way to a section for each of those."""
    opened: list[Section] = []
    for held in [f for f in section.fields if f.info.about.holds_components and not f.is_mixed]:
        given = held.value if isinstance(held.value, dict) else {}

        def write_whole(values: Mapping[Keys, Any], held: FormField = held) -> None:
            held.write(with_values(held.value, values))

        parts, add = change_sections(board, given, write_whole)
        section.fields.remove(held)
        section.links.append(Link(held.info.name, "+ add", add))
        opened += parts
    return opened


def change_sections(board: Board, given: Table, write: Write) -> tuple[list[Section], Button]:
    """Of components that are merged over a thing's, and the button that adds one more."""
    sections, options = [], {}
    for name, kind in sorted(board.rules.definitions.components.items()):
        remove, meaning = partial(write, {(name,): None}), summary_of(kind)
        if name not in given:
            options[name] = Option(meaning, partial(write, {(name,): {}}))
            options[f"No {name}"] = Option("Takes that away.", partial(write, {(name,): False}))
        elif given[name] is False:
            sections.append(Section(f"No {name}", meaning, remove=remove, is_detail=True))
        else:
            infos, own = settings_of(kind).values(), table_at(given, name)
            fields = fields_for(board, infos, [own], write, under=(name,))
            sections.append(Section(name, meaning, fields, remove, is_detail=True))
    options = dict(sorted(options.items(), key=lambda pair: pair[0].startswith("No ")))
    return sections, Button("Add a component", "Give one, or take one away.", options)


def tile_section(board: Board, number: int) -> tuple[Table, Write]:
    """A level's first word on a known tile restates it, or it would declare another kind."""
    own, write = section_of(board, "tile", str(number))
    declared = board.rules.definitions.tiles.get(number, [])
    is_known = number not in CLASSIC_TILES and number < board.rules.level.settings.own_tiles_from

    def write_over(values: Mapping[Keys, Any]) -> None:
        for each in declared if is_known and not own else ():
            write({(key,): value for key, value in each.table.items()})
        write(values)

    return own, write_over
