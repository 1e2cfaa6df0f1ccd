"""The published tag recommenders that ours is measured against."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.special import softmax

from recommender.core.tags.links import TaggedLink

DECAY = 0.5
DAMPING = 0.7
FOLKRANK_ROUNDS = 10


def best(scores: Mapping[str, float], count: int) -> list[str]:
    return sorted(scores, key=lambda tag: (-scores[tag], tag))[:count]


def most_used(posts: Iterable[TaggedLink]) -> dict[str, float]:
    return dict(Counter(tag for post in posts for tag in post.tags))


def base_level(posts: Sequence[TaggedLink]) -> dict[str, float]:
    """Base-Level Learning: ln Σ age^-0.5 over a tag's uses, in seconds before the latest post."""
    latest = max((post.time for post in posts), default=0)
    sums: dict[str, float] = {}
    for post in posts:
        for tag in post.tags:
            sums[tag] = sums.get(tag, 0) + (latest - post.time + 1) ** -DECAY
    return dict(zip(sums, np.log(list(sums.values())).tolist(), strict=True))


def mixed(own: Mapping[str, float], page: Mapping[str, float]) -> dict[str, float]:
    """Equal parts of a member's scores and a page's, each normalised by softmax."""
    scores: dict[str, float] = {}
    for part in filter(None, (own, page)):
        for tag, share in zip(part, softmax(list(part.values())), strict=True):
            scores[tag] = scores.get(tag, 0) + share / 2
    return scores


class FolkRank:
    """PageRank on the user-tag-page graph that prefers a user and a page, less the plain rank."""

    def __init__(self, libraries: Sequence[Sequence[TaggedLink]]) -> None:
        posts = [(user, post) for user, library in enumerate(libraries) for post in library]
        self.tags = sorted({tag for _, post in posts for tag in post.tags})
        tag_nodes = {tag: node for node, tag in enumerate(self.tags)}
        self.users = range(len(self.tags), len(self.tags) + len(libraries))
        pages = dict.fromkeys(post.page for _, post in posts)
        self.pages = {page: node for node, page in enumerate(pages, self.users.stop)}
        triples = np.array(
            [
                (tag_nodes[tag], self.users[user], self.pages[post.page])
                for user, post in posts
                for tag in post.tags
            ]
        )
        self.size = self.users.stop + len(self.pages)
        ends = (triples.ravel(), np.roll(triples, 1, axis=1).ravel())
        links = sparse.csr_array((np.ones(triples.size), ends), shape=(self.size, self.size))
        links = links + links.T
        self.steps = (links @ sparse.diags_array(1 / np.maximum(links.sum(axis=0), 1))).tocsr()
        self.plain = self._walk(np.ones(self.size))

    def suggest(self, user: int, page: int, count: int) -> list[str]:
        preference = np.ones(self.size)
        preference[self.users[user]] += len(self.users)
        if page in self.pages:
            preference[self.pages[page]] += len(self.pages)
        gain = (self._walk(preference) - self.plain)[: len(self.tags)]
        return [self.tags[tag] for tag in np.argsort(-gain, kind="stable")[:count]]

    def _walk(self, preference: np.ndarray) -> np.ndarray:
        weights = preference = preference / preference.sum()
        for _ in range(FOLKRANK_ROUNDS):
            weights = DAMPING * (self.steps @ weights) + (1 - DAMPING) * preference
        return weights
