"""Checkpoints: after a death, the players come back where they last saved."""

from dataclasses import dataclass
from typing import Literal

from game.components import Collider, Heading, Player, Position
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Gives
from game.engine.words import Does
from game.engine.world import World
from game.level.rules import PLAYERS
from game.pieces.respawning import Respawn
from game.systems.arrivals import Places
from game.systems.looks import sparkle
from game.systems.room import Point
from game.systems.seats import ReturnPoint, Seats, seat_of
from game.systems.tags import tagged
from game.systems.zones import Somewhere

_WAIT = 0.8  # s until a player with no Respawn of its own is back
_GIFT = {"Respawn": {"enter": "gate"}}
_LIT = 0x9CFF7A


@dataclass
class SavePoint:
    """A player who has touched it comes back here after a death, facing as it did then.

    One with a Respawn keeps its count of lives and its `safety`. Any other comes back always, and
    can be harmed at once, so that dying is no way through a beam or a guard.
    """


@dataclass(frozen=True)
class SavedPlace:
    """A player has a new place to come back to."""

    body: int


@dataclass(frozen=True)
class Saving(Somewhere):
    checkpoint: Literal[True] = setting(True, "With no place, it is where each player is now.")

    def __post_init__(self) -> None:
        if self.at and self.zone:
            super().__post_init__()


def _return_to(world: World, body: int, place: Point, markers: list[int]) -> None:
    heading = (world.find(body, Heading) or Heading()).degrees
    seat_of(world, world.get(body, Player).number).returns_to = ReturnPoint(markers, place, heading)
    if not world.has(body, Respawn):
        world.add(body, Respawn(after=_WAIT, safety=0.0))
    world.get(body, Respawn).enter = "gate"
    world.emit(SavedPlace(body))


def touch_save_points(world: World) -> None:
    for body, point in world.contacts_between(Player, SavePoint):
        last, at = (
            seat_of(world, world.get(body, Player).number).returns_to,
            world.get(point, Position),
        )
        if last is None or last.markers != [point]:
            _return_to(world, body, (at.x, at.y), [point])
            sparkle(world, point, "checkpoint")


def set_checkpoint(world: World, order: Saving) -> None:
    """After a death the players come back here, `at` a tile or in a `zone`, as to a SavePoint."""
    for body in tagged(world, PLAYERS):
        if world.has(body, Player) and (at := world.find(body, Position)):
            place = at.x, at.y
            if order.at or order.zone:
                x, y = Places(world, order).take(1, world.find(body, Collider))
                place = x.item(), y.item()
            _return_to(world, body, place, [])


def draw_save_points(world: World, draw: Draw) -> None:
    """The one that a player would come back to is lit."""
    seats = world.resource(Seats).by_number.values()
    lit = {marker for seat in seats if seat.returns_to for marker in seat.returns_to.markers}
    for point in lit.intersection(draw.visible(SavePoint)):
        draw.glow(*draw.place(point), draw.size(point) * 0.9, colour=_LIT, opacity=0.35)
        draw.restyle(point, image="save_point_lit")


def setup(mod: Mod) -> None:
    mod.add_component(SavePoint)
    mod.add_trait(SavePoint, Gives, components=_GIFT)
    mod.add_effect(
        "checkpoint",
        set_checkpoint,
        Saving,
        does=lambda it: Does(
            tag=PLAYERS, components=_GIFT, moves=bool(it.at or it.zone), at=it.at, zone=it.zone
        ),
    )
    mod.changes_only()
    mod.add_system(touch_save_points, Phase.RULES, needs=SavePoint)
    mod.add_drawing(draw_save_points, layer=1, needs=SavePoint)
