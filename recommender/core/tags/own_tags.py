"""A member's tags by number, by spelling and by the words in them."""

from collections.abc import Iterable

import numpy as np

from recommender.core.tags.links import term_code
from recommender.core.tags.spelling import spelling_key, tag_words
from recommender.core.vocabulary import Vocabulary

ROW_BITS = 24
ROW_MASK = np.uint64(2**ROW_BITS - 1)


class OwnTags(Vocabulary[str]):
    """`spellings` and `words` are sorted. Each entry is a code followed by a tag's number."""

    def __init__(
        self,
        names: Iterable[str] = (),
        spellings: np.ndarray | None = None,
        words: np.ndarray | None = None,
    ) -> None:
        super().__init__(names)
        if spellings is None or words is None:
            spellings, words = _indexed(self.keys, 0)
        self.spellings, self.words = spellings, words

    def including(self, names: Iterable[str]) -> "OwnTags":
        """A larger copy, if any of the names is new."""
        if not (new := [name for name in dict.fromkeys(names) if name not in self]):
            return self
        spellings, words = _indexed(new, len(self))
        return OwnTags(
            self.keys + new, merged(self.spellings, spellings), merged(self.words, words)
        )

    def spelled(self, key: str) -> list[int]:
        return _numbers(self.spellings, key)

    def with_word(self, word: str) -> list[int]:
        return _numbers(self.words, word)

    def spelled_like_another(self) -> list[int]:
        same = np.flatnonzero(np.diff(self.spellings >> np.uint64(ROW_BITS)) == 0)
        return (self.spellings[np.union1d(same, same + 1)] & ROW_MASK).tolist()


def merged(entries: np.ndarray, more: np.ndarray) -> np.ndarray:
    """Both are sorted."""
    return np.insert(entries, entries.searchsorted(more), more)


def _indexed(names: list[str], first: int) -> tuple[np.ndarray, np.ndarray]:
    numbered = list(enumerate(names, first))
    return (
        _entries((spelling_key(name), number) for number, name in numbered),
        _entries((word, number) for number, name in numbered for word in set(tag_words(name))),
    )


def _entries(pairs: Iterable[tuple[str, int]]) -> np.ndarray:
    return np.sort(np.fromiter((term_code(term) << ROW_BITS | n for term, n in pairs), np.uint64))


def _numbers(entries: np.ndarray, term: str) -> list[int]:
    first = np.uint64(term_code(term) << ROW_BITS)
    found = entries[entries.searchsorted(first) : entries.searchsorted(first | ROW_MASK)]
    return (found & ROW_MASK).tolist()
