"""Every built-in component: data only, each field with its unit and its range."""

from game.components.body import Collider, Friction, Heading, Motor, Position, Sprite, Velocity
from game.components.bosses import Boss
from game.components.combat import Armour, Damage, Enemy, Explodes, Gun, Health, Shot, Team
from game.components.doors import Door, Key, Keyring, Switch
from game.components.enemies import Aim, Chase, Homing, Patrol, Waves
from game.components.fixtures import BodyPad, Booster, Portal, Pulse
from game.components.grants import Grant, Granted, Shield
from game.components.lifecycle import Lifetime, Relocate, Respawn, Spawner, StayNearMap
from game.components.objectives import Checkpoint, Exit, Food, Racer
from game.components.steering import Compass, Controls, Player, Rudder, Throttle, Walk
from game.components.trail import Trail, TrailSegment

__all__ = [
    "Aim",
    "Armour",
    "BodyPad",
    "Booster",
    "Boss",
    "Chase",
    "Checkpoint",
    "Collider",
    "Compass",
    "Controls",
    "Damage",
    "Door",
    "Enemy",
    "Exit",
    "Explodes",
    "Food",
    "Friction",
    "Grant",
    "Granted",
    "Gun",
    "Heading",
    "Health",
    "Homing",
    "Key",
    "Keyring",
    "Lifetime",
    "Motor",
    "Patrol",
    "Player",
    "Portal",
    "Position",
    "Pulse",
    "Racer",
    "Relocate",
    "Respawn",
    "Rudder",
    "Shield",
    "Shot",
    "Spawner",
    "Sprite",
    "StayNearMap",
    "Switch",
    "Team",
    "Throttle",
    "Trail",
    "TrailSegment",
    "Velocity",
    "Walk",
    "Waves",
]
