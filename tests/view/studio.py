"""Pictures of maps from the real renderer, which runs in a process of its own with a display."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from unittest import mock

import numpy as np

from game.level.source import Source
from game.level.themes import theme_named
from game.loading import load_level


@contextmanager
def open_studio(display):
    """Yields a function that calls one of this module's there."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"DISPLAY": display, "SIDEWINDER_HOME": home}
        with ProcessPoolExecutor(1, get_context("spawn"), _enter, (settings,)) as pool:
            yield lambda work, *args, **more: pool.submit(work, *args, **more).result(timeout=300)


def _enter(settings):
    os.environ.update(settings)


@cache
def _window():
    from game.view.window import GameWindow

    return GameWindow(visible=False)


def world_of(text, folder=".", smooth=False):
    text += "\n[tile.3]\nsmooth = true" * smooth
    return load_level(Source(Path(folder, "level.toml"), text)).new_world()


def solid_cells(tiles):
    return np.array([tiles.kinds[number].blocks for number in tiles.numbers])[tiles.indexes]


def _picture(world, centre=None, size=None, zoom=1.0, time=None, is_lit=False, **scenery):
    """By default the whole map, a pixel for a pixel."""
    from game.engine.quads import QUAD_FLOATS
    from game.view.render.camera import Camera
    from game.view.render.capture import capture
    from game.view.render.lights import lighting_of
    from game.view.render.terrain.layer import Scenery

    window, tiles = _window(), world.tiles
    theme = theme_named(world.level.settings.theme)
    pictures = window.renderer.pictures(world.registry.definitions.images)
    lighting = lighting_of(world, theme.night, 1.0) if is_lit else None

    def draw():
        x, y = centre or (tiles.width / 2, tiles.height / 2)
        camera = Camera(x, y, zoom / window.ui.scale, window.ui.whole)
        nothing = np.empty((0, QUAD_FLOATS), np.float32)
        shown, layers = Scenery(theme, time, **scenery), world.level.layers
        window.renderer.draw(camera, tiles, pictures, nothing, shown, lighting, layers=layers)

    size = size or (round(tiles.width * zoom), round(tiles.height * zoom))
    return np.asarray(capture(window, draw, size)).astype(int)


def picture(text, folder=".", smooth=False, settings=None, **view):
    window = _window()
    before = dict(vars(window.settings))
    vars(window.settings).update(settings or {})
    try:
        return _picture(world_of(text, folder, smooth), **view)
    finally:
        vars(window.settings).update(before)


def coverage(text, names, smooth=False, zoom=1.0):
    """Where those surfaces are painted: the pixels that change when all their colours do."""
    from dataclasses import replace

    from game.view.render.renderer import Renderer
    from game.view.render.terrain.surfaces import surfaces

    window, real, pictures = _window(), dict(surfaces()), []
    for colour in ("#200000", "#00ff00"):
        for name in names:
            plain = {"colours": (colour,) * 6, "side": colour, "bands": (), "props": None}
            no_flowers = {"number": 0.0} if real[name].pattern == "turf" else {}
            surfaces()[name] = replace(real[name], **plain, **no_flowers)
        window.renderer = Renderer(window.ctx, window.ui, window.settings, print)
        pictures.append(_picture(world_of(text, smooth=smooth), zoom=zoom))
    surfaces().update(real)
    window.renderer = Renderer(window.ctx, window.ui, window.settings, print)
    return pictures[1][..., 1] - pictures[0][..., 1] > 64  # a shadow takes on less than this


def journey(text, steps, size):
    """Each step lays some tiles and moves the camera. Returns how many pixels each painted, the
    last picture, and the same view painted from nothing."""
    from game.view.render.terrain.painter import Painter

    world, painted, paint = world_of(text), [], Painter.paint

    def counting(painter, outlines, style, pixels, *rest):
        painted[-1] += pixels.width * pixels.height
        paint(painter, outlines, style, pixels, *rest)

    Painter.paint = counting
    try:
        for centre, changes in steps:
            painted.append(0)
            if changes == "retry":
                world, changes = world_of(text), []
            for change in changes:
                world.tiles.set(*change)
            last = _picture(world, centre, size, time=1.0)
    finally:
        Painter.paint = paint
    return painted, last, _picture(world, centre, size, time=1.0, pane=1)


