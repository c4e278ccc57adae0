"""The piece that docs/architecture.md adds works as it says."""

import re
from pathlib import Path

from game.testing import play

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_a_mine_goes_off_once(write):
    mod = write("mines.py", re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1])
    game = play("@.m...", "legend.m = { Mine = {}, Collider.radius = 5 }", mods=[mod])
    game.hold("right", seconds=1)
    assert game.player.health == 1 and not game.world.count(game.world.component("Mine"))


def test_every_file_that_it_names_is_there():
    game = Path(__file__).parents[2] / "game"
    named = re.findall(r"`((?:[a-z_]+/)+[a-z_]+\.py)`", PAGE)
    assert len(named) > 10
    assert [each for each in named if not list(game.parent.glob(f"game/**/{each}"))] == []
