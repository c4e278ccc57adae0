"""A level's text, less its map, cut into blocks at the table headers.

An edit rewrites one block. The others keep their bytes, and tomlkit never sees a long text.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from game.editor.toml_edits import Keys, depth_within, edited
from game.level.definitions import Table
from game.level.toml_text import STRING_OR_COMMENT, key_text, line_text
from game.util import limits
from game.util.errors import GameError

# In the order in which new ones are added, each with the number of keys in its header.
_SECTIONS = {
    "legend": 1,
    "images": 1,
    "sounds": 1,
    "tile": 2,
    "prefabs": 2,
    "layer": 2,
    "spawn": 1,
    "zone": 1,
    "when": 1,
    "goal": 1,
}
_LISTS = ("zone", "when")  # written in double brackets, as spawns are
_REMARK = ("#",)  # the header of what is left of a removed table: the comments above it


class Block(NamedTuple):
    header: Keys  # () above the first table
    above: str  # the comments and blank lines that introduce it
    body: str
    spawn: Table | None = None  # what a [[spawn]] block says


def masked(text: str) -> str:
    """As long as the text, with each string made of `"` and each comment of `#`."""
    return STRING_OR_COMMENT.sub(lambda found: found[0][0].replace("'", '"') * len(found[0]), text)


@dataclass(frozen=True, eq=False)
class Layout:
    blocks: tuple[Block, ...]
    newline: str
    as_read: str = ""  # until an edit; a spawn's stray [spawn.…] tables then move up to it

    @classmethod
    def of(cls, text: str, table: Table, map_line: int) -> "Layout":
        """`table` is what the text says, and `map_line` the offset of the line of its map."""
        blocks: list[Block] = []
        spawns = iter(table["spawn"] if _has_spawn_list(table) else ())
        last: dict[Keys, int] = {}  # the latest block of each list, by its name
        for above, body in _cut(text, map_line):
            header = _header_of(body.partition("\n")[0].strip())
            if header == ("spawn", 0):
                last[header[:1]] = len(blocks)
                blocks.append(Block(("spawn",), above, body, next(spawns)))
            elif header[1:] == (0,) and header[0] in _LISTS:
                last[header[:1]] = len(blocks)
                blocks.append(Block(header, above, body))
            elif header[:1] in last:  # as in [spawn.Health]
                owner = blocks[last[header[:1]]]
                blocks[last[header[:1]]] = owner._replace(body=owner.body + above + body)
            else:
                blocks.append(Block(header, above, body))
        return cls(tuple(blocks), "\r\n" if "\r\n" in text else "\n", text)

    @cached_property
    def text(self) -> str:
        return self.as_read or "".join(block.above + block.body for block in self.blocks)

    @cached_property
    def rules(self) -> Table:
        """All but the [[spawn]] tables. Layouts that agree in that share this very table."""
        return _parsed("".join(block.body for block in self.blocks if block.spawn is None))

    @cached_property
    def spawns(self) -> list[Table]:
        if _has_spawn_list(self.rules):  # written as  spawn = [{ … }, { … }]
            return [each if isinstance(each, dict) else {} for each in self.rules["spawn"]]
        return [block.spawn for block in self.blocks if block.spawn is not None]

    def with_value(self, keys: Keys, value: Any) -> "Layout":
        """For what `rules` holds. None removes the value."""
        if keys[0] in _LISTS and keys[1:] and not self._is_inline(str(keys[0])):
            return self._with_listed(str(keys[0]), int(keys[1]), keys[2:], value)
        blocks = [
            _remark(block) if block.header[: len(keys)] == keys else block for block in self.blocks
        ]
        if value is None:
            return self._of(
                [
                    self._edited(each, keys, None) if _leads_to(each, keys) else each
                    for each in blocks
                ]
            )
        owner = max(
            (index for index, block in enumerate(blocks) if _leads_to(block, keys)),
            key=lambda index: (_depth(blocks[index], keys), len(blocks[index].header)),
        )
        header = keys[: _SECTIONS.get(str(keys[0]), 0)]
        depth, values = len(blocks[owner].header), {keys: value}
        is_written_there = _depth(blocks[owner], keys) > depth  # inline, or with dotted keys
        if depth < len(header) and not is_written_there:
            owner = self._add(blocks, [Block(header, "\n", _table_text(header, {}))])
            if keys == header:
                values = {(*keys, key): each for key, each in value.items()}
        for place, each in values.items():
            blocks[owner] = self._edited(blocks[owner], place, each)
        return self._of(blocks)

    def _is_inline(self, name: str) -> bool:
        return name in self.rules and all(block.header != (name, 0) for block in self.blocks)

    def _with_listed(self, name: str, number: int, keys: Keys, value: Any) -> "Layout":
        """In one of the tables in double brackets. The number after the last adds one."""
        blocks = list(self.blocks)
        places = [index for index, block in enumerate(blocks) if block.header == (name, 0)]
        if number == len(places):
            self._add(blocks, [Block((name, 0), "\n", _table_text((name,), value, "[[{}]]"))])
        elif keys:
            blocks[places[number]] = self._edited(blocks[places[number]], (name, 0, *keys), value)
        else:
            blocks[places[number]] = _remark(blocks[places[number]])
        return self._of(blocks)

    def with_spawns_changed(self, changes: Mapping[int, Mapping[Keys, Any] | None]) -> "Layout":
        """By each spawn's number: the values to set in it, or None to remove it."""
        if _has_spawn_list(self.rules):
            layout = self
            for number in sorted(changes, reverse=True):
                values = changes[number]
                for keys, value in [((), None)] if values is None else values.items():
                    layout = layout.with_value(("spawn", number, *keys), value)
            return layout
        blocks = list(self.blocks)
        places = [index for index, block in enumerate(blocks) if block.spawn is not None]
        for number, values in changes.items():
            block = blocks[places[number]]
            for keys, value in (values or {}).items():
                block = self._edited(block, ("spawn", 0, *keys), value)
            spawn = tomllib.loads(block.body)["spawn"][0]
            blocks[places[number]] = (
                _remark(block) if values is None else block._replace(spawn=spawn)
            )
        return self._of(blocks)

    def with_spawns_added(self, tables: Sequence[Table]) -> "Layout":
        if len(self.spawns) + len(tables) > limits.SPAWN_TABLES:
            raise GameError(f"That passes the limit of {limits.SPAWN_TABLES:,} spawn tables.")
        if _has_spawn_list(self.rules):
            layout = self
            for table in tables:
                layout = layout.with_value(("spawn", len(layout.spawns)), table)
            return layout
        if "spawn" in self.rules:
            raise GameError("Write [[spawn]], in double brackets, above each spawn of the file.")
        blocks = list(self.blocks)
        texts = [_table_text(("spawn",), table, "[[{}]]") for table in tables]
        self._add(
            blocks, [Block(("spawn",), "\n", *new) for new in zip(texts, tables, strict=True)]
        )
        return self._of(blocks)

    def _add(self, blocks: list[Block], new: list[Block]) -> int:
        """After the last of their kind, or else where the shipped levels have it. Says where."""
        order, kinds = list(_SECTIONS), [block.header[:1] for block in blocks]
        kind = new[0].header[:1]
        later = [(name,) for name in order[order.index(str(kind[0])) + 1 :]]
        if kind in kinds:
            index = len(kinds) - kinds[::-1].index(kind)
        else:
            index = next((n for n, each in enumerate(kinds) if each in later), len(kinds))
        before = blocks[index - 1]
        blocks[index - 1 : index] = [
            before._replace(body=self._as_lines(before.body)),
            *(each._replace(above=self.newline, body=self._as_lines(each.body)) for each in new),
        ]
        return index

    def _edited(self, block: Block, keys: Keys, value: Any) -> Block:
        from tomlkit.exceptions import TOMLKitError  # late, as in toml_edits

        if value is None and _depth(block, keys) < len(keys):
            return block
        try:
            body = edited(self._as_lines(block.body), keys, value)
        except (TOMLKitError, TypeError, ValueError) as error:
            raise _unwritable(error) from error
        return block._replace(body=self._as_lines(body))

    def _as_lines(self, text: str) -> str:
        """With the file's own line ending, also at its end."""
        ended = text if text.endswith("\n") or not text else f"{text}\n"
        return re.sub(r"(?<!\r)\n", self.newline, ended)

    def _of(self, blocks: Sequence[Block]) -> "Layout":
        kept = (block for block in blocks if block.header != _REMARK or block.above)
        layout = Layout(tuple(kept), self.newline)
        try:
            _ = layout.rules
        except tomllib.TOMLDecodeError as error:
            raise _unwritable(error) from error
        return layout


