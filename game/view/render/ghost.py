"""Another run, racing beside the present one. It has a world of its own, so it affects nothing."""

import numpy as np

from game.engine.quads import FLASH, OPACITY, SHADOW, Quads
from game.level.seeds import varies
from game.loading import LoadedLevel
from game.outlook.dead_ends import stop_looking
from game.profile.records import Records
from game.replay.file import Replay
from game.replay.playback import Playback
from game.systems.seats import Seats, body_of
from game.systems.trail import segments_of
from game.util.errors import GameError
from game.view.render.frame import History
from game.view.render.renderer import Renderer
from game.view.render.sprites import SpriteSheet

MOST_ENTITIES = 2_000  # a second world of more would make frames and retries too slow


class Ghost:
    def __init__(self, playback: Playback, renderer: Renderer) -> None:
        self._playback, self._renderer, self._history = playback, renderer, History()
        stop_looking(playback.world)  # its replay ends where its run did

    @classmethod
    def of_best_run(cls, loaded: LoadedLevel, seed: int, renderer: Renderer) -> "Ghost | None":
        best = Records.of(loaded, seed).read("best")
        if best is None or (varies(loaded.level) and best.seed != seed):  # that was another map
            return None
        return cls.of_run(loaded, best, renderer)

    @classmethod
    def of_run(cls, loaded: LoadedLevel, run: Replay, renderer: Renderer) -> "Ghost | None":
        try:
            # Its own import of each mod, or the two worlds would share the mods' globals.
            return cls(Playback(loaded.reload(), run), renderer)
        except GameError:  # a damaged record, or a mod that is broken on disk just now
            return None

    def step(self) -> None:
        if not self._playback.is_over:
            world = self._playback.step()
            self._history.after_tick(world, world.time)

    def quads(self, share: float) -> Quads | None:
        world = self._playback.world
        body = body_of(world, min(world.resource(Seats).people, default=1))
        if body is None or self._playback.is_over or world.tick == 0:
            return None
        pictures = self._renderer.pictures(world.registry.definitions.images)
        sheet = SpriteSheet(world, pictures, share, self._history.headings_before)
        _, ribbon = sheet.ribbon_of(body)
        places = sheet.places_of([*reversed(segments_of(world, body)), body])
        quads = np.concatenate([ribbon, sheet.quads[places]])
        quads[:, FLASH], quads[:, OPACITY], quads[:, SHADOW] = 0.5, 0.48, 0
        return quads
