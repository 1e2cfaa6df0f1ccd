"""What a member's earlier bookmarks say about each of their tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.core.tags.library import Library
from recommender.core.tags.links import TAG
from recommender.core.tags.own_tags import ROW_MASK
from recommender.core.vocabulary import UNKNOWN

# A common term is judged by its latest bookmarks, which bounds the work and lets habits change.
LATEST_POSTINGS = 300
NEAREST_POSTS = 30
RECENT_POSTS = 50


@dataclass(frozen=True)
class TermHistory:
    """For some terms: the bookmarks that had each, and the tags that those were given."""

    terms: Sequence[str]
    posts: np.ndarray
    rarity: np.ndarray
    term_tags: np.ndarray
    lately: np.ndarray
    posting_terms: np.ndarray
    posting_rows: np.ndarray

    @cached_property
    def chances(self) -> np.ndarray:
        """Terms × tags: how often the term led to the tag, discounted for a term seldom seen."""
        return self.term_tags / (self.posts[:, None] + np.float32(1))


class Habits:
    """A library as it stood before a given row. Arrays are indexed by the library's tag numbers.

    Age is counted in tagged bookmarks, not days, so an old imported library behaves as it did
    when it was last used.
    """

    def __init__(self, library: Library, before: int | None = None) -> None:
        self.library = library
        self.before = len(library) if before is None else before
        self.width = len(library.vocabulary)
        ends = library.post_tags.indptr[: self.before + 1]
        self._sizes = np.diff(ends)
        self._tags = library.post_tags.indices[: ends[-1]]
        self.tagged = int(np.count_nonzero(self._sizes))
        self.ages = self.tagged - np.cumsum(self._sizes > 0)
        self.uses = np.bincount(self._tags, minlength=self.width)

    def _weighted_uses(self, row_weights: np.ndarray) -> np.ndarray:
        return np.bincount(self._tags, np.repeat(row_weights, self._sizes), self.width)

    @cached_property
    def recency(self) -> dict[str, np.ndarray]:
        found = {"activation": np.log1p(100 * self._weighted_uses((self.ages + 1.0) ** -0.8)) / 5}
        for name, span in (("just_used", 1), ("this_session", 6), ("lately", 60)):
            weights = np.exp(-np.minimum(self.ages / span, 50))
            found[name] = self._weighted_uses(weights) / (weights @ (self._sizes > 0) or 1)
        return found

    def by_the_clock(self, now: float) -> tuple[np.ndarray, float]:
        """Uses that fade by the minute, and how near `now` is to the last bookmark, up to 1."""
        minutes = np.maximum(now - self.library.times[: self.before], 0) / 60
        nearness = 1 / np.log(np.e + minutes[-1]) if self.before else 0
        return np.log1p(self._weighted_uses((1 + minutes) ** -0.5)), nearness

    @cached_property
    def style(self) -> tuple[float, float]:
        """Of late: tags per bookmark, and the share of tags that were used for the first time."""
        recent = self._tags[np.repeat(self.ages < RECENT_POSTS, self._sizes)]
        recent_uses = np.bincount(recent, minlength=self.width)
        coined = np.count_nonzero((recent_uses == self.uses) & (recent_uses > 0))
        per_bookmark = (len(recent) + 2) / (min(self.tagged, RECENT_POSTS) + 1)
        return per_bookmark, (coined + 1) / (len(recent) + 1)

    def used(self, name: str) -> bool:
        number = self.library.vocabulary.row(name)
        return number != UNKNOWN and bool(self.uses[number])

    def age_of(self, number: int) -> int:
        """How many bookmarks were tagged since the last use of a tag in use."""
        _, stops = self.library.spans([TAG + self.library.vocabulary.keys[number]], self.before)
        return int(self.ages[self.library.postings[stops[0] - 1] & ROW_MASK])

    def spelled(self, key: str) -> str | None:
        """The member's usual way to write a tag, if they have one."""
        tags = self.library.vocabulary
        ways = [(-self.uses[n], tags.keys[n]) for n in tags.spelled(key) if self.uses[n]]
        return min(ways)[1] if ways else None

    @cached_property
    def separator(self) -> str:
        """What the member puts between the words of a tag."""
        names = self.library.vocabulary.keys
        latest = "".join(names[number] for number in self._tags[-200:])
        return "_" if latest.count("_") > latest.count("-") else "-"

    def history(self, terms: Sequence[str]) -> TermHistory:
        starts, stops = self.library.spans(terms, self.before)
        rarity = np.log((self.tagged + 1) / (stops - starts + 0.5))
        posts = np.minimum(stops - starts, LATEST_POSTINGS)
        posting_terms = np.repeat(np.arange(len(terms)), posts)
        rows = (self.library.postings[_ranges(stops - posts, posts)] & ROW_MASK).astype(np.intp)
        tags, sizes = self._tags_of(rows)
        cells = np.repeat(posting_terms, sizes) * self.width + tags
        shape = (len(terms), self.width)
        counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        fresh = (self.ages[rows] + 5.0) ** -0.7
        fresh /= np.bincount(posting_terms, fresh, len(terms))[posting_terms] + 0.01
        lately = np.bincount(cells, np.repeat(fresh, sizes), counts.size).reshape(shape)
        return TermHistory(
            terms, posts, rarity, counts.astype(np.float32), lately, posting_terms, rows
        )

    def company(self, numbers: Sequence[int]) -> np.ndarray:
        """For each of these tags, how often every other tag came with it."""
        names = self.library.vocabulary.keys
        chances = self.history([TAG + names[number] for number in numbers]).chances
        chances[range(len(numbers)), numbers] = 0
        return chances

    def nearest(self, histories: Sequence[TermHistory]) -> dict[str, np.ndarray]:
        """Votes for tags by the bookmarks that share the most rare terms with the draft."""
        rows, of_posting = np.unique(
            np.concatenate([history.posting_rows for history in histories]), return_inverse=True
        )
        weights = [history.rarity[history.posting_terms] ** 2 for history in histories]
        length = np.sqrt(sum(float(history.rarity @ history.rarity) for history in histories))
        likeness = np.bincount(of_posting, np.concatenate(weights)) / (
            np.sqrt(self.library.lengths[rows] + 3.0) * length * np.log(self.tagged + 2) + 1e-9
        )
        fresh = likeness * (self.ages[rows] + 3.0) ** -0.25
        found = {}
        for name, scores in (("alike", likeness), ("alike_lately", fresh)):
            best = np.lexsort((-rows, -scores))[:NEAREST_POSTS]
            tags, sizes = self._tags_of(rows[best])
            votes = scores[best] ** 2
            found[name] = np.bincount(tags, np.repeat(votes, sizes), self.width) / (
                votes.sum() + 1e-3
            )
            found[f"most_{name}"] = np.zeros(self.width)
            np.maximum.at(found[f"most_{name}"], tags, np.repeat(scores[best], sizes))
        return found

    def strongest(self, scores: np.ndarray, count: int) -> list[int]:
        """The tags with the highest positive scores. Names break ties, as numbers are arbitrary."""
        found = np.flatnonzero(scores > 0)
        if len(found) > count:
            found = found[scores[found] >= np.partition(scores[found], -count)[-count]]
        names = self.library.vocabulary.keys
        return sorted(found.tolist(), key=lambda number: (-scores[number], names[number]))[:count]

    def _tags_of(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sizes = self._sizes[rows]
        return self._tags[_ranges(self.library.post_tags.indptr[rows], sizes)], sizes


def _ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The concatenation of range(start, start + size) for each pair."""
    return np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
