"""The picture that stands for a page when its link is shared."""

import hashlib
import io
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from common.cards import artwork
from common.cards.artwork import BAND_TOP, MARGIN, MEDAL_RADIUS, MEDAL_X, MEDAL_Y, WIDTH, Palette
from common.cards.fitting import Block, fit
from common.cards.shaping import paint

REGULAR, SEMIBOLD, BOLD = 400, 600, 750
TEXT_TOP = 104
TEXT_WIDTH = MEDAL_X - MEDAL_RADIUS - 44 - MARGIN
LEADING = 1.26
TITLE_TRIES = [(80, 1), (72, 2), (62, 2), (54, 2), (48, 3), (42, 3), (36, 4)]


@dataclass(frozen=True)
class Card:
    palette: Palette
    badge: str
    lead: str
    title: str
    detail: str
    medal: str
    medal_caption: str
    figures: tuple[tuple[str, str], ...]  # Each is a label and a value.
    byline: str = ""
    progress: float = 1

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]


@lru_cache(maxsize=32)
def draw_card(card: Card) -> bytes:
    image = artwork.backdrop(card.palette).copy()
    _top_row(image, card)
    _story(image, card)
    _medal(image, card)
    _figures(image, card)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _line(text: str, weight: int, width: float, *sizes: int) -> Block:
    return fit(text, width=width, weight=weight, tries=[(size, 1) for size in sizes])


def _width(block: Block) -> float:
    return block.size * max((line.ems for line in block.lines), default=0)


def _height(block: Block) -> float:
    return block.size * LEADING * len(block.lines)


def _write(image: Image.Image, block: Block, x: float, top: float, ink: str) -> None:
    for number, line in enumerate(block.lines):
        indent = _width(block) - line.ems * block.size if block.right_to_left else 0
        paint(image, line, block.size, x + indent, top + block.size * (number * LEADING + 1), ink)


def _top_row(image: Image.Image, card: Card) -> None:
    brand = _line("Tagtrail", BOLD, 200, 30)
    _write(image, brand, MARGIN + artwork.LOGO_SIZE + 10, artwork.LOGO_TOP + 3, card.palette.ink)
    badge = _line(card.badge, BOLD, 760, 22, 18)
    width = round(_width(badge)) + 40
    left = WIDTH - MARGIN - width
    artwork.draw_pill(image, (left, artwork.LOGO_TOP, width, 44), card.palette.accent)
    _write(image, badge, left + 20, artwork.LOGO_TOP + 30 - badge.size, card.palette.paper)


def _story(image: Image.Image, card: Card) -> None:
    # Each part is a paragraph of its own, so that no name can turn the words around it.
    detail_lines = 1 if card.byline else 2
    byline_tries = [(34, 1), (28, 1 if card.detail else 2)]
    palette, gap = card.palette, 12
    parts = [
        (_line(card.lead, SEMIBOLD, TEXT_WIDTH, 34), palette.accent),
        (fit(card.title, width=TEXT_WIDTH, weight=BOLD, tries=TITLE_TRIES), palette.ink),
        (
            fit(card.detail, width=TEXT_WIDTH, weight=REGULAR, tries=[(28, detail_lines)]),
            palette.soft,
        ),
        (fit(card.byline, width=TEXT_WIDTH, weight=SEMIBOLD, tries=byline_tries), palette.ink),
    ]
    parts = [part for part in parts if part[0].lines]
    top = (TEXT_TOP + BAND_TOP - sum(_height(block) + gap for block, _ in parts)) / 2 - gap
    for block, ink in parts:
        _write(image, block, MARGIN, top, ink)
        top += _height(block) + gap


def _medal(image: Image.Image, card: Card) -> None:
    artwork.draw_medal(image, card.palette, card.progress)
    value = _line(card.medal, BOLD, 196, *range(92, 30, -6))
    caption = _line(card.medal_caption, SEMIBOLD, 176, 28, 24, 20)
    top = MEDAL_Y - (value.size * 1.3 + _height(caption)) / 2 - 6
    _write(image, value, MEDAL_X - _width(value) / 2, top, card.palette.ink)
    _write(image, caption, MEDAL_X - _width(caption) / 2, top + value.size * 1.2, card.palette.soft)


def _figures(image: Image.Image, card: Card) -> None:
    room, gap = WIDTH - 2 * MARGIN, 30
    # Shrink the values until they fit. Failing that, give each an equal share of the room.
    equal_share = (room + gap) / max(len(card.figures), 1) - gap
    for size, most in [*((size, room) for size in range(38, 19, -2)), (20, equal_share)]:
        columns = [
            (_line(label, REGULAR, most, min(size - 4, 21)), _line(value, BOLD, most, size))
            for label, value in card.figures
        ]
        widths = [max(map(_width, column)) for column in columns]
        if (spare := room - sum(widths)) >= gap * (len(columns) - 1):
            break
    x = float(MARGIN)
    for (label, value), width in zip(columns, widths, strict=True):
        _write(image, label, x, BAND_TOP + 30, card.palette.soft)
        _write(image, value, x, BAND_TOP + 100 - size, card.palette.ink)
        x += width + min(spare / max(len(columns) - 1, 1), 96)
