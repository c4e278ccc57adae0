"""What the tests of the game pieces share."""

import pytest

from game.testing import play

BODIES = ["snake", "car", "walker", "gunship"]
any_body = pytest.mark.parametrize("body", BODIES)


def lane(row, legend, more="", *, body="walker", **options):
    """A level from its map. `legend` maps a mark to a prefab, or to the inside of a table."""
    entries = [
        f'"{mark}" = {{ {text} }}' if "=" in text else f'"{mark}" = {{ prefab = "{text}" }}'
        for mark, text in legend.items()
    ]
    return play(row, "\n".join([more, "[legend]", *entries]), body=body, **options)


def ahead(game):
    """The action that takes player 1's body to the right, the way that it faces at the start."""
    return "up" if game.world.has(game.body, game.world.component("Throttle")) else "right"


def go_until(game, is_done, *also, seconds=8):
    """Go right until something holds, which it must in time."""
    for _ in range(game.world.ticks(seconds)):
        if is_done():
            return
        assert game.status == "playing", game.world.reason
        game.hold(ahead(game), *also)
    pytest.fail(f"it never happened; the player is at {game.player}")


def go_to(game, column):
    go_until(game, lambda: game.player.x >= (column + 0.5) * game.world.tiles.size)


def place(game, entity, column, row=0):
    position = game.get(entity, "Position")
    position.x, position.y = game.world.tiles.centre_of(column, row)


def fling(game, speed):
    """Throw player 1 to the right, at px/s."""
    game.world.push(game.body, speed, 0)
    game.wait()


def is_open(game, door):
    return not game.get(door, "Collider").solid
