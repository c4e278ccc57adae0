"""Every built-in component: data only, each field with its unit and its range."""

from game.components.body import Collider, Friction, Heading, Motor, Position, Sprite, Velocity
from game.components.combat import Chase, Damage, Enemy, Explodes, Gun, Health, Shot, Team
from game.components.lifecycle import Lifetime, Relocate, Respawn, Spawner, StayNearMap
from game.components.objectives import Checkpoint, Exit, Food, Racer
from game.components.steering import Compass, Controls, Player, Rudder, Throttle, Walk
from game.components.trail import Trail, TrailSegment

__all__ = [
    "Chase",
    "Checkpoint",
    "Collider",
    "Compass",
    "Controls",
    "Damage",
    "Enemy",
    "Exit",
    "Explodes",
    "Food",
    "Friction",
    "Gun",
    "Heading",
    "Health",
    "Lifetime",
    "Motor",
    "Player",
    "Position",
    "Racer",
    "Relocate",
    "Respawn",
    "Rudder",
    "Shot",
    "Spawner",
    "Sprite",
    "StayNearMap",
    "Team",
    "Throttle",
    "Trail",
    "TrailSegment",
    "Velocity",
    "Walk",
]