def _unwritable(error: Exception) -> GameError:
    return GameError(f"That does not fit the way the file is written, so it was not done: {error}")


def _has_spawn_list(table: Table) -> bool:
    return isinstance(table.get("spawn"), list)


@lru_cache(maxsize=256)
def _parsed(text: str) -> Table:
    return tomllib.loads(text)


def _depth(block: Block, keys: Keys) -> int:
    return depth_within(_parsed(block.body), keys)


def _leads_to(block: Block, keys: Keys) -> bool:
    return block.spawn is None and keys[: len(block.header)] == block.header


def _remark(block: Block) -> Block:
    return Block(_REMARK, block.above if "#" in block.above else "", "")


def _table_text(header: Keys, table: Table, brackets: str = "[{}]") -> str:
    lines = [brackets.format(".".join(key_text(str(key)) for key in header))]
    lines += [line_text(key, value) for key, value in table.items()]
    return "\n".join(lines) + "\n"


@lru_cache(maxsize=256)
def _header_of(line: str) -> Keys:
    """The keys of a header, with a 0 at the end for an array of tables; () for any other line."""
    keys: list[str | int] = []
    inner: Any = tomllib.loads(line) if line.startswith("[") else {}
    while inner:
        keys.append(0 if isinstance(inner, list) else next(iter(inner)))
        inner = inner[keys[-1]]
    return tuple(keys)


def _cut(text: str, map_line: int) -> Iterator[tuple[str, str]]:
    """What stands above each block, and the block. The map starts one, so settings go above it."""
    bare, depth, starts = masked(text), 0, [0, map_line]
    for found in re.finditer(r"^[ \t]*(\[)|[\[\]]", bare, re.MULTILINE):
        if found[1] and depth == 0:
            starts.append(found.start())
        depth += -1 if found[0] == "]" else 1
    above = ""
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        # Comments directly above a header are about it; those set off by a blank line are not.
        lines = bare[start:end].splitlines(keepends=True)
        kept = len(lines)
        while end < len(text) and kept and lines[kept - 1].lstrip().startswith("#"):
            kept -= 1
        while end < len(text) and kept and lines[kept - 1].isspace():
            kept -= 1
        cut = start + sum(map(len, lines[:kept]))
        yield above, text[start:cut]
        above = text[cut:end]
