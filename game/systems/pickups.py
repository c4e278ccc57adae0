"""Players eat food."""

from game.components import Food, Player, Position, Trail
from game.ecs.schedule import Phase
from game.engine.events import Ate, Sound, Sparks
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.players import add_score


def feed_players(world: World) -> None:
    """Grow and score whoever touches food."""
    for eater, food in world.contacts_between(Player, Food):
        meal, place = world.get(food, Food), world.get(food, Position)
        add_score(world, eater, meal.points)
        if trail := world.find(eater, Trail):
            trail.length += meal.growth * trail.growth
        world.emit(Ate(eater, food, meal.growth))
        world.emit(Sound(meal.sound))
        world.emit(Sparks(place.x, place.y, tint=0xFFC24B))
        world.destroy(food)


def setup(mod: Mod) -> None:
    mod.add_component(Food)
    mod.add_system(feed_players, Phase.RULES)
