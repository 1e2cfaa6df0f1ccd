"""One member's bookmarks, indexed to answer "how did I tag things like this?"."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from recommender.core.tags.links import TAG, TaggedLink, Wording, term_code
from recommender.core.tags.own_tags import ROW_BITS, ROW_MASK, OwnTags, merged


@dataclass(frozen=True)
class Library:
    """Immutable, so that threads can share it. Rows are bookmarks, oldest first.

    `postings` is sorted, and each entry is a term's code followed by the bits of a row that has
    the term. A few flat arrays load from a snapshot with no work per bookmark.
    """

    ids: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    times: np.ndarray = field(default_factory=lambda: np.zeros(0))
    lengths: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int16))
    postings: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    post_tags: csr_array = field(default_factory=lambda: csr_array((0, 0), dtype=np.float32))
    vocabulary: OwnTags = field(default_factory=OwnTags)

    @classmethod
    def of(cls, links: Iterable[TaggedLink]) -> "Library":
        return cls().saving(links)

    def __len__(self) -> int:
        return len(self.ids)

    def saving(self, links: Iterable[TaggedLink]) -> "Library":
        """With these bookmarks added, in place of any that have the same ids."""
        links = list(links)
        if not links:
            return self
        vocabulary = self.vocabulary.including(tag for link in links for tag in link.tags)
        codes = [_term_codes(link) for link in links]
        lengths = np.array([len(row) for row in codes], np.int16)
        rows = np.repeat(np.arange(len(self), len(self) + len(links), dtype=np.uint64), lengths)
        added = np.fromiter((code for row in codes for code in row), np.uint64, len(rows))
        added = np.sort(added << np.uint64(ROW_BITS) | rows)
        columns = [vocabulary.row(tag) for link in links for tag in link.tags]
        ends = self.post_tags.nnz + np.cumsum([len(link.tags) for link in links])
        joined = Library(
            ids=np.append(self.ids, [link.id for link in links]),
            times=np.append(self.times, [link.time for link in links]),
            lengths=np.append(self.lengths, lengths),
            postings=merged(self.postings, added),
            post_tags=_binary_rows(
                np.append(self.post_tags.indices, columns),
                np.append(self.post_tags.indptr, ends),
                len(vocabulary),
            ),
            vocabulary=vocabulary,
        )
        current = ~np.isin(self.ids, joined.ids[len(self) :])
        return joined._rows(np.append(current, np.ones(len(links), bool)))

    def keeping(self, ids: Sequence[int]) -> "Library":
        return self._rows(np.isin(self.ids, ids))

    def _rows(self, wanted: np.ndarray) -> "Library":
        """The wanted rows, in order of time."""
        order = np.lexsort((self.ids, self.times))
        order = order[wanted[order]]
        if np.array_equal(order, np.arange(len(self))):
            return self
        moved_to = np.zeros(len(self), np.uint64)
        moved_to[order] = np.arange(len(order))
        postings = self.postings[wanted[self.postings & ROW_MASK]]
        postings = postings & ~ROW_MASK | moved_to[postings & ROW_MASK]
        postings.sort(kind="stable")  # Linear, as they are nearly in order.
        ids, times, lengths = self.ids[order], self.times[order], self.lengths[order]
        return Library(ids, times, lengths, postings, self.post_tags[order], self.vocabulary)

    def spans(self, terms: Sequence[str], before: int) -> tuple[np.ndarray, np.ndarray]:
        """Where each term's postings start and stop, among the first `before` rows."""
        first = np.array([term_code(term) << ROW_BITS for term in terms], np.uint64)
        return self.postings.searchsorted(first), self.postings.searchsorted(first + before)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(
            buffer,
            ids=self.ids,
            times=self.times,
            lengths=self.lengths,
            postings=self.postings,
            columns=self.post_tags.indices,
            ends=self.post_tags.indptr,
            names=np.frombuffer(" ".join(self.vocabulary.keys).encode(), np.uint8),
            spellings=self.vocabulary.spellings,
            words=self.vocabulary.words,
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, snapshot: bytes) -> "Library":
        stored = np.load(io.BytesIO(snapshot))
        names = stored["names"].tobytes().decode()
        vocabulary = OwnTags(
            names.split(" ") if names else (), stored.get("spellings"), stored.get("words")
        )
        return cls(
            ids=stored["ids"],
            times=stored["times"],
            lengths=stored["lengths"],
            postings=stored["postings"],
            post_tags=_binary_rows(stored["columns"], stored["ends"], len(vocabulary)),
            vocabulary=vocabulary,
        )


def _term_codes(link: TaggedLink) -> list[int]:
    if not link.tags:
        return []
    wording = Wording.of(link)
    terms = [*wording.terms(), *wording.places(), *(TAG + tag for tag in link.tags)]
    return [term_code(term) for term in terms]


def _binary_rows(columns: np.ndarray, ends: np.ndarray, width: int) -> csr_array:
    entries = (np.ones(len(columns), np.float32), columns.astype(np.int32), ends.astype(np.int32))
    return csr_array(entries, shape=(len(ends) - 1, width))
