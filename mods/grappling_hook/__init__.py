"""Seen from the side: swing from ring to ring, and let go at the right moment.

Shows gravity, a rope as a limit on velocity, a way of steering, and drawing. It needs one button,
so it plays alike with keys, a pad or the mouse.
"""

from dataclasses import dataclass

from game.api import (
    Controls,
    Draw,
    Heading,
    Mod,
    Phase,
    Position,
    Sound,
    Sparks,
    Velocity,
    World,
    heading_of,
    hypot,
    kill,
    setting,
    state,
)

LOOK_AHEAD = 0.35  # s; the hook goes for the ring nearest to where the body will then be
LEAN = 70.0  # px that left or right shifts that place
SHORTEST = 40.0  # px of rope
THROW_SHOWS = 0.07  # s that the hook is seen to fly; it holds at once


@dataclass
class Ring:
    """A Swinger can hang from it."""


@dataclass
class Swinger:
    """Runs, jumps with up, and hangs from a Ring while fire is held."""

    gravity: float = setting(900.0, "Downwards.", "px/s²")
    run: float = setting(190.0, "On the ground.", "px/s", low=0)
    jump: float = setting(340.0, "From the ground.", "px/s", low=0)
    pump: float = setting(260.0, "Of left and right, on the rope.", "px/s²", low=0)
    drift: float = setting(120.0, "Of left and right, in flight.", "px/s²", low=0)
    reach: float = setting(230.0, "Of the hook.", "px", low=0)
    reel: float = setting(130.0, "Of up and down, on the rope.", "px/s", low=0)
    fling: float = setting(90.0, "Upwards, on letting go as it rises.", "px/s", low=0)
    top_speed: float = setting(640.0, "However it was gained.", "px/s", low=1)
    ring: int | None = state(None)  # that it hangs from
    length: float = state(0.0)  # px of rope
    hooked_at: float = state(0.0)  # s


def ring_to_hook(world: World, body: int) -> int | None:
    at, velocity = world.get(body, Position), world.get(body, Velocity)
    ahead = at.x + velocity.x * LOOK_AHEAD + world.stick(body)[0] * LEAN
    in_sight = {}
    for ring in world.near(at.x, at.y, world.get(body, Swinger).reach, Ring):
        there = world.get(ring, Position)
        if world.is_clear(at.x, at.y, there.x, there.y):
            in_sight[ring] = hypot(there.x - ahead, there.y - at.y)
    return min(in_sight, key=in_sight.__getitem__, default=None)


def throw_hooks(world: World) -> None:
    for body, (swinger, at, velocity) in world.query(Swinger, Position, Velocity):
        if not (world.held(body, "fire") and world.is_alive(swinger.ring or body)):
            if swinger.ring and velocity.y < 0:
                velocity.y -= swinger.fling
                world.emit(Sound("whoosh"))
            swinger.ring = None
        # A press that comes early is not lost: it takes the first ring to come in reach.
        elif not swinger.ring and (ring := ring_to_hook(world, body)):
            there = world.get(ring, Position)
            swinger.ring, swinger.hooked_at = ring, world.time
            swinger.length = hypot(there.x - at.x, there.y - at.y)
            world.emit(Sound("switch"))
            world.emit(Sparks(there.x, there.y, 0xFFC24B))


def run_and_fall(world: World) -> None:
    for body, (swinger, at, velocity, heading) in world.query(Swinger, Position, Velocity, Heading):
        across = world.stick(body)[0]
        velocity.y += swinger.gravity * world.dt
        if swinger.ring or world.is_clear(at.x, at.y + 4, at.x, at.y + 7, radius=5):
            velocity.x += across * (swinger.pump if swinger.ring else swinger.drift) * world.dt
        else:
            velocity.x += (across * swinger.run - velocity.x) * min(10 * world.dt, 1)
            if world.held(body, "up"):
                velocity.y = -swinger.jump
        if (speed := hypot(velocity.x, velocity.y)) > swinger.top_speed:
            velocity.x *= swinger.top_speed / speed
            velocity.y *= swinger.top_speed / speed
        heading.degrees = velocity.x / 25 % 360  # it leans into its flight


def hang_from_ropes(world: World) -> None:
    """Change the velocity and never the place, so that walls still stop the body."""
    for body, (swinger, at, velocity, heading) in world.query(Swinger, Position, Velocity, Heading):
        if not swinger.ring:
            continue
        ring, reeled = world.get(swinger.ring, Position), world.stick(body)[1] * swinger.reel
        span = hypot(at.x - ring.x, at.y - ring.y)
        # Slack is taken in, so the rope never jerks.
        swinger.length = max(min(span + reeled * world.dt, swinger.reach), SHORTEST)
        x, y = at.x + velocity.x * world.dt - ring.x, at.y + velocity.y * world.dt - ring.y
        if (stretch := hypot(x, y) / swinger.length) > 1:
            velocity.x = (ring.x + x / stretch - at.x) / world.dt
            velocity.y = (ring.y + y / stretch - at.y) / world.dt
        heading.degrees = (heading_of(ring.x - at.x, ring.y - at.y) + 90) % 360


def burn_in_lava(world: World) -> None:
    for hit in world.ground_hits(Swinger):
        kill(world, hit.entity, "lava", at=hit.time)


def draw_ropes(world: World, draw: Draw) -> None:
    for body, (swinger,) in world.query(Swinger):
        x, y = draw.place(body)
        if swinger.ring:
            ring_x, ring_y = draw.place(swinger.ring)
            share = min((world.time - swinger.hooked_at) / THROW_SHOWS, 1)
            end = x + (ring_x - x) * share, y + (ring_y - y) * share
            draw.line(x, y, *end, width=4.5, colour="#0b0e18")
            draw.line(x, y, *end, width=2.5, colour="#f3d9a4")
            draw.circle(*end, 4, colour="#f6f9ff")
        elif ring := ring_to_hook(world, body):
            draw.line(x, y, *draw.place(ring), width=1.5, opacity=0.2)
            draw.circle(*draw.place(ring), 19, outline=2.5, colour="#ffffff")


def draw_wakes(world: World, draw: Draw) -> None:
    for body, (_, velocity) in world.query(Swinger, Velocity):
        rush = min(hypot(velocity.x, velocity.y) / 600, 1)
        draw.glow(*draw.place(body), 13 * rush, colour="#4fe0f5", opacity=0.4 * rush)


def setup(mod: Mod) -> None:
    mod.add_component(Ring)
    mod.add_component(Swinger, brings=[Controls, Velocity, Heading], slot="steering")
    mod.add_image("swinger", "swinger.png")
    mod.add_image("hook_ring", "hook_ring.png")
    mod.add_prefab("hook_ring", Ring={}, Light={}, Sprite={"image": "hook_ring", "width": 26})
    mod.add_prefab(
        "swinger",
        extends="playable",
        Swinger={},
        Friction=False,  # the floor of the map is its backdrop
        Health={"points": 1},
        Collider={"radius": 10},
        Sprite={"image": "swinger", "width": 32, "layer": 5},
    )
    for system in (throw_hooks, run_and_fall, hang_from_ropes):
        mod.add_system(system, Phase.INPUT, needs=Swinger)
    mod.add_system(burn_in_lava, needs=Swinger)
    mod.add_drawing(draw_ropes, layer=4)
    mod.add_drawing(draw_wakes, layer=3, lasts=0.35)
