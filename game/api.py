"""Everything that a mod may import. docs/modding.md explains it."""

from game.components import (
    Collider,
    Compass,
    Controls,
    Friction,
    Heading,
    Health,
    Lifetime,
    Light,
    Motor,
    Player,
    Position,
    Rudder,
    Sprite,
    StayNearMap,
    Team,
    Throttle,
    Trail,
    TrailSegment,
    Velocity,
    Walk,
)
from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, look, setting, state
from game.ecs.schedule import Phase
from game.engine.events import Explosion, PickedUp, Sound, Sparks
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.space import Contact, Ray, WallHit
from game.engine.world import World
from game.pieces.aiming import Aim
from game.pieces.boosters import Booster
from game.pieces.bosses import Boss
from game.pieces.chasing import Chase
from game.pieces.damage import Armour, Damage
from game.pieces.doors import Door, DoorMoved, Key, Keyring, Switch, Switched
from game.pieces.enemies import Enemy
from game.pieces.exits import Exit
from game.pieces.food import Ate, Food
from game.pieces.grants import Grant, Granted
from game.pieces.guns import Fired, Gun, Shot
from game.pieces.hazards import Pulse
from game.pieces.health import Died, Explodes, Hit, hurt, kill
from game.pieces.homing import Homing
from game.pieces.pads import BodyPad, SwappedBody, swap_body
from game.pieces.patrols import Patrol
from game.pieces.players import add_score, body_of
from game.pieces.portals import EnteredPortal, Portal
from game.pieces.racing import Checkpoint, PassedGate, Racer
from game.pieces.respawning import Relocate, Respawn
from game.pieces.shields import Shield
from game.pieces.spawners import Spawner
from game.pieces.waves import WaveBegan, Waves
from game.systems.placement import free_place
from game.systems.steering import drive
from game.systems.trail import segments_of
from game.util.kernel import kernel
from game.util.trig import atan2, cos, direction, heading_of, hypot, sin, turn_between

__all__ = [
    "Aim",
    "Armour",
    "Ate",
    "BodyPad",
    "Booster",
    "Boss",
    "Chase",
    "Checkpoint",
    "Collider",
    "ColumnComponent",
    "Compass",
    "Contact",
    "Controls",
    "Damage",
    "Died",
    "Door",
    "DoorMoved",
    "Enemy",
    "EnteredPortal",
    "Exit",
    "Explodes",
    "Explosion",
    "Fired",
    "Food",
    "Friction",
    "Grant",
    "Granted",
    "Gun",
    "Heading",
    "Health",
    "Hit",
    "Homing",
    "Key",
    "Keyring",
    "Lifetime",
    "Light",
    "Mod",
    "Motor",
    "PassedGate",
    "Patrol",
    "Phase",
    "PickedUp",
    "Player",
    "Portal",
    "Position",
    "Pulse",
    "Racer",
    "Ray",
    "Relocate",
    "Respawn",
    "Rudder",
    "Shield",
    "Shot",
    "Sound",
    "Sparks",
    "Spawner",
    "Sprite",
    "Standing",
    "StayNearMap",
    "SwappedBody",
    "Switch",
    "Switched",
    "Team",
    "Throttle",
    "Trail",
    "TrailSegment",
    "Velocity",
    "Walk",
    "WallHit",
    "WaveBegan",
    "Waves",
    "World",
    "add_score",
    "atan2",
    "body_of",
    "bookkeeping",
    "cos",
    "direction",
    "drive",
    "free_place",
    "heading_of",
    "hurt",
    "hypot",
    "kernel",
    "kill",
    "look",
    "segments_of",
    "setting",
    "sin",
    "state",
    "swap_body",
    "turn_between",
]
