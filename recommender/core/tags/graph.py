"""RATC's tag graph (thesis, 4.2.3): cosines between the rows of the tag-page matrix W."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from recommender.core.products import product_blocks
from recommender.core.sparse import entry_rows, keep_entries, per_entry, top_per_row, unit_rows

NEIGHBOURS = 50
MOST_LINKS = 80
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

    A link counts for an established tag only if it has two witnesses.
    """
    if not len(assignments.tags):
        return TagGraph(csr_array((0, 0)), csr_array((0, 0)))
    weights = assignments.fair_weights()
    unit = unit_rows(weights + clicks.fair_weights() * (weights > 0))
    page_units = unit.T.tocsr()
    witnesses = _Witnesses(assignments)
    little_used = assignments.accounts_per_tag() < ESTABLISHED_ACCOUNTS
    trusted: list[csr_array] = []
    offered: list[csr_array] = []
    for rows in product_blocks(unit, page_units):
        cosines = unit[rows] @ page_units
        sound = witnesses.vouch_for(cosines, rows)
        from_small = per_entry(little_used[rows], cosines)
        both_small = from_small & little_used[cosines.indices]
        no_loop = cosines.indices != entry_rows(cosines) + rows.start
        for blocks, wanted in ((trusted, sound | both_small), (offered, sound | from_small)):
            blocks.append(top_per_row(keep_entries(cosines, wanted & no_loop), NEIGHBOURS))
    return TagGraph(
        _without_hubs(sparse.vstack(trusted, format="csr")), sparse.vstack(offered, format="csr")
    )


def _without_hubs(links: csr_array) -> csr_array:
    """Made symmetric, with a bound on each tag's links.

    A very common tag is the nearest of thousands. Flow through it would cost the square of that
    number, and would melt them all into one cluster.
    """
    kept = top_per_row(links.maximum(links.T).tocsr(), MOST_LINKS)
    return kept.minimum(kept.T).tocsr()


class _Witnesses:
    """Two accounts witness a link if each put both tags on a bookmark, or if one page got each
    tag from two accounts. Either way, the link would be there without any one account.
    """

    def __init__(self, assignments: Assignments) -> None:
        keys = assignments.users.astype(np.int64) << 32 | assignments.pages
        keys, posts = np.unique(keys, return_inverse=True)
        ones = np.ones(len(posts), np.uint64)
        shape = assignments.shape[0], len(keys)
        self.tag_posts = csr_array((ones, (assignments.tags, posts.astype(np.int32))), shape=shape)
        self.post_tags = self.tag_posts.T.tocsr()
        self.post_accounts = (keys >> 32).astype(np.uint64) + np.uint64(1)
        self.agreed = (assignments.counts() > 1).astype(np.float32)
        self.page_agreed = self.agreed.T.tocsr()

    def vouch_for(self, cosines: csr_array, rows: slice) -> np.ndarray:
        """Which of the stored values of these rows' cosines have two witnesses."""
        witnessed = self._by_two_accounts(rows) + self.agreed[rows] @ self.page_agreed
        places = np.arange(1.0, cosines.nnz + 1)
        numbered = csr_array((places, cosines.indices, cosines.indptr), shape=cosines.shape)
        sound = np.zeros(cosines.nnz, bool)
        sound[(numbered * (witnessed > 0)).data.astype(np.intp) - 1] = True
        return sound

    def _by_two_accounts(self, rows: slice) -> csr_array:
        """The numbers x of n accounts are all one exactly when n·Σx² = (Σx)².

        Each of these sums is a sparse product with the same pattern, so their values line up.
        """
        block = self.tag_posts[rows]
        accounts, sums = self.post_accounts[block.indices], []
        for power in range(3):
            block.data = accounts**power
            sums.append(block @ self.post_tags)
        return keep_entries(sums[0], sums[0].data * sums[2].data != sums[1].data ** 2)
