"""Marks that sliding tyres leave."""

import numpy as np

from game.components import Controls, Heading, Position, Throttle, Velocity
from game.engine.world import World
from game.util.trig import direction, heading_of, hypot
from game.view.render.quads import OPACITY, QUAD_FLOATS, SOURCE, Quads

_MOST = 600
_LIFE = 5.0  # s
_SLIDING = 40.0  # px/s sideways
_HARD_CORNERING = 170.0  # px/s
_HALF_TRACK, _REAR_AXLE, _TYRE = 6.0, 7.0, 3.5  # px


class Skids:
    def __init__(self) -> None:
        self._quads = np.zeros((_MOST, QUAD_FLOATS), np.float32)
        self._laid_at = np.full(_MOST, -np.inf)
        self._count = 0

    def after_tick(self, world: World, now: float) -> None:
        query = world.query(Throttle, Position, Heading, Velocity)
        for entity, (_, at, heading, velocity) in query:
            controls = world.find(entity, Controls) or Controls()
            (ahead_x, ahead_y), speed = direction(heading.degrees), hypot(velocity.x, velocity.y)
            is_sliding = abs(velocity.x * ahead_y - velocity.y * ahead_x) > _SLIDING
            is_wrenched = speed > _HARD_CORNERING and {"left", "right", "down"} & set(controls.held)
            for side in (-_HALF_TRACK, _HALF_TRACK) if is_sliding or is_wrenched else ():
                x = at.x - ahead_x * _REAR_AXLE - ahead_y * side - velocity.x * world.dt
                y = at.y - ahead_y * _REAR_AXLE + ahead_x * side - velocity.y * world.dt
                mark = x, y, speed * world.dt + 1.5, _TYRE, heading_of(velocity.x, velocity.y)
                self._quads[self._count % _MOST, : len(mark)] = mark
                self._laid_at[self._count % _MOST] = now
                self._count += 1

    def quads(self, layer: int, now: float) -> Quads:
        freshness = 1 - (now - self._laid_at) / _LIFE
        quads: Quads = self._quads[freshness > 0]
        quads[:, SOURCE], quads[:, OPACITY] = layer, 0.4 * freshness[freshness > 0]
        return quads
