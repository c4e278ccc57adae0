"""Write the images: all of them, or those named on the command line."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from game.view.render.terrain.surfaces import surfaces
from tools.art import (
    attackers,
    branding,
    creatures,
    doors,
    effects,
    enemies,
    fixtures,
    forms,
    frontier,
    garden,
    glacier,
    interface,
    manor,
    orbit,
    pickups,
    players,
    puzzles,
    snake,
    speedway,
    story,
    tiles,
)
from tools.art.canvas import FRAMES, SIZE, Canvas, Painter

IMAGES = Path(__file__).resolve().parents[2] / "assets" / "images"


def render(paint: Painter, phase: float = 0.0) -> Image.Image:
    canvas = Canvas(phase=phase)
    paint(canvas)
    return canvas.image()


def strip(paint: Painter, frames: int) -> Image.Image:
    sheet = Image.new("RGBA", (SIZE * frames, SIZE))
    for frame in range(frames):
        sheet.paste(render(paint, frame / frames), (SIZE * frame, 0))
    return sheet


def catalogue() -> dict[str, Callable[[], Image.Image]]:
    groups = (
        *(snake, players, creatures, enemies, attackers, pickups, fixtures, doors, effects),
        *(forms, puzzles, story, garden, speedway, manor, orbit, glacier, frontier),
    )
    painters = {name: paint for group in groups for name, paint in group.PAINTERS.items()}
    return {
        **{name: partial(render, paint) for name, paint in painters.items()},
        **{f"frames/{name}": partial(strip, painters[name], n) for name, n in FRAMES.items()},
        **{f"tile_{name}": partial(tiles.swatch, name) for name in surfaces()},
        **interface.MAKERS,
        "ui/logo": branding.logo,
        "ui/icon": branding.icon,
    }


def main() -> None:
    makers = catalogue()
    parser = argparse.ArgumentParser(prog="python -m tools.art", description=__doc__)
    parser.add_argument("names", nargs="*", help="for example: car tile_ice ui/logo")
    names = parser.parse_args().names or list(makers)
    if unknown := [name for name in names if name not in makers]:
        parser.error(f"unknown image {', '.join(unknown)}. Choose from: {', '.join(makers)}")
    for name in names:
        path = IMAGES / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        makers[name]().save(path, optimize=True)
    print(f"Wrote {len(names)} images to {IMAGES}")


if __name__ == "__main__":
    main()
