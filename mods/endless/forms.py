"""The forced change of body. Each form's own file has its weapon and what it leaves."""

from dataclasses import dataclass

from game.api import (
    Dash,
    Handbrake,
    Health,
    Morphed,
    Roll,
    Sound,
    Sprint,
    World,
    make_room,
    shed,
    swap_body,
)

from .run import dice
from .upgrades import full_health, tempo

FORMS = ("gunship", "snake", "car", "walker")
SPECIALS = (Sprint, Handbrake, Dash, Roll)
BODY = {"Health": {"mercy": 1.1}}  # what all four have


@dataclass(frozen=True)
class Formed:
    """The player has a new body, which its form may now fit with the run's upgrades."""

    body: int


def form_of(world: World, wave: int) -> str:
    """The gunship is first, and the others follow in an order that the seed deals."""
    order = (0, *(dice(world, "forms").permutation(len(FORMS) - 1) + 1))
    return FORMS[int(order[(wave - 1) % len(FORMS)])]


def change_form(world: World, old: int, form: str, sheds: bool) -> int:
    health = world.get(old, Health).points if sheds else full_health(world)
    if sheds:
        shed(world, old)
    was = world.prefab_of(old) or ""
    body = swap_body(world, old, f"endless_{form}")
    world.remove_dead()  # or the old body would still steer and fire in this tick
    make_room(world, body)
    world.get(body, Health).points = health
    for kind in SPECIALS:
        if move := world.find(body, kind):
            move.cooldown /= tempo(world)
    world.emit(Formed(body))
    if sheds:
        world.emit(Morphed(body, was))
        world.emit(Sound("morph"))
    return body
