"""The swarm as esper and arcade's tutorials would have it: dataclasses and sprite lists."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from math import hypot

import arcade
import esper
import numpy as np

from benchmarks.timing import WARM_UP, Step
from benchmarks.workload import TILE, Disc, Swarm

_BRAKING = 0.9 / 60  # px/s a tick
_contexts = count()


@dataclass
class Body:
    sprite: arcade.Sprite
    speed_x: float
    speed_y: float


def sprite_lists(swarm: Swarm, ticks: int) -> Step:
    """Both lists have a spatial hash, without which it is far slower."""
    context = f"sprite-lists-{next(_contexts)}"
    esper.switch_world(context)
    walls, sprites = (
        arcade.SpriteList[arcade.Sprite](
            use_spatial_hash=True, spatial_hash_cell_size=32, lazy=True
        )
        for _ in range(2)
    )
    for row, column in (np.argwhere(np.pad(swarm.solid, 1, constant_values=True)) - 0.5).tolist():
        walls.append(arcade.SpriteSolidColor(int(TILE), int(TILE), column * TILE, row * TILE))

    def add(disc: Disc) -> int:
        sprites.append(
            sprite := arcade.SpriteSolidColor(int(2 * disc[4]), int(2 * disc[4]), disc[0], disc[1])
        )
        return esper.create_entity(Body(sprite, *disc[2:4]))

    discs = deque(map(add, swarm.discs(swarm.count).tolist()))
    newcomers = iter([each.tolist() for each in swarm.newcomers(ticks + WARM_UP)])

    def step() -> int:
        esper.switch_world(context)
        for disc in next(newcomers):
            esper.component_for_entity(discs[0], Body).sprite.remove_from_sprite_lists()
            esper.delete_entity(discs.popleft(), immediate=True)
            discs.append(add(disc))
        for _, body in esper.get_component(Body):
            kept = 1 - _BRAKING / hypot(body.speed_x, body.speed_y)
            x, y = before = body.sprite.position
            body.sprite.position = x + body.speed_x / 60, y + body.speed_y / 60
            if arcade.check_for_collision_with_list(body.sprite, walls):
                body.sprite.position, kept = before, -kept
            body.speed_x, body.speed_y = body.speed_x * kept, body.speed_y * kept
        return sum(len(arcade.check_for_collision_with_list(each, sprites)) for each in sprites)

    return step
