"""For whom a search plays, and how far they have got with the goals."""

from game.engine.registry import Standing
from game.engine.world import World
from game.systems.seats import Seats, Vitals, vitals_of


def players_of(world: World) -> list[int]:
    """The seats for which the search plays: all but the rivals'."""
    seats = world.resource(Seats)
    return seats.people or sorted(seats.by_number)


def leader_of(world: World) -> Vitals:
    """The first of the players for which the search plays."""
    return vitals_of(world, next(iter(players_of(world)), 1))


def goals_to_meet(world: World) -> dict[str, Standing]:
    """By name: all but the limits, which can only be broken."""
    return {name: each for name, each in world.standings().items() if not world.is_limit(name)}


def goals_text(world: World) -> str:
    return ", ".join(each.text for each in goals_to_meet(world).values())


def share_done(world: World) -> float:
    """Of all the goals together."""
    return sum(_share_of(world, name, each) for name, each in goals_to_meet(world).items())


def _share_of(world: World, goal: str, standing: Standing) -> float:
    """Time passes whatever is done, so it is no merit."""
    if standing.met:
        return 1.0
    return 0.0 if world.registry.goal_info[goal].is_timed else min(standing.share or 0.0, 1.0)
