"""The best run, racing beside the present one. It has a world of its own, so it affects nothing."""

from game.loading import LoadedLevel
from game.pieces.players import body_of
from game.profile.records import Records
from game.replay.playback import Playback
from game.systems.seats import Seats
from game.systems.trail import segments_of
from game.util.errors import GameError
from game.view.render.quads import FLASH, OPACITY, Quads
from game.view.render.renderer import Renderer
from game.view.render.scene import Scene
from game.view.ui.canvas import Canvas

MOST_ENTITIES = 2_000  # a second world of more would make frames and retries too slow


class Ghost:
    def __init__(self, playback: Playback, canvas: Canvas, renderer: Renderer) -> None:
        self._playback = playback
        self._scene = Scene(playback.world, canvas, renderer)

    @classmethod
    def of_best_run(cls, loaded: LoadedLevel, canvas: Canvas, renderer: Renderer) -> "Ghost | None":
        best = Records.of(loaded).read("best")
        if best is None:
            return None
        try:
            # Its own import of each mod, or the two worlds would share the mods' globals.
            return cls(Playback(loaded.reload(), best), canvas, renderer)
        except GameError:  # a damaged record, or a mod that is broken on disk just now
            return None

    def step(self) -> None:
        if not self._playback.is_over:
            self._playback.step()
            self._scene.after_tick()

    def quads(self, share: float) -> Quads | None:
        world = self._playback.world
        body = body_of(world, min(world.resource(Seats).people, default=1))
        if body is None or self._playback.is_over or world.tick == 0:
            return None
        sheet = self._scene.sheet(share)
        quads: Quads = sheet.quads[sheet.places_of([*reversed(segments_of(world, body)), body])]
        quads[:, FLASH], quads[:, OPACITY] = 0.55, 0.4
        return quads
