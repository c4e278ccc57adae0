"""The components that all bodies share: data only, each field with its unit and its range."""

from game.components.body import Collider, Friction, Heading, Motor, Position, Sprite, Velocity
from game.components.health import Health, Team
from game.components.lifecycle import Lifetime, StayNearMap
from game.components.light import Light
from game.components.steering import Compass, Controls, Drive, Player, Rudder, Throttle, Walk
from game.components.tag import Tag
from game.components.trail import Trail, TrailSegment

__all__ = [
    "Collider",
    "Compass",
    "Controls",
    "Drive",
    "Friction",
    "Heading",
    "Health",
    "Lifetime",
    "Light",
    "Motor",
    "Player",
    "Position",
    "Rudder",
    "Sprite",
    "StayNearMap",
    "Tag",
    "Team",
    "Throttle",
    "Trail",
    "TrailSegment",
    "Velocity",
    "Walk",
]
