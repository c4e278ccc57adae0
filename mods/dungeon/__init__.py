"""Go down through a dungeon that is new in each run, by a torch that is also your weapon.

Shows a generated map, light, a choice between floors, a goal, and an unlock kept in a profile.
"""

from dataclasses import dataclass, field

from game.api import (
    Chose,
    Draw,
    Fired,
    FloatingText,
    Light,
    Mod,
    Phase,
    Player,
    Position,
    Readout,
    Sound,
    Standing,
    Supplies,
    World,
    body_of,
    merge_components,
    setting,
    sparkle,
    state,
)

from .digging import Room, dig_rooms

SHOT_COST, FLASK = 0.5, 25.0  # s of fuel
LANTERN_DEPTH = 3  # the floor that unlocks the lantern
BOONS: dict[str, dict[str, object]] = {
    "Swift boots": {"Walk": {"speed": 195}},
    "Quick hands": {"Gun": {"interval": 0.15}},
    "Blue fire": {"Gun": {"shot": "blue_flame"}},
    "A deep flask": {"Torch": {"capacity": 100, "fuel": 100}},
    "Plate mail": {"Health": {"points": 8}},
}
MONSTERS = ["swarmer", "chaser", "chaser", "ghost", "boar"]  # deeper floors draw on more of them


@dataclass
class Torch:
    """Its Light shrinks as it burns down. Each shot takes fuel too."""

    capacity: float = setting(60.0, "Of fuel.", "s", low=1)
    fuel: float = setting(60.0, "What is left.", "s", low=0)
    radius: float = setting(190.0, "Of its light, when it is full.", "px", low=0, high=2000)
    boons: list[str] = state(list)  # that its bearer has not yet taken
    offered: list[str] = state(list)


@dataclass
class Oil:
    """Feeds the Torch that touches it."""


@dataclass
class Stairs:
    """They lead to a new floor."""


@dataclass
class Floor:
    depth: int = 0
    rooms: list[Room] = field(default_factory=list)
    seen: list[Room] = field(default_factory=list)


@dataclass
class Career:
    deepest: int = 0


def enter_dungeon(world: World) -> None:
    if "floors" in world.level.goal and (body := body_of(world)) and world.has(body, Torch):
        torch = world.get(body, Torch)
        torch.boons = list(BOONS)
        if world.profile(Career).deepest >= LANTERN_DEPTH:
            torch.radius *= 1.4
        descend(world, body)


def descend(world: World, body: int) -> None:
    floor, career, torch = world.resource(Floor), world.profile(Career), world.get(body, Torch)
    floor.depth += 1
    if floor.depth > world.level.goal["floors"]:
        return
    world.destroy_many([e for e in world.entities_with(Position) if not world.has(e, Player)])
    floor.rooms, floor.seen = dig_rooms(world), []
    furnish(world, floor)
    x, y = world.tiles.centre_of(*floor.rooms[0].middle)
    world.teleport(body, x, y)
    if career.deepest < floor.depth == LANTERN_DEPTH:
        world.emit(FloatingText(x, y - 30, "Unlocked: a lantern, from your next run on"))
    career.deepest = max(career.deepest, floor.depth)
    if floor.depth > 1 and torch.boons:
        torch.offered = world.random.sample(torch.boons, min(3, len(torch.boons)))
        world.ask(body, "Take a boon", torch.offered)


