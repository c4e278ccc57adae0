"""A world's entities as quads, at any moment between its last two ticks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from game.components import Collider, Heading, Player, Position, Sprite, Trail, TrailSegment
from game.components.body import LAYERS, PAINT_BLUE
from game.ecs.columns import record_type_of
from game.engine.quads import (
    PAINT,
    QUAD_FLOATS,
    WIDTH,
    Quads,
    X,
    Y,
    as_records,
)
from game.engine.world import World
from game.systems.looks import paint_of
from game.systems.trail import Chain, Chains
from game.util.kernel import kernel
from game.util.kernel_types import Floats, Ints
from game.util.trig import hypot
from game.view.render.pictures import Pictures
from game.view.render.ribbons import STEPS, Links, glide, weave
from game.view.render.sprite_quads import Looks, Poses, fill_quads

_PLAIN = np.frombuffer(Sprite(tint=0xAEB9D0, upright=True)._cells, record_type_of(Sprite))
_LOOSEST_RIBBON = 1.6  # widths between segments; a body could be seen to pass through a looser one
_TAIL, _BLUNT_TAIL = 5.5, 2.5  # widths over which a trail thins, and what a drawing joins
_CROWD = 100  # entities, whose rows are found sooner in one pass than one by one
Layered = tuple[float, Quads]


class Ribbon(NamedTuple):
    """How a row of sprites is shown as one strip."""

    layer: float
    picture: int
    tail: float
    links: Links

    def woven(self, quads: Quads, places: Ints, head: int) -> Quads:
        """It hides those of the quads that it stands for."""
        ribbon = np.empty((len(places) * STEPS, QUAD_FLOATS), np.float32)
        weave(
            places, head, self.picture, self.tail, self.links, as_records(quads), as_records(ribbon)
        )
        return ribbon


class SpriteSheet:
    """This frame's quads, in drawing order."""

    def __init__(
        self,
        world: World,
        pictures: Pictures,
        share: float,
        headings_before: Floats,
        time: float = 0.0,
        only: int | None = None,
    ) -> None:
        """`time` runs the animations, which stand still at 0. It may have `only` one body."""
        self._world, self.pictures = world, pictures
        looks, self.poses = _looks(world, pictures, time), _poses(world, headings_before)
        self._is_drawn = world.table(Position).present & (looks.has_sprite | looks.has_collider)
        chains = world.resource(Chains).by_head
        trails = {
            head: self.rows_of(chain.segments)
            for head, chain in chains.items()
            if only in (None, head)
        }
        if only is None:
            rows = _with_trails_on_top(self._is_drawn, list(trails.values()))
        else:
            rows = np.concatenate([self.rows_of([only]), *trails.values()])

        self.quads: Quads = np.empty((len(rows), QUAD_FLOATS), np.float32)
        self._records = as_records(self.quads)
        self.place_of = np.empty(len(self._is_drawn) + 1, np.int64)  # by row, and row -1
        self.place_of.fill(-1)
        self._ends = np.zeros(LAYERS + 1, np.int64)
        fill_quads(rows, looks, self.poses, float(share), self._ends, self.place_of, self._records)
        for body in world.entities_with(Player):
            if (place := self.place(body)) >= 0 and self.quads.item(place, PAINT) == PAINT_BLUE:
                self.quads[place, PAINT] = paint_of(world, body)
        self.joined: list[Sequence[int]] = []  # by drawings; each has its head first
        self._trails: dict[int, Ints] = {}
        for head, segments in trails.items():
            if len(segments) and world.has(head, Trail) and world.has(head, Position):
                places = self._trails[head] = self.place_of[segments]
                self._glide(head, chains[head], places, share)
                if self.quads[places[0], PAINT] == PAINT_BLUE:
                    self.quads[places, PAINT] = paint_of(world, head)

    def _glide(self, head: int, chain: Chain, places: Ints, share: float) -> None:
        """Segments stand still in the world. Here each slides up to its place."""
        trail, path = self._world.get(head, Trail), self._world.path_of(head)
        dx, dy = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
        travel = abs(dx) + abs(dy) if trail.on_grid else hypot(dx, dy)
        lag = min((chain.to_next + (1.0 - share) * travel) / trail.spacing, 2.0)  # segments
        x, y = chain.vacated or self.quads[places[-1], X : Y + 1].tolist()
        glide(places, x, y, lag, self._links(2.0 * trail.spacing), self._records)

    def _links(self, longest: float) -> Links:
        tiles = self._world.tiles
        return Links(longest, float(tiles.width * tiles.wrap), float(tiles.height * tiles.wrap))

    def ribbon_of(self, head: int) -> Ribbon | None:
        """For a trail, in place of its segments, if their picture has such a form."""
        places = self._trails.get(head)
        if places is None or self.place(head) < 0:
            return None
        world, first = self._world, self._world.resource(Chains).by_head[head].segments[0]
        look, spacing = world.find(first, Sprite), world.get(head, Trail).spacing
        picture = self.pictures.ribbon(look.image) if look else None
        if not look or picture is None or spacing > _LOOSEST_RIBBON * self.quads[places[0], WIDTH]:
            return None
        return Ribbon(look.layer, picture, _TAIL, self._links(2.5 * spacing))

    def _ribbons(self) -> Iterator[Layered]:
        for head, places in self._trails.items():
            if ribbon := self.ribbon_of(head):
                yield ribbon.layer, ribbon.woven(self.quads, places, self.place(head))
        for entities in self.joined:
            places = self.places_of(entities)
            look = self._world.find(entities[-1], Sprite) if len(places) > 1 else None
            if look and (picture := self.pictures.ribbon(look.image)) is not None:
                links = self._links(_LOOSEST_RIBBON * self.quads.item(places[1], WIDTH))
                ribbon = Ribbon(look.layer - 0.5, picture, _BLUNT_TAIL, links)  # under its head
                yield ribbon.layer, ribbon.woven(self.quads, places[1:], places.item(0))

    def with_layers(self, drawn: Iterable[Layered]) -> Quads:
        """All the quads, with ribbons. Each of `drawn` goes over the sprites of its layer."""
        parts, start = [], 0
        ends = self._ends.tolist()
        for layer, quads in sorted([*self._ribbons(), *drawn], key=itemgetter(0)):
            if len(quads):
                end = ends[min(int(layer), LAYERS)] if layer >= 0 else 0
                parts += [self.quads[start:end], quads] if end > start else [quads]
                start = end
        return np.concatenate([*parts, self.quads[start:]]) if parts else self.quads

    def rows_of(self, entities: Iterable[int | None]) -> Ints:
        """The rows of those of the entities that are drawn."""
        rows = self._rows_of_all(entities)
        return rows.compress((rows >= 0) & self._is_drawn[rows])

    def place(self, entity: int) -> int:
        """Its quad, or -1."""
        place: int = self.place_of.item(self._world.row_of.get(entity, -1))
        return place

    def places_of(self, entities: Iterable[int | None]) -> Ints:
        """Their quads."""
        places = self.places_of_all(entities)
        return places[places >= 0]

    def places_of_all(self, entities: Iterable[int | None]) -> Ints:
        """With -1 for each that is not drawn."""
        return self.place_of.take(self._rows_of_all(entities))

    def _rows_of_all(self, entities: Iterable[int | None]) -> Ints:
        if isinstance(entities, np.ndarray):
            if len(entities) > _CROWD and entities.dtype == np.int64:
                rows = np.empty(len(entities), np.int64)
                if find_in_order(self._world.entity_at, np.ascontiguousarray(entities), rows):
                    return rows
            entities = entities.tolist()
        return np.fromiter(map(self._world.row_of.get, entities, repeat(-1)), np.int64)  # type: ignore[arg-type]


