"""What a component means, in words that `check`, the bots and the editor understand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from game.ecs.entities import Blueprint


@dataclass
class Trait:
    kind: type  # the component that has it; `add_trait` fills this in


@dataclass
class Blocks(Trait):
    """Its Collider is solid, until something `Opens` it."""

    name: str = ""
    starts_open: bool = False
    lacks: str = ""  # ends "it never opens: …", where that is not for want of a key or a switch


@dataclass
class Opens(Trait):
    """It can open whatever `Blocks` through the component `what`, under one of these names.

    That takes a touch by players, by any body or by anything, shots included. Or it opens them for
    its carrier, or it will by itself.
    """

    what: type
    names: Collection[str] = ("",)
    by: Literal["players", "bodies", "anything", "carrier", "itself"] = "players"
    speed: float = 0.0  # px/s that a carrier needs
    is_held: bool = False  # they stay open only while it is touched
    is_for_players: bool = False  # nothing else works it, whatever `by` is just now


@dataclass
class Teleports(Trait):
    """What enters it comes out of the next thing with this component and name."""

    name: str = ""


@dataclass
class Pushes(Trait):
    """It pushes or carries a body that touches it, along its own Heading."""

    speed: float  # px/s


@dataclass
class Movable(Trait):
    """A body that goes into it moves it: freely, or else a tile at a time."""

    by_tiles: bool = False
    slides_on: float = 0.0  # by tiles, it keeps going on slippery ground of at most this friction


@dataclass
class Shoves(Trait):
    """Whether it moves what is `Movable`. Without this trait, only players do."""

    is_able: bool = True


@dataclass
class Carries(Trait):
    """A body whose centre is on its Collider moves with it, and does not feel the ground."""

    margin: float = 0.0  # px beyond the edge


@dataclass
class Travels(Trait):
    """It keeps going round these columns and rows; without any, to and fro along its Heading."""

    waypoints: Sequence[tuple[float, float]] = ()


@dataclass
class Harms(Trait):
    """A touch takes health from another Team. With a rhythm, it is `off` first and then `on`."""

    points: float = 1
    spent: bool = False  # its first hit is its own death
    on: float = 0.0  # s
    off: float = 0.0
    delay: float = 0.0


@dataclass
class Resists(Trait):
    """Some harm glances off it. Nothing harms one whose `least` is infinite."""

    least: float = 0  # points of a hit
    shots_only: bool = False


@dataclass
class Steers(Trait):
    """It turns its player's keys into motion."""

    speed: float  # px/s, at most
    cornering: float = 1.0  # the share of that speed that it keeps up on a winding route
    can_stop: bool = True
    is_relative: bool = False  # left and right turn it; or else it goes the way that is held
    # The game's rule that it follows, with the same fields. Without one, bots try its keys.
    rule: Literal["walk", "compass", "rudder", "throttle", "drive"] | None = None


@dataclass
class Straddles(Trait):
    """Harmful ground spares it for as far as its Trail is long."""

    gone: float = 0.0  # px since it last had footing


@dataclass
class Hovers(Trait):
    """It flies over harmful ground for only so long."""

    seconds: float


@dataclass
class Shines(Trait):
    """It harms along rays that are spread evenly all round, the first along its Heading."""

    reaches: Sequence[float]  # px, of each just now
    is_steady: bool = True  # they neither turn nor rest
    lull: float = 0.0  # s from one to the next, if they turn and never rest
    length: float = 0.0  # px, where nothing stops them


@dataclass
class Settles(Trait):
    """No body `Morphs` on it."""


@dataclass
class Weightless(Trait):
    """It presses nothing that `Opens` for bodies."""


@dataclass
class Shoots(Trait):
    """It fires a prefab, which takes its Team."""

    prefab: str
    speed: float  # px/s


@dataclass
class Spares(Trait):
    """It is a shot, and never harms the entity that fired it."""

    shooter: int


@dataclass
class Pursues(Trait):
    """It runs at a player, or swerves towards one."""

    speed: float = 0.0  # px/s
    swerve: float = 0.0  # px
    sight: float = 0.0  # px


@dataclass
class Aims(Trait):
    """It `Shoots` at what it sees."""

    sight: float  # px


@dataclass
class Attracts(Trait):
    """Whatever `Pursues` or aims at a player goes for this instead."""


@dataclass
class Spreads(Trait):
    """It lays a tile on all the ground that it can get to."""

    tile: int


@dataclass
class Streams(Trait):
    """It `Shoots` along its Heading, whatever is there."""


@dataclass
class Devours(Trait):
    """Its touch kills whatever has this component, before that can harm it."""

    prey: type


@dataclass
class Makes(Trait):
    """It has yet to make so many of each prefab or blueprint. A count below 0 is endless."""

    things: Iterable[tuple[str | Blueprint, int]]
    anywhere: bool = False  # or else where it stands
    unprompted: bool = True  # it needs only time, and not, say, its own death


@dataclass
class ComesBack(Trait):
    """Once destroyed it returns, on ground that a player can reach unless it is `anywhere`."""

    times: int = -1  # below 0 is always
    anywhere: bool = False


@dataclass
class Jumps(Trait):
    """It moves to ground that a player can reach."""


@dataclass
class Gives(Trait):
    """A player who takes it gains components: by name, their fields, or False to lose one."""

    components: Mapping[str, Any]


@dataclass
class Borrows(Trait):
    """It has some components until a tick, and will then get back what it had before."""

    until: Mapping[str, int]  # by the component's name
    before: Iterable[Mapping[str, Any]] = ()  # each as `merge_components` returned it


@dataclass
class Becomes(Trait):
    """A player who touches it gets this prefab as a body."""

    prefab: str


@dataclass
class Morphs(Trait):
    """Its player may take the Nth of these prefabs as a body, with `morph(N)`, from 1."""

    prefabs: Sequence[str]
    times: int = -1  # changes left; below 0 is always
    sheds: bool = False  # the old body `Leaves` something
    lengths: Mapping[str, int] = field(default_factory=dict)  # that the forms' trails have grown to


@dataclass
class Unlocks(Trait):
    """A player who touches it `Morphs` into these prefabs too, and so many more times."""

    prefabs: Sequence[str] = ()
    times: int = 0


@dataclass
class Leaves(Trait):
    """When this body is shed, a prefab stays in its place, and another for each trail segment."""

    prefab: str
    segment: str = ""


@dataclass
class Belongs(Trait):
    """A player left it behind, and it never harms that player."""

    player: int


@dataclass
class HasSpecial(Trait):
    """The `special` action does something for this body. Rivals use one that gains ground."""

    name: str  # for the briefing
    factor: float = 1.0  # multiplies its speed
    dart: float = 0.0  # px that it goes in a straight line


@dataclass
class Supplies(Trait):
    """It brings a goal nearer when a player touches it, when it dies, or when a rival kills it.

    Where things have a `step`, one of every step must be reached.
    """

    goal: str
    amount: float = 1
    by: Literal["touch", "death", "knockout"] = "touch"
    step: int | None = None


FIXED_FIELDS = ("goal", "by")  # of Supplies; they are never functions, so a swarm is found at once
