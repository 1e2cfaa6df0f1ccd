"""The page recommender of Durao and Dolog (2009), section 4, as published."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.sparse import binary, columns_of, per_entry, per_row, row_sizes, with_data

PREFERRED_SHARE = 0.7


def preferred_tags(user_tags: csr_array) -> csr_array:
    """Those that a user assigns at least 70% as often as their top tag."""
    top = per_entry(per_row(np.maximum, user_tags), user_tags)
    preferred = with_data(user_tags, user_tags.data / top >= np.float32(PREFERRED_SHARE))
    preferred.eliminate_zeros()
    return preferred


def term_frequency(term: Sequence[str], text: Sequence[str]) -> float:
    """Both are lists of words, as a tag may have several."""
    starts = (start for start, word in enumerate(text) if term and word == term[0])
    return sum(list(text[start : start + len(term)]) == list(term) for start in starts) / len(text)


class DuraoDolog:
    def __init__(
        self,
        community: Community,
        texts: Sequence[Sequence[str]] = (),
        tag_words: Sequence[Sequence[str]] = (),
    ) -> None:
        """`texts` are the words of each page, if there are any, and `tag_words` of each tag."""
        self._community = community
        self._page_tags = tags = binary(community.page_tags)
        self._tag_pages = tags.T.tocsr()
        self._lengths = np.sqrt(row_sizes(tags))
        self._preferred = preferred_tags(community.user_tags)
        pages = np.count_nonzero(row_sizes(community.page_posts))
        weights = community.page_tags.sum(axis=0).astype(np.float64) / max(pages, 1)
        # With no text a tag stands for its share of the page's assignments, and those sum to 1.
        representativeness = np.ones(len(community.pages))
        for page, text in enumerate(texts):
            if text:
                terms = (tag_words[tag] for tag in columns_of(tags, page))
                representativeness[page] = sum(term_frequency(term, text) for term in terms)
        self._document_scores = (tags @ weights) * representativeness

    def similarities(self, user: int) -> np.ndarray:
        """Each page's best similarity to one that the user saved; -1 where no tag is shared."""
        user_tags = self._community.user_tags[[user]]
        affinities = user_tags.toarray()[0] / max(user_tags.nnz, 1)
        saved = columns_of(self._community.user_pages, user)
        best, shared = np.full(len(self._lengths), -1.0), np.zeros(len(self._lengths))
        for page in saved[self._lengths[saved] > 0]:
            tags = columns_of(self._page_tags, page)
            runs = [columns_of(self._tag_pages, tag) for tag in tags]
            others = np.concatenate(runs)  # Once for each tag that they share with the page.
            np.add.at(shared, others, 1.0)
            cosines = shared[others] / (self._lengths[page] * self._lengths[others])
            shared[others] = 0
            scores = self._document_scores[page] + self._document_scores[others] * cosines
            np.maximum.at(best, others, scores * np.repeat(affinities[tags], list(map(len, runs))))
        best[saved] = -1
        return best

    def recommend(self, user: int, limit: int = 5) -> np.ndarray:
        """Page rows. The paper boosts preferred tags but gives no factor, so they come first."""
        scores = self.similarities(user)
        preferred = np.zeros(len(scores), bool)
        preferred[self._tag_pages[columns_of(self._preferred, user)].indices] = True
        pages = np.flatnonzero(scores >= 0)
        scores = scores[pages] + preferred[pages] * (scores.max(initial=0) + 1)
        if len(pages) > limit:
            contenders = scores >= np.partition(scores, -limit)[-limit]
            pages, scores = pages[contenders], scores[contenders]
        return pages[np.argsort(-scores, kind="stable")[:limit]]
