"""A long body reaches, and a flying one lasts, only so far across harmful ground."""

from dataclasses import dataclass
from itertools import pairwise

from game.components import Friction, Health, Position, Trail
from game.ecs.fields import setting, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.space import GroundHit
from game.engine.traits import Hovers, Straddles
from game.engine.world import World
from game.pieces.platforms import is_harmful_at
from game.util.limits import DURATION
from game.util.trig import hypot

_SAFE, _NEARLY_SPENT = 0xFFF3BD, 0xFF3B30


@dataclass
class Spans:
    """Harmful ground spares it for as far as its Trail is long: its tail still has footing."""

    out: float = state(0.0)  # px that it has gone since it last had footing


@dataclass
class Stalls:
    """It flies over harmful ground for only so long. Safe ground or a Platform rests it."""

    seconds: float = setting(1.5, "Then the ground harms it.", "s", low=0, high=DURATION)
    out: int = state(0)  # ticks since it was last over safety


def span_gaps(world: World) -> None:
    hits = world.events(GroundHit)
    over_harm, spared = {hit.entity for hit in hits}, set()
    for body, (spans, trail, _) in world.query(Spans, Trail, Friction):
        if body not in over_harm:
            spans.out = 0.0
            continue
        legs = pairwise(world.path_of(body))
        spans.out += sum(hypot(to_x - x, to_y - y) for (x, y), (to_x, to_y) in legs)
        if spans.out <= trail.length * trail.spacing:
            spared.add(body)
    hits[:] = [hit for hit in hits if hit.entity not in spared]


def stall(world: World) -> None:
    for body, (stalls, at, _) in world.query(Stalls, Position, Health):
        stalls.out = stalls.out + 1 if is_harmful_at(world, at.x, at.y) else 0
        if stalls.out > world.ticks(stalls.seconds):
            world.emit(GroundHit(0.0, body, world.tiles.at(at.x, at.y) or 0))


def draw_spans(world: World, draw: Draw) -> None:
    """A ring round the head runs out as the tail nears the edge."""
    for body in draw.visible(Spans):
        if (out := world.get(body, Spans).out) and (trail := world.find(body, Trail)):
            _draw_ring(draw, body, out / max(trail.length * trail.spacing, 1.0))


def draw_stalls(world: World, draw: Draw) -> None:
    """The body whitens, as if with frost, while its ring runs out."""
    for body in draw.visible(Stalls):
        if (stalls := world.get(body, Stalls)).out:
            spent = stalls.out / max(world.ticks(stalls.seconds), 1)
            _draw_ring(draw, body, spent)
            draw.restyle(body, flash=0.75 * min(spent, 1.0))


def _draw_ring(draw: Draw, body: int, spent: float) -> None:
    (x, y), radius, left = draw.place(body), draw.size(body) * 0.8, max(1 - spent, 0.0)
    colour = _SAFE if left > 0.35 else _NEARLY_SPENT
    draw.circle(x, y, radius + 1.5, outline=6, colour=0x0B0E18, opacity=0.7)
    draw.arc(x, y, radius, -90, 360 * left - 90, outline=3, colour=colour)


def setup(mod: Mod) -> None:
    mod.add_component(Spans)
    mod.add_component(Stalls)
    mod.add_trait(Spans, Straddles, gone=lambda it: it.out)
    mod.add_trait(Stalls, Hovers, seconds=lambda it: it.seconds)
    mod.changes_only()
    mod.add_system(
        span_gaps, Phase.RULES, after="burn_on_ground", before="deal_damage", needs=Spans
    )
    mod.add_system(stall, Phase.RULES, after="burn_on_ground", before="deal_damage", needs=Stalls)
    mod.add_drawing(draw_spans, layer=6, needs=Spans)
    mod.add_drawing(draw_stalls, layer=6, needs=Stalls)
