import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.core import products, sparse
from recommender.core.overlap import Overlap

pytestmark = pytest.mark.parametrize("seed", range(5))


def dense(seed, rows=12, columns=30):
    """Small whole numbers, so that there are ties; the first row is empty."""
    chance = np.random.default_rng(seed)
    values = chance.integers(1, 4, (rows, columns)) * (chance.random((rows, columns)) < 0.3)
    values[0] = 0
    return values.astype(np.float32)


def literal_top(values, limit):
    kept = np.zeros_like(values)
    for row, line in enumerate(values):
        for column in sorted(range(len(line)), key=lambda at: (-line[at], at))[:limit]:
            kept[row, column] = line[column]
    return kept


def test_the_largest_of_each_row_break_ties_by_column(seed):
    values = dense(seed)
    assert (sparse.top_per_row(csr_array(values), 4).toarray() == literal_top(values, 4)).all()
    assert (sparse.largest(values, 4).toarray() == literal_top(values, 4)).all()
    assert (sparse.per_row(np.maximum, csr_array(values)) == values.max(axis=1)).all()


def test_dot_products_agree_with_a_dense_product(seed):
    block, matrix = dense(seed, 5, 400), dense(seed + 10, 40, 400)
    assert (products.DotProducts(csr_array(matrix))(csr_array(block)) == block @ matrix.T).all()


def test_chosen_pairs_agree_with_all_pairs(seed):
    left, right = dense(seed), dense(seed + 10, 20)
    pairs = np.random.default_rng(seed).integers(20, size=(12, 6))
    expected = np.take_along_axis(left @ right.T, pairs, axis=1)
    assert (products.row_products(left, csr_array(right), pairs) == expected).all()
    assert (products.row_products(csr_array(left), csr_array(right), pairs) == expected).all()
    assert (sparse.values_at(csr_array(left @ right.T), pairs) == expected).all()


def test_cross_products_pair_each_row_with_its_own_run(seed):
    vectors, others, starts = dense(seed, 20), dense(seed + 10), [0, 5, 5, 12]
    pairs = np.random.default_rng(seed).integers(20, size=(3, 6))
    found = list(products.cross_products(csr_array(vectors), pairs, csr_array(others), starts))
    for row in range(3):
        assert (found[row] == vectors[pairs[row]] @ others[starts[row] : starts[row + 1]].T).all()


def test_overlap_names_the_strongest_shared_columns(seed):
    mine, theirs = dense(seed), dense(seed + 10)
    found = Overlap(csr_array(theirs)).strongest(csr_array(mine), 3, np.arange(12), 2)
    for columns, strengths in zip(found, theirs * mine[3], strict=True):
        assert columns == sorted(strengths.nonzero()[0], key=lambda at: (-strengths[at], at))[:2]
