"""Win by painting the floor, while scrubbers wipe it clean.

Shows a new kind of goal, setting up with `on_start`, and one component that serves both sides.
"""

from dataclasses import dataclass, field

import esper

from game.api import Mod, Phase, Position, Sparks, Standing, World, add_score, hypot, setting

Cell = tuple[int, int]  # column and row
BARE, PAINTED = 30, 31


@dataclass
class Brush:
    """Paints the bare tiles that it passes over."""

    radius: float = setting(24.0, "It reaches tiles whose centre is this near.", "px", low=0)
    scrubs: bool = setting(False, "It takes paint off instead.")


@dataclass
class Paintwork:
    paintable: int = 0  # tiles
    painted: int = 0
    scored: set[Cell] = field(default_factory=set)  # painting a tile again earns nothing


def measure_floor(world: World) -> None:
    tiles, work = world.tiles, world.resource(Paintwork)
    numbers = [tiles.get(x, y) for x in range(tiles.columns) for y in range(tiles.rows)]
    work.painted = numbers.count(PAINTED)
    work.paintable = numbers.count(BARE) + work.painted


def cells_within(world: World, at: Position, radius: float) -> list[Cell]:
    left, top = world.tiles.cell_at(at.x - radius, at.y - radius)
    right, bottom = world.tiles.cell_at(at.x + radius, at.y + radius)
    square = [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]
    centres = [(cell, world.tiles.centre_of(*cell)) for cell in square]
    return [cell for cell, (x, y) in centres if hypot(x - at.x, y - at.y) <= radius]


def brush_tiles(world: World) -> None:
    work = world.resource(Paintwork)
    for entity, (brush, at) in esper.get_components(Brush, Position):
        old, new = (PAINTED, BARE) if brush.scrubs else (BARE, PAINTED)
        for cell in cells_within(world, at, brush.radius):
            if world.tiles.get(*cell) != old:
                continue
            world.tiles.set(*cell, new)
            work.painted += -1 if brush.scrubs else 1
            world.emit(Sparks(*world.tiles.centre_of(*cell), size=14))
            if not brush.scrubs and cell not in work.scored:
                work.scored.add(cell)
                add_score(world, entity, 1)


def judge_paint(world: World, percent: int) -> Standing:
    work = world.resource(Paintwork)
    done = 100 * work.painted // max(work.paintable, 1)
    lost = "" if work.paintable and percent <= 100 else "There is not enough floor to paint."
    return Standing(done >= percent, f"Paint {done} / {percent} %", lost)


def setup(mod: Mod) -> None:
    mod.add_component(Brush)
    mod.add_image("wet_paint", "paint.png")
    mod.add_image("scrubber", "scrubber.png")
    mod.add_tile(BARE, name="bare floor", image="tile_plain")
    mod.add_tile(PAINTED, name="painted floor", image="wet_paint")
    mod.add_prefab(
        "scrubber",
        Brush={"radius": 16, "scrubs": True},
        Velocity={"x": 34, "y": 26},
        Collider={"radius": 12, "on_wall": "bounce", "solid": True},
        Sprite={"image": "scrubber", "scale": 1.15, "layer": 4},
    )
    mod.add_goal("paint", judge_paint)
    mod.on_start(measure_floor)
    mod.add_system(brush_tiles, Phase.RULES)
