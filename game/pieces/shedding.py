"""What a body leaves behind when its player changes form."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from game.components import (
    Collider,
    Controls,
    Drive,
    Heading,
    Motor,
    Player,
    Position,
    Sprite,
    Team,
    Throttle,
    Trail,
    Velocity,
)
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.controls import aim_of
from game.engine.drawing import Draw
from game.engine.events import Sparks
from game.engine.mod import Mod
from game.engine.traits import Belongs, Leaves, Streams
from game.engine.world import World
from game.pieces.guns import Fired, Gun, Shot
from game.systems.by_row import components_at
from game.systems.looks import paint_of
from game.systems.room import reach_of
from game.systems.seats import body_of
from game.systems.steering import drive
from game.systems.trail import segments_of
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import DURATION, SPEED
from game.util.ticks import ticks_in
from game.util.trig import hypot

_FADED, _PALLOR = 0x9AA4B4, 0.36  # a husk's tint, and then its share of the way to white
_INK, _OUTLINE = 0x0B0E18, 2.0  # round a husk; px
_HARDENS = 0.5  # s over which a new husk's flash fades
_MOST_PUFFS = 6  # where an old husk goes


@dataclass
class Sheds:
    """What stays behind when a Morph leaves this body.

    Without it, a body leaves skin if it has a Trail, a sentry if a Gun, a rolling car if it is
    driven as one, and else a decoy.
    """

    prefab: str = setting(
        "shed_walker", "If it has no Sprite, it gets a pale copy of the body's.", names="prefab"
    )
    along_trail: bool = setting(False, "One more lies on each segment of the body's Trail.")


@dataclass
class Husk:
    """Shedding puts this on what it leaves. The next husk of that form and player replaces it."""

    player: int = state(0)
    form: str = state("")  # the prefab that was shed
    shed_at: float = bookkeeping(0.0)  # s
    is_whole: bool = bookkeeping(True)  # and not one link of many


class Coast(ColumnComponent):
    """It keeps the speed that it starts with for a while, and then brakes to a stop."""

    seconds: float = setting(1.0, "How long it rolls freely.", "s", low=0, high=DURATION)
    braking: float = setting(600.0, "After that.", "px/s²", low=0, high=SPEED)
    age: int = bookkeeping(0)  # ticks


@dataclass
class KeepsFiring:
    """It fires its Gun along its heading, whatever is there."""


@dataclass(frozen=True)
class Shed:
    """A body left these entities behind."""

    husks: tuple[int, ...]


def shed(world: World, body: int) -> None:
    """Leave what a body `Leaves` where it is now, in place of that form's last husk."""
    if not (leavings := world.traits_of(body, Leaves)):
        return
    number, form = (world.find(body, Player) or Player(0)).number, world.prefab_of(body) or ""
    _dissolve(
        world, [e for e, (it,) in world.query(Husk) if (it.player, it.form) == (number, form)]
    )
    leaves = leavings[0]
    links = segments_of(world, body) if leaves.segment else ()
    parts = [(each, leaves.segment) for each in links if not _is_under_a_wall(world, each)]
    husks = [_husk(world, body, *each) for each in [*parts[::-1], (body, leaves.prefab)]]
    for husk in husks:
        world.add(husk, Husk(number, form, world.time, is_whole=not leaves.segment))
    world.emit(Shed(tuple(husks)))


def _is_under_a_wall(world: World, link: int) -> bool:
    """A rule may have laid one on a trail."""
    at = world.get(link, Position)
    return world.tiles.is_solid_at(at.x, at.y)


def _husk(world: World, body: int, part: int, prefab: str) -> int:
    """In the place of the body, or of a part of it."""
    at, heading = world.get(part, Position), world.find(part, Heading) or Heading()
    team = world.find(body, Team) or Team()
    husk = world.spawn(prefab, Position(at.x, at.y), Heading(heading.degrees), Team(team.name))
    if world.has(husk, KeepsFiring) and (controls := world.find(body, Controls)):
        world.get(husk, Heading).degrees = aim_of(controls, at, heading)
    if world.has(husk, Coast) and (velocity := world.find(part, Velocity)):
        rolling = world.get(husk, Velocity)
        rolling.x, rolling.y = velocity.x + velocity.push_x, velocity.y + velocity.push_y
    if not world.has(husk, Sprite) and (own := world.find(part, Sprite)):
        width = own.width or 2 * reach_of(world.find(part, Collider))
        copy = Sprite(own.image, width, own.scale, layer=3, tint=_FADED, shadow=3, frame_rate=0)
        world.add(husk, copy)
    if sprite := world.find(husk, Sprite):
        sprite.paint = paint_of(world, body)
    return husk


