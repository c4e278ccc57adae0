"""A long body reaches across harmful ground."""

from dataclasses import dataclass
from itertools import pairwise

from game.components import Friction, Trail
from game.ecs.fields import state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.space import GroundHit
from game.engine.traits import Straddles
from game.engine.world import World
from game.util.trig import hypot

_SAFE, _NEARLY_SPENT = 0xFFF3BD, 0xFF3B30


@dataclass
class Spans:
    """Harmful ground spares it for as far as its Trail is long: its tail still has footing."""

    out: float = state(0.0)  # px that it has gone since it last had footing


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


def draw_spans(world: World, draw: Draw) -> None:
    """A ring round the head runs out as the tail nears the edge."""
    for body in draw.visible(Spans):
        if (out := world.get(body, Spans).out) and (trail := world.find(body, Trail)):
            left = max(1 - out / max(trail.length * trail.spacing, 1.0), 0.0)
            (x, y), radius = draw.place(body), draw.size(body) * 0.8
            colour = _SAFE if left > 0.35 else _NEARLY_SPENT
            draw.circle(x, y, radius + 1.5, outline=6, colour=0x0B0E18, opacity=0.7)
            draw.arc(x, y, radius, -90, 360 * left - 90, outline=3, colour=colour)


def setup(mod: Mod) -> None:
    mod.add_component(Spans)
    mod.add_trait(Spans, Straddles, gone=lambda it: it.out)
    mod.changes_only()
    mod.add_system(
        span_gaps, Phase.RULES, after="burn_on_ground", before="deal_damage", needs=Spans
    )
    mod.add_drawing(draw_spans, layer=6)
