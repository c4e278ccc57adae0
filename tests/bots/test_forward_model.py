"""The look-ahead goes where the real tick does."""

import numpy as np
import pytest

from game.bots.body import describe_body, describe_moment
from game.bots.forward_model import stand, steer, travel
from game.bots.planner_types import MOMENT, THING, Bodies, Moments, Things
from game.engine.commands import Command
from game.physics.tilemap import Terrain
from game.testing import play
from game.util.kernel import kernel
from game.util.kernel_types import Floats
from tests.maps import BODIES, field

GROUNDS = {
    "paving": "",
    "wax": "[tile.0]\nfriction = 0.1",
    "muddy conveyor": "[tile.0]\nspeed_scale = 0.5\npush_x = 20",
}
# Ticks, and the stick. The first rest is long enough for a car to come to its stop.
LEGS = [(10, 0, 0), (20, 1, -1), (200, 0, 0), (25, -1, 0), (15, 0.4, 0.7), (30, 0, -1), (9, 0, 1)]
STICKS = [(x, y) for ticks, x, y in LEGS for _ in range(ticks)]


@kernel
def look_ahead(
    terrain: Terrain, bodies: Bodies, path: Moments, near: Things, xs: Floats, ys: Floats
) -> None:
    for tick in range(len(xs)):
        path[tick + 1] = path[tick]
        steer(bodies[0], path[tick + 1], xs[tick], ys[tick], False)
        stand(terrain, bodies[0], path[tick + 1])
        travel(terrain, bodies[0], path[tick + 1], near, 0)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("body", [*BODIES, "classic_snake8", "classic_snake360", "classic_car"])
def test_the_look_ahead_follows_the_real_path(body, ground):
    legend = f'legend."@" = {{ prefab = "{body}", player = 1, Trail = false }}\n'
    game = play(field(81), legend + GROUNDS[ground])
    world = game.world
    world.push(game.body, 90, -40)
    path = np.array([describe_moment(world, game.body, 0)] * (len(STICKS) + 1), MOMENT)
    bodies, nothing = describe_body(world, game.body, 1.0), np.zeros(0, THING)
    look_ahead(world.tiles.terrain, bodies, path, nothing, *np.array(STICKS).T.copy())
    real = []
    for stick in STICKS:
        world.step({1: Command(stick=stick)})
        real.append((game.player.x, game.player.y))
    assert np.ptp(real, axis=0).max() > 50
    assert np.column_stack([path["at_x"], path["at_y"]])[1:] == pytest.approx(
        np.array(real), abs=1e-6
    )
