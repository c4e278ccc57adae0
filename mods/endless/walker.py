"""The walker swings a hammer, and its dash cuts through anything. Its decoy is a bomb."""

from dataclasses import dataclass

from game.api import (
    Dash,
    Died,
    Mod,
    Phase,
    Sound,
    World,
    bookkeeping,
    cos,
    heading_of,
    setting,
)

from .blows import blast, foes_near, place_of, spare, strike
from .forms import BODY, Formed
from .run import rank
from .upgrades import reach, tempo

_DASH_WIDTH = 26.0  # px to each side
_BOMB_RADIUS, _BOMB_POINTS = 150.0, 30


@dataclass
class Hammer:
    """Swings at the nearest foe in reach."""

    radius: float = setting(72.0, "Its reach.", "px", low=0)
    angle: float = setting(150.0, "Of a swing.", "°", low=0, high=360)
    points: int = setting(6, "Taken from each.", low=0)
    every: float = setting(0.55, "Between swings.", "s", low=0)
    ready_at: int = bookkeeping(0)  # tick


@dataclass(frozen=True)
class Swung:
    """For the view."""

    body: int
    way: float
    angle: float
    radius: float


def swing_hammers(world: World) -> None:
    for body, (hammer, dash) in world.query(Hammer, Dash):
        x, y = place_of(world, body)
        if dash.left:
            strike(world, foes_near(world, x, y, _DASH_WIDTH * reach(world)), 2, knock=260)
            spare(world, body, 0.25)
        if world.tick < hammer.ready_at:
            continue
        foes = foes_near(world, x, y, hammer.radius)
        # It lets them come well inside its reach, so that a swing takes more than the first.
        if len(foes.rows) and (foes.far.min() < 0.7 * hammer.radius or len(foes.rows) > 5):
            first = foes.far.argmin()
            dx, dy = foes.dx[first] / foes.far[first], foes.dy[first] / foes.far[first]
            is_hit = (foes.dx * dx + foes.dy * dy) / foes.far >= cos(hammer.angle / 2) - 1e-9
            strike(world, foes.only(is_hit), hammer.points, knock=320)
            hammer.ready_at = world.tick + world.ticks(hammer.every)
            world.emit(Swung(body, heading_of(float(dx), float(dy)), hammer.angle, hammer.radius))
            world.emit(Sound("whoosh", x, y))


def fit_hammer(world: World, formed: Formed) -> None:
    if hammer := world.find(formed.body, Hammer):
        hammer.radius *= reach(world)
        hammer.every /= tempo(world)
        hammer.angle = 360 if rank(world, "Whirlwind") else hammer.angle


def set_off_decoy(world: World, death: Died) -> None:
    if world.prefab_of(death.entity) == "endless_decoy":
        blast(world, *death.place, _BOMB_RADIUS * reach(world), _BOMB_POINTS, 400, 0xFF9A4B)
        world.camera.shake(1.2)


def setup(mod: Mod) -> None:
    mod.add_component(Hammer)
    mod.add_prefab(
        "endless_walker",
        BODY,
        extends="walker_form",
        Hammer={},
        Walk={"speed": 165, "acceleration": 600},
        Dash={"seconds": 0.28, "cooldown": 1.3},
        Sheds={"prefab": "endless_decoy"},
    )
    mod.add_prefab(
        "endless_decoy", extends="shed_walker", Explodes={"size": 170, "sound": "explode"}
    )
    mod.on_event(Formed, fit_hammer)
    mod.on_event(Died, set_off_decoy)
    mod.add_system(swing_hammers, Phase.RULES, before="deal_damage", needs=Hammer)
