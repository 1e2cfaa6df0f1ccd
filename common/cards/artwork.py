"""The parts of a card that are not text. Pillow does not smooth edges, so they are drawn large."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 1200, 630
MARGIN = 64
BAND_TOP = 484
MEDAL_X, MEDAL_Y, MEDAL_RADIUS = 1006, 272, 130
LOGO_TOP, LOGO_SIZE = 44, 44
ZOOM = 3


@dataclass(frozen=True)
class Palette:
    paper: str
    contour: str
    band: str
    ink: str
    soft: str
    accent: str
    logo: str


PAPER = Palette("#fcf7ee", "#f0e5d3", "#f3e9d8", "#29241f", "#645a4e", "#b8431a", "#c2481f")
EMBER = Palette("#b53e16", "#c04f27", "#93300f", "#ffffff", "#ffe3d4", "#ffdf8e", "#ffffff")
NIGHT = Palette("#211d1a", "#322c27", "#151210", "#fbf6ee", "#c4b9aa", "#f2c14e", "#f0824c")


@contextmanager
def _smooth(image: Image.Image, box: tuple[int, ...], ink: str) -> Iterator[ImageDraw.ImageDraw]:
    """Draw a mask for the box (left, top, width, height), at ZOOM times its size."""
    mask = Image.new("L", (box[2] * ZOOM, box[3] * ZOOM))
    yield ImageDraw.Draw(mask)
    image.paste(ink, (box[0], box[1]), mask.reduce(ZOOM))


@cache
def backdrop(palette: Palette) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), palette.paper)
    with _smooth(image, (0, 0, WIDTH, BAND_TOP), palette.contour) as draw:
        for ring in range(1, 11):
            draw.line(_contour(ring), fill=255, width=2 * ZOOM)
    image.paste(palette.band, (0, BAND_TOP, WIDTH, HEIGHT))
    with _smooth(image, (MARGIN, LOGO_TOP, LOGO_SIZE, LOGO_SIZE), palette.logo) as draw:
        unit = LOGO_SIZE * ZOOM / 32  # As in static/img/icon.svg.
        tag = [(6, 6), (15.2, 6), (27, 17.8), (17.8, 27), (6, 15.2), (6, 6), (15.2, 6)]
        outline = [(x * unit, y * unit) for x, y in tag]
        draw.polygon(outline, fill=255)
        draw.line(outline, fill=255, width=round(6 * unit), joint="curve")
        for x, y, radius in [
            (9.5, 9.5, 2.6),
            (15.5, 13, 1.4),
            (15.5, 18.5, 1.4),
            (20.5, 20.5, 1.4),
        ]:
            draw.circle((x * unit, y * unit), radius * unit, fill=0)
    return image


def _contour(ring: int) -> list[tuple[float, float]]:
    """A line of a map's hill, with the medal at its top."""
    points = []
    for angle in map(radians, range(361)):
        ripple = 5 * sin(3 * angle + ring / 3) + 2.5 * sin(5 * angle - ring / 2)
        radius = MEDAL_RADIUS + ring * (24 + 1.3 * ring + ripple)
        x, y = MEDAL_X + radius * cos(angle), MEDAL_Y + radius * sin(angle)
        points.append((x * ZOOM, y * ZOOM))
    return points


def draw_medal(image: Image.Image, palette: Palette, progress: float) -> None:
    """A disc whose rim is filled as far as `progress`, from 0 to 1."""
    box = (MEDAL_X - MEDAL_RADIUS, MEDAL_Y - MEDAL_RADIUS, 2 * MEDAL_RADIUS, 2 * MEDAL_RADIUS)
    whole = (0, 0, box[2] * ZOOM - 1, box[3] * ZOOM - 1)
    with _smooth(image, box, palette.band) as draw:
        draw.ellipse(whole, fill=255)
    with _smooth(image, box, palette.accent) as draw:
        draw.arc(whole, -90, 360 * progress - 90, fill=255, width=11 * ZOOM)


def draw_pill(image: Image.Image, box: tuple[int, int, int, int], ink: str) -> None:
    with _smooth(image, box, ink) as draw:
        whole = (0, 0, box[2] * ZOOM - 1, box[3] * ZOOM - 1)
        draw.rounded_rectangle(whole, box[3] * ZOOM / 2, fill=255)