@kernel
def find_in_order(entity_at: Ints, entities: Ints, rows: Ints) -> bool:
    """Fill in their `rows`, if they are all there and in that order, as a drawing's mostly are."""
    found = 0
    for row in range(len(entity_at)):
        if found < len(entities) and entity_at[row] == entities[found] > 0:
            rows[found] = row
            found += 1
    return found == len(entities)


def _with_trails_on_top(is_drawn: np.typing.NDArray[np.bool_], trails: list[Ints]) -> Ints:
    """The rows to draw: each trail after the rest, and from its tail to its neck."""
    if not trails:
        return is_drawn.nonzero()[0]
    segments, is_other = np.concatenate(trails)[::-1], is_drawn.copy()
    is_other[segments] = False
    return np.concatenate([is_other.nonzero()[0], segments])


def _looks(world: World, pictures: Pictures, time: float) -> Looks:
    looks, shapes = world.table(Sprite), world.table(Collider)
    return Looks(
        looks.records,
        looks.present,
        shapes.records,
        shapes.present,
        _PLAIN,
        pictures.records,
        pictures.hints,
        pictures.layer("box"),
        pictures.skins,
        float(time),
    )


def _poses(world: World, degrees_before: Floats) -> Poses:
    headings = world.table(Heading)
    return Poses(
        world.table(Position).records,
        world.scratch.paths.by_row,
        headings.records["degrees"],
        headings.present,
        world.table(TrailSegment).present,
        degrees_before,
    )
