"""The snake's body is venomous, and a loop of it crushes all inside. Its skin stays venomous."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.api import (
    Flags,
    Floats,
    Mod,
    Phase,
    Position,
    Sound,
    Sprint,
    Trail,
    World,
    bookkeeping,
    segments_of,
    setting,
)

from .blows import foes_near, place_of, spare, strike
from .forms import BODY, Formed
from .run import rank
from .upgrades import reach

_SHORTEST = 10  # segments in a loop
_CLOSES_AT = 20.0  # px from the head to its own body
_LONGER = 16  # segments for each rank of Python
_LUNGE = 20.0  # px round a sprinting head


@dataclass
class Constrictor:
    """When its head meets its own Trail, it crushes the foes inside the loop."""

    points: int = setting(24, "Taken from each.", low=0)
    closed_at: int = bookkeeping(-1000)  # tick


@dataclass(frozen=True)
class Crushed:
    """For the view: the corners of a loop."""

    x: Floats
    y: Floats


def _is_inside(x: Floats, y: Floats, corners: list[tuple[float, float]]) -> Flags:
    """By the number of sides that a line from each point to the right crosses."""
    ax, ay, bx, by = np.array([(*a, *b) for a, b in pairwise([*corners, corners[0]])]).T[..., None]
    is_left = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0) == (by > ay)
    inside: Flags = (((ay > y) != (by > y)) & is_left).sum(axis=0) % 2 == 1
    return inside


def constrict(world: World) -> None:
    for head, (coil, sprint) in world.query(Constrictor, Sprint):
        x, y = place_of(world, head)
        if sprint.left:
            strike(world, foes_near(world, x, y, _LUNGE * reach(world)), 2)
            spare(world, head, 0.1)
        rows, at = world.rows_of(segments_of(world, head)), world.read(Position)
        dx, dy = at["x"][rows] - x, at["y"][rows] - y
        meets = np.flatnonzero((dx * dx + dy * dy)[_SHORTEST:] < _CLOSES_AT * _CLOSES_AT)
        # A loop counts once: most of the next must be newly laid.
        if not len(meets) or world.tick < coil.closed_at + world.ticks(0.045 * (meets[0] + 10)):
            continue
        coil.closed_at, loop = world.tick, slice(int(meets[0]) + _SHORTEST + 1)
        middle_x, middle_y = (float(np.cumsum(each[loop])[-1]) / loop.stop for each in (dx, dy))
        grown = reach(world) * (1.15 + 0.1 * rank(world, "Python"))
        dx, dy = (dx[loop] - middle_x) * grown, (dy[loop] - middle_y) * grown
        x, y = x + middle_x, y + middle_y
        foes = foes_near(world, x, y, float(np.sqrt(dx * dx + dy * dy).max()))
        corners = list(zip(dx[::2].tolist(), dy[::2].tolist(), strict=True))
        strike(world, foes.only(_is_inside(foes.dx, foes.dy, corners)), coil.points)
        world.emit(Crushed(x + dx, y + dy))
        world.emit(Sound("gulp", x, y))


def lengthen(world: World, formed: Formed) -> None:
    if world.has(formed.body, Constrictor):
        world.get(formed.body, Trail).length += _LONGER * rank(world, "Python")


def setup(mod: Mod) -> None:
    mod.add_component(Constrictor)
    mod.add_prefab(
        "endless_snake",
        BODY,
        extends="snake_form",
        Constrictor={},
        Blade={"charge": 5, "most": 5, "refill": 8},
        Compass={"speed": 200, "turn_rate": 420, "acceleration": 600},
        Trail={"length": 44, "segment": "endless_coil"},
        Sprint={"seconds": 0.6, "cooldown": 2.2},
        Sheds={"prefab": "endless_skin"},
    )
    venom = {"charge": 1, "most": 1.5, "refill": 1.2}
    mod.add_prefab("endless_coil", extends="snake_form_body", Blade=venom)
    mod.add_prefab(
        "endless_skin",
        Blade=venom | {"refill": 0.6},
        Collider={"radius": 8},
        Sprite={"image": "shed_skin", "scale": 1.65, "shadow": 2},
    )
    mod.on_event(Formed, lengthen)
    mod.add_system(constrict, Phase.RULES, before="deal_damage", needs=Constrictor)
