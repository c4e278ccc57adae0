"""Unpacking a map's tile layers, and flattening them into one."""

import base64
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.level.importing.tiled.model import Chunk, Layer, Map
from game.level.importing.tiled.properties import channels
from game.level.tilemap import TOO_LARGE
from game.level.values import quoted
from game.util import limits
from game.util.files import FileError

ID_BITS = 0x0FFF_FFFF  # the four above them flip or turn the tile
MOST_TILES = 16 * limits.MAP_SIDE**2  # over all layers
# From Tiled's three highest bits (across, down, diagonal) to a level's flips (1, 2, 4).
FLIPS = np.array([0, 4, 2, 6, 1, 5, 3, 7], np.uint8)
Gids = NDArray[np.uint32]


@dataclass
class Flattened:
    gids: NDArray[np.uint32]  # the topmost, with their flip bits
    beneath: NDArray[np.uint32]  # the lowest, where another covers it
    is_solid: NDArray[np.bool_]
    left: int  # Tiled's column and row of the first tile
    top: int
    # By the id() of a visible layer: each chunk's column and row in the level, and its tiles.
    chunks: dict[int, list[tuple[int, int, Gids]]] = field(default_factory=dict)


def leaves(layers: Iterable[Layer]) -> Iterator[Layer]:
    """From the bottom up, each with what its groups hand down to it."""
    for layer in layers:
        if layer.type != "group":
            yield layer
        for inner in layer.layers:
            inner.visible &= layer.visible
            inner.offsetx += layer.offsetx
            inner.offsety += layer.offsety
            inner.opacity *= layer.opacity
            inner.parallaxx *= layer.parallaxx
            inner.parallaxy *= layer.parallaxy
            tints = zip(channels(inner.tintcolor), channels(layer.tintcolor), strict=True)
            inner.tintcolor = bytes(round(own * outer / 255) for own, outer in tints).hex()
            if inner.property("above") is None and layer.property("above") is not None:
                inner.properties["above"] = layer.property("above")
            if layer.says_solid() and inner.says_solid() is None:
                inner.properties["solid"] = True
        yield from leaves(layer.layers)


def everything_in(layers: Iterable[Layer]) -> list[Layer]:
    """Groups too."""
    found = list(layers)
    for layer in found:
        found += layer.layers
    return found


def flatten(path: Path, tiled: Map, layers: Sequence[Layer]) -> Flattened:
    """Hidden layers count only as walls."""
    pieces = [(layer, chunk) for layer in layers for chunk in _chunks(tiled, layer)]
    left, top, right, bottom = 0, 0, tiled.width, tiled.height
    if tiled.infinite and pieces:
        left, top = min(c.x for _, c in pieces), min(c.y for _, c in pieces)
        right, bottom = (
            max(c.x + c.width for _, c in pieces),
            max(c.y + c.height for _, c in pieces),
        )
    shape = bottom - top, right - left
    if max(shape) > limits.MAP_SIDE:
        raise FileError(path, f"{TOO_LARGE} It is {shape[1]:,} by {shape[0]:,}.", tiled.line)
    if min(shape) == 0:
        raise FileError(path, "the map has no tiles.", tiled.line)
    if sum(chunk.width * chunk.height for _, chunk in pieces) > MOST_TILES:
        cause = f"the layers together pass the limit of {MOST_TILES:,} tiles."
        raise FileError(path, cause, tiled.line)
    flat = Flattened(
        np.zeros(shape, np.uint32), np.zeros(shape, np.uint32), np.zeros(shape, bool), left, top
    )
    for layer, chunk in pieces:
        try:
            if not (
                left <= chunk.x <= right - chunk.width and top <= chunk.y <= bottom - chunk.height
            ):
                raise ValueError("it reaches beyond the map")
            _lay(flat, layer, chunk)
        except (ValueError, zlib.error, zstandard.ZstdError) as error:
            cause = f"layer {quoted(layer.name)} cannot be read: {error}."
            raise FileError(path, cause, chunk.line) from error
    return flat


def _chunks(tiled: Map, layer: Layer) -> list[Chunk]:
    if layer.chunks or (tiled.infinite and not str(layer.data or "").strip()):
        return layer.chunks
    layer.width, layer.height = layer.width or tiled.width, layer.height or tiled.height
    return [layer]


def _lay(flat: Flattened, layer: Layer, chunk: Chunk) -> None:
    gids = _unpack(layer, chunk)
    area = np.s_[
        chunk.y - flat.top : chunk.y - flat.top + chunk.height,
        chunk.x - flat.left : chunk.x - flat.left + chunk.width,
    ]
    is_filled = gids & ID_BITS != 0
    if layer.says_solid():
        flat.is_solid[area] |= is_filled
    if layer.visible:
        placed = chunk.x - flat.left, chunk.y - flat.top, gids
        flat.chunks.setdefault(id(layer), []).append(placed)
        np.copyto(flat.beneath[area], flat.gids[area], where=is_filled & (flat.beneath[area] == 0))
        np.copyto(flat.gids[area], gids, where=is_filled)


def _unpack(layer: Layer, chunk: Chunk) -> NDArray[np.uint32]:
    data, needed = chunk.data, chunk.width * chunk.height
    if isinstance(data, str) and layer.encoding == "base64":
        raw = _decompress(base64.b64decode(data), layer.compression, 4 * needed)
        if len(raw) > 4 * needed:
            raise ValueError(f"it unpacks past the limit of its own size, {needed:,} tiles")
        gids = np.frombuffer(raw[: len(raw) // 4 * 4], "<u4")
    elif layer.encoding in ("", "csv"):
        gids = _listed(data.replace(",", " ").split() if isinstance(data, str) else data or [])
    else:
        raise ValueError(f"its encoding, {quoted(layer.encoding)}, is not csv or base64")
    if len(gids) != needed:
        raise ValueError(f"it has {len(gids):,} tiles, not {chunk.width} by {chunk.height}")
    return gids.reshape(chunk.height, chunk.width)


def _listed(values: Iterable[object]) -> NDArray[np.uint32]:
    try:
        return np.array([int(str(value).removesuffix(".0")) for value in values], np.uint32)
    except (ValueError, TypeError, OverflowError):
        raise ValueError("each tile must be a whole number from 0 to 4,294,967,295") from None


def _decompress(packed: bytes, compression: str, size: int) -> bytes:
    """At most one byte more than `size`, however much there is."""
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 1)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
    if compression:
        raise ValueError(f"its compression, {quoted(compression)}, is not zlib, gzip or zstd")
    return packed
