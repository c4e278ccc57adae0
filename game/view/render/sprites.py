"""A world's entities as quads, at any moment between its last two ticks."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from game.components import Collider, Heading, Position, Sprite, Trail, TrailSegment
from game.components.body import LAYERS
from game.ecs.columns import record_type_of
from game.engine.world import World
from game.systems.trail import Chain, Chains
from game.util.kernel_types import Floats, Ints
from game.util.trig import hypot
from game.view.render.pictures import Pictures
from game.view.render.quads import QUAD_FLOATS, Quads, X, Y
from game.view.render.sprite_quads import QUAD, Looks, Poses, fill_quads, glide

_PLAIN = np.frombuffer(Sprite(tint=0xAEB9D0, upright=True)._cells, record_type_of(Sprite))


class SpriteSheet:
    """This frame's quads, in drawing order."""

    def __init__(
        self, world: World, pictures: Pictures, share: float, headings_before: Floats
    ) -> None:
        self._world, self.pictures = world, pictures
        looks, poses = _looks(world, pictures), _poses(world, headings_before)
        self._is_drawn = world.table(Position).present & (looks.has_sprite | looks.has_collider)
        chains = world.resource(Chains).by_head
        trails = {head: self.rows_of(chain.segments) for head, chain in chains.items()}
        rows = _with_trails_on_top(self._is_drawn, list(trails.values()))

        self.quads: Quads = np.empty((len(rows), QUAD_FLOATS), np.float32)
        self._records = self.quads.view(QUAD)[:, 0]
        self._place_of = np.empty(len(self._is_drawn), np.int64)  # by row
        starts = np.zeros(LAYERS + 1, np.int64)
        fill_quads(rows, looks, poses, share, starts, self._place_of, self._records)
        for head, segments in trails.items():
            self._glide(head, chains[head], self._place_of[segments], share)

    def _glide(self, head: int, chain: Chain, places: Ints, share: float) -> None:
        """Segments stand still in the world. Here each slides up to its place."""
        world = self._world
        trail = world.find(head, Trail)
        if trail is None or not len(places) or not world.has(head, Position):
            return
        path = world.path_of(head)
        dx, dy = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
        travel = abs(dx) + abs(dy) if trail.on_grid else hypot(dx, dy)
        lag = min((chain.to_next + (1.0 - share) * travel) / trail.spacing, 2.0)  # segments
        x, y = chain.vacated or self.quads[places[-1], [X, Y]].tolist()
        glide(places, x, y, lag, 2.0 * trail.spacing, self._records)

    def rows_of(self, entities: Iterable[int | None]) -> Ints:
        """The rows of those of the entities that are drawn."""
        rows = np.fromiter(map(self._world.row_of.get, entities, repeat(-1)), np.int64)  # type: ignore[arg-type]
        return rows.compress((rows >= 0) & self._is_drawn[rows])

    def places_of(self, entities: Iterable[int | None]) -> Ints:
        """Their quads."""
        return self._place_of.take(self.rows_of(entities))


def _with_trails_on_top(is_drawn: np.typing.NDArray[np.bool_], trails: list[Ints]) -> Ints:
    """The rows to draw: each trail after the rest, and from its tail to its neck."""
    if not trails:
        return is_drawn.nonzero()[0]
    segments, is_other = np.concatenate(trails)[::-1], is_drawn.copy()
    is_other[segments] = False
    return np.concatenate([is_other.nonzero()[0], segments])


def _looks(world: World, pictures: Pictures) -> Looks:
    looks, shapes = world.table(Sprite), world.table(Collider)
    return Looks(
        looks.records,
        looks.present,
        shapes.records,
        shapes.present,
        _PLAIN,
        pictures.codes,
        pictures.layer("box"),
    )


def _poses(world: World, degrees_before: Floats) -> Poses:
    headings = world.table(Heading)
    return Poses(
        world.table(Position).records,
        world.scratch.paths.by_row,
        headings.records,
        headings.present,
        world.table(TrailSegment).present,
        degrees_before,
    )
