"""Reading [layer.NAME]."""

import re
from pathlib import Path

import pytest

from game.level.source import Source
from game.loading import load_level

MAP = "tiles = [[0, 0, 0], [0, 0, 0]]\n"
LOOKS = (Path(__file__).parents[2] / "docs" / "looks.md").read_text(encoding="utf-8")


def loaded(text):
    return load_level(Source(Path("level.toml"), MAP + text))


def test_the_manuals_layers_are_read_in_order():
    example = re.search(r"```toml\n(\[layer.*?)```", LOOKS, re.DOTALL)[1]
    litter, canopy = loaded(example).level.layers
    assert litter.cells.tolist() == [[0, 0, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 0, 2]]
    assert (litter.settings.tint, litter.legend[1].seconds) == (0xD0E0C0, (0.2, 1))
    assert canopy.settings.above and canopy.pictures[0].at == (4.5, 2)


@pytest.mark.parametrize("cells", ["[[0, 7], [7]]", "'''\n  .7\n  7\n'''"])
def test_numbers_and_characters_say_the_same_and_rows_may_be_short(cells):
    (layer,) = loaded(f"[layer.a]\ncells = {cells}\nlegend.7 = 'rock'\nflips = '.5'").level.layers
    assert (layer.cells.tolist(), layer.flips.tolist()) == ([[0, 1], [1, 0]], [[0, 5], [0, 0]])


def test_layers_are_no_part_of_play():
    plain, decorated = loaded(""), loaded("[layer.a]\npictures = ['rock']")
    assert plain.fingerprint == decorated.fingerprint
    assert plain.new_world().digest() == decorated.new_world().digest()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("cells = '.x'", '"x" at [1, 0] is not in the layer\'s legend'),
        ("cells = [[1.5]]", "rows of whole numbers"),
        (f"cells = '{'.' * 2049}'", "passes the limit"),
        ("tiles = '.'", "called cells"),
        ("opasity = 1", 'Did you mean "opacity"'),
        ("opacity = 2", "at most 1"),
        ("tint = 'red'", "#ff8800"),
        ("pictures = [{ image = 'rock', at = [1e300, 0] }]", "must be within"),
        ("flips = '9'", "is not in"),
        ("legend = { r = 'rok' }", 'Did you mean "rock"'),
        ("legend = { r = 3 }", "must be a table"),
        ("legend = { r = {} }", "needs either"),
        ("pictures = [{ image = 'rock', seconds = 0 }]", "above 0"),
        ("pictures = [{ frames = ['rock', 'key'], seconds = [1, 2, 3] }]", "3 items for 2"),
        ("pictures = 'rock'", "is a list"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_at_its_line(errors, line, complaint):
    (error,) = errors(f"{MAP}[layer.a]\n{line}\n")
    assert error.startswith("3: ") and complaint in error
