"""Who saved what, with which tags, and who is friends with whom, as sparse matrices.

A post is one member's bookmark of one page. Matrices are named rows first: `user_tags` has a
row for each user and a column for each tag. All are float32 CSR.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.sparse import binary, counts
from recommender.core.vocabulary import Vocabulary


class Post(NamedTuple):
    user: int
    page: int
    tags: Sequence[str] = ()
    time: float = 0.0  # Seconds since 1970; 0 when unknown.
    host: str = ""
    words: Sequence[str] = ()  # Of the title.


@dataclass(frozen=True, eq=False)
class Community:
    users: Vocabulary[int]
    pages: Vocabulary[int]
    tags: Vocabulary[str]
    hosts: Vocabulary[str]
    words: Vocabulary[str]
    post_users: np.ndarray
    post_pages: np.ndarray
    post_times: np.ndarray
    post_tags: csr_array
    post_hosts: csr_array
    post_words: csr_array
    friends: csr_array  # Users by users, symmetric.

    @classmethod
    def of(
        cls,
        posts: Iterable[Post],
        friendships: Iterable[tuple[int, int]] = (),
        users: Iterable[int] = (),
    ) -> "Community":
        """Reads `posts` once. `users` take the first rows, whether or not they have posts.

        All other rows follow first appearance.
        """
        members, pages = Vocabulary(users), Vocabulary[int]()
        tags, hosts, words = _Labels(), _Labels(), _Labels()
        post_users, post_pages, post_times = array("i"), array("i"), array("d")
        for post in posts:
            post_users.append(members.add(post.user))
            post_pages.append(pages.add(post.page))
            post_times.append(post.time)
            tags.append(post.tags)
            hosts.append([post.host] if post.host else [])
            words.append(post.words)
        pairs = [(members.add(a), members.add(b)) for a, b in friendships if a != b]
        return cls(
            users=members,
            pages=pages,
            tags=tags.vocabulary,
            hosts=hosts.vocabulary,
            words=words.vocabulary,
            post_users=np.array(post_users, np.int32),
            post_pages=np.array(post_pages, np.int32),
            post_times=np.array(post_times, np.float64),
            post_tags=tags.matrix(),
            post_hosts=hosts.matrix(),
            post_words=words.matrix(),
            friends=_symmetric(np.array(pairs, np.int32).reshape(-1, 2), len(members)),
        )

    def __len__(self) -> int:
        return len(self.post_users)

    def with_posts(self, keep: np.ndarray) -> "Community":
        """Only the posts that a mask or an index array picks. The vocabularies stay."""
        return replace(
            self,
            post_users=self.post_users[keep],
            post_pages=self.post_pages[keep],
            post_times=self.post_times[keep],
            post_tags=self.post_tags[keep],
            post_hosts=self.post_hosts[keep],
            post_words=self.post_words[keep],
        )

    def with_friendships(self, pairs: np.ndarray) -> "Community":
        return replace(self, friends=_symmetric(pairs, len(self.users)))

    @cached_property
    def friendships(self) -> np.ndarray:
        """Each friendship once, as a pair of user rows."""
        pairs = np.column_stack(self.friends.nonzero())
        return pairs[pairs[:, 0] < pairs[:, 1]]

    @cached_property
    def user_posts(self) -> csr_array:
        return counts(self.post_users, np.arange(len(self)), (len(self.users), len(self)))

    @cached_property
    def page_posts(self) -> csr_array:
        return counts(self.post_pages, np.arange(len(self)), (len(self.pages), len(self)))

    @cached_property
    def user_pages(self) -> csr_array:
        return binary(counts(self.post_users, self.post_pages, (len(self.users), len(self.pages))))

    @cached_property
    def user_tags(self) -> csr_array:
        """How often each user assigned each tag."""
        return self.user_posts @ self.post_tags

    @cached_property
    def page_tags(self) -> csr_array:
        """How many users gave each page each tag."""
        return self.page_posts @ self.post_tags


class _Labels:
    """Builds a posts-by-labels matrix a row at a time."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary[str]()
        self._columns, self._starts = array("i"), array("i", [0])

    def append(self, labels: Iterable[str]) -> None:
        self._columns.extend(map(self.vocabulary.add, labels))
        self._starts.append(len(self._columns))

    def matrix(self) -> csr_array:
        cells = np.ones(len(self._columns), np.float32), self._columns, self._starts
        matrix = csr_array(cells, shape=(len(self._starts) - 1, len(self.vocabulary)))
        matrix.sum_duplicates()
        return binary(matrix)


def _symmetric(pairs: np.ndarray, size: int) -> csr_array:
    return binary(counts(pairs.ravel(), pairs[:, ::-1].ravel(), (size, size)))
