"""Small operations on CSR matrices that SciPy lacks."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack


def counts(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) occurs."""
    cells = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    return csr_array((np.ones(len(rows), np.float32), cells), shape=shape)


def with_data(matrix: csr_array, data: np.ndarray) -> csr_array:
    values = np.asarray(data, np.float32)
    return csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def binary(matrix: csr_array) -> csr_array:
    return with_data(matrix, np.ones(matrix.nnz))


def row_sizes(matrix: csr_array) -> np.ndarray:
    return np.diff(matrix.indptr)


def column_sizes(matrix: csr_array) -> np.ndarray:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def entry_rows(matrix: csr_array) -> np.ndarray:
    """The row of each stored value, as `matrix.indices` is its column."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), row_sizes(matrix))


def columns_of(matrix: csr_array, row: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def per_row(reduce: np.ufunc, matrix: csr_array) -> np.ndarray:
    """Reduce each row's stored values. An empty row gives 0."""
    filled = row_sizes(matrix) > 0
    reduced = np.zeros(matrix.shape[0], dtype=matrix.dtype)
    reduced[filled] = reduce.reduceat(matrix.data, matrix.indptr[:-1][filled])
    return reduced


def per_entry(row_values: np.ndarray, matrix: csr_array) -> np.ndarray:
    return np.repeat(row_values, row_sizes(matrix))


def keep_entries(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    """Only the stored values that a mask over them keeps."""
    kept = np.flatnonzero(wanted)
    indptr = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], indptr), shape=matrix.shape)


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values, with 0 where that is undefined."""
    return np.divide(1, values, out=np.zeros(np.shape(values), np.float32), where=values != 0)


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return with_data(matrix, matrix.data * per_entry(factors, matrix))


def scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return with_data(matrix, matrix.data * factors[matrix.indices])


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length one, so that their dot products are cosines."""
    squares = np.bincount(entry_rows(matrix), matrix.data**2, minlength=matrix.shape[0])
    return scale_rows(matrix, inverse(np.sqrt(squares)))


def top_per_row(matrix: csr_array, limit: int) -> csr_array:
    """The `limit` largest values of each row; a tie goes to the lower column."""
    keep = np.ones(matrix.nnz, bool)
    for row in np.flatnonzero(row_sizes(matrix) > limit):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        values = matrix.data[span]
        cut = np.sort(values)[-limit]  # Quicker than `partition` where many values tie.
        kept = values > cut
        tied = np.flatnonzero(values == cut)
        kept[tied[np.argsort(matrix.indices[span][tied])[: limit - kept.sum()]]] = True
        keep[span] = kept
    starts = np.r_[0, np.cumsum(np.minimum(row_sizes(matrix), limit))].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[keep], matrix.indices[keep], starts), shape=matrix.shape)


def values_at(matrix: csr_array, columns: np.ndarray) -> np.ndarray:
    """`matrix[row, columns[row]]` for every row, as a dense array."""
    found = np.empty(columns.shape, np.float32)
    scratch = np.zeros(matrix.shape[1], np.float32)
    for row, wanted in enumerate(columns):
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        scratch[matrix.indices[span]] = matrix.data[span]
        found[row] = scratch[wanted]
        scratch[matrix.indices[span]] = 0
    return found


def largest(dense: np.ndarray, limit: int) -> csr_array:
    """The `limit` largest positive values of each row of a dense array."""
    floor = np.float32(np.finfo(np.float32).tiny)
    groups = 4 * limit
    if (size := dense.shape[1] // groups) > 0:
        # The limit-th largest of some groups' maxima is a cheap floor for the limit-th largest.
        maxima = dense[:, : size * groups].reshape(len(dense), size, groups).max(axis=1)
        floor = np.maximum(np.sort(maxima, axis=1)[:, -limit, None], floor)
    rows, columns = np.divmod(np.flatnonzero(dense >= floor), max(dense.shape[1], 1))
    starts = np.searchsorted(rows, np.arange(len(dense) + 1)).astype(np.int32)
    kept = csr_array((dense[rows, columns], columns.astype(np.int32), starts), shape=dense.shape)
    return top_per_row(kept, limit)


def relative_sum(parts: Sequence[tuple[float, csr_array]]) -> csr_array:
    """The weighted sum of matrices whose rows are each scaled to a maximum of one."""
    stacked, size = vstack([matrix for _, matrix in parts], format="csr"), parts[0][1].shape[0]
    factors = np.repeat([weight for weight, _ in parts], size) * inverse(
        per_row(np.maximum, stacked)
    )
    sources = np.arange(stacked.shape[0])
    return scale_columns(counts(sources % size, sources, (size, len(sources))), factors) @ stacked
