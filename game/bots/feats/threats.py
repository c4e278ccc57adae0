"""What a moment loses in points for the chasers and floods that are closing in."""

from game.bots.feats.prowls import flooded_cells, ground_for_chasers, ground_for_floods, steps_from
from game.bots.feats.view import View
from game.components import Collider
from game.engine.traits import Harms, Pursues

_MOST_WEIGHED = 100  # chasers
_SAFE, _HASTE = 35, 0.25  # steps from a flood, and points for each that it is nearer
_PERIL = 4.0  # points


def peril(view: View) -> float:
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
    chart, world, sites = view.chart, view.world, view.sites
    if sites.gifts or len(sites.quarry) < 2 or view.able(lambda it: it.shoots or it.rams):
        return False
    hunters = [each for each in sites.quarry if world.traits_of(each, Pursues)]
    steps = steps_from(chart, _with_husks(view, ground_for_chasers(chart)), [view.cell])
    return any(chart.cell_of(each) in steps for each in hunters)


def _with_husks(view: View, ground: list[bool]) -> list[bool]:
    for husk in view.sites.husks:
        ground[view.chart.cell_of(husk)] &= not (
            view.world.find(husk, Collider) or Collider()
        ).solid
    return ground


def haste(view: View) -> float:
    """In points: how near an undammed flood is, where there are plates still to be weighed."""
    chart, switches = view.chart, view.sites.switches
    if not (flooded := flooded_cells(chart)):
        return 0.0
    plates = [s for s in switches if s.is_held and not s.is_kept and view.need(s) > 0.5]
    work = [each.cell for each in plates if chart.gap(each.cell, view.cell) < _SAFE]
    if not work:
        return 0.0
    steps = steps_from(chart, _with_husks(view, ground_for_floods(chart)), work)
    nearest = min((steps.get(cell, _SAFE) for cell in flooded), default=_SAFE)
    return _HASTE * max(_SAFE - nearest, 0) * min(len(work), 3)
