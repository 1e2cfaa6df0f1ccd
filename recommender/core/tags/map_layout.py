"""Lays topics out as bubbles, each as close as it fits to the topics that it is tied to."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from recommender.core.tags.topics import Topic

WIDTH, STEP, GAP = 1040, 10, 10
MOST_BUBBLES = 36
SMALLEST, LARGEST = 46, 82
LINE_HEIGHT, LETTER_WIDTH = 16, 7.4


class Label(NamedTuple):
    text: str
    y: int


class Bubble(NamedTuple):
    x: int
    y: int
    radius: int
    labels: Sequence[Label]


class TagMap(NamedTuple):
    bubbles: Sequence[Bubble]
    roads: Sequence[tuple[Bubble, Bubble]]
    view_box: str


def lay_out(topics: Sequence[Topic]) -> TagMap:
    """For one topic or more, biggest first."""
    topics = topics[:MOST_BUBBLES]
    ties = {(a, b) for a, topic in enumerate(topics) for b in topic.near if b < len(topics)}
    ties = {(min(tie), max(tie)) for tie in ties}
    most = max(topic.uses for topic in topics)
    x, y = (axis.ravel() for axis in np.mgrid[0:WIDTH:STEP, -WIDTH:WIDTH:STEP])
    room = np.minimum(x, WIDTH - x).astype(float)
    # Height costs more than width, so that the map fills a wide screen.
    from_centre = np.hypot(x - WIDTH / 2, 2.2 * y)
    bubbles: list[Bubble] = []
    for place, topic in enumerate(topics):
        radius = round(SMALLEST + (LARGEST - SMALLEST) * (topic.uses / most) ** 0.5)
        tied = [bubbles[a] for a, b in sorted(ties) if b == place]
        pull = sum(np.hypot(x - other.x, y - other.y) for other in tied) / max(1, len(tied))
        spot = np.where(room >= radius + GAP, from_centre + 2 * pull, np.inf).argmin()
        at_x, at_y = int(x[spot]), int(y[spot])
        bubbles.append(Bubble(at_x, at_y, radius, _labels(topic.names, at_y, radius)))
        room = np.minimum(room, np.hypot(x - at_x, y - at_y) - radius)
    top = min(bubble.y - bubble.radius for bubble in bubbles) - GAP
    bottom = max(bubble.y + bubble.radius for bubble in bubbles) + GAP
    roads = [(bubbles[a], bubbles[b]) for a, b in sorted(ties)]
    # A long road would pass behind other bubbles, and seem to join them.
    roads = [(a, b) for a, b in roads if dist(a[:2], b[:2]) < a.radius + b.radius + SMALLEST]
    return TagMap(bubbles, roads, f"0 {top} {WIDTH} {bottom - top}")


def _labels(names: Sequence[str], centre: int, radius: int) -> list[Label]:
    names = names[: radius // LINE_HEIGHT]
    labels = []
    for line, name in enumerate(names):
        offset = (line - (len(names) - 1) / 2) * LINE_HEIGHT
        fits = int(2 * np.sqrt(radius**2 - (abs(offset) + 4) ** 2) / LETTER_WIDTH)
        text = name if len(name) <= fits else name[: fits - 1] + "…"
        labels.append(Label(text, round(centre + offset)))
    return labels
