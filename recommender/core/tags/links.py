"""A bookmark as the tag engine sees it, and the terms by which it resembles others."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from common.core.text import words
from recommender.core.tags.spelling import singular

LONGEST_FIELD = 500
MOST_WORDS = 40
TEXT_KEYWORDS = 15
HOST, FOLDER, TAG = "@", "/", "#"
_ADDRESS = re.compile(r"(?:[^:/]*://)?(?:[^/?#@]*@)?(?:www\.)?([^/?#:]*)[^/?#]*/*([^/?#]*)([^?#]*)")
_FILLER_TEXT = """a about also an and are as at be been but by can do does for from had has have he
how i if in into is it its more my no not of on or our s she so t than that the their there these
they this to vs was we were what when which who why will with would you your
com org net www html htm php asp aspx index"""
FILLER = frozenset(_FILLER_TEXT.split())


class TaggedLink(NamedTuple):
    """A saved bookmark, or the draft of one with the tags typed so far."""

    url: str = ""
    title: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    time: float = 0
    id: int = 0
    page: int = 0


@dataclass(frozen=True, slots=True)
class Wording:
    host: str
    folder: str
    title: list[str]
    address: list[str]
    body: list[str]

    @classmethod
    def of(cls, link: TaggedLink, page_text: str = "") -> "Wording":
        match = _ADDRESS.match(link.url[:LONGEST_FIELD].lower())
        assert match  # Every part of the pattern is optional.
        host, folder, rest = match.groups()
        return cls(
            host=host,
            folder=f"{host}/{folder}" if folder and rest else "",
            title=words(link.title[:LONGEST_FIELD])[:MOST_WORDS],
            address=words(f"{host.rpartition('.')[0]} {folder}{rest}")[:MOST_WORDS],
            body=words(link.description[:LONGEST_FIELD])[:MOST_WORDS] + _keywords(page_text),
        )

    def terms(self) -> dict[str, str]:
        """Each telling word's term, with the word as it was written."""
        written = self.body + self.address + self.title
        return {singular(word): word for word in written if word not in FILLER}

    def places(self) -> list[str]:
        return [mark + at for mark, at in ((HOST, self.host), (FOLDER, self.folder)) if at]


def phrases(run: list[str], longest: int = 4) -> dict[str, slice]:
    """The spelling key of each short phrase, and where it first stands."""
    found: dict[str, slice] = {}
    for size in range(1, longest + 1):
        for start in range(len(run) - size + 1):
            span = slice(start, start + size)
            found.setdefault(singular("".join(run[span])), span)
    return found


@lru_cache(maxsize=50_000)
def term_code(term: str) -> int:
    """40 bits that stand for a term in every process, so an index needs no word list."""
    return int.from_bytes(blake2b(term.encode(errors="replace"), digest_size=5).digest())


def _keywords(text: str) -> list[str]:
    if not text:
        return []
    counts = Counter(word for word in words(text) if word not in FILLER and not word.isdigit())
    return [word for word, _ in counts.most_common(TEXT_KEYWORDS)]
