"""How each tile and thing looks: exactly as it will in the game."""

from dataclasses import replace
from typing import Any

import numpy as np

from game.components import Heading, Light, Player, Position
from game.components.body import PAINT_BLUE
from game.editor import things
from game.editor.board import Board
from game.editor.rules import Rules
from game.editor.tools import Ink
from game.engine.quads import (
    COLOUR,
    HEIGHT,
    NO_QUADS,
    OPACITY,
    PAINT,
    PICTURE,
    QUAD_FLOATS,
    WIDTH,
    Quads,
    X,
    Y,
)
from game.engine.world import World
from game.level.definitions import Table
from game.level.themes import theme_named
from game.physics.tilemap import TileKind
from game.util import limits
from game.view.render.lights import Lighting
from game.view.render.pictures import Pictures
from game.view.render.sprites import SpriteSheet
from game.view.render.terrain.palette import surface_name
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_MOST_LAMPS = 500
_UNSEEN = 0.6  # of a tile: the ring that stands for a thing which the game does not draw


class Looks:
    def __init__(self, window: GameWindow, board: Board) -> None:
        self._window, self._board = window, board
        self._rules: Rules | None = None
        self._by_entry: dict[str, Quads] = {}
        self._on_map: tuple[int, Quads] = -1, np.empty(0, np.float32)
        self._icons: list[Quads] = []
        self._lit: tuple[int, Lighting | None] = -1, None

    def catch_up(self) -> None:
        if self._rules is not (rules := self._board.rules):
            self._rules, self._by_entry = rules, {}
            self.theme = theme_named(rules.level.settings.theme)
            self._stage = World(replace(rules.level, spawns=()), rules.mods.registry)
            self.pictures: Pictures = self._window.renderer.pictures(rules.definitions.images)

    def of(self, ink: Ink) -> Quads:
        """One quad, at the origin."""
        if isinstance(ink, int):
            kind = self._board.tiles.kinds.get(ink, TileKind())
            surface = surface_name(kind, self.theme, self.pictures)
            return self._square(
                self.pictures.layer(f"tile_{surface}" if surface else kind.image), 1.0
            )
        if (likeness := repr(ink)) not in self._by_entry:
            self._by_entry[likeness] = self._staged(ink)
        return self._by_entry[likeness].copy()

    def is_painted(self, tile: int) -> bool:
        """Whether it is one of the game's surfaces, and not a plain picture."""
        return bool(surface_name(self._board.tiles.kinds[tile], self.theme, self.pictures))

    def lighting(self) -> Lighting | None:
        """As the level starts. None in plain daylight."""
        board, rules = self._board, self._board.rules
        if self._lit[0] != board.things_revision:
            lamps = []
            for thing in things.matching(
                board.document,
                lambda entry: Light in rules.blueprint(entry).components,
                _MOST_LAMPS,
                with_linked=True,
            ):
                parts = rules.blueprint(thing.entry).components
                light, heading = parts[Light], parts.get(Heading, Heading()).degrees
                place = board.tiles.centre_of(thing.column, thing.row)
                lamps.append((*place, light.radius, heading, light.cone, light.colour))
            dark, rows = rules.level.settings.dark, np.array(lamps, float).reshape(-1, 6)
            lit = Lighting(dark, self.theme.night, rows, np.empty((0, 4))) if dark else None
            self._lit = board.things_revision, lit
        return self._lit[1]

    def _staged(self, entry: Table) -> Quads:
        stage = self._stage
        entity = stage.create(self._board.rules.blueprint(entry), [Position()])
        if (seat := stage.find(entity, Player)) or "player" in entry:
            number = entry.get("player", 1 + (seat is not None and seat.bot != "none"))
            if number in range(1, limits.PLAYERS + 1):  # so that it has that player's colour
                stage.add(entity, Player(number))
        quads = SpriteSheet(stage, self.pictures, 1.0, np.empty(0)).quads
        stage.remove([entity])
        is_seen = len(quads) and quads[0, WIDTH] > 0
        return quads[:1] if is_seen else self._square(self.pictures.layer("ring"), _UNSEEN)

    def _square(self, layer: int, tiles: float) -> Quads:
        quad = np.zeros((1, QUAD_FLOATS), np.float32)
        quad[:, [WIDTH, HEIGHT]], quad[:, PICTURE] = tiles * self._board.tiles.size, layer
        quad[:, [COLOUR, PAINT, OPACITY]] = 0xFFFFFF, PAINT_BLUE, 1
        return quad

    def placed(self, ink: Ink, columns: Any, rows: Any) -> Quads:
        quads = self.of(ink).repeat(np.size(columns), axis=0)
        quads[:, [X, Y]] = (np.column_stack([columns, rows]) + 0.5) * self._board.tiles.size
        return quads

    def of_things(self, listed: list[things.Thing]) -> Quads:
        alike: dict[str, list[things.Thing]] = {}
        for thing in listed:
            alike.setdefault(repr(thing.entry), []).append(thing)
        groups = [
            self.placed(
                group[0].entry, [each.column for each in group], [each.row for each in group]
            )
            for group in alike.values()
        ]
        return np.concatenate([NO_QUADS, *groups])

    def on_map(self) -> Quads:
        """Every thing of the level; the larger ones first, so that none is hidden."""
        if self._on_map[0] != self._board.things_revision:
            document = self._board.document
            groups = [
                self.of_things(things.spawned(document.layout) + things.of_linked_map(document))
            ]
            rows, columns = np.nonzero(np.isin(document.codes, document.legend.thing_codes))
            codes = document.codes[rows, columns]
            for code in np.unique(codes).tolist():
                entry, is_this = document.legend.cells[code].thing, codes == code
                groups.append(self.placed(entry, columns[is_this], rows[is_this]))
            quads = np.concatenate(groups)
            self._on_map = (
                self._board.things_revision,
                quads[np.argsort(-quads[:, WIDTH], kind="stable")],
            )
        return self._on_map[1]

    def add_icon(self, ink: Ink, box: Box, opacity: float = 1.0) -> None:
        self._add_quad(self.of(ink), box, opacity)

    def add_picture(self, name: str, box: Box) -> None:
        if self.pictures.has(name):
            self._add_quad(self._square(self.pictures.layer(name), 1.0), box, 1.0)

    def _add_quad(self, quad: Quads, box: Box, opacity: float) -> None:
        quad[:, OPACITY] *= opacity
        quad[:, [WIDTH, HEIGHT]] *= box.width / quad[:, [WIDTH, HEIGHT]].max()
        quad[:, [X, Y]] = box.centre
        self._icons.append(quad)

    def draw_icons(self) -> None:
        """Over whatever the canvas holds so far."""
        if not self._icons:
            return
        self._window.renderer.draw_on_screen(
            self.pictures, np.concatenate([NO_QUADS, *self._icons])
        )
        self._icons.clear()
