"""Seeded runs of arbitrary edits."""

import random
import re
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

from game.editor import things
from game.editor.tools import Tool
from game.level.source import Source
from game.loading import draft
from game.util.errors import GameError
from game.util.folders import SHIPPED_LEVELS
from tests.editor.samples import SAMPLES

LEVELS = SAMPLES | {
    name: (SHIPPED_LEVELS / "classic" / f"{name}.toml").read_text(encoding="utf-8")
    for name in ("manor", "shooter")
}
TEXTS = ["", "0", "1", "2", "-1", "7.5", "true", "false", "apple", "it's \"x\" \\ # ü ''' \x7f"]


def options_in(form):
    runs = [button.run for section in form.sections for button in section.buttons]
    options = [option.run for run in runs if not callable(run) for option in run.values()]
    return [*filter(callable, runs), *options]


def edit_at_random(editor, chance):
    toolbox, (columns, rows) = editor.toolbox, editor.document.size

    def spot():
        return chance.randint(-1, min(columns, 8)), chance.randint(-1, min(rows, 8))

    def draw():
        ink = chance.choice([-1, 0, 1, 2, 3, 12, 40, "apple", "rock", "car"])
        editor.use(chance.choice(list(Tool)).name, spot(), spot(), ink=ink)

    def select_a_thing():
        standing = things.things_in(editor.document, things.whole(editor.document).cells())
        toolbox.selection = chance.choice(standing or [None])

    def change_a_form():
        forms = editor.forms
        form = chance.choice(
            [forms.of_item] * 4 + [forms.of_goal, forms.of_level, forms.of_rules]
        )()
        section = chance.choice(form.sections)
        if chance.random() < 0.2:
            editor.do(chance.choice([*options_in(form), section.remove or toolbox.cancel]))
        elif section.fields:
            field = chance.choice(section.fields)
            editor.do(field.enter, chance.choice(field.choices or TEXTS))

    def paste():
        toolbox.paste()
        editor.do(toolbox.press, spot())
        editor.do(toolbox.release)

    def command():
        commands = [toolbox.copy, toolbox.cut, toolbox.delete, toolbox.crop]
        editor.do(chance.choice([*commands, toolbox.undo, toolbox.undo, toolbox.redo]))

    with suppress(GameError):
        chance.choice(
            [
                *[draw, change_a_form, command] * 3,
                select_a_thing,
                paste,
                lambda: editor.use("select", spot(), spot()),
                lambda: editor.do(toolbox.move, chance.randint(-2, 2), chance.randint(-2, 2)),
                lambda: editor.do(toolbox.turn, 45, spot()),
            ]
        )()


def shown(editor):
    """The tiles as the screen draws them, and the things."""
    editor.project.board.catch_up()
    tiles, document = editor.project.board.tiles, editor.document
    standing = things.things_in(document, things.whole(document).cells())
    standing += [each for each in things.spawned(document.layout) if not document.holds(*each.spot)]
    return np.array(tiles.numbers)[tiles.indexes].tolist(), standing


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", LEVELS)
def test_edits_are_saved_as_shown_and_undone_to_the_byte(edit, name, seed):
    editor, chance = edit(LEVELS[name]), random.Random(f"{name} {seed}")
    original, untouched = editor.text, shown(editor)
    for _ in range(60):
        edit_at_random(editor, chance)
    edited, (tiles, standing) = editor.text, shown(editor)
    assert edited != original
    editor.project.save()

    reopened = edit(editor.project.file.target)
    assert shown(reopened) == (tiles, standing)
    assert reopened.table == editor.table
    found = draft(Source(editor.project.file.target))
    assert found.level.tiles.tolist() == tiles
    placed = [spawn for spawn in found.level.spawns if spawn.place != ("tiles",)]
    assert Counter(each.blueprint.prefab for each in placed) == Counter(
        thing.entry.get("prefab") for thing in standing
    )
    assert re.findall(r"# note \d", edited) == re.findall(r"# note \d", original)
    assert ("\r\n" in original) == (edited.count("\r\n") == edited.count("\n"))

    steps = 0
    while editor.document.can_undo:
        editor.toolbox.undo()
        steps += 1
    assert editor.text == original == LEVELS[name]
    assert shown(editor) == untouched
    for _ in range(steps):
        editor.toolbox.redo()
    assert editor.text == edited and not editor.project.is_modified
