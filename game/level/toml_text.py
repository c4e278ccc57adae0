"""TOML as text: its strings, and keys and values spaced as the shipped levels are."""

import json
import re
from collections.abc import Mapping
from typing import Any

# A pattern for each of TOML's four kinds of string. One that is left open matches too.
STRING = (
    r"'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'[^'\n]*+'?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
)
STRING_OR_COMMENT = re.compile(rf"{STRING}|#.*")


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value_text(key)


def line_text(key: str, value: Any) -> str:
    """A key of one character is quoted, so that a legend's all look alike."""
    return f"{value_text(key) if len(key) == 1 else key_text(key)} = {value_text(value)}"


def value_text(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text(key)} = {value_text(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, int | float):
        return str(value).lower()
    if re.fullmatch(r"(?:[\w.]+\n)+", text := str(value)):  # the rows of a grid
        return f"'''\n{text}'''"
    # A JSON string is a TOML string, but for one control character.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
