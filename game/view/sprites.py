"""A world's entities as quads, at any moment between its last two ticks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Heading, Position, Sprite, Trail, TrailSegment
from game.core.columns import record_type_of
from game.core.trig import hypot
from game.engine.world import World
from game.systems.trail import Chains
from game.view.pictures import Pictures
from game.view.quads import ANGLE, COLOUR, HEIGHT, OPACITY, QUAD_FLOATS, SOURCE, WIDTH, Quads, X, Y

_PLAIN = np.frombuffer(Sprite(tint=0xAEB9D0)._cells, record_type_of(Sprite))[0]
_WIDTH_WITHOUT_COLLIDER = 20.0  # px
_SHARPEST_SMOOTH_TURN = 40.0  # ° a tick; a sharper one is meant to be instant


class SpriteSheet:
    """This frame's quads. They are listed by row until `in_drawing_order`."""

    def __init__(
        self, world: World, pictures: Pictures, share: float, headings_before: NDArray[Any]
    ) -> None:
        self._world, self.pictures = world, pictures
        sprites, colliders = world.table(Sprite), world.table(Collider)
        is_drawn = world.table(Position).present & (sprites.present | colliders.present)
        self.rows = rows = is_drawn.nonzero()[0]
        self.quads: Quads = np.zeros((len(rows), QUAD_FLOATS), np.float32)
        looks, shapes = sprites.records.take(rows), colliders.records.take(rows)
        is_plain = ~sprites.present[rows]
        looks[is_plain] = _PLAIN
        self._order = looks["layer"].copy()
        self._dress(looks, shapes, is_plain, colliders.present[rows])
        self._move(share)
        self._turn(share, headings_before, looks["upright"] != 0, is_plain)
        self._glide_trails(share)

    def _dress(self, looks: Any, shapes: Any, is_plain: Any, has_collider: Any) -> None:
        quads, is_box = self.quads, has_collider & (shapes["radius"] <= 0)
        fitted = np.where(is_box, shapes["width"], 2 * shapes["radius"])
        width = np.where(has_collider, fitted, _WIDTH_WITHOUT_COLLIDER)
        has_width = looks["width"] > 0
        quads[:, WIDTH] = np.where(has_width, looks["width"], width) * looks["scale"]
        quads[:, HEIGHT] = np.where(
            is_box & ~has_width, shapes["height"] * looks["scale"], quads[:, WIDTH]
        )
        quads[:, SOURCE] = self.pictures.layers(looks["image"])
        quads[is_plain & is_box, SOURCE] = self.pictures.layer("box")
        channels = looks["tint"].astype(">i4").view(np.uint8).reshape(-1, 4)  # 0, red, green, blue
        for channel in range(3):
            quads[:, COLOUR.start + channel] = channels[:, 1 + channel] * np.float32(1 / 255)
        quads[:, OPACITY] = 1

    def _move(self, share: float) -> None:
        at = self._world.table(Position).records.take(self.rows)
        path = self._world.scratch.paths.by_row.take(self.rows)
        back = (1.0 - share) * ((path["end_x"] == at["x"]) & (path["end_y"] == at["y"]))
        self.quads[:, X] = at["x"] - path["dx"] * back
        self.quads[:, Y] = at["y"] - path["dy"] * back

    def _turn(self, share: float, before: NDArray[Any], is_upright: Any, is_plain: Any) -> None:
        table, rows = self._world.table(Heading), self.rows
        degrees = table.records["degrees"][rows]
        if len(before) == len(table.records):
            turn = degrees - before[rows]
            turn -= 360.0 * np.rint(turn / 360.0)
            is_segment = self._world.table(TrailSegment).present[rows]
            is_smooth = (abs(turn) <= _SHARPEST_SMOOTH_TURN) & ~is_segment
            degrees -= turn * is_smooth * (1.0 - share)
        self.quads[:, ANGLE] = degrees * (table.present[rows] & ~is_upright & ~is_plain)

    def _glide_trails(self, share: float) -> None:
        """Segments stand still in the world. Here each slides up to its place."""
        world = self._world
        for head, chain in world.resource(Chains).by_head.items():
            trail, places = world.find(head, Trail), self.places_of(chain.segments)
            if trail is None or not len(places) or not world.has(head, Position):
                continue
            path = world.path_of(head)
            dx, dy = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
            travel = abs(dx) + abs(dy) if trail.on_grid else hypot(dx, dy)
            lag = (chain.to_next + (1.0 - share) * travel) / trail.spacing  # segments
            poses = self.quads[places][:, [X, Y, ANGLE]]
            vacated = (*chain.vacated, poses[-1, 2]) if chain.vacated else poses[-1]
            step = np.diff(poses, axis=0, append=[vacated])
            step[:, 2] = (step[:, 2] + 180.0) % 360.0 - 180.0
            step[abs(step[:, :2]).max(axis=1) > 2 * trail.spacing] = 0  # across a wrap or a jump
            self.quads[places[:, None], [X, Y, ANGLE]] = poses + step * min(lag, 2.0)
            self._order[places] += np.linspace(0.9, 0.1, len(places))  # the neck on top

    def places_of(self, entities: Any) -> NDArray[np.intp]:
        """The quads of those of the entities that are drawn."""
        row_of = self._world.row_of
        rows = np.array([row_of[entity] for entity in entities if entity in row_of], np.int64)
        if not len(self.rows):
            return rows[:0]
        places = np.minimum(self.rows.searchsorted(rows), len(self.rows) - 1)
        return np.compress(self.rows[places] == rows, places)

    def in_drawing_order(self) -> Quads:
        ordered: Quads = self.quads.take(self._order.argsort(kind="stable"), axis=0)
        return ordered
