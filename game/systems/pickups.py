"""Players eat food."""

from math import inf

from game.components import Food, Position, Trail
from game.ecs.schedule import Phase
from game.engine.events import Ate, Sound, Sparks
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.players import add_score
from game.systems.tally import Tally, counts_for_people, note_advance, uncounted_contacts


def feed_players(world: World) -> None:
    """Grow and score whoever touches food."""
    feed_before(world, inf)


def feed_before(world: World, until: float) -> None:
    for time, eater, food in uncounted_contacts(world, Food, until):
        meal, place = world.get(food, Food), world.get(food, Position)
        add_score(world, eater, meal.points, time)
        if counts_for_people(world, eater):
            tally = world.resource(Tally)
            note_advance(world, "collect", tally.collected, time)
            tally.collected += 1
        if trail := world.find(eater, Trail):
            trail.length += meal.growth * trail.growth
        world.emit(Ate(eater, food, meal.growth))
        world.emit(Sound(meal.sound))
        world.emit(Sparks(place.x, place.y, tint=0xFFC24B))
        world.destroy(food)


def setup(mod: Mod) -> None:
    mod.add_component(Food)
    mod.add_system(feed_players, Phase.RULES)
