"""One line of text in any script, as pixels.

Pillow joins and reorders letters only where the system has FriBiDi, and never changes font
within a line. So HarfBuzz shapes and rasterises, from a wheel that needs nothing else.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

import regex
import uharfbuzz as hb
from bidi import get_display
from PIL import Image

from common.cards.fonts import EM, LATIN, font, font_for
from common.core.text import one_line

# The longest emoji has ten code points. More than that is a heap of accents.
MAX_GRAPHEME = 10
ABOVE_EM, BELOW_EM, OVERHANG_EM = 1.3, 0.6, 0.25

graphemes = regex.compile(r"\X").findall
_DIRECTION_CONTROLS = regex.compile(r"\p{Bidi_Control}")
_LANGUAGES = {"ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"), "ko": regex.compile(r"\p{Hang}")}


class Run(NamedTuple):
    level: int  # Odd levels run right to left.
    font: str
    text: str


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: int
    y: int


@dataclass(frozen=True)
class Line:
    text: str
    glyphs: tuple[Glyph, ...]
    ems: float


def drawable(text: str) -> str:
    """On one line, and with plain letters for the fancy ones (𝓡, 𝐑) that no font has."""
    parts = graphemes(one_line(_DIRECTION_CONTROLS.sub("", text)))
    cut = (part[:MAX_GRAPHEME] for part in parts)
    return "".join(part if font_for(part) else unicodedata.normalize("NFKC", part) for part in cut)


@lru_cache(maxsize=512)
def shape(text: str, weight: int, right_to_left: bool = False) -> Line:
    # Chinese, Japanese and Korean write some of the same characters differently.
    language = next((name for name, sign in _LANGUAGES.items() if sign.search(text)), "zh-Hans")
    glyphs, pen = [], 0
    for run in visual_runs(text, right_to_left):
        face, buffer = font(run.font, weight), hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction, buffer.language = "rtl" if run.level % 2 else "ltr", language
        buffer.guess_segment_properties()
        hb.shape(face, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append(Glyph(face, info.codepoint, pen + place.x_offset, place.y_offset))
            pen += place.x_advance
    return Line(text, tuple(glyphs), pen / EM)


def visual_runs(text: str, right_to_left: bool) -> list[Run]:
    """Stretches of one font and direction, from left to right (rule L2 of UAX 9)."""
    runs = [
        Run(level, name, "".join(letter.text for letter in letters))
        for (level, name), letters in groupby(_letters(text, right_to_left), lambda run: run[:2])
    ]
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run, level=level: run.level >= level)  # type: ignore[misc]
        runs = [run for turn, part in stretches for run in list(part)[:: -1 if turn else 1]]
    return runs


def _letters(text: str, right_to_left: bool) -> Iterator[Run]:
    # The library gives levels only in this report, one for each byte of UTF-8.
    report = get_display(text, base_dir="R" if right_to_left else "L", debug=True)
    levels, offset = re.findall(r"Level\(\s*(\d+)", str(report).partition("levels: [")[2]), 0
    for grapheme in graphemes(text):
        name = font_for(grapheme) or font_for(grapheme[0]) or LATIN
        yield Run(int(levels[offset]), name, grapheme)
        offset += len(grapheme.encode())


def paint(image: Image.Image, line: Line, size: int, x: float, baseline: float, ink: str) -> None:
    left, above, below = (ceil(size * ems) for ems in (OVERHANG_EM, ABOVE_EM, BELOW_EM))
    width, height = ceil(line.ems * size) + 2 * left, above + below
    raster, scale = hb.RasterDraw(), size / EM
    raster.extents = hb.RasterExtents(-left, -below, width, height, 0)
    for glyph in line.glyphs:
        raster.transform = (scale, 0, 0, scale, glyph.x * scale, glyph.y * scale)
        raster.draw_glyph(glyph.font, glyph.id)
    drawn = raster.render()
    mask = Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", drawn.extents.stride, -1)
    image.paste(ink, (round(x) - left, round(baseline) - above), mask)
