"""Seeded, made-up libraries. Words, tags and hosts are as skewed as real ones are."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import accumulate
from random import Random
from typing import NamedTuple

FIRST_DAY = datetime(2010, 1, 1, tzinfo=UTC)
SPAN = timedelta(days=16 * 365)


class Link(NamedTuple):
    url: str
    title: str
    description: str
    tags: list[str]
    added: datetime


class Vocabulary:
    """Invented words, of which the nth is drawn 1/n as often as the first."""

    def __init__(self, rng: Random, size: int) -> None:
        self.rng = rng
        words: dict[str, None] = {}
        while len(words) < size:
            letters = (
                rng.choice(("bdfghjklmnprstvwz", "aeiou")[at % 2])
                for at in range(rng.randint(5, 9))
            )
            words["".join(letters)] = None
        self.words = list(words)
        self._totals = list(accumulate(1 / rank for rank in range(1, size + 1)))

    def draw(self, count: int) -> list[str]:
        return self.rng.choices(self.words, cum_weights=self._totals, k=count)


def library(size: int, seed: int) -> Iterator[Link]:
    rng = Random(seed)
    words = Vocabulary(rng, 20_000)
    tags = Vocabulary(rng, round(6 * size**0.6))
    hosts = Vocabulary(rng, size // 4 + 1)
    for number in range(size):
        title = words.draw(rng.randint(3, 9))
        yield Link(
            url=f"https://{hosts.draw(1)[0]}.example/{'-'.join(title[:4])}-{number}",
            title=" ".join(title).capitalize(),
            description=" ".join(words.draw(rng.randint(6, 40))) if rng.random() < 0.45 else "",
            tags=list(dict.fromkeys(tags.draw(rng.randint(0, 4) + rng.randint(0, 4)))),
            added=FIRST_DAY + SPAN * (number + rng.random()) / size,
        )


def as_netscape(links: Iterable[Link]) -> bytes:
    lines = ["<!DOCTYPE NETSCAPE-Bookmark-file-1>", "<DL><p>"]
    for url, title, description, tags, added in links:
        attributes = (
            f'HREF="{escape(url)}" ADD_DATE="{added.timestamp():.0f}" TAGS="{",".join(tags)}"'
        )
        lines.append(f"<DT><A {attributes}>{escape(title)}</A>")
        if description:
            lines.append(f"<DD>{escape(description)}")
    return "\n".join([*lines, "</DL><p>"]).encode()
