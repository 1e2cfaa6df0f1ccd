"""Automated Tag Clustering (Begelman et al., 2006), the baseline of the thesis (4.3.2)."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, laplacian

from recommender.core.sparse import binary, entry_rows, keep_entries


def atc_clusters(tag_pages: csr_array, cut_off: int) -> np.ndarray:
    """Link tags that share more than `cut_off` pages, then bisect while modularity rises.

    Each part is solved as a dense matrix, which suits the few hundred tags of the experiment.
    """
    cells = binary(tag_pages)
    shared = cells @ cells.T.tocsr()
    graph = keep_entries(shared, (shared.data > cut_off) & (shared.indices != entry_rows(shared)))
    count, clusters = connected_components(graph, directed=False)
    degrees = graph.sum(axis=1)
    pending = [np.flatnonzero(clusters == cluster) for cluster in range(count)]
    while pending:
        part = pending.pop()
        if len(part) < 2:
            continue
        links = graph[part][:, part].toarray().astype(float)
        fiedler = eigh(laplacian(links, normed=True), subset_by_index=(1, 1))[1][:, 0]
        left, right = fiedler > 0, fiedler <= 0
        # Modularity rises when fewer links are cut than chance would put between the halves.
        expected = degrees[part[left]].sum() * degrees[part[right]].sum() / degrees.sum()
        if links[left][:, right].sum() < expected:
            clusters[part[left]], count = count, count + 1
            pending += [part[left], part[right]]
    return clusters
