"""RATC's tag graph (thesis, 4.2.3): cosines between the rows of the tag-page matrix W."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from recommender.core.sparse import entry_rows, top_per_row, unit_rows
from recommender.core.tags.blocks import keep_entries, per_entry, product_blocks

NEIGHBOURS = 50
# With this many accounts behind a tag, any one of them is outnumbered.
ESTABLISHED_ACCOUNTS = 3
FREE_ASSIGNMENTS = 10


@dataclass(frozen=True)
class Assignments:
    """Who put (or clicked) which tag on which page, as three parallel arrays of row numbers."""

    users: np.ndarray
    tags: np.ndarray
    pages: np.ndarray
    shape: tuple[int, int]

    def tag_pages(self, values: np.ndarray) -> csr_array:
        return csr_array((values, (self.tags, self.pages)), shape=self.shape)

    def counts(self) -> csr_array:
        return self.tag_pages(np.ones(len(self.tags)))

    def accounts_per_tag(self) -> np.ndarray:
        return np.bincount(self._tag_accounts[0], minlength=self.shape[0])

    def fair_weights(self) -> csr_array:
        """Tags × pages. Each assignment counts for 1, unless its account floods that tag.

        A tag's heaviest user weighs no more than its second heaviest, or than a small allowance.
        """
        tags, uses, of_assignment = self._tag_accounts
        by_use = np.lexsort((-uses, tags))
        rank = np.arange(len(tags)) - np.searchsorted(tags, tags)
        runners_up = by_use[rank == 1]
        allowance = np.full(self.shape[0], FREE_ASSIGNMENTS)
        allowance[tags[runners_up]] = np.maximum(uses[runners_up], FREE_ASSIGNMENTS)
        return self.tag_pages(np.minimum(1, allowance[tags] / uses)[of_assignment])

    @cached_property
    def _tag_accounts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        pairs, of_assignment, uses = np.unique(
            self.tags.astype(np.int64) << 32 | self.users, return_inverse=True, return_counts=True
        )
        return pairs >> 32, uses, of_assignment


def cosine_graph(tag_pages: csr_array) -> csr_array:
    """Every cosine, as the thesis has it. For small matrices: sites use `tag_graph`."""
    unit = unit_rows(tag_pages)
    cosines = unit @ unit.T.tocsr()
    return keep_entries(cosines, cosines.indices != entry_rows(cosines))


class TagGraph(NamedTuple):
    """`trusted` is what gets clustered. `offered` adds links from little-used tags to others."""

    trusted: csr_array
    offered: csr_array


def tag_graph(assignments: Assignments, clicks: Assignments) -> TagGraph:
    """Each tag's nearest tags by cosine, with nothing that one account alone could force.

    A link counts for an established tag only if, on the pages that the two tags share, each of
    them was given by two accounts or more.
    """
    if not len(assignments.tags):
        return TagGraph(csr_array((0, 0)), csr_array((0, 0)))
    weights = assignments.fair_weights()
    unit = unit_rows(weights + clicks.fair_weights() * (weights > 0))
    page_units = unit.T.tocsr()
    witnesses = _Witnesses(assignments)
    little_used = assignments.accounts_per_tag() < ESTABLISHED_ACCOUNTS
    trusted, offered = [], []
    for rows in product_blocks(unit, page_units):
        cosines = unit[rows] @ page_units
        sound, from_small = witnesses.corroborate(rows), per_entry(little_used[rows], cosines)
        both_small = from_small & little_used[cosines.indices]
        no_loop = cosines.indices != entry_rows(cosines) + rows.start
        for blocks, wanted in ((trusted, sound | both_small), (offered, sound | from_small)):
            blocks.append(top_per_row(keep_entries(cosines, wanted & no_loop), NEIGHBOURS))
    return TagGraph(sparse.vstack(trusted, format="csr"), sparse.vstack(offered, format="csr"))


class _Witnesses:
    """Tells one account from several without listing them.

    The numbers x of n accounts are all the same exactly when n·Σx² = (Σx)², and each of these
    sums over the pages that two tags share is one sparse product. All the products have the
    cosines' pattern, so their stored values line up with the cosines' own.
    """

    def __init__(self, assignments: Assignments) -> None:
        numbers = assignments.users.astype(np.uint64) + np.uint64(1)
        self.sums = [assignments.tag_pages(numbers**power) for power in range(3)]
        self.page_sums = [matrix.T.tocsr() for matrix in self.sums]
        self.cells = self.sums[0].sign()
        self.page_cells = self.page_sums[0].sign()

    def corroborate(self, rows: slice) -> np.ndarray:
        near = [(matrix[rows] @ self.page_cells).data for matrix in self.sums]
        far = [(self.cells[rows] @ matrix).data for matrix in self.page_sums]
        return (near[0] * near[2] != near[1] ** 2) & (far[0] * far[2] != far[1] ** 2)
