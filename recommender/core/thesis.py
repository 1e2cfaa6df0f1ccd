"""The friend recommender of Manca's thesis, chapter 3, as published."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.members import Members
from recommender.core.products import DotProducts
from recommender.core.sparse import binary, row_sizes, with_data


@dataclass(frozen=True)
class Affinities:
    """Members by users."""

    tag_similarity: np.ndarray  # ts, Eq. 3.3.
    interest: np.ndarray  # The larger of ui(u, m) and ui(m, u), Eq. 3.4.
    shared_pages: np.ndarray

    def suggested(self, alpha: float, beta: float) -> np.ndarray:
        """Algorithm 1."""
        return (self.tag_similarity > alpha) & (self.interest > beta)

    @cached_property
    def score(self) -> np.ndarray:
        return np.maximum(self.tag_similarity, 0) * self.interest


class ThesisRule:
    def __init__(self, public: Community) -> None:
        tags = public.user_tags
        centred = _centred(tags, tags.sum(axis=1) / np.maximum(row_sizes(tags), 1))
        self._centred = DotProducts(centred)
        self._squared = DotProducts(_squared(centred))
        self._used = DotProducts(binary(tags))
        self._pages = DotProducts(public.user_pages)
        self._page_counts = row_sizes(public.user_pages).astype(np.float32)

    def affinities(self, members: Members) -> Affinities:
        # Pearson's coefficient ignores scale, so counts stand in for Eq. 3.1's frequencies.
        centred = _centred(members.tags, members.tag_means)
        spread = np.sqrt(self._used(_squared(centred)) * self._squared(binary(centred)))
        # Rounded, or float noise would carry a similarity of exactly 0 or 1 over a threshold.
        similarity = np.round(self._centred(centred) / np.maximum(spread, 1e-20), 5)
        shared = self._pages(members.pages)
        similarity[members.selves] = shared[members.selves] = 0
        smaller = np.minimum(members.page_counts[:, None].astype(np.float32), self._page_counts)
        return Affinities(similarity, shared / np.maximum(smaller, 1), shared)

    def shared_tags(self, members: Members) -> np.ndarray:
        return self._used(binary(members.tags))


def _centred(tags: csr_array, means: np.ndarray) -> csr_array:
    return with_data(tags, tags.data - np.repeat(means, row_sizes(tags)))


def _squared(matrix: csr_array) -> csr_array:
    return with_data(matrix, matrix.data**2)
