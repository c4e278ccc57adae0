"""A cursor for the mouse, keys or a pad, and the menus that spend gold."""

from dataclasses import dataclass

from game.api import (
    Chose,
    Died,
    Draw,
    Enemy,
    FloatingText,
    Mod,
    Phase,
    Point,
    Position,
    Readout,
    Sound,
    Sparks,
    World,
    setting,
    state,
)

from .battle import Tower

LAWN = 0  # the tile that towers stand on
CURSOR_SPEED, TOP_RANK, GOLD = 240.0, 4, 0xFFD22E  # px/s
TOWERS = {
    "crossbow": {"worth": 40, "points": 2, "interval": 0.4, "reach": 100},
    "frost": {"worth": 50, "points": 1, "interval": 1, "reach": 80, "splash": 45, "chills": True},
    "cannon": {"worth": 80, "points": 7, "interval": 1.6, "reach": 120, "splash": 36},
}


@dataclass
class Keep:
    """A body that stands still, while its player moves a cursor and builds."""

    gold: int = setting(120, "To spend. Each kill pays its Enemy points.", low=0)
    cursor: Point = state((0.0, 0.0))
    pointer: Point | None = state(None)  # as it was in the tick before


def site_of(world: World, keep: Keep) -> tuple[Point, int | None]:
    """The middle of the cursor's tile, and the tower that stands there."""
    place = world.tiles.centre_of(*world.tiles.cell_at(*keep.cursor))
    return place, next(iter(world.near(*place, 1, Tower)), None)


def offers(world: World, keep: Keep) -> dict[str, int]:
    """What can be done at the cursor, and the gold that each costs."""
    place, entity = site_of(world, keep)
    if entity is None:
        prices = {name: world.blueprint(name).components[Tower].worth for name in TOWERS}
        return prices if world.tiles.at(*place) == LAWN else {}
    tower = world.get(entity, Tower)
    upgrades = {"double damage": tower.worth, "faster and further": tower.worth * 3 // 4}
    return (upgrades if tower.rank < TOP_RANK else {}) | {"sell": -(tower.worth * 3 // 4)}


def survey(world: World) -> None:
    for _, (keep,) in world.query(Keep):
        keep.cursor = world.tiles.width / 2, world.tiles.height / 2
        world.camera.zoom(0.1)  # which stops at the whole map


def move_cursors(world: World) -> None:
    for body, (keep,) in world.query(Keep):
        pointer, (across, down) = world.pointer(body), world.stick(body)
        # A mouse that lies still leaves the cursor to the keys.
        x, y = pointer if pointer and pointer != keep.pointer else keep.cursor
        x = min(max(x + across * CURSOR_SPEED * world.dt, 0), world.tiles.width - 1)
        y = min(max(y + down * CURSOR_SPEED * world.dt, 0), world.tiles.height - 1)
        keep.cursor, keep.pointer = (x, y), pointer
        if world.pressed(body, "fire") and (prices := offers(world, keep)):
            labels = [f"{name.capitalize()}: {-price:+} gold" for name, price in prices.items()]
            world.ask(body, f"You have {keep.gold} gold", [*labels, "Nothing"])


def spend_gold(world: World, choice: Chose) -> None:
    keep = world.find(choice.entity, Keep)
    if not (keep and choice.title.endswith("gold")) or choice.index >= len(offers(world, keep)):
        return
    name, price = list(offers(world, keep).items())[choice.index]
    place, entity = site_of(world, keep)
    if price > keep.gold:
        world.emit(FloatingText(*place, f"{price - keep.gold} gold short", tint=0xFF4F55))
        world.emit(Sound("refuse"))
        return
    keep.gold -= price
    world.emit(Sparks(*place, GOLD))
    world.emit(Sound("powerup"))
    if entity is None:
        world.spawn(name, Position(*place))
    elif name == "sell":
        world.destroy(entity)
    else:
        tower = world.get(entity, Tower)
        tower.worth, tower.rank = tower.worth + price, tower.rank + 1
        if name == "double damage":
            tower.points *= 2
        else:
            tower.interval, tower.reach = tower.interval * 0.7, tower.reach + 15


def pay_bounty(world: World, death: Died) -> None:
    if (keep := world.find(death.killer or 0, Keep)) and (enemy := world.find(death.entity, Enemy)):
        keep.gold += enemy.points
        world.emit(FloatingText(*death.place, f"+{enemy.points}", tint=GOLD))


def draw_sites(world: World, draw: Draw) -> None:
    for _, (tower, at) in world.query(Tower, Position):
        draw.image(at.x, at.y, "tower_base", width=32)
        for pip in range(tower.rank - 1):
            draw.circle(at.x - 7 + 7 * pip, at.y + 15, 3, colour=GOLD)
    for _, (keep,) in world.query(Keep):
        (x, y), entity = site_of(world, keep)
        colour = "#ffffff" if offers(world, keep) else "#ff4f55"
        draw.rect(x - 16, y - 16, 32, 32, outline=2.5, corner=6, colour=colour)
        reach = world.get(entity, Tower).reach if entity else Tower.reach
        draw.circle(x, y, reach, colour=colour, opacity=0.13)


def show_gold(world: World) -> list[Readout]:
    return [Readout(str(keep.gold), icon="gold_coin") for _, (keep,) in world.query(Keep)]


def setup(mod: Mod) -> None:
    mod.add_component(Keep)
    for name in (*TOWERS, "tower_base", "keep", "gold_coin"):
        mod.add_image(name, f"{name}.png")
    for name, tower in TOWERS.items():
        mod.add_prefab(name, Tower=tower, Sprite={"image": name, "width": 32, "layer": 4})
    mod.on_start(survey)
    mod.add_system(move_cursors, Phase.INPUT, needs=Keep)
    mod.on_event(Chose, spend_gold)
    mod.on_event(Died, pay_bounty)
    mod.add_drawing(draw_sites, layer=3)
    mod.add_readout("Gold", show_gold)
