"""The game itself, registered as one mod: the shared systems, every piece, and the content."""

import pkgutil
from dataclasses import replace
from importlib import import_module

from game import pieces, systems
from game.engine.mod import Mod
from game.engine.registry import BUILT_IN, Registry
from game.modding import content
from game.pieces import players
from game.util.folders import ASSETS

# Mods count on the order of these within each phase. A new system needs no place here: it runs
# last in its phase, or where its own `before` and `after` put it, as a mod's does.
ORDER = """
    read_actions change_forms
        end_grants raise_shields chase_players aim_guns walk_beats guide_missiles
        steer_by_walk steer_by_compass steer_by_rudder steer_by_throttle steer_by_drive
        fire_guns
    apply_ground
    unlock_doors move_bodies sound_bumps turn_with_bounces glance_off_walls
    advance_trails
    find_contacts
    enter_portals pulse_hazards burn_on_ground deal_damage die_at_walls feed_players boost_bodies
        press_switches take_keys work_doors pass_gates count_progress
    take_grants leave_portals die_without_health use_pads expire drop_strays remove_dead
        run_spawners send_waves relocate respawn follow_rules end_level
"""


def register_game(registry: Registry) -> None:
    found = [
        import_module(f"game.pieces.{each.name}") for each in pkgutil.iter_modules(pieces.__path__)
    ]
    found.remove(players)
    mod = Mod(BUILT_IN, ASSETS, registry)
    # Players come first, so that a dying body is measured before the others take it apart.
    for part in (players, systems, *found, content):
        part.setup(mod)
    rank = {name: index for index, name in enumerate(ORDER.split())}
    registry.systems.sort(key=lambda system: rank.get(system.name, len(rank)))
    # A piece's own `before` is for when it runs as a mod. Here it would only bind the mods' hands.
    registry.systems[:] = [
        replace(system, before=(), after=()) if system.name in rank else system
        for system in registry.systems
    ]
