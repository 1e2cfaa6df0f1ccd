"""Row-wise steps on CSR matrices, so that a product never has to fit in memory whole."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

BLOCK_PRODUCTS = 2_000_000


def per_row(reduce: np.ufunc, matrix: csr_array) -> np.ndarray:
    """Reduce each row's stored values. An empty row gives 0."""
    filled = np.diff(matrix.indptr) > 0
    reduced = np.zeros(matrix.shape[0], dtype=matrix.dtype)
    reduced[filled] = reduce.reduceat(matrix.data, matrix.indptr[:-1][filled])
    return reduced


def per_entry(row_values: np.ndarray, matrix: csr_array) -> np.ndarray:
    return np.repeat(row_values, np.diff(matrix.indptr))


def keep_entries(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    kept = np.flatnonzero(wanted)
    indptr = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], indptr), shape=matrix.shape)


def product_blocks(left: csr_array, right: csr_array) -> Iterator[slice]:
    """Runs of `left`'s rows whose product with `right` takes bounded time and memory."""
    products = np.concatenate([[0], np.cumsum(np.diff(right.indptr)[left.indices])])
    before_row = products[left.indptr]
    start = 0
    while start < left.shape[0]:
        stop = int(np.searchsorted(before_row, before_row[start] + BLOCK_PRODUCTS, "right")) - 1
        stop = max(stop, start + 1)
        yield slice(start, stop)
        start = stop
