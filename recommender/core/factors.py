"""Broad tastes, by a truncated SVD of who saved what (PureSVD, Cremonesi et al. 2010)."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from recommender.core.sparse import column_sizes, inverse, row_sizes, scale_columns, scale_rows

RANK = 32


class Factors:
    def __init__(self, user_pages: csr_array) -> None:
        savers = column_sizes(user_pages)
        # A page with one saver says nothing about tastes that people share.
        self._shared = np.flatnonzero(savers > 1)
        self._slots = np.zeros(len(savers), np.int32)
        self._slots[self._shared] = np.arange(1, len(self._shared) + 1)
        self._factors = np.zeros((len(self._shared) + 1, RANK), np.float32)
        if min(user_pages.shape[0], len(self._shared)) > 2 * RANK:
            damped = scale_rows(user_pages, inverse(np.sqrt(row_sizes(user_pages))))
            damped = scale_columns(damped, inverse(savers**0.25))[:, self._shared]
            self._factors[1:] = randomized_svd(damped, RANK, n_iter=4, random_state=0)[2].T

    def scores(self, member_pages: csr_array, pages: np.ndarray) -> np.ndarray:
        tastes = member_pages[:, self._shared] @ self._factors[1:]
        return np.maximum(np.einsum("mf,msf->ms", tastes, self._factors[self._slots[pages]]), 0)
