"""Changing one value in a short piece of TOML, and nothing around it."""

import re
from typing import Any

from game.level.toml_text import STRING_OR_COMMENT, line_text, value_text

Keys = tuple[str | int, ...]  # from the top of the piece down to a value
_BRACE = re.compile(rf"{STRING_OR_COMMENT.pattern}|(\{{[ \t]*\}}|\{{[ \t]*|[ \t]*\}})")


def with_value(table: Any, keys: Keys, value: Any) -> Any:
    """A copy of plain tables with one value set or, by None, removed."""
    if not keys:
        return value
    if isinstance(table, list) and isinstance(index := keys[0], int):
        item = with_value(table[index] if index < len(table) else None, keys[1:], value)
        return [*table[:index], *([] if item is None else [item]), *table[index + 1 :]]
    table = table if isinstance(table, dict) else {}
    changed = table | {keys[0]: with_value(table.get(keys[0]), keys[1:], value)}
    if changed[keys[0]] is None or (value is None and keys[0] not in table):
        del changed[keys[0]]
    return changed


def depth_within(table: Any, keys: Keys) -> int:
    """How many of the keys can be followed."""
    for depth, key in enumerate(keys):
        is_item = isinstance(table, list) and isinstance(key, int) and key < len(table)
        if not (is_item or (isinstance(table, dict) and key in table)):
            return depth
        table = table[key]
    return len(keys)


def value_at(table: Any, keys: Keys) -> Any:
    """None where there is none."""
    if depth_within(table, keys) < len(keys):
        return None
    for key in keys:
        table = table[key]
    return table


def edited(text: str, keys: Keys, value: Any) -> str:
    """None removes the value. An index just past the end of an array adds to it."""
    import tomlkit  # late, since the title menu imports this as it looks for unsaved work
    from tomlkit.items import AoT, InlineTable

    document: Any = tomlkit.parse(text)
    depth = depth_within(document, keys)
    if value is None and depth < len(keys):
        return text
    holders = [document]
    for key in keys[: min(depth, len(keys) - 1)]:
        if not isinstance(holders[-1][key], dict | list):  # as in  Trail = true
            break
        holders.append(holders[-1][key])
    holder, key = holders[-1], keys[len(holders) - 1]
    is_new = depth < len(holders)
    if value is None:
        del holder[key]
    else:
        plain = with_value({}, keys[len(holders) :], value)
        item = tomlkit.value(value_text(plain))
        if isinstance(holder, AoT) and is_new:
            holder.append(tomlkit.parse("".join(f"{line_text(*p)}\n" for p in plain.items())))
        elif holder == [] and isinstance(plain, dict) and len(holders) == 4:  # a rule's effects
            holders[-2][keys[2]] = tomlkit.value(f"[\n  {value_text(plain)},\n]")
        elif isinstance(holder, list) and is_new:
            holder.append(item)
        elif is_new and keys[0] == "legend" and len(holders) == 2:
            holder[tomlkit.key_value(line_text(str(key), 0))[0]] = item
        else:
            holder[key] = item
    inline = next((n for n, each in enumerate(holders) if isinstance(each, InlineTable)), None)
    if inline and (is_new or value is None):  # tomlkit leaves the braces spaced unevenly
        tidy = _BRACE.sub(_spaced, holders[inline].as_string())
        holders[inline - 1][keys[inline - 1]] = tomlkit.value(tidy)
    return str(document.as_string())


def _spaced(found: re.Match[str]) -> str:
    return {"{": "{ ", "}": " }"}.get(found[1].strip(), "{}") if found[1] else found[0]
