"""Colours are kept as 0xRRGGBB, and may be written as "#rrggbb"."""

import re
from functools import lru_cache

HASH_COLOUR = "#[0-9a-fA-F]{6}"


@lru_cache(maxsize=256)
def parse_colour(text: str) -> int:
    if not re.fullmatch(HASH_COLOUR, text):
        raise ValueError(f'a colour is 0xRRGGBB or "#rrggbb", not {text!r}')
    return int(text[1:], 16)