def furnish(world: World, floor: Floor) -> None:
    """The first room is safe, and the stairs are in the last."""
    for room in floor.rooms[1:]:
        things = world.random.choices(MONSTERS[: floor.depth + 1], k=1 + floor.depth // 2)
        things += world.random.choices(["oil", "golden_apple", "heart"], [5, 4, 1], k=2)
        for prefab, cell in zip(things, world.random.sample(room.cells, len(things)), strict=True):
            world.spawn(prefab, Position(*world.tiles.centre_of(*cell)))
    world.spawn("stairs", Position(*world.tiles.centre_of(*floor.rooms[-1].middle)))


def take_stairs(world: World) -> None:
    for body, _ in world.contacts_between(Torch, Stairs):
        world.emit(Sound("portal"))
        descend(world, body)


def take_boon(world: World, choice: Chose) -> None:
    if choice.title == "Take a boon" and (torch := world.find(choice.entity, Torch)):
        torch.boons.remove(boon := torch.offered[choice.index])
        merge_components(world, choice.entity, BOONS[boon])


def burn_torches(world: World) -> None:
    for body, oil in world.contacts_between(Torch, Oil):
        world.get(body, Torch).fuel += FLASK
        sparkle(world, oil, "powerup")
        world.destroy(oil)
    for body, (torch, light) in world.query(Torch, Light):
        shots = sum(fired.shooter == body for fired in world.events(Fired))
        torch.fuel = min(max(torch.fuel - world.dt - shots * SHOT_COST, 0), torch.capacity)
        light.radius = torch.radius * (0.3 + 0.7 * torch.fuel / torch.capacity)


def explore(world: World) -> None:
    floor = world.resource(Floor)
    for _, (_, at) in world.query(Torch, Position):
        cell = world.tiles.cell_at(at.x, at.y)
        floor.seen += [room for room in floor.rooms if room.holds(*cell) and room not in floor.seen]


def judge_floors(world: World, wanted: int) -> Standing:
    """Take the stairs of this many generated floors. Player 1 needs a Torch."""
    done = max(world.resource(Floor).depth - 1, 0)
    text = f"Floor {min(done + 1, wanted)} / {wanted}"
    return Standing(done >= wanted, text, share=done / max(wanted, 1), icon="stairs", counted=done)


def draw_chart(world: World, draw: Draw) -> None:
    """The rooms that have been seen, in a corner of the screen."""
    floor, scale = world.resource(Floor), 4  # screen units a tile
    left, top = 16, draw.height - 16 - world.tiles.rows * scale
    for room in floor.seen:
        box = left + room.left * scale, top + room.top * scale, room.width * scale
        colour = "#9cff7a" if room == floor.rooms[-1] else "#d9c7a0"
        draw.rect(*box, room.height * scale, corner=3, colour=colour, opacity=0.4)
    if floor.seen and draw.viewer:
        x, y = (axis / world.tiles.size * scale for axis in draw.place(draw.viewer))
        draw.circle(left + x, top + y, 3.5, colour="#ffc24b")


def show_fuel(world: World) -> list[Readout]:
    torches = (torch for _, (torch,) in world.query(Torch))
    return [Readout(f"{t.fuel:.0f} s", icon="oil", share=t.fuel / t.capacity) for t in torches]


def setup(mod: Mod) -> None:
    mod.add_component(Torch, brings=[Light])
    mod.add_profile(Career)
    for name, kind, glow in (("oil", Oil, "#a06a20"), ("stairs", Stairs, "#70e0a0")):
        mod.add_component(kind)
        mod.add_image(name, f"{name}.png")
        looks = {"Sprite": {"image": name, "scale": 1.4}, "Light": {"radius": 60, "colour": glow}}
        mod.add_prefab(name, {kind.__name__: {}, "Collider": {"radius": 10}, **looks})
    for name, points, glow in (("flame", 2, "#ffb060"), ("blue_flame", 4, "#70b0ff")):
        mod.add_image(name, f"{name}.png")
        looks = {"Sprite": {"image": name, "scale": 2.6}, "Light": {"radius": 90, "colour": glow}}
        mod.add_prefab(name, looks, extends="bullet", Damage={"points": points})
    mod.add_goal("floors", judge_floors, things="stairs")
    mod.add_trait(Stairs, Supplies, goal="floors")  # so bots go for them
    mod.on_start(enter_dungeon)
    mod.on_event(Chose, take_boon)
    for system in (burn_torches, explore, take_stairs):
        mod.add_system(system, Phase.RULES, needs=Torch)
    mod.add_drawing(draw_chart, space="screen")
    mod.add_readout("Torch", show_fuel)
