"""Pickups lend components, and what was there before comes back."""

from dataclasses import dataclass
from math import ceil
from typing import Any

from game.components import Health, Player, Sprite
from game.ecs.fields import bookkeeping, component_table, setting
from game.ecs.schedule import Phase
from game.engine.events import PickedUp
from game.engine.merging import merge_components, unmerge_components
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.traits import Borrows, Gives
from game.engine.world import World
from game.systems.looks import sparkle
from game.systems.room import make_room
from game.util.limits import DURATION

Gifts = dict[str, Any]  # by component name: its fields, or False to remove it


@dataclass
class Grant:
    """A player who touches it gains components for a time, then gets back what it had."""

    gives: Gifts = component_table(
        "Components, written as in a prefab: { Gun = { interval = 0.1 }, Friction = false }. "
        "They merge field by field over the body's."
    )
    seconds: float = setting(8.0, "How long they last; 0 is for good.", "s", low=0, high=DURATION)
    heals: int = setting(0, "Health points added for good.", low=0, high=1_000_000)
    sound: str = setting("powerup", "Played as it is taken.", names="sound")

    def __post_init__(self) -> None:
        for name in ("Player", "Position"):
            if name in self.gives:
                raise ValueError(f"it cannot give or take {name}; use a BodyPad or a Portal.")


@dataclass
class Loan:
    """One grant that is running."""

    gives: Gifts
    until: int  # tick
    before: dict[str, Any]  # as `merge_components` returned it
    ticks: int  # that it had to run when it was last taken
    image: str  # the pickup's, for the HUD
    tint: int


@dataclass
class Granted:
    """The grants that a body is under, oldest first. Taking one adds it."""

    loans: list[Loan] = bookkeeping(list)


def take_grants(world: World) -> None:
    for body, pickup in list(world.contacts_between(Player, Grant)):
        _take(world, body, pickup)


def take_grants_before(world: World, taker: int, until: float) -> None:
    for _, body, pickup in list(world.timed_contacts(Player, Grant, until)):
        if body == taker:
            _take(world, body, pickup)


def _take(world: World, body: int, pickup: int) -> None:
    if not (world.is_alive(body) and world.is_alive(pickup)):
        return
    grant = world.get(pickup, Grant)
    if health := world.find(body, Health):
        health.points += grant.heals
    if grant.gives and grant.seconds:
        ticks, sprite = world.ticks(grant.seconds), world.find(pickup, Sprite) or Sprite("powerup")
        _lend(
            world, body, Loan(grant.gives, world.tick + ticks, {}, ticks, sprite.image, sprite.tint)
        )
    elif grant.gives:
        merge_for_good(world, body, grant.gives)
    if "Collider" in grant.gives:
        make_room(world, body)
    world.emit(PickedUp(body, pickup))
    sparkle(world, pickup, grant.sound)
    world.destroy(pickup)


def merge_for_good(world: World, body: int, gifts: Gifts) -> None:
    """As `merge_components`, but beneath the running grants, whose end would otherwise undo it."""
    loans = (world.find(body, Granted) or Granted()).loans
    _take_back(world, body, loans)
    merge_components(world, body, gifts)
    _hand_out(world, body, loans)


def _lend(world: World, body: int, loan: Loan) -> None:
    if not world.has(body, Granted):
        world.add(body, Granted())
    loans = world.get(body, Granted).loans
    if same := next((each for each in loans if each.gives == loan.gives), None):
        same.until = max(same.until, loan.until)
        same.ticks = same.until - world.tick
    else:
        loans.append(loan)
        _hand_out(world, body, [loan])


def end_grants(world: World) -> None:
    for body, (granted,) in world.query(Granted):
        for loan in [loan for loan in granted.loans if loan.until <= world.tick]:
            # Later loans remember what this one gave, so they come off and go on again.
            later = granted.loans[granted.loans.index(loan) + 1 :]
            _take_back(world, body, [loan, *later])
            granted.loans.remove(loan)
            _hand_out(world, body, later)
            if "Collider" in loan.gives:
                make_room(world, body)
        if not granted.loans:
            world.remove_component(body, Granted)


def revoke_grants(world: World, body: int) -> list[Loan]:
    """End every running grant now, so that none follows a player into its next body."""
    loans = world.remove_component(body, Granted).loans if world.has(body, Granted) else []
    _take_back(world, body, loans)
    return loans


def resume_grants(world: World, body: int, loans: list[Loan]) -> None:
    """Let the grants that `revoke_grants` returned run on, in another body."""
    for loan in loans:
        _lend(world, body, loan)


def _ends(granted: Granted) -> dict[str, int]:
    """The tick in which each component is given back."""
    loans = sorted(granted.loans, key=lambda loan: loan.until)
    return {name: loan.until for loan in loans for name in loan.gives}


def _hand_out(world: World, body: int, loans: list[Loan]) -> None:
    for loan in loans:
        loan.before = merge_components(world, body, loan.gives)


def _take_back(world: World, body: int, loans: list[Loan]) -> None:
    for loan in reversed(loans):
        unmerge_components(world, body, loan.before, loan.gives)


def show_grants(world: World) -> list[Readout]:
    rings = []
    for _, (granted, player) in world.query(Granted, Player):
        for loan in granted.loans:
            left = loan.until - world.tick
            text, share = f"{ceil(left * world.dt)} s", left / max(loan.ticks, 1)
            rings.append(Readout(text, loan.image, loan.tint, share, player.number))
    return rings


def setup(mod: Mod) -> None:
    mod.add_component(Grant)
    mod.add_component(Granted)
    mod.add_trait(Grant, Gives, components=lambda grant: grant.gives)
    mod.add_trait(
        Granted, Borrows, until=_ends, before=lambda it: [each.before for each in it.loans]
    )
    mod.changes_only()
    mod.on_removal(Granted, revoke_grants)
    mod.before_harm(take_grants_before, part_of="take_grants")
    mod.add_system(end_grants, Phase.INPUT, before="raise_shields", needs=Granted)
    # After every rule, a mod's too, since a grant may take away what a contact was made with.
    mod.add_system(take_grants, Phase.SPAWN, before="remove_dead", needs=Grant)
    mod.add_readout("Power", show_grants)
