"""The members who get suggestions, described in the public community's own columns.

This is the one door through which private data reaches a ranker: it fills a member's own row
here, and never the community that everybody is compared with.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.profiles import Profiles
from recommender.core.sparse import binary, counts, keep_entries, row_sizes, with_data
from recommender.core.vocabulary import UNKNOWN, Vocabulary

HALF_LIFE = 2 * 365 * 86_400
FAINTEST = 0.1  # What the oldest post still weighs.
POSTS_PER_TOPIC = 3  # A chosen topic weighs as much as this many posts with its tags.
BATCH_CELLS = 2_000_000


class Wishes(NamedTuple):
    """What a member has told the site, beyond their bookmarks."""

    topics: Collection[str] = ()
    dismissed_pages: Collection[int] = ()
    dismissed_users: Collection[int] = ()
    settled_users: Collection[int] = ()  # Already followed, asked or blocked.


class Cosines(NamedTuple):
    """Members by users; 0 for a member and themself."""

    pages: np.ndarray
    tags: np.ndarray
    hosts: np.ndarray
    words: np.ndarray


@dataclass(frozen=True, eq=False)
class Members:
    profiles: Profiles
    own: Community  # The members' posts and friendships, private ones included.
    own_rows: np.ndarray
    wishes: Mapping[int, Wishes] = field(default_factory=dict)  # By user id.
    unlisted: Collection[int] = ()  # Users who are suggested to nobody.

    def __len__(self) -> int:
        return len(self.own_rows)

    def batches(self) -> Iterator["Members"]:
        """Few enough members at a time for a members-by-users array to stay small."""
        size = min(256, max(1, BATCH_CELLS // max(len(self.public.users), 1)))
        for start in range(0, len(self), size):
            yield replace(self, own_rows=self.own_rows[start : start + size])

    @property
    def public(self) -> Community:
        return self.profiles.public

    @cached_property
    def ids(self) -> list[int]:
        return [self.own.users.keys[row] for row in self.own_rows]

    @cached_property
    def _rows(self) -> np.ndarray:
        return self.public.users.rows(self.ids)

    @cached_property
    def selves(self) -> tuple[np.ndarray, np.ndarray]:
        """Where a members-by-users array compares a member with themself."""
        known = np.flatnonzero(self._rows != UNKNOWN)
        return known, self._rows[known]

    @cached_property
    def posts(self) -> csr_array:
        """Members by own posts: 1 for the latest, and less as they age.

        Age counts from the member's latest post, so that an old imported library still works.
        """
        posts = self.own.user_posts[self.own_rows]
        times = self.own.post_times[posts.indices]
        latest = [each.max(initial=0) for each in np.split(times, posts.indptr[1:-1])]
        ages = np.repeat(latest, row_sizes(posts)) - times
        return with_data(posts, FAINTEST + (1 - FAINTEST) * 0.5 ** (ages / HALF_LIFE))

    @cached_property
    def page_counts(self) -> np.ndarray:
        return row_sizes(self.posts)

    @cached_property
    def pages(self) -> csr_array:
        return binary(self.page_interests)

    @cached_property
    def tags(self) -> csr_array:
        return _translate(self.own.user_tags[self.own_rows], self.own.tags, self.public.tags)

    @cached_property
    def tag_means(self) -> np.ndarray:
        """Mean uses of a tag, over all of a member's tags, also those that nobody else has."""
        tags = self.own.user_tags[self.own_rows]
        return tags.sum(axis=1) / np.maximum(row_sizes(tags), 1)

    @cached_property
    def friends(self) -> csr_array:
        return _translate(self.own.friends[self.own_rows], self.own.users, self.public.users)

    @cached_property
    def page_interests(self) -> csr_array:
        return self.pages_of(self.posts)

    @cached_property
    def tag_interests(self) -> csr_array:
        return self.tags_of(self.posts) + POSTS_PER_TOPIC * self._wished("topics", self.public.tags)

    @cached_property
    def host_interests(self) -> csr_array:
        return self.hosts_of(self.posts)

    @cached_property
    def word_interests(self) -> csr_array:
        return self.words_of(self.posts)

    @cached_property
    def dismissed_pages(self) -> csr_array:
        return self._wished("dismissed_pages", self.public.pages)

    @cached_property
    def dismissed_users(self) -> csr_array:
        return self._wished("dismissed_users", self.public.users)

    @cached_property
    def eligible_users(self) -> np.ndarray:
        settled = self._wished("settled_users", self.public.users)
        eligible = np.ones(settled.shape, bool)
        eligible[(self.friends + self.dismissed_users + settled).nonzero()] = False
        unlisted = self.public.users.rows(self.unlisted)
        eligible[:, unlisted[unlisted != UNKNOWN]] = False
        return eligible

    def walk(self, start: csr_array, step: csr_array) -> csr_array:
        """Members by users: where one more step leads, other than back to the member."""
        reached = start @ step
        return keep_entries(reached, reached.indices != np.repeat(self._rows, row_sizes(reached)))

    @cached_property
    def cosines(self) -> Cosines:
        cosines = Cosines(
            self.profiles.pages.cosines(self.page_interests),
            self.profiles.tags.cosines(self.tag_interests),
            self.profiles.hosts.cosines(self.host_interests),
            self.profiles.words.cosines(self.word_interests),
        )
        for each in cosines:
            each[self.selves] = 0
        return cosines

    def shared_pages(self, row: int, users: np.ndarray, limit: int) -> list[list[int]]:
        """For each user, the ids of the most telling pages that one member has too."""
        found = self.profiles.pages.overlap.strongest(self.page_interests, row, users, limit)
        return [[self.public.pages.keys[page] for page in pages] for pages in found]

    def shared_tags(self, row: int, users: np.ndarray, limit: int) -> list[list[str]]:
        found = self.profiles.tags.overlap.strongest(self._tag_vectors, row, users, limit)
        return [[self.public.tags.keys[tag] for tag in tags] for tags in found]

    @cached_property
    def _tag_vectors(self) -> csr_array:
        return self.profiles.tags.embed(self.tag_interests)

    def pages_of(self, posts: csr_array) -> csr_array:
        cells = posts.data, self.own.post_pages[posts.indices], posts.indptr
        pages = csr_array(cells, shape=(posts.shape[0], len(self.own.pages)), copy=True)
        return _translate(pages, self.own.pages, self.public.pages)

    def tags_of(self, posts: csr_array) -> csr_array:
        return _translate(posts @ self.own.post_tags, self.own.tags, self.public.tags)

    def hosts_of(self, posts: csr_array) -> csr_array:
        return _translate(posts @ self.own.post_hosts, self.own.hosts, self.public.hosts)

    def words_of(self, posts: csr_array) -> csr_array:
        return _translate(posts @ self.own.post_words, self.own.words, self.public.words)

    def _wished(self, wish: str, vocabulary: Vocabulary) -> csr_array:
        cells = [
            (row, vocabulary.row(key))
            for row, user in enumerate(self.ids)
            for key in getattr(self.wishes.get(user, Wishes()), wish)
            if key in vocabulary
        ]
        rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
        return binary(counts(rows, columns, (len(self), len(vocabulary))))


def _translate(matrix: csr_array, source: Vocabulary, target: Vocabulary) -> csr_array:
    """The same values under the target's columns, without those that it does not know."""
    if source is target:
        matrix.sum_duplicates()
        return matrix
    cells = matrix.tocoo()
    columns = target.rows(source.keys[column] for column in cells.col.tolist())
    known = columns != UNKNOWN
    shape = matrix.shape[0], len(target)
    return csr_array((cells.data[known], (cells.row[known], columns[known])), shape=shape)
