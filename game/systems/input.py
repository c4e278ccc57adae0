"""The players' actions reach their bodies."""

from game.components import Controls, Player, Position
from game.ecs.schedule import Phase
from game.engine.commands import NO_COMMAND
from game.engine.controls import give_command
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.seats import seat_of

_DEFAULT_KEYS = {
    "up": ("UP", "W"),
    "down": ("DOWN", "S"),
    "left": ("LEFT", "A"),
    "right": ("RIGHT", "D"),
    "fire": ("SPACE",),
}


def read_actions(world: World) -> None:
    for body, (player, controls) in world.query(Player, Controls):
        seat = seat_of(world, player.number)
        seat.bot = player.bot
        if at := world.find(body, Position):  # a body that is deleted at once gives no notice
            seat.last.x, seat.last.y = at.x, at.y
        command = world.commands.get(player.number, NO_COMMAND)
        give_command(controls, command, world.registry.actions)


def setup(mod: Mod) -> None:
    for action, keys in _DEFAULT_KEYS.items():
        mod.add_action(action, key=keys)
    mod.add_component(Controls)
    mod.add_component(Player, brings=[Controls], of_player=True)
    mod.add_system(read_actions, Phase.INPUT)