def scene_picture(text, folder=".", time=0.0):
    from game.view.render.capture import capture
    from game.view.render.scene import Scene

    window, world = _window(), world_of(text, folder)
    scene, size = Scene(world, window.ui, window.renderer), (world.tiles.width, world.tiles.height)
    scene.now = time
    shot = capture(window, lambda: scene.draw(window.ui.whole), tuple(map(round, size)))
    return np.asarray(shot).astype(int)


def map_picture(text, folder=".", laid=()):
    from game.view.render.capture_map import capture_map

    world = world_of(text, folder)
    for change in laid:
        world.tiles.set(*change)
    return np.asarray(capture_map(_window(), world)).astype(int)


def paintings_while_the_box_grows(text):
    from game.view.render.capture import capture
    from game.view.render.scene import Scene
    from game.view.render.terrain.painter import Painter

    window, counts = _window(), []
    scene = Scene(world_of(text), window.ui, window.renderer)

    def draw(height):
        whole = window.ui.whole
        scene.draw(whole._replace(height=whole.height * height), settled_box=whole)

    for height in (0.86, 0.88, 0.93, 0.99, 1.0):
        with mock.patch.object(Painter, "paint", autospec=True, side_effect=Painter.paint) as paint:
            capture(window, partial(draw, height), (640, 360))
        counts.append(paint.call_count)
    return counts


def frames_of_play(text, steps, size):
    """As `journey`, but live. Returns the parts that each step painted, and the two pictures."""
    from game.view.render.terrain.painter import Painter

    world, counts, live = world_of(text), [], {"paints_ahead": True, "steps": 1}
    for centre, changes in steps:
        for change in changes:
            world.tiles.set(*change)
        with mock.patch.object(Painter, "paint", autospec=True, side_effect=Painter.paint) as paint:
            last = _picture(world, centre, size, **live)
        counts.append(paint.call_count)
    return counts, last, _picture(world, centre, size, pane=1)


def zooming(text, zooms, size):
    """Live. Returns the textures that each zoom made, the last picture, and it from nothing."""
    ctx, world, counts = _window().ctx, world_of(text), []
    for zoom in zooms:
        with mock.patch.object(ctx, "texture", side_effect=ctx.texture) as texture:
            last = _picture(world, None, size, zoom, paints_ahead=True, steps=1)
        counts.append(sum(call.args[0][0] > size[0] for call in texture.call_args_list))
    return counts, last, _picture(world, None, size, zoom, pane=1)


def frames_after(text, changes, count, steps=1):
    """Live, with ground that moves. The last is the same view painted from nothing."""
    world, view = world_of(text), {"time": 1.0, "paints_ahead": True}
    _picture(world, **view)
    world.tiles.set_many(changes)
    frames = [_picture(world, steps=steps, **view) for _ in range(count)]
    return [*frames, _picture(world, time=1.0, pane=1)]


def loads_in_play(frames_of_waiting):
    """How many pictures are loaded when the effects and a walker's frames first show."""
    from game.engine.quads import PICTURE, QUAD_FLOATS
    from game.view.render import picture_slots
    from game.view.render.foresight import pictures_to_come
    from game.view.render.pictures import Pictures

    world = world_of('tiles = "."\n[[spawn]]\nat = [0, 0]\nprefab = "walker"')
    pictures = Pictures(_window().ctx, world.registry.definitions.images, print)
    walker = pictures.layer("walker")
    second_frame = pictures.records["more"][walker]
    quads = np.zeros((3, QUAD_FLOATS), np.float32)
    quads[:, PICTURE] = walker, second_frame, pictures.layer("effect_twinkle")
    list(islice(pictures.preloading(pictures_to_come(world)), 3 * frames_of_waiting))
    with mock.patch.object(picture_slots, "_write") as write:
        pictures.slots.bind(quads)
    return write.call_count


def sprites_drawn(names, slots):
    """Each list of pictures in a frame of its own, with so many slots at first."""
    from game.view.render.renderer import Renderer

    window = _window()
    with mock.patch("game.view.render.picture_slots._FIRST_SLOTS", slots):
        window.renderer = Renderer(window.ctx, window.ui, window.settings, print)
        spawn = '[[spawn]]\nat = [{}, 0]\nSprite = {{ image = "{}" }}\n'
        levels = ["".join(spawn.format(*each) for each in enumerate(some)) for some in names]
        return [scene_picture(f'tiles = "{"." * 8}"\n{each}') for each in levels]
