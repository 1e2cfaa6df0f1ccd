"""Small operations on CSR matrices that SciPy lacks."""

import numpy as np
from scipy.sparse import csr_array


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


def inverse(values: np.ndarray) -> np.ndarray:
    """1 / values, with 0 where that is undefined."""
    return np.divide(1, values, out=np.zeros(np.shape(values), np.float32), where=values != 0)


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return with_data(matrix, matrix.data * np.repeat(factors, row_sizes(matrix)))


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
        cut = np.partition(values, -limit)[-limit]
        kept = values > cut
        tied = np.flatnonzero(values == cut)
        kept[tied[np.argsort(matrix.indices[span][tied])[: limit - kept.sum()]]] = True
        keep[span] = kept
    starts = np.r_[0, np.cumsum(np.minimum(row_sizes(matrix), limit))].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[keep], matrix.indices[keep], starts), shape=matrix.shape)
