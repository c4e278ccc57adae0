"""Chasers and floods: where they can get to, and what a moment loses as they close in."""

from collections.abc import Collection

from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.searches import steps_from
from game.bots.feats.view import View
from game.bots.measures import is_solid
from game.engine.traits import Harms, Pursues, Spares, Spreads
from game.outlook.passage import Link

_MOST_WEIGHED = 100  # chasers
_SAFE, _HASTE = 35, 0.25  # steps from a flood, and points for each that it is nearer
_PERIL = 4.0  # points


def chasers_of(grid: NavGrid) -> list[int]:
    world, traits = grid.world, grid.world.registry.traits
    return grid.entities_where(traits.mask(world, Pursues) & ~traits.mask(world, Spares))


def ground_for_chasers(grid: NavGrid, opened: Collection[Link] = ()) -> list[bool]:
    """By cell, as if no husk lay anywhere. What would be the end of them counts as closed."""
    ground = [
        not (obstacle or is_pit)
        for obstacle, is_pit in zip(grid.obstacles, grid.is_pit, strict=True)
    ]
    for cell, link in grid.doors.items():
        ground[cell] |= link in opened
    return ground


def ground_for_floods(grid: NavGrid) -> list[bool]:
    return [obstacle <= Obstacle.GRATE for obstacle in grid.obstacles]


def flooded_cells(grid: NavGrid) -> frozenset[int]:
    world = grid.world
    sources = grid.cells_where(world.registry.traits.mask(world, Spreads))
    laid = (grid.cell(*each) for each in world.tiles.changed if sources)
    return frozenset(sources + [cell for cell in laid if grid.is_pit[cell]])


def peril_of_chasers(view: View) -> float:
    """In points, for the chasers that are after the player, and that it cannot outrun."""
    world, traits = view.world, view.world.registry.traits
    if not 0 < traits.count(world, Pursues) <= _MOST_WEIGHED:
        return 0.0
    if _has_loosed_its_quarry(view):
        return 4 * _PERIL
    after_it = [e for e, it in traits.each(world, Pursues) if it.speed > view.form.pace]
    return _PERIL * min(sum(bool(world.traits_of(each, Harms)) for each in after_it), 3)


def _has_loosed_its_quarry(view: View) -> bool:
    """With nothing to harm it with, the player has only let it out."""
    grid, world, sites = view.grid, view.world, view.sites
    if (
        sites.pickups
        or len(sites.quarry) < 2
        or view.available.that(lambda it: it.shoots or it.rams)
    ):
        return False
    hunters = [each for each in sites.quarry if world.traits_of(each, Pursues)]
    steps = steps_from(grid, _with_husks(view, ground_for_chasers(grid)), [view.cell])
    return any(grid.cell_of(each) in steps for each in hunters)


def _with_husks(view: View, ground: list[bool]) -> list[bool]:
    for husk in view.sites.husks:
        ground[view.grid.cell_of(husk)] &= not is_solid(view.world, husk)
    return ground


def peril_of_floods(view: View) -> float:
    """In points: how near an undammed flood is, where there are plates still to be weighed."""
    grid, switches = view.grid, view.sites.switches
    if not (flooded := flooded_cells(grid)):
        return 0.0
    plates = [s for s in switches if s.is_held and not s.is_kept and view.need(s) > 0.5]
    work = [each.cell for each in plates if grid.distance(each.cell, view.cell) < _SAFE]
    if not work:
        return 0.0
    steps = steps_from(grid, _with_husks(view, ground_for_floods(grid)), work)
    nearest = min((steps.get(cell, _SAFE) for cell in flooded), default=_SAFE)
    return _HASTE * max(_SAFE - nearest, 0) * min(len(work), 3)
