"""Finds what a member and some users have in common, to give as a reason."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from recommender.core.sparse import entry_rows


class Overlap:
    """Costs by the member's row alone, however large the other rows are."""

    def __init__(self, matrix: csr_array) -> None:
        matrix = matrix.sorted_indices()
        self._width = matrix.shape[1]
        cells = entry_rows(matrix).astype(np.int64) * self._width + matrix.indices
        self._cells = np.append(cells, np.iinfo(np.int64).max)
        self._values = np.append(matrix.data, np.float32(0))

    def strongest(
        self, mine: csr_array, row: int, others: np.ndarray, limit: int
    ) -> list[list[int]]:
        """For each of the other rows, the columns where its product with `mine[row]` is largest."""
        span = slice(mine.indptr[row], mine.indptr[row + 1])
        columns = mine.indices[span]
        wanted = others.astype(np.int64)[:, None] * self._width + columns
        found = np.searchsorted(self._cells, wanted)
        other, slot = np.nonzero(self._cells[found] == wanted)
        strengths = self._values[found[other, slot]] * mine.data[span][slot]
        ranked = columns[slot][np.lexsort((columns[slot], -strengths, other))].tolist()
        starts = np.searchsorted(other, np.arange(len(others) + 1)).tolist()
        return [ranked[start : min(end, start + limit)] for start, end in pairwise(starts)]
