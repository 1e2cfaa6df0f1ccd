"""Products of sparse matrices that never have to fit in memory whole."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from recommender.core.sparse import column_sizes, entry_rows, keep_entries

BLOCK_PRODUCTS = 2_000_000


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


class DotProducts:
    """Every row of a block against every row of one matrix.

    The few columns that nearly all rows fill (tags such as "web") cause most of the
    multiplications, so they go through BLAS and only the long tail stays sparse.
    """

    def __init__(self, matrix: csr_array) -> None:
        sizes = column_sizes(matrix)
        common = np.argsort(-sizes, kind="stable")[:256]
        self._common = common[sizes[common] > matrix.shape[0] / 20]
        self._head = matrix[:, self._common].toarray().T
        tail = keep_entries(matrix, ~np.isin(matrix.indices, self._common))
        self._tail = tail.T.tocsr()

    def __call__(self, block: csr_array) -> np.ndarray:
        products = (block @ self._tail).toarray()
        if len(self._common):
            products += block[:, self._common].toarray() @ self._head
        return products


def row_products(left: np.ndarray | csr_array, right: csr_array, pairs: np.ndarray) -> np.ndarray:
    """`left[row] · right[pairs[row, slot]]` for every row and slot."""
    chosen = right[pairs.ravel()]
    starts = chosen.indptr[:: pairs.shape[1]]
    scratch = np.zeros(right.shape[1], np.float32)
    for row in range(len(pairs)):
        span = slice(starts[row], starts[row + 1])
        if isinstance(left, np.ndarray):
            chosen.data[span] *= left[row][chosen.indices[span]]
            continue
        own = slice(left.indptr[row], left.indptr[row + 1])
        scratch[left.indices[own]] = left.data[own]
        chosen.data[span] *= scratch[chosen.indices[span]]
        scratch[left.indices[own]] = 0
    return chosen.sum(axis=1).reshape(pairs.shape)


def cross_products(
    vectors: csr_array, pairs: np.ndarray, others: csr_array, starts: np.ndarray
) -> Iterator[np.ndarray]:
    """For each row of `pairs`, the vectors that it names times its own run of `others`."""
    chosen, slots = vectors[pairs.ravel()], pairs.shape[1]
    other_rows = entry_rows(others)
    local = np.zeros(vectors.shape[1], np.int32)
    for row in range(len(pairs)):
        # Only the columns that the run fills are laid out densely; all others map to row 0.
        run = slice(others.indptr[starts[row]], others.indptr[starts[row + 1]])
        used = np.unique(others.indices[run])
        local[used] = np.arange(1, len(used) + 1)
        dense = np.zeros((len(used) + 1, starts[row + 1] - starts[row]), np.float32)
        dense[local[others.indices[run]], other_rows[run] - starts[row]] = others.data[run]
        offsets = chosen.indptr[row * slots : (row + 1) * slots + 1]
        span = slice(offsets[0], offsets[-1])
        cells = chosen.data[span], local[chosen.indices[span]], offsets - offsets[0]
        yield csr_array(cells, shape=(slots, len(dense))) @ dense
        local[used] = 0
