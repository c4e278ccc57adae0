"""The picture of one world: its camera, its effects, and the cues that guide a player."""

from math import atan2, degrees, inf, sin

import esper
import numpy as np

from game.components import Checkpoint, Exit, Heading, Health, Player, Position
from game.engine.events import Explosion, Hit, Sparks
from game.engine.world import World
from game.systems.players import body_of, vitals_of
from game.systems.racing import next_gate
from game.view import theme
from game.view.camera import Camera
from game.view.canvas import Box, Canvas
from game.view.effects import Effects
from game.view.quads import FLASH, OPACITY, SOURCE, Quads, X, Y
from game.view.renderer import Renderer
from game.view.sprites import SpriteSheet

_FLASH = 0.12  # s that a hit shows
_ARROW_INSET = 26  # canvas units from the edge


class Scene:
    def __init__(self, world: World, canvas: Canvas, renderer: Renderer) -> None:
        self.world, self.camera = world, Camera()
        self.now = 0.0  # s; stands still while the game is paused
        self._canvas, self._renderer = canvas, renderer
        self._effects = Effects()
        self._hit_at: dict[int, float] = {}
        self._followed_at = -inf
        self._headings = self._headings_before = np.empty(0)

    def after_tick(self) -> None:
        world = self.world
        self._headings_before, self._headings = (
            self._headings,
            world.table(Heading).records["degrees"].copy(),
        )
        effects: list[Explosion | Sparks] = [*world.events(Explosion), *world.events(Sparks)]
        for effect in effects:
            self._effects.add(effect, self.now)
        self._hit_at = {entity: at for entity, at in self._hit_at.items() if self.now - at < _FLASH}
        self._hit_at |= {hit.victim: self.now for hit in world.events(Hit)}

    def sheet(self, share: float) -> SpriteSheet:
        """`share` is how far it is from the tick before the last to the last."""
        pictures = self._renderer.pictures(self.world.registry.vocabulary.images)
        return SpriteSheet(self.world, pictures, share, self._headings_before)

    def draw(
        self,
        box: Box,
        share: float = 1.0,
        *,
        whole_map: bool = False,
        light: float = 1.0,
        beneath: Quads | None = None,
    ) -> None:
        world, sheet = self.world, self.sheet(share)
        world.context.enter()
        body = body_of(world)
        self.camera.frame(world.tiles, box, None if whole_map else world.level.settings.view_height)
        self.camera.follow(world.tiles, *self._focus(sheet, body), self.now - self._followed_at)
        self._followed_at = self.now
        self._show_harm(sheet)
        wanted = self._show_way(sheet, body)
        layers = [] if beneath is None else [beneath]
        layers += [sheet.in_drawing_order(), *self._effects.quads(sheet.pictures, self.now)]
        self._renderer.draw(self.camera, world.tiles, sheet.pictures, np.concatenate(layers), light)
        if light == 1.0:
            self._point_to(wanted)

    def _focus(self, sheet: SpriteSheet, body: int | None) -> tuple[float, float]:
        for place in sheet.places_of([body]):
            return float(sheet.quads[place, X]), float(sheet.quads[place, Y])
        last = vitals_of(self.world, 1)
        return last.x, last.y

    def _show_harm(self, sheet: SpriteSheet) -> None:
        world = self.world
        flashing = [entity for entity, at in self._hit_at.items() if self.now - at < _FLASH]
        sheet.quads[sheet.places_of(flashing), FLASH] = 0.85
        players = esper.get_components(Player, Health)
        safe = [entity for entity, (_, health) in players if world.tick < health.safe_until]
        sheet.quads[sheet.places_of(safe), OPACITY] = 0.65 + 0.3 * sin(self.now * 18)

    def _show_way(self, sheet: SpriteSheet, body: int | None) -> list[int]:
        """Light the next gate, and an exit once it would win. Returns those entities."""
        world, wanted = self.world, []
        if world.count(Checkpoint) and body is not None:
            number, gates = next_gate(world, body), esper.get_component(Checkpoint)
            wanted = [entity for entity, gate in gates if gate.number == number]
            is_marker = sheet.quads[:, SOURCE] == sheet.pictures.layer("checkpoint")
            places = sheet.places_of([entity for entity, gate in gates if gate.number != number])
            sheet.quads[places, OPACITY] = np.where(is_marker[places], 0.22, 0.7)
            sheet.quads[sheet.places_of(wanted), FLASH] = 0.25 + 0.2 * sin(self.now * 6)
        if "reach" in world.level.goal:
            exits = [entity for entity, _ in esper.get_component(Exit)]
            if all(each.met for name, each in world.standings().items() if name != "reach"):
                return exits
            places = sheet.places_of(exits)
            is_hatch = sheet.quads[places, SOURCE] == sheet.pictures.layer("exit")
            sheet.quads[places[is_hatch], SOURCE] = sheet.pictures.layer("exit_closed")
        return wanted

    def _point_to(self, wanted: list[int]) -> None:
        """An arrow at the edge, if none of these is in view."""
        camera = self.camera
        found = [at for entity in wanted if (at := self.world.find(entity, Position))]
        points = [camera.to_canvas(at.x, at.y) for at in found]
        if not points or any(camera.box.holds(*point) for point in points):
            return
        inner, (centre_x, centre_y) = camera.box.inset(_ARROW_INSET), camera.box.centre
        dx, dy = min(
            ((x - centre_x, y - centre_y) for x, y in points), key=lambda way: np.hypot(*way)
        )
        shrink = max(2 * abs(dx) / inner.width, 2 * abs(dy) / inner.height)
        angle = degrees(atan2(dy, dx))
        self._canvas.icon(
            "arrow", centre_x + dx / shrink, centre_y + dy / shrink, 34, theme.AMBER, angle
        )
