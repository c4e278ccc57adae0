"""Ground that players take from each other, and that scores for as long as it is held."""

from dataclasses import dataclass

import numpy as np

from game.components import Collider, Player, Position, Sprite
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sparks
from game.engine.mod import Mod
from game.engine.registry import Standing, Targets
from game.engine.traits import Supplies
from game.engine.world import World
from game.pieces.contests import judge_score
from game.pieces.shedding import Husk
from game.pieces.switches import Airborne
from game.systems.looks import paint_of, sound_at
from game.systems.room import reach_of
from game.systems.seats import seat_of
from game.util.limits import DURATION

_NOBODYS, _INK = 0xC9D1E0, 0x0B0E18
# The owner's number shows as on a die, for those who cannot tell the colours.
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
}


@dataclass
class Claim:
    """It goes to the player who stands on it, unless its owner or a husk of theirs is on it too.

    A body that is Airborne neither takes it nor guards it.
    """

    points: int = setting(1, "What it scores for its owner.", low=0)
    every: float = setting(2.0, "How often.", "s", low=0.05, high=DURATION)
    owner: int = state(0)  # a player's number
    is_guarded: bool = bookkeeping(False)


def take_claims(world: World) -> None:
    takers: dict[int, dict[int, int]] = {}
    for place, body in world.contacts_between(Claim, Player):
        if not world.has(body, Airborne):
            takers.setdefault(place, {})[world.get(body, Player).number] = body
    guards = {
        (it, world.get(husk, Husk).player) for it, husk in world.contacts_between(Claim, Husk)
    }
    for entity, (claim, at) in world.query(Claim, Position):
        there, claim.is_guarded = takers.get(entity, {}), (entity, claim.owner) in guards
        if len(there) == 1 and claim.owner not in there and not claim.is_guarded:
            ((claim.owner, body),) = there.items()
            world.emit(Sparks(at.x, at.y, paint := paint_of(world, body)))
            (world.find(entity, Sprite) or Sprite()).paint = paint
            sound_at(world, entity, "switch")
        if claim.owner and (world.tick + 1) % world.ticks(claim.every) == 0:
            seat_of(world, claim.owner).score += claim.points


def judge_territory(world: World, points: int) -> Standing:
    """As `score`, with the points of things with Claim."""
    return judge_score(world, points)


def open_claims(world: World, body: int) -> Targets:
    """Those that it can take; or else its own, to guard."""
    number, claims = world.get(body, Player).number, world.query(Claim)
    free = tuple(e for e, (it,) in claims if it.owner != number and not it.is_guarded)
    return Targets(free or tuple(entity for entity, _ in claims))


def draw_claims(world: World, draw: Draw) -> None:
    if not (shown := draw.visible(Claim)):
        return
    claims = [(entity, world.get(entity, Claim)) for entity in shown]
    x, y = draw.places(world.rows_of(shown))
    radius = np.array([reach_of(world.find(entity, Collider)) + 3 for entity in shown])
    colour = np.array([paint_of(world, entity) if it.owner else _NOBODYS for entity, it in claims])
    is_free = np.array([not claim.owner for _, claim in claims])
    draw.circle(x, y, radius + 2, colour=_INK, opacity=0.55)
    draw.circle(x, y, radius, colour=colour, opacity=np.where(is_free, 0.2, 0.8))
    draw.circle(x, y, radius, outline=2.5, colour=colour)
    if is_free.any():
        draw.image(x[is_free], y[is_free], "checkpoint", width=radius[is_free] * 1.7)
    if pips := [
        (n, *it) for n, (_, claim) in enumerate(claims) for it in _PIPS.get(claim.owner, ())
    ]:
        which, across, down = np.array(pips).T
        step = radius[which] / 3
        draw.circle(x[which] + across * step, y[which] + down * step, step * 0.6, colour=_INK)
    for n in (n for n, (_, claim) in enumerate(claims) if claim.is_guarded):
        draw.circle(x[n], y[n], radius[n] + 6, outline=3)


def setup(mod: Mod) -> None:
    mod.add_component(Claim)
    mod.add_trait(Claim, Supplies, goal="territory")
    mod.add_goal(
        "territory", judge_territory, things="claims", needs=lambda *_: 1, targets=open_claims
    )
    mod.changes_only(goals=["score"])
    mod.add_system(take_claims, Phase.RULES, needs=Claim)
    mod.add_drawing(draw_claims, layer=1, needs=Claim)
