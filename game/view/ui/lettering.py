"""Text as pictures: in the game's typeface where that has the letters, and else in one that has."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

import arcade
from PIL import Image, ImageDraw, ImageFont

from game.util.folders import ASSETS
from game.util.text import printable

Face = Literal["regular", "bold", "plain"]
Place = tuple[float, int]  # px
_PLAIN, _PLAIN_BOLD = (
    str(arcade.resources.resolve(f":system:fonts/ttf/Liberation/Liberation_Sans_{weight}.ttf"))
    for weight in ("Regular", "Bold")
)
_BUNDLED: dict[Face, tuple[str, ...]] = {
    "regular": (str(ASSETS / "fonts" / "Fredoka-Medium.ttf"), _PLAIN),
    "bold": (str(ASSETS / "fonts" / "Fredoka-SemiBold.ttf"), _PLAIN_BOLD),
    "plain": (_PLAIN,),
}
_OWN = {files[0] for face, files in _BUNDLED.items() if face != "plain"}
_SYSTEM = (  # Pillow looks for these in the system's own folders
    *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"),
    *("LeelawUI.ttf", "seguisym.ttf"),  # Windows
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "FreeSerif.ttf"),
)
_NO_LETTER = "\U0010ffff"  # a font draws this as it draws all that it lacks
_FINE = 32  # px; smaller text is drawn at twice its size and reduced, which spaces it evenly
_WIDEST, _LARGEST_KEPT = 4000, 128  # px of a text, and of a letter


@lru_cache(maxsize=128)
def _font(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    # The game's own is laid out alike everywhere. Other scripts may join, or run to the left.
    layout = ImageFont.Layout.BASIC if file in _OWN else None
    return ImageFont.truetype(file, max(pixels, 1), layout_engine=layout)


@cache
def _installed() -> list[str]:
    found = []
    for name in _SYSTEM:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


def _files(face: Face) -> Iterator[str]:
    """Lazily, since looking through the system's fonts takes a while."""
    yield from _BUNDLED[face]
    yield from _installed()


@cache
def _glyph(file: str, letter: str) -> bytes:
    return bytes(_font(file, 16).getmask(letter))


@cache
def _has(file: str, letter: str) -> bool:
    return letter.isspace() or _glyph(file, letter) != _glyph(file, _NO_LETTER)


def _file_for(text: str, face: Face) -> str | None:
    return next((file for file in _files(face) if all(_has(file, each) for each in text)), None)


@lru_cache(maxsize=4096)
def runs_of(text: str, face: Face) -> list[tuple[str, str]]:
    """Parts of a text, each with its font's file. One font sets it all, if any can."""
    text = printable(text)
    if file := _file_for(text, face):
        return [(text, file)]
    by_font = groupby(text, lambda letter: _file_for(letter, face) or _PLAIN)
    return [("".join(letters), file) for file, letters in by_font]


def _oversampling(pixels: int) -> int:
    return 2 if pixels < _FINE else 1


def _sorts(text: str, face: Face) -> Iterator[tuple[str, str]]:
    """The parts that are set one beside another, each with its font's file.

    The game's typeface has no kerning, so a new text is put together from letters that are kept.
    """
    for run, file in runs_of(text, face):
        for part in run if file in _OWN else [run]:
            yield part, file


@lru_cache(maxsize=8192)
def _advance(part: str, file: str, pixels: int) -> float:
    return _font(file, pixels).getlength(part)


@lru_cache(maxsize=4096)
def length_of(text: str, pixels: int, face: Face) -> float:
    fine = _oversampling(pixels)
    return sum(_advance(part, file, pixels * fine) for part, file in _sorts(text, face)) / fine


class _Ink(NamedTuple):
    mask: Image.Image
    left: int  # px from where it starts on the baseline
    top: int


def _ink(part: str, file: str, pixels: int, stroke: int) -> _Ink:
    room = pixels // 2 + stroke  # for what juts out of its line
    width = min(int(_advance(part, file, pixels)), 2 * _WIDEST)
    mask, baseline = Image.new("L", (width + 2 * room, pixels + 2 * room)), pixels + room
    font = _font(file, pixels)
    ImageDraw.Draw(mask).text((room, baseline), part, 255, font, "ls", stroke_width=stroke)
    box = mask.getbbox() or (0, 0, 1, 1)
    return _Ink(mask.crop(box), box[0] - room, box[1] - baseline)


_kept_ink = lru_cache(maxsize=4096)(_ink)


def _print(sheet: Image.Image, part: str, file: str, pixels: int, at: Place, stroke: int) -> None:
    is_kept = len(part) == 1 and pixels <= _LARGEST_KEPT
    mask, left, top = (_kept_ink if is_kept else _ink)(part, file, pixels, stroke)
    sheet.paste(255, (round(at[0]) + left, at[1] + top), mask)


def picture_of(text: str, pixels: int, face: Face, edge: int) -> Image.Image:
    """White and premultiplied, with a dark edge of this width, which is also its left margin."""
    fine = _oversampling(pixels)
    width = min(int(length_of(text, pixels, face)) + 2 + 2 * edge, _WIDEST)
    height = round(pixels * 1.4) + 4 * edge
    letters, cover = (Image.new("L", (width * fine, height * fine)) for _ in range(2))
    x, baseline = float(edge * fine), round((height / 2 + pixels * 0.35) * fine)
    for part, file in _sorts(text, face):
        _print(letters, part, file, pixels * fine, (x, baseline), 0)
        if edge:  # heavier below, as on the logo
            _print(cover, part, file, pixels * fine, (x, baseline + edge * fine // 2), edge * fine)
        x += _advance(part, file, pixels * fine)
    letters = letters.reduce(fine)
    return Image.merge("RGBA", [letters] * 3 + [cover.reduce(fine) if edge else letters])
