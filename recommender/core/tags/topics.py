"""Clusters as people see them: a few named tags each, and the clusters that lie near."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.sparse import columns_of, counts, top_per_row
from recommender.core.tags.graph import NEIGHBOURS, cosine_graph
from recommender.core.tags.habits import Habits
from recommender.core.tags.markov import markov_clusters
from recommender.core.tags.public_tags import Clustering

MOST_TOPICS = 48
SHOWN_TAGS = 12
# A topic is as big as its leading tags, so that a heap of rare ones does not lift it.
LEADING_TAGS = 3
OWN_TAGS = 400


class Topic(NamedTuple):
    """`tags` holds each name with its number of uses. `near` holds places in the list of topics."""

    tags: Sequence[tuple[str, int]]
    size: int
    near: Sequence[int]

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.tags]

    @property
    def uses(self) -> int:
        return sum(uses for _, uses in self.tags)


def public_topics(clustering: Clustering) -> list[Topic]:
    """Ranked by accounts, which no one account can raise by more than one."""
    uses = np.bincount(clustering.assignments.tags, minlength=len(clustering.names))
    weights = clustering.assignments.accounts_per_tag() + uses / (uses + 1)
    graph, clusters = clustering.graph.trusted, clustering.clusters
    return _topics(clustering.names.keys, uses, weights, graph, clusters)


def own_topics(habits: Habits) -> list[Topic]:
    """The same clustering on one library, with present interests ahead of old ones."""
    names = habits.library.vocabulary.keys
    interest = habits.recency["activation"] * np.log1p(habits.uses) ** 0.5
    numbers = habits.strongest(interest, OWN_TAGS)
    if not numbers:
        return []
    tag_posts = habits.library.post_tags[:, numbers].T.tocsr()
    graph = top_per_row(cosine_graph(tag_posts), NEIGHBOURS)
    chosen = [names[number] for number in numbers]
    return _topics(chosen, habits.uses[numbers], interest[numbers], graph, markov_clusters(graph))


def _topics(
    names: Sequence[str],
    uses: np.ndarray,
    weights: np.ndarray,
    graph: csr_array,
    clusters: np.ndarray,
) -> list[Topic]:
    by_weight = np.lexsort((-weights, clusters))
    groups = np.split(by_weight, np.flatnonzero(np.diff(clusters[by_weight])) + 1)
    groups = [group for group in groups if len(group) > 1]
    groups.sort(key=lambda group: (-weights[group[:LEADING_TAGS]].sum(), names[group[0]]))
    groups = groups[:MOST_TOPICS]
    if not groups:
        return []
    places = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    members = counts(places, np.concatenate(groups), (len(groups), len(names)))
    ties = (members @ graph @ members.T).toarray()
    np.fill_diagonal(ties, 0)
    nearest = top_per_row(csr_array(ties + ties.T), 2)
    return [
        Topic(
            tags=sorted(
                ((names[tag], int(uses[tag])) for tag in group[:SHOWN_TAGS]),
                key=lambda tag: (-tag[1], tag[0]),
            ),
            size=len(group),
            near=columns_of(nearest, place).tolist(),
        )
        for place, group in enumerate(groups)
    ]
