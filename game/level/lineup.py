"""Choosing who plays an arena, and with which bodies.

An arena is a level whose players are its prefabs `player1`, `player2` and so on. A line-up names,
seat by seat, what each extends and, after a colon, the strength of its bot: `car snake:easy`.
An empty seat is `-`.
"""

import copy
from collections.abc import Sequence
from dataclasses import replace

from game.components import Player
from game.level.definitions import Table
from game.level.model import Level, Spawn
from game.level.source import Source
from game.util import limits
from game.util.files import FileError

EMPTY = "-"


def seat_tables(source: Source) -> list[Table]:
    return seats_in(source.table)


def seats_in(level: Table) -> list[Table]:
    """The prefab of each seat; none unless the level is an arena."""
    prefabs, tables = level.get("prefabs"), []
    for number in range(1, limits.PLAYERS + 1):
        table = prefabs.get(f"player{number}") if isinstance(prefabs, dict) else None
        if not isinstance(table, dict):
            break
        tables.append(table)
    return tables


def with_lineup(source: Source, seats: Sequence[str]) -> Source:
    if not seats:
        return source
    tables = seat_tables(source)
    if len(tables) != len(seats):
        raise FileError(source.path, f"has {len(tables)} seats, and the line-up has {len(seats)}.")
    if set(seats) == {EMPTY}:
        raise FileError(source.path, "needs a player, and every seat of the line-up is empty.")
    prefabs = dict(source.table["prefabs"])
    for number, (table, seat) in enumerate(zip(tables, seats, strict=True), start=1):
        body, _, bot = seat.partition(":")
        player = {"number": number, "bot": bot or "none"}
        if seat != EMPTY:
            prefabs[f"player{number}"] = table | {"extends": body, "Player": player}
    seated = copy.copy(source)
    seated.table, seated.seats = source.table | {"prefabs": prefabs}, tuple(seats)
    return seated


def without_empty_seats(level: Level, seats: Sequence[str]) -> Level:
    empty = [number for number, seat in enumerate(seats, start=1) if seat == EMPTY]

    def stays(spawn: Spawn) -> bool:
        player = spawn.blueprint.components.get(Player)
        return player is None or player.number not in empty

    return replace(level, spawns=tuple(filter(stays, level.spawns))) if empty else level
