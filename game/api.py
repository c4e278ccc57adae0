"""Everything that a mod may import. docs/api-reference.md is written from the docstrings."""

from game.components import (
    Collider,
    Compass,
    Controls,
    Drive,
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
    Tag,
    Team,
    Throttle,
    Trail,
    TrailSegment,
    Velocity,
    Walk,
)
from game.ecs.columns import ColumnComponent, record_type_of, text_code
from game.ecs.entities import Blueprint
from game.ecs.fields import bookkeeping, colour_setting, component_table, look, setting, state
from game.ecs.queries import Columns
from game.ecs.schedule import Phase
from game.engine.commands import Command
from game.engine.controls import aim_of
from game.engine.drawing import Draw
from game.engine.events import (
    Chose,
    Explosion,
    FloatingText,
    Hit,
    PickedUp,
    Sound,
    Sparks,
    Teleported,
)
from game.engine.merging import changed_prefab, merge_components, unmerge_components
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.registry import Standing, Targets
from game.engine.space import Contact, GroundHit, Ray, WallHit
from game.engine.traits import (
    Aims,
    Attracts,
    Becomes,
    Belongs,
    Blocks,
    Borrows,
    Carries,
    ComesBack,
    Devours,
    Gives,
    Harms,
    HasSpecial,
    Hovers,
    Jumps,
    Leaves,
    Makes,
    Morphs,
    Movable,
    Opens,
    Pursues,
    Pushes,
    Resists,
    Settles,
    Shines,
    Shoots,
    Shoves,
    Spares,
    Spreads,
    Steers,
    Straddles,
    Streams,
    Supplies,
    Teleports,
    Travels,
    Unlocks,
    Weightless,
)
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.model import Level, Spawn
from game.level.problems import Severity
from game.level.rules import PLAYERS
from game.outlook.course import Course, find_course
from game.outlook.dead_ends import note_outset, why_unwinnable
from game.outlook.passage import gives_way, opens_for
from game.outlook.remainder import judge_count, needed_for_all, still_to_get
from game.outlook.stock import Stock
from game.physics.arrays import Touches
from game.physics.flow import FlowField
from game.physics.sight import way_to_nearest
from game.physics.tilemap import Terrain
from game.pieces.aiming import Aim
from game.pieces.attacks import Barrage, Charge, Mark, Volley
from game.pieces.beams import Beam
from game.pieces.boosters import Booster
from game.pieces.bosses import Boss
from game.pieces.bumping import Bumper
from game.pieces.chasing import Chase
from game.pieces.contests import judge_score
from game.pieces.counters import Counters
from game.pieces.damage import Armour, Damage, are_mates
from game.pieces.doors import Door, DoorMoved, DoorsMoved, is_any_open, rule_doors, work_doors
from game.pieces.drops import Drops
from game.pieces.enemies import Enemy
from game.pieces.exits import Exit
from game.pieces.floods import Flood
from game.pieces.food import Ate, Food
from game.pieces.form_pickups import MorphPickup
from game.pieces.fright import Fearsome, Timid
from game.pieces.goals import is_met_for_people, judge_early, latest_advance
from game.pieces.grants import Grant, Granted, merge_for_good, resume_grants, revoke_grants
from game.pieces.guns import Dodging, Fired, Gun, Shot, launch
from game.pieces.hazards import Pulse, rest_left
from game.pieces.health import Died, Explodes, hurt, hurt_many, is_safe, kill, kill_many
from game.pieces.homing import Homing
from game.pieces.keys import Key, Keyring
from game.pieces.lures import Lure
from game.pieces.morphing import Morph, Morphed, MorphRefused, NoMorph
from game.pieces.pads import BodyPad, SwappedBody, swap_body
from game.pieces.patrols import Patrol
from game.pieces.platforms import Platform, is_harmful_at
from game.pieces.players import Advanced, add_score, counts_for_people, note_advance
from game.pieces.portals import EnteredPortal, Portal
from game.pieces.pushables import Pushable, Pushed, Pusher
from game.pieces.racing import Checkpoint, PassedGate, Racer, gate_numbers, next_gate
from game.pieces.ramming import Brittle, Ram
from game.pieces.respawning import Relocate, Respawn, Returning, forbid_return, players_left
from game.pieces.save_points import SavedPlace, SavePoint
from game.pieces.secrets import FoundSecrets, Secret
from game.pieces.shedding import Coast, Husk, KeepsFiring, Shed, Sheds, shed
from game.pieces.shields import Shield
from game.pieces.spanning import Spans, Stalls
from game.pieces.spawners import Spawner
from game.pieces.specials import Cooldowns, Dash, Handbrake, Roll, Sprint
from game.pieces.speech import Said, Sign
from game.pieces.switches import Airborne, Switch, Switched
from game.pieces.territory import Claim
from game.pieces.watchers import watchers
from game.pieces.waves import WaveBegan, Waves
from game.systems.arrivals import Places
from game.systems.by_row import components_at
from game.systems.eviction import evict_from, evict_from_all, step_all_out, step_out
from game.systems.grouping import (
    alike_batches,
    contacts_in_order,
    grouped,
    in_order,
    query_where,
    regroup,
    rows_having,
    texts_at,
)
from game.systems.interruption import are_touching, place_at, stop_all_short, stop_short
from game.systems.jostling import jostle
from game.systems.looks import is_built_in_image, paint_of, show, sound_at, sparkle, within_earshot
from game.systems.placement import FreeGround, free_place
from game.systems.room import (
    Point,
    is_wall_for,
    make_room,
    reach_of,
    room_at,
    room_to_spawn,
    rooms_at,
    rooms_to_spawn,
    shapes_at,
    way_between,
)
from game.systems.seats import (
    ReturnPoint,
    Seats,
    Vitals,
    body_of,
    measure_vitals,
    seat_of,
    total_score,
)
from game.systems.seeing import Quarry, nearest_seen, nearest_sensed, quarry_of
from game.systems.steering import drive, top_speed_of
from game.systems.surroundings import (
    Surroundings,
    distance_to_edge,
    gap_between,
    ground_under,
    has_wall,
    living_at,
    meets_wall,
    rows_ahead,
    rows_near,
    rows_on_ray,
    side_met,
    solid_rows,
    standing_still,
    surroundings_of,
    way_to,
)
from game.systems.tags import (
    count_tagged,
    is_gone,
    note_losses,
    rows_tagged,
    tagged,
    watch_tagged,
    watch_tags,
)
from game.systems.trail import bodies_on, segments_of
from game.systems.wayfinding import NO_FIELD, flow_fields, way_along, way_to_place
from game.systems.zones import (
    Somewhere,
    rows_around,
    tiles_to_lay,
    watch_zones,
    zones_at,
    zones_crossed,
)
from game.util.batches import batches_of, groups_of, runs_of
from game.util.kernel import kernel
from game.util.kernel_types import READ_ONLY, Dimensions, Flags, Floats, Ints, Record, Records
from game.util.limits import DISTANCE, DURATION, ENTITIES, MAP_SIDE, SPEED
from game.util.ticks import is_due, ticks_in
from game.util.trig import atan2, cos, direction, heading_of, hypot, sin, turn_between, turn_towards
from game.util.values import clone

