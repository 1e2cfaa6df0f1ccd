"""A stand-in for the thesis's study (4.3.1), whose videos and reference clusters are lost to us.

Topics are planted, so the right clusters are known.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recommender.core.community import Community, Post
from recommender.core.tags.public_tags import Clicks

PAGES, TOPICS, TAGS_PER_TOPIC, VOLUNTEERS = 406, 148, 7, 10
TRUE_TAGS, NOISY_TAGS = 4, 2
SNAPSHOTS, SEARCHES_PER_SNAPSHOT = 6, 50
# How often a searcher opens a result at random, and not one on the topic they had in mind.
CARELESSNESS = 0.1


class Study:
    def __init__(self, seed: int, *, noisy: bool) -> None:
        self._random = np.random.default_rng(seed)
        self._page_topics = self._random.integers(TOPICS, size=PAGES)
        true_tags = [self._tags_on(topic, TRUE_TAGS) for topic in self._page_topics]
        self._searchable = true_tags
        known = sorted({tag for tags in true_tags for tag in tags})
        self.posts = [
            Post(page % VOLUNTEERS, page, tags + (self._noise(known, tags[0]) if noisy else []))
            for page, tags in enumerate(true_tags)
        ]
        self.public = Community.of(self.posts)

    def _tags_on(self, topic: int, count: int) -> list[str]:
        popularity = 1 / np.arange(1, TAGS_PER_TOPIC + 1)
        ranks = self._random.choice(TAGS_PER_TOPIC, count, False, popularity / popularity.sum())
        return [f"{topic}-{rank}" for rank in ranks]

    def _noise(self, known: Sequence[str], true_tag: str) -> list[str]:
        unrelated = [tag for tag in known if topic_of(tag) != topic_of(true_tag)]
        return [unrelated[i] for i in self._random.choice(len(unrelated), NOISY_TAGS, False)]

    def snapshots(self) -> Iterator[list[Clicks]]:
        """The clicks so far: none, then after each 50 searches by every volunteer."""
        results = defaultdict(list)
        for post in self.posts:
            for tag in post.tags:
                results[tag].append(post.page)
        clicks: Counter[tuple[int, str, int]] = Counter()
        for _ in range(SNAPSHOTS):
            yield [(*click, count) for click, count in clicks.items()]
            for user in [*range(VOLUNTEERS)] * SEARCHES_PER_SNAPSHOT:
                page = self._random.integers(PAGES)
                query = self._random.permutation(self._searchable[page])[
                    : self._random.integers(1, 3)
                ]
                found = sorted({result for tag in query for result in results[tag]})
                if self._random.random() >= CARELESSNESS:
                    found = [p for p in found if self._page_topics[p] == self._page_topics[page]]
                opened = int(self._random.choice(found))
                clicks.update((user, str(tag), opened) for tag in query if opened in results[tag])


def topic_of(tag: str) -> int:
    return int(tag.partition("-")[0])


class Quality(NamedTuple):
    micro_precision: float
    micro_recall: float
    macro_precision: float
    macro_recall: float
    meaningful: float


def quality(clusters: np.ndarray, topics: np.ndarray) -> Quality:
    """Eqs. 4.1 to 4.3: each cluster against the topic that holds most of its tags.

    A lone tag is trivially on its own topic and suggests nothing, so Eq. 4.3 is averaged over
    clusters of two or more.
    """
    overlap = np.zeros((clusters.max() + 1, topics.max() + 1))
    np.add.at(overlap, (clusters, topics), 1)
    overlap = overlap[overlap.any(axis=1)]
    right, sizes = overlap.max(axis=1), overlap.sum(axis=1)
    wanted = overlap.sum(axis=0)[overlap.argmax(axis=1)]
    return Quality(
        micro_precision=right.sum() / sizes.sum(),
        micro_recall=right.sum() / wanted.sum(),
        macro_precision=(right / sizes).mean(),
        macro_recall=(right / wanted).mean(),
        meaningful=(right / sizes)[sizes > 1].sum() / max(1, (sizes > 1).sum()),
    )
