"""The upgrades, and how three are offered. What each does is with its form, or in `powers`."""

from typing import NamedTuple

from game.api import Health, World

from .run import Run, dice, rank

_HEARTS = 4
_OFFERS = 3


class Upgrade(NamedTuple):
    name: str
    does: str
    icon: str
    most: int = 3  # ranks
    form: str = ""  # it is offered only before a wave in this form
    needs: tuple[str, ...] = ()  # any one of these


_CARRIED = ("Satellites", "Lightning", "Frost", "Sidearm")
UPGRADES = {
    each.name: each
    for each in (
        Upgrade("Might", "everything hits half as hard again", "ember", 999),
        Upgrade("Heart", "one more heart, and all are filled", "heart_token", 999),
        Upgrade("Reach", "swings, rams, blades and blasts are wider", "ring", 999),
        Upgrade("Tempo", "weapons, powers and specials come sooner", "missile", 4),
        Upgrade("Haste", "every form is faster", "booster"),
        Upgrade("Satellites", "two blades circle you", "effect_shard"),
        Upgrade("Lightning", "a bolt leaps from foe to foe", "powerup", 4),
        Upgrade("Frost", "foes near you crawl", "ice_block"),
        Upgrade("Sidearm", "a gun that fires in every form", "bullet"),
        Upgrade("Mines", "you drop mines as you go", "patroller"),
        Upgrade("Embers", "your tracks burn", "spark"),
        Upgrade("Chain reaction", "some of the slain explode", "explosion_2"),
        Upgrade("Thunderclap", "your special sets off a blast", "effect_twinkle"),
        Upgrade("Spite", "a hit on you sets off a huge blast", "swarmer", 2),
        Upgrade("Aegis", "a bubble takes the first hit of each wave", "shield", 2),
        Upgrade("Bloodlust", "a combo of ×5 heals, once a wave", "heart", 1),
        Upgrade("Greed", "half as many points again, and more foes", "golden_apple"),
        Upgrade("Heirloom", "what you shed has your powers too", "morph_token", 1, needs=_CARRIED),
        Upgrade("Fan", "every gun fires two more bolts", "gunship", form="gunship"),
        Upgrade("Python", "a longer snake, wider loops, more skin", "snake_head", form="snake"),
        Upgrade("Plough", "the car rams sooner, and slows less", "car", 2, form="car"),
        Upgrade("Whirlwind", "the hammer swings all the way round", "walker", 1, form="walker"),
    )
}


def might(world: World) -> float:
    return 1 + 0.5 * rank(world, "Might")


def reach(world: World) -> float:
    ranks = rank(world, "Reach")
    return 1 + 1.5 * ranks / (ranks + 5)  # so that no blast ever covers the arena


def tempo(world: World) -> float:
    return 1 + 0.3 * rank(world, "Tempo")


def full_health(world: World) -> int:
    return _HEARTS + rank(world, "Heart")


def draw_offers(world: World, form: str) -> list[str]:
    """The seed orders all the upgrades for each wave, and the first that fit are offered."""
    run, everything = world.resource(Run), list(UPGRADES.values())
    dealt = (
        everything[each] for each in dice(world, "offers", run.wave).permutation(len(UPGRADES))
    )
    fitting = [
        each.name
        for each in dealt
        if rank(world, each.name) < each.most
        and each.form in ("", form)
        and (not each.needs or any(name in run.ranks for name in each.needs))
    ]
    offers = fitting[:_OFFERS]
    # One that the player has comes up more often, or no run could be built round it.
    owned = [name for name in fitting if name in run.ranks]
    if owned and run.wave % 2 and owned[0] not in offers:
        offers[-1] = owned[0]
    return offers


def describe(world: World, upgrade: Upgrade) -> str:
    had = rank(world, upgrade.name)
    return f"{upgrade.name}{f' {had + 1}' if had else ''}: {upgrade.does}"


def take(world: World, body: int, name: str) -> None:
    world.resource(Run).ranks[name] = rank(world, name) + 1
    if name == "Heart":
        world.get(body, Health).points = full_health(world)