__all__ = [
    "DISTANCE",
    "DURATION",
    "ENTITIES",
    "MAP_SIDE",
    "NO_FIELD",
    "PLAYERS",
    "READ_ONLY",
    "SPEED",
    "Advanced",
    "Aim",
    "Aims",
    "Airborne",
    "Armour",
    "Ate",
    "Attracts",
    "Barrage",
    "Beam",
    "Becomes",
    "Belongs",
    "Blocks",
    "Blueprint",
    "BodyPad",
    "Booster",
    "Borrows",
    "Boss",
    "Brittle",
    "Bumper",
    "Carries",
    "Charge",
    "Chase",
    "Checkpoint",
    "Chose",
    "Claim",
    "Coast",
    "Collider",
    "ColumnComponent",
    "Columns",
    "ComesBack",
    "Command",
    "Compass",
    "Contact",
    "Controls",
    "Cooldowns",
    "Counters",
    "Course",
    "Damage",
    "Dash",
    "Devours",
    "Died",
    "Dimensions",
    "Dodging",
    "Does",
    "Door",
    "DoorMoved",
    "DoorsMoved",
    "Draw",
    "Drive",
    "Drops",
    "Enemy",
    "EnteredPortal",
    "Exit",
    "Explodes",
    "Explosion",
    "Fearsome",
    "Fired",
    "Flags",
    "FloatingText",
    "Floats",
    "Flood",
    "FlowField",
    "Food",
    "FoundSecrets",
    "FreeGround",
    "Friction",
    "Gives",
    "Grant",
    "Granted",
    "GroundHit",
    "Gun",
    "Handbrake",
    "Harms",
    "HasSpecial",
    "Heading",
    "Health",
    "Hit",
    "Homing",
    "Hovers",
    "Husk",
    "Ints",
    "Jumps",
    "KeepsFiring",
    "Key",
    "Keyring",
    "Leaves",
    "Level",
    "Lifetime",
    "Light",
    "Lure",
    "Makes",
    "Mark",
    "Mod",
    "Morph",
    "MorphPickup",
    "MorphRefused",
    "Morphed",
    "Morphs",
    "Motor",
    "Movable",
    "Needs",
    "NoMorph",
    "Opens",
    "PassedGate",
    "Patrol",
    "Phase",
    "PickedUp",
    "Places",
    "Platform",
    "Player",
    "Point",
    "Portal",
    "Position",
    "Pulse",
    "Pursues",
    "Pushable",
    "Pushed",
    "Pusher",
    "Pushes",
    "Quarry",
    "Racer",
    "Ram",
    "Ray",
    "Readout",
    "Record",
    "Records",
    "Relocate",
    "Resists",
    "Respawn",
    "ReturnPoint",
    "Returning",
    "Roll",
    "Rudder",
    "Said",
    "SavePoint",
    "SavedPlace",
    "Seats",
    "Secret",
    "Settles",
    "Severity",
    "Shed",
    "Sheds",
    "Shield",
    "Shines",
    "Shoots",
    "Shot",
    "Shoves",
    "Sign",
    "Somewhere",
    "Sound",
    "Spans",
    "Spares",
    "Sparks",
    "Spawn",
    "Spawner",
    "Spreads",
    "Sprint",
    "Sprite",
    "Stalls",
    "Standing",
    "StayNearMap",
    "Steers",
    "Stock",
    "Straddles",
    "Streams",
    "Supplies",
    "Surroundings",
    "SwappedBody",
    "Switch",
    "Switched",
    "Tag",
    "Targets",
    "Team",
    "Teleported",
    "Teleports",
    "Terrain",
    "Throttle",
    "Timid",
    "Touches",
    "Trail",
    "TrailSegment",
    "Travels",
    "Unlocks",
    "Velocity",
    "Vitals",
    "Volley",
    "Walk",
    "WallHit",
    "WaveBegan",
    "Waves",
    "Weightless",
    "World",
    "add_score",
    "aim_of",
    "alike_batches",
    "are_mates",
    "are_touching",
    "atan2",
    "batches_of",
    "bodies_on",
    "body_of",
    "bookkeeping",
    "changed_prefab",
    "clone",
    "colour_setting",
    "component_table",
    "components_at",
    "contacts_in_order",
    "cos",
    "count_tagged",
    "counts_for_people",
    "direction",
    "distance_to_edge",
    "drive",
    "evict_from",
    "evict_from_all",
    "find_course",
    "flow_fields",
    "forbid_return",
    "free_place",
    "gap_between",
    "gate_numbers",
    "gives_way",
    "ground_under",
    "grouped",
    "groups_of",
    "has_wall",
    "heading_of",
    "hurt",
    "hurt_many",
    "hypot",
    "in_order",
    "is_any_open",
    "is_built_in_image",
    "is_due",
    "is_gone",
    "is_harmful_at",
    "is_met_for_people",
    "is_safe",
    "is_wall_for",
    "jostle",
    "judge_count",
    "judge_early",
    "judge_score",
    "kernel",
    "kill",
    "kill_many",
    "latest_advance",
    "launch",
    "living_at",
    "look",
    "make_room",
    "measure_vitals",
    "meets_wall",
    "merge_components",
    "merge_for_good",
    "nearest_seen",
    "nearest_sensed",
    "needed_for_all",
    "next_gate",
    "note_advance",
    "note_losses",
    "note_outset",
    "opens_for",
    "paint_of",
    "place_at",
    "players_left",
    "quarry_of",
    "query_where",
    "reach_of",
    "record_type_of",
    "regroup",
    "rest_left",
    "resume_grants",
    "revoke_grants",
    "room_at",
    "room_to_spawn",
    "rooms_at",
    "rooms_to_spawn",
    "rows_ahead",
    "rows_around",
    "rows_having",
    "rows_near",
    "rows_on_ray",
    "rows_tagged",
    "rule_doors",
    "runs_of",
    "seat_of",
    "segments_of",
    "setting",
    "shapes_at",
    "shed",
    "show",
    "side_met",
    "sin",
    "solid_rows",
    "sound_at",
    "sparkle",
    "standing_still",
    "state",
    "step_all_out",
    "step_out",
    "still_to_get",
    "stop_all_short",
    "stop_short",
    "surroundings_of",
    "swap_body",
    "tagged",
    "text_code",
    "texts_at",
    "ticks_in",
    "tiles_to_lay",
    "top_speed_of",
    "total_score",
    "turn_between",
    "turn_towards",
    "unmerge_components",
    "watch_tagged",
    "watch_tags",
    "watch_zones",
    "watchers",
    "way_along",
    "way_between",
    "way_to",
    "way_to_nearest",
    "way_to_place",
    "why_unwinnable",
    "within_earshot",
    "work_doors",
    "zones_at",
    "zones_crossed",
]
