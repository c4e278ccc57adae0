"""Bodies knock each other away, and a fall that follows counts for the one who knocked."""

from dataclasses import dataclass

from game.components import Position, Velocity
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.events import FloatingText, Sparks
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.health import Died
from game.pieces.players import add_score
from game.systems.looks import sound_at
from game.util.limits import SPEED
from game.util.trig import hypot

_AGAIN_AFTER, _BLAME_LASTS = 0.3, 3.0  # s


@dataclass
class Bumper:
    """It knocks away another with Bumper that it touches."""

    knock: float = setting(140.0, "Even at a standstill.", "px/s", low=0, high=SPEED)
    force: float = setting(1.5, "Times its speed towards the other is added.", low=0, high=100)
    points: int = setting(3, "Scored if the other dies within three seconds.", low=0)
    knocked_by: int = bookkeeping(0)
    knocked_at: int = bookkeeping(-1_000_000)  # tick


def bump(world: World) -> None:
    pairs = {(min(pair), max(pair)) for pair in world.contacts_between(Bumper, Bumper)}
    for one, other in sorted(pairs):
        last = world.get(one, Bumper)
        if last.knocked_by != other or world.tick >= last.knocked_at + world.ticks(_AGAIN_AFTER):
            at, there = world.get(one, Position), world.get(other, Position)
            dx, dy = there.x - at.x, there.y - at.y
            x, y = (dx / far, dy / far) if (far := hypot(dx, dy)) else (1.0, 0.0)
            _knock(world, one, other, x, y)
            _knock(world, other, one, -x, -y)
            world.emit(Sparks(at.x + dx / 2, at.y + dy / 2))
            sound_at(world, one, "bump")


def _knock(world: World, body: int, victim: int, x: float, y: float) -> None:
    bumper, going = world.get(body, Bumper), world.find(body, Velocity) or Velocity()
    speed = bumper.knock + bumper.force * max(going.x * x + going.y * y, 0.0)
    world.push(victim, x * speed, y * speed)
    knocked = world.get(victim, Bumper)
    knocked.knocked_by, knocked.knocked_at = body, world.tick


def score_fall(world: World, death: Died) -> None:
    fallen = world.find(death.entity, Bumper)
    is_recent = fallen and world.tick < fallen.knocked_at + world.ticks(_BLAME_LASTS)
    if fallen and is_recent and (bumper := world.find(fallen.knocked_by, Bumper)):
        add_score(world, fallen.knocked_by, bumper.points)
        world.emit(FloatingText(*death.place, f"+{bumper.points}", 0xFFD22E, 20))


def setup(mod: Mod) -> None:
    mod.add_component(Bumper)
    mod.changes_only(ways=True, goals=["score"])
    mod.on_event(Died, score_fall, having=Bumper)
    mod.add_system(bump, Phase.RULES, before="deal_damage", needs=Bumper)