def _dissolve(world: World, husks: list[int]) -> None:
    for husk in husks[:: len(husks) // _MOST_PUFFS + 1]:
        if at := world.find(husk, Position):
            world.emit(Sparks(at.x, at.y, paint_of(world, husk), size=12))
    world.destroy_many(husks)


def coast(world: World) -> None:
    columns = world.records(Coast), world.records(Velocity), world.records(Motor)
    _roll(world.rows_with(Coast, Velocity, Motor), *columns, float(world.level.settings.tick_rate))


@kernel
def _roll(
    rows: Ints,
    coasts: Annotated[Records, record_type_of(Coast)],
    velocities: Annotated[Records, record_type_of(Velocity)],
    motors: Annotated[Records, record_type_of(Motor)],
    tick_rate: float,
) -> None:
    dt = 1.0 / tick_rate
    for row in rows:
        rolling, velocity, motor = coasts[row], velocities[row], motors[row]
        rolling.age += 1
        speed = hypot(velocity.x, velocity.y)
        x, y = (velocity.x / speed, velocity.y / speed) if speed else (0.0, 0.0)
        is_braking = rolling.age > ticks_in(rolling.seconds, tick_rate)
        braking = rolling.braking if is_braking else 0.0
        drive(motor, x, y, max(speed / motor.speed_scale - braking * dt, 0.0), 0.0)


def keep_firing(world: World) -> None:
    for controls in components_at(world, Controls, world.rows_with(KeepsFiring, Controls)):
        controls.held = ("fire",)


def own_shots(world: World) -> None:
    """A sentry's shot is its player's: it scores for that player, and never harms it.

    Runs after all of INPUT, where a mod's own weapons fire too.
    """
    for fired in world.events(Fired):
        if not (shot := world.find(fired.shot, Shot)):  # a mod has put another in its place
            continue
        if husk := world.find(fired.shooter, Husk):
            shot.shooter = body_of(world, husk.player) or fired.shooter
            if sprite := world.find(fired.shot, Sprite):
                sprite.paint = paint_of(world, fired.shooter)
        elif world.has(fired.shooter, Player) and not world.has(fired.shot, Team):
            world.add(fired.shot, Team())  # which its husks have, so it spares them


def _flash_of(world: World, draw: Draw, husk: Husk) -> float:
    age = max(world.time - husk.shed_at, 0.0)
    return 0.0 if draw.is_calm else 0.5 * max(1 - age / _HARDENS, 0.0) ** 2


def _draw_whole(world: World, draw: Draw, entity: int, husk: Husk) -> None:
    """Pale on a dark outline, so that it shows on any ground, and in a dashed ring."""
    (x, y), size = draw.place(entity), draw.size(entity)
    turn = 0.0 if draw.is_calm else draw.time * 25
    draw.image(x, y, "husk_ring", width=size * 1.5, angle=turn, paint=paint_of(world, entity))
    if (sprite := world.find(entity, Sprite)) and not sprite.height:
        angle, width = 0.0 if sprite.upright else draw.heading(entity), size + 2 * _OUTLINE
        draw.image(
            x, y, sprite.image, width=width, angle=angle, colour=_INK, opacity=sprite.opacity
        )
    draw.restyle(entity, flash=_PALLOR + _flash_of(world, draw, husk))


def _draw_skin(world: World, draw: Draw, links: list[int]) -> None:
    """The head is first."""
    draw.join(links)
    if flash := _flash_of(world, draw, world.get(links[0], Husk)):
        draw.restyle(links, flash=flash)
    if (sprite := world.find(links[0], Sprite)) and sprite.image == "shed_skin":
        draw.restyle(links[0], image="shed_skin_head", scale=1.25)


def draw_husks(world: World, draw: Draw) -> None:
    visible = set(draw.visible(Husk))
    skins: dict[tuple[int, str], list[int]] = defaultdict(list)
    for entity, (husk,) in world.query(Husk) if visible else ():
        if not husk.is_whole:
            skins[husk.player, husk.form].append(entity)
        elif entity in visible:
            _draw_whole(world, draw, entity, husk)
    for links in skins.values():
        if not visible.isdisjoint(links):
            _draw_skin(world, draw, sorted(links, reverse=True))  # they were made from the tail up
    for entity in draw.visible(KeepsFiring):
        colour = paint_of(world, entity)
        draw.cone(*draw.place(entity), 150, draw.heading(entity), 7, colour=colour, opacity=0.35)


def setup(mod: Mod) -> None:
    mod.add_component(Sheds)
    mod.add_component(Husk)
    mod.add_component(Coast, brings=[Motor], slot="steering")
    mod.add_component(KeepsFiring, brings=[Gun])
    # The first that a body has is the one that counts.
    mod.add_trait(
        Sheds,
        Leaves,
        prefab=lambda it: it.prefab,
        segment=lambda it: it.prefab if it.along_trail else "",
    )
    mod.add_trait(Husk, Belongs, player=lambda it: it.player)
    mod.add_trait(KeepsFiring, Streams)
    mod.add_trait(Trail, Leaves, prefab="shed_snake", segment="shed_snake")
    mod.add_trait(Gun, Leaves, prefab="shed_gunship")
    for kind in (Drive, Throttle):
        mod.add_trait(kind, Leaves, prefab="shed_car")
    mod.add_trait(Controls, Leaves, prefab="shed_walker")
    mod.changes_only()
    mod.add_system(coast, Phase.INPUT, needs=Coast)
    mod.add_system(keep_firing, Phase.INPUT, before="fire_guns", needs=KeepsFiring)
    mod.add_system(own_shots, Phase.MOTION, before="unlock_doors", needs=Husk)
    mod.add_drawing(draw_husks, layer=2)
