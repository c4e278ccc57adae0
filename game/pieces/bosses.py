"""Enemies that take long enough to kill for their health to be worth showing."""

from dataclasses import dataclass

from game.components import Health, Player, Position
from game.ecs.fields import look
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.world import World
from game.util.trig import hypot

_NEAR = 0.6  # of the height of the view
_RED = 0xFF4F55


@dataclass
class Boss:
    """Its Health is a bar on the HUD, once it is hurt or a player is near."""

    name: str = look("", "Shown over the bar.")


def show_bosses(world: World) -> list[Readout]:
    bars = []
    for entity, (boss, health) in world.query(Boss, Health):
        made_with = world.blueprint_of.get(entity, world.blueprint(None)).components
        full = max(made_with.get(Health, health).points, health.points, 1)
        if health.points < full or _has_company(world, entity):
            share = health.points / full
            bars.append(Readout(boss.name or "Boss", "ui/skull", _RED, share, style="bar"))
    return bars


def _has_company(world: World, boss: int) -> bool:
    at, sight = world.find(boss, Position), world.level.settings.view_height * _NEAR
    players = world.query(Player, Position)
    return at is None or any(hypot(p.x - at.x, p.y - at.y) < sight for _, (_, p) in players)


def setup(mod: Mod) -> None:
    mod.add_component(Boss)
    mod.add_readout("Boss", show_bosses)
