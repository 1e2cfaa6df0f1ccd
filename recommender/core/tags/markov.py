"""Markov clustering (van Dongen, 2000), as RATC uses it (thesis, 4.2.4)."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from recommender.core.products import product_blocks
from recommender.core.sparse import keep_entries, per_entry, per_row, top_per_row

INFLATION = 3.0
# After inflation, flow below this share of its row's strongest is dropped.
NEGLIGIBLE = 1e-3
WIDEST_ROW = 500
SETTLED = 1e-4
MOST_ROUNDS = 100


def markov_clusters(graph: csr_array, inflation: float = INFLATION) -> np.ndarray:
    """A cluster number for each node. A link in either direction counts in both."""
    if not graph.shape[0]:
        return np.zeros(0, dtype=np.int32)
    flow = _first_flow(graph)
    for _ in range(MOST_ROUNDS):
        blocks = [_inflate(flow[rows] @ flow, inflation) for rows in product_blocks(flow, flow)]
        flow = sparse.vstack(blocks, format="csr")
        if _chaos(flow) < SETTLED:
            break
    return connected_components(flow, directed=False)[1]


def _first_flow(graph: csr_array) -> csr_array:
    """Each node gets a loop as heavy as its heaviest link, as in the reference program."""
    links = graph.maximum(graph.T).tocsr()
    heaviest = per_row(np.maximum, links)
    loops = sparse.diags_array(np.where(heaviest > 0, heaviest, 1))
    return _stochastic(csr_array(links + loops, dtype=np.float32))


def _inflate(flow: csr_array, inflation: float) -> csr_array:
    # Pruning first leaves few values to raise to a power.
    least = per_row(np.maximum, flow) * np.float32(NEGLIGIBLE ** (1 / inflation))
    flow = top_per_row(keep_entries(flow, flow.data >= per_entry(least, flow)), WIDEST_ROW)
    flow.data **= np.float32(inflation)
    return _stochastic(flow)


def _stochastic(flow: csr_array) -> csr_array:
    flow.data /= per_entry(per_row(np.add, flow), flow)
    return flow


def _chaos(flow: csr_array) -> float:
    """Zero once every row spreads its flow evenly, which inflation then leaves as it is."""
    squares = np.add.reduceat(flow.data**2, flow.indptr[:-1])
    return float(((per_row(np.maximum, flow) - squares) * np.diff(flow.indptr)).max())
