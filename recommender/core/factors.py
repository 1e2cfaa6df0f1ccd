"""Broad tastes, by weighted matrix factorisation of who saved what (implicit ALS)."""

import numpy as np
from scipy.sparse import csr_array

from recommender.core.sparse import column_sizes, entry_rows, with_data

RANK = 32
CONFIDENCE = 10.0  # How much more a saved page counts than one passed over.
REGULARISATION = 50.0
SWEEPS = 6
FEWEST_SAVERS = 3
CHUNK = 8192  # Cells at a time, to stay in the processor's cache.


class Factors:
    def __init__(self, user_pages: csr_array) -> None:
        # A page with a saver or two says nothing about tastes that many people share.
        self._shared = np.flatnonzero(column_sizes(user_pages) >= FEWEST_SAVERS)
        self._slots = np.full(user_pages.shape[1], -1, np.int32)
        self._slots[self._shared] = np.arange(len(self._shared))
        saved = user_pages[:, self._shared]
        savers = saved.T.tocsr()
        users = np.zeros((saved.shape[0], RANK), np.float32)
        pages = np.random.default_rng(0).normal(0, 0.1, (saved.shape[1], RANK)).astype(np.float32)
        for _ in range(SWEEPS):
            users = solve(saved, pages, users, steps=2)
            pages = solve(savers, users, pages, steps=2)
        self._pages = np.vstack([pages, np.zeros((1, RANK), np.float32)])

    def scores(self, member_pages: csr_array, pages: np.ndarray) -> np.ndarray:
        start = np.zeros((len(pages), RANK), np.float32)
        tastes = solve(member_pages[:, self._shared], self._pages[:-1], start, steps=8)
        return np.maximum(np.einsum("mf,msf->ms", tastes, self._pages[self._slots[pages]]), 0)


def solve(saved: csr_array, fixed: np.ndarray, start: np.ndarray, *, steps: int) -> np.ndarray:
    """Every row's weighted least squares at once, by conjugate gradients."""
    gram = fixed.T @ fixed + REGULARISATION * np.eye(RANK, dtype=np.float32)
    rows = entry_rows(saved)

    def apply(vectors: np.ndarray) -> np.ndarray:
        predicted = np.empty(saved.nnz, np.float32)
        for at in range(0, saved.nnz, CHUNK):
            span = slice(at, at + CHUNK)
            pairs = vectors.take(rows[span], axis=0), fixed.take(saved.indices[span], axis=0)
            predicted[span] = _row_dots(*pairs)
        return vectors @ gram + with_data(saved, CONFIDENCE * saved.data * predicted) @ fixed

    solution = start.copy()
    direction = residual = with_data(saved, 1 + CONFIDENCE * saved.data) @ fixed - apply(start)
    size = _row_dots(residual, residual)
    for _ in range(steps):
        applied = apply(direction)
        stride = (size / (_row_dots(direction, applied) + 1e-12))[:, None]
        solution += stride * direction
        residual = residual - stride * applied
        size, before = _row_dots(residual, residual), size
        direction = residual + (size / (before + 1e-12))[:, None] * direction
    return solution


def _row_dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", left, right)
