"""What the public bookmarks of a site know about tags."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from recommender.core.community import Community
from recommender.core.sparse import binary, entry_rows, row_sizes
from recommender.core.tags.graph import Assignments, tag_graph
from recommender.core.tags.markov import markov_clusters
from recommender.core.tags.spelling import spelling_key
from recommender.core.vocabulary import UNKNOWN, Vocabulary

STORED_NEIGHBOURS = 24
CLUSTER_BOOST = 2

# User, tag, page, and how many.
Clicks = tuple[int, str, int, int]


class Usage(NamedTuple):
    accounts: int = 0
    pages: int = 0
    uses: int = 0
    # How often another saver of one of the tag's pages could have chosen it too.
    chances: int = 0
    # Its share of each account's assignments, summed: popularity with one vote an account.
    votes: float = 0


class Neighbour(NamedTuple):
    name: str
    cosine: float
    same_cluster: bool


class PublicTags(Protocol):
    def neighbours(self, keys: Collection[str]) -> dict[str, Sequence[Neighbour]]:
        """By name, for the tags that have one of these spelling keys. Nearest first."""

    def usage(self, names: Collection[str]) -> dict[str, Usage]:
        """For those of the names that are public tags."""


class Clustering:
    """RATC, from assignments and clicks to clusters. Tags are numbered in order of name."""

    def __init__(self, public: Community, clicks: Iterable[Clicks] = ()) -> None:
        used = np.unique(public.post_tags.indices)
        self.names = Vocabulary(sorted(public.tags.keys[tag] for tag in used))
        posts = entry_rows(public.post_tags)
        self.assignments = Assignments(
            users=public.post_users[posts],
            tags=self.names.rows(public.tags)[public.post_tags.indices],
            pages=public.post_pages[posts],
            shape=(len(self.names), len(public.pages)),
        )
        self.clicks = self._numbered(clicks, public.pages)
        self.graph = tag_graph(self.assignments, self.clicks)
        self.clusters = markov_clusters(self.graph.trusted)
        self._usage = _usage_columns(self.assignments, np.bincount(public.post_pages, minlength=1))
        self._remembered_neighbours = lru_cache(maxsize=5000)(self._neighbours_of)

    def _numbered(self, clicks: Iterable[Clicks], pages: Vocabulary[int]) -> Assignments:
        users = Vocabulary[int]()
        rows = [(users.add(u), self.names.row(tag), pages.row(p), n) for u, tag, p, n in clicks]
        known = np.array([row for row in rows if UNKNOWN not in row], np.int32).reshape(-1, 4)
        each = np.repeat(known, known[:, 3], axis=0)
        return Assignments(each[:, 0], each[:, 1], each[:, 2], self.assignments.shape)

    def __iter__(self) -> Iterator[tuple[str, int, Usage, list[Neighbour]]]:
        for tag, name in enumerate(self.names):
            yield name, int(self.clusters[tag]), self._usage_of(tag), self._neighbours_of(tag)

    def neighbours(self, keys: Collection[str]) -> dict[str, Sequence[Neighbour]]:
        found = (tag for key in keys for tag in self._by_spelling.get(key, ()))
        return {self.names.keys[tag]: self._remembered_neighbours(tag) for tag in found}

    def usage(self, names: Collection[str]) -> dict[str, Usage]:
        return {name: self._usage_of(self.names.row(name)) for name in names if name in self.names}

    def _usage_of(self, tag: int) -> Usage:
        return Usage._make([column[tag] for column in self._usage])

    def _neighbours_of(self, tag: int) -> list[Neighbour]:
        links = self.graph.offered
        span = slice(links.indptr[tag], links.indptr[tag + 1])
        others, cosines = links.indices[span], links.data[span].astype(float).round(4)
        mates = self.clusters[others] == self.clusters[tag]
        best = np.lexsort((others, -(1 + (CLUSTER_BOOST - 1) * mates) * cosines))
        best = best[:STORED_NEIGHBOURS]
        names = [self.names.keys[other] for other in others[best].tolist()]
        return list(map(Neighbour, names, cosines[best].tolist(), mates[best].tolist()))

    @cached_property
    def _by_spelling(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for tag, name in enumerate(self.names):
            found[spelling_key(name)].append(tag)
        return found


def _usage_columns(assignments: Assignments, savers: np.ndarray) -> list[list[float]]:
    tags, size = assignments.tags, assignments.shape[0]
    cells = binary(assignments.counts())
    chances = np.bincount(entry_rows(cells), savers[cells.indices] - 1, size).astype(int)
    votes = np.bincount(tags, 1 / np.bincount(assignments.users)[assignments.users], size)
    uses = np.bincount(tags, minlength=size)
    columns = assignments.accounts_per_tag(), row_sizes(cells), uses, chances, votes.round(4)
    return [column.tolist() for column in columns]


NO_PUBLIC_TAGS = Clustering(Community.of([]))
