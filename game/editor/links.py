"""The things that work together with one thing: a door's keys, or a portal's other ends."""

import numpy as np

from game.editor import things
from game.editor.board import Board
from game.editor.rules import Rules
from game.editor.things import Thing
from game.engine.traits import Blocks, Opens, Teleports
from game.level.definitions import Table
from game.outlook.passage import Link, link_of, links_opened_by

_MOST = 100  # more lines would only be a haze
End = tuple[type, Link]  # the trait that it is an end by
_OTHER_END: dict[type, type] = {Blocks: Opens, Opens: Blocks, Teleports: Teleports}


def linked_to(board: Board, chosen: Thing) -> list[Thing]:
    document, rules = board.document, board.rules
    wanted = {(_OTHER_END[trait], link) for trait, link in _ends(rules, chosen.entry)}
    if not wanted:
        return []
    verdicts: dict[str, bool] = {}

    def is_linked(entry: Table) -> bool:
        if (likeness := repr(entry)) not in verdicts:
            verdicts[likeness] = not wanted.isdisjoint(_ends(rules, entry))
        return verdicts[likeness]

    found = [each for each in things.spawned(document.layout) if is_linked(each.entry)]
    for code in document.legend.thing_codes:
        if (entry := document.legend.cells[code].thing) is not None and is_linked(entry):
            cells = np.argwhere(document.codes == code)[:_MOST].tolist()
            found += [Thing(entry, column, row) for row, column in cells]
    return [each for each in found if each.spot != chosen.spot][:_MOST]


def _ends(rules: Rules, entry: Table) -> set[End]:
    traits, has = rules.mods.registry.traits, rules.blueprint(entry).components
    ends: set[End] = {(Opens, link) for link in links_opened_by(traits.of(has, Opens))}
    ends |= {(Blocks, link_of(each)) for each in traits.of(has, Blocks)}
    return ends | {(Teleports, link_of(each)) for each in traits.of(has, Teleports)}
