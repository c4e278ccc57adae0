"""What a thing gains as it is put on the map: a seat, a gate's number, a doorway or its goal."""

from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from game.components import Heading, Player
from game.ecs.fields import settings_of
from game.editor import things
from game.editor.board import Board
from game.editor.document import Cells
from game.editor.legend import table_at
from game.editor.rules import Rules
from game.editor.shapes import Spot
from game.editor.things import Thing
from game.editor.toml_edits import with_value
from game.engine.traits import Blocks, Supplies
from game.level.definitions import Table
from game.util import limits
from game.util.errors import GameError

BOT = "Player", "bot"
_ROUNDS = 3  # of a race that has just been given its first gate
_MOST_GATES = 10_000  # cells
_PROBE = 7919


def is_rival(rules: Rules, entry: Table) -> bool:
    return bool((rules.recipe(entry).get(Player) or {}).get("bot", "none") != "none")


def free_seat(board: Board, spot: Spot, for_rival: bool) -> int | None:
    """The first that is free, counting that of a player who stands on the spot.

    A rival leaves the first seat to a person.
    """
    seats, numbers = things.players(board.document), range(1 + for_rival, limits.PLAYERS + 1)
    free = next((n for n in numbers if n not in seats or seats[n].spot == spot), None)
    if free is None and for_rival:
        raise GameError(f"A level has {limits.PLAYERS} seats, and none is left for a rival.")
    return free


def seated(board: Board, ink: Table, spot: Spot) -> Table:
    """It faces as player 1 does, unless it has been turned."""
    entry = with_value(ink, ("player",), free_seat(board, spot, is_rival(board.rules, ink)))
    first = things.players(board.document).get(1)
    facing = first.entry.get(Heading.__name__) if first else None
    return dict(entry if Heading.__name__ in entry else with_value(entry, ("Heading",), facing))


def gate_of(rules: Rules, entry: Table) -> Supplies | None:
    """Its trait, if it is one of the steps of a goal."""
    return next((each for each in rules.traits(entry, Supplies) if each.step is not None), None)


def gates(board: Board) -> list[tuple[Thing, Supplies]]:
    rules = board.rules
    found = things.matching(
        board.document, lambda entry: gate_of(rules, entry), _MOST_GATES, with_linked=True
    )
    return [(thing, gate) for thing in found if (gate := gate_of(rules, thing.entry))]


def numbered(board: Board, ink: Table, cells: Cells) -> Table:
    """A gate takes the number of one that it touches, or else the first that is free.

    One whose number is its own, as a finish line's is, keeps it.
    """
    rules = board.rules
    gate = gate_of(rules, ink)
    keys = gate and rules.setting_behind(ink, gate, _PROBE, lambda each: each.step == _PROBE)
    if not (gate and keys) or keys[1] in table_at(ink, keys[0]):
        return ink
    first = settings_of(gate.kind)[keys[1]].default
    if gate.step != first:
        return ink
    others = [(thing, each.step) for thing, each in gates(board) if each.kind is gate.kind]
    rows, columns = cells
    touched = (
        step
        for thing, step in others
        if thing.entry.get("prefab") == ink.get("prefab")
        and ((abs(columns - thing.column) <= 1) & (abs(rows - thing.row) <= 1)).any()
    )
    taken = {step for _, step in others}
    free = (number for number in count(first) if number not in taken)
    return dict(with_value(ink, keys, next(chain(touched, free))))


def place(board: Board, cells: Cells, entry: Table) -> None:
    """A gate stops at the walls."""
    rows, columns = cells = things.on_map(board.document, cells)
    if gate_of(board.rules, entry):
        is_open = ~_are_walls(board, cells)
        cells = rows[is_open], columns[is_open]
    things.place(board.document, cells, entry)
    open_doorway(board, cells, entry)
    if len(cells[0]) and not (board.rules.table.get("goal") or board.rules.level.goal):
        _set_its_goal(board, entry)


def _set_its_goal(board: Board, entry: Table) -> None:
    """A gate or an exit is there for nothing but its goal. Food may be there for free play."""
    for supply in board.rules.traits(entry, Supplies):
        value_type = board.rules.definitions.goal_types.get(supply.goal)
        if supply.by == "touch" and supply.amount and value_type is bool:
            board.document.set(("goal", supply.goal), True)
        elif supply.step is not None and value_type is int:
            board.document.set(("goal", supply.goal), _ROUNDS)


def open_doorway(board: Board, cells: Cells, entry: Table) -> None:
    """Under a thing that is itself what blocks the way, a wall gives way to the floor."""
    if board.rules.traits(entry, Blocks):
        rows, columns = cells = things.on_map(board.document, cells)
        is_wall = _are_walls(board, cells)
        things.paint(board.document, (rows[is_wall], columns[is_wall]), board.document.legend.floor)


def _are_walls(board: Board, cells: Cells) -> NDArray[np.bool_]:
    walls = [number for number, kind in board.rules.level.tile_kinds.items() if kind.blocks]
    return np.isin(board.document.legend.tiles_of(board.document.codes[cells]), walls)
