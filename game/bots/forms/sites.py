"""The places round a player at which a shed body might be of use, nearest first."""

from collections.abc import Iterable

from game.bots.forms.abilities import Form
from game.bots.targets import is_for_shots
from game.components import Collider, Health, Position
from game.engine.traits import Belongs, Blocks, Movable, Opens, Supplies, Teleports
from game.engine.world import World
from game.outlook.passage import keys_of, link_of, links_opened_by

Cell = tuple[int, int]
_WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
_MOST_TILES, _MOST_FOES = 6000, 50
_LEDGE = 3  # tiles
_IN_RANGE = 14  # tiles from where it can stand, for what is shot or rolled at


def moved(cell: Cell, way: Cell, tiles: float) -> tuple[float, float]:
    return cell[0] + way[0] * tiles, cell[1] + way[1] * tiles


class Sites:
    def __init__(self, world: World, body: int, forms: list[Form]) -> None:
        self._world, traits = world, world.registry.traits
        rams = links_opened_by(
            key for each in forms for key in traits.of(each.blueprint.components, Opens)
        )
        doors = [
            (e, link_of(door)) for e, door in traits.each(world, Blocks) if world.has(e, Position)
        ]
        shut = [
            (e, link)
            for e, link in doors
            if self._is_solid(e) and link not in keys_of(world, body) - rams
        ]
        brittle = [self._cell_of(each) for each, link in shut if link in rams]
        self._solid = {self._cell_of(each) for each, _ in shut}
        crates = {
            self._cell_of(e) for e, _ in traits.each(world, Movable) if world.has(e, Position)
        }
        self._solid |= crates
        self._steps = self._flood(self._cell_of(body), self._solid - set(brittle))
        self.crates = self._in_order(crates)
        self.footing = [cell for cell in self._steps if self.is_footing(cell)]
        self.shores = [
            (column, row)
            for column, row in self.footing
            if any(self.is_harmful((column + x, row + y)) for x, y in _WAYS)
        ]
        self.brittle = self._in_order(brittle)
        self.doors_of: dict[Cell, list[Cell]] = {}  # by the tile of their switch
        plates, bullseyes = [], []
        for entity, opener in traits.each(world, Opens):
            if (
                opener.by == "carrier"
                or not world.has(entity, Position)
                or self._is_weighed(entity)
            ):
                continue
            links, cell = links_opened_by([opener]), self._cell_of(entity)
            if not (worked := [self._cell_of(each) for each, link in doors if link in links]):
                continue
            if is_for_shots(world, entity, opener):
                bullseyes.append(cell)
            else:
                self.doors_of[cell] = worked
                plates += [cell] * (
                    opener.is_held and cell in self._steps and not self._is_cut_off(cell)
                )
        self.plates, self.bullseyes = self._in_order(plates), self._in_order(bullseyes)
        self.switches = self._in_order(self.doors_of)
        is_foe = traits.mask(world, Supplies, by="death") & world.mask_with(Health, Position)
        self.foes = self._in_order(
            map(self._cell_of, world.entity_at[is_foe][:_MOST_FOES].tolist())
        )

    def is_harmful(self, cell: Cell) -> bool:
        number = self._world.tiles.get(*cell)
        return number is not None and self._world.tiles.kinds[number].damage > 0

    def is_footing(self, cell: Cell) -> bool:
        return cell in self._steps and cell not in self._solid and not self.is_harmful(cell)

    def lane(self, start: Cell, way: Cell, most: int) -> list[Cell]:
        """The tiles after `start`, as far as a wall or a shut door."""
        cells = []
        for tiles in range(1, most + 1):
            cell = start[0] + way[0] * tiles, start[1] + way[1] * tiles
            if not self._is_open(cell) or cell in self._solid:
                break
            cells.append(cell)
        return cells

    def _flood(self, start: Cell, barred: set[Cell]) -> dict[Cell, int]:
        """The steps to each tile that some form might reach."""
        world, steps, queue = self._world, {start: 0}, [start]
        portals = [
            (self._cell_of(e), link_of(p)) for e, p in world.registry.traits.each(world, Teleports)
        ]
        jumps = {cell: [to for to, other in portals if other == link] for cell, link in portals}
        for cell in queue:
            for other in [(cell[0] + x, cell[1] + y) for x, y in _WAYS] + jumps.get(cell, []):
                is_new = other not in steps and other not in barred and len(steps) < _MOST_TILES
                if is_new and self._is_open(other):
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return steps

    def _in_order(self, cells: Iterable[Cell]) -> list[Cell]:
        def steps_to(cell: Cell) -> int:
            lanes = (self.lane(cell, way, _IN_RANGE) for way in _WAYS)
            near = (each for lane in [[cell], *lanes] for each in lane)
            return next((self._steps[each] for each in near if each in self._steps), -1)

        return [cell for steps, cell in sorted((steps_to(c), c) for c in cells) if steps >= 0]

    def _is_cut_off(self, cell: Cell) -> bool:
        """Whether it is a ledge beyond harmful ground, with no room to do anything on."""
        near = [cell]
        for column, row in near:
            ways = ((column + x, row + y) for x, y in _WAYS if len(near) <= _LEDGE)
            near += [each for each in ways if each not in near and self.is_footing(each)]
        return len(near) <= _LEDGE and bool(self.shores)

    def _is_weighed(self, entity: int) -> bool:
        world, at = self._world, self._world.get(entity, Position)
        near = world.near(at.x, at.y, world.tiles.size / 4)
        return any(world.traits_of(each, Belongs) for each in near)

    def _is_open(self, cell: Cell) -> bool:
        tiles = self._world.tiles
        is_on_map = 0 <= cell[0] < tiles.columns and 0 <= cell[1] < tiles.rows
        return is_on_map and not tiles.is_solid(*cell)

    def _is_solid(self, entity: int) -> bool:
        return (self._world.find(entity, Collider) or Collider()).solid

    def _cell_of(self, entity: int) -> Cell:
        at = self._world.get(entity, Position)
        return self._world.tiles.cell_at(at.x, at.y)
