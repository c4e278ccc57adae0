"""What the view would send to the graphics card, without one."""

from unittest.mock import MagicMock

import numpy as np

from game.engine import quads as q
from game.testing import play
from game.view.render.pictures import Pictures
from game.view.render.scene import Scene
from game.view.ui.canvas import Box


def pictures_of(files):
    return Pictures(MagicMock(), files, warn=print)


PICTURES = pictures_of(play("@").world.registry.definitions.images)


class View:
    """Watches a game of game.testing."""

    def __init__(self, game, is_calm=False):
        self.game, files = game, game.world.registry.definitions.images
        self.pictures = PICTURES if files == PICTURES.files else pictures_of(files)
        self.canvas, self.renderer = MagicMock(width=1280, height=720), MagicMock()
        self.renderer.pictures = lambda files: self.pictures
        self.scene = Scene(game.world, self.canvas, self.renderer)
        self.scene.is_calm = is_calm

    def run(self, ticks, *held):
        for _ in range(ticks):
            self.game.world.step({1: held})
            self.scene.now = self.game.world.time
            self.scene.after_tick()

    def quads(self, share=1.0):
        self.scene.draw(Box(0, 0, 1280, 720), share, with_cues=False)
        return q.as_records(self.renderer.draw.call_args.args[3])

    def shapes(self, form, share=1.0):
        quads = self.quads(share)
        return quads[(quads["form"] == form) & (quads["width"] + quads["height"] != 0)]

    def showing(self, name):
        """The quads with any frame of that picture."""
        images, layer = self.shapes(q.IMAGE), self.pictures.layer(name)
        more, frames = self.pictures.records[["more", "frames"]][layer]
        is_frame = np.isin(images["picture"], [layer, *range(more, more + frames - 1)])
        return images[is_frame & (images["width"] > 0)]
