"""Shortlists the pages that a member might save, and measures each of them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.durao import preferred_tags
from recommender.core.factors import Factors
from recommender.core.members import Members
from recommender.core.page_content import PageContent, Resemblance
from recommender.core.products import row_products
from recommender.core.profiles import Profiles
from recommender.core.ranking import Shortlist, relative
from recommender.core.sparse import (
    binary,
    column_sizes,
    inverse,
    keep_entries,
    largest,
    relative_sum,
    row_sizes,
    scale_columns,
    scale_rows,
    top_per_row,
    values_at,
    with_data,
)

SHORTLIST = 150
PAGES_PER_SAVER = 1000  # A huge library lends only its most widely saved pages.

# The signals, with the weights for a site too small to fit its own.
WEIGHTS = {
    "page_neighbours": 1.7,
    "relative_page_neighbours": 0.0,
    "tag_neighbours": 0.1,
    "item_neighbours": 1.4,
    "relative_item_neighbours": 0.5,
    "random_walk": 2.2,
    "relative_random_walk": 0.4,
    "friends": 1.7,
    "alike_friends": 0.1,
    "friends_of_friends": 1.2,
    "factors": 0.0,
    "relative_factors": 0.0,
    "tag_cosine": 1.0,
    "relative_tag_cosine": 0.2,
    "known_tags": 0.0,
    "rare_tags": 1.7,
    "tag_walk": 0.9,
    "preferred_tag": 0.1,
    "word_cosine": 3.0,
    "host_cosine": 0.5,
    "nearest_post": 1.3,
    "all_posts": 0.1,
    "savers": 0.1,
    "one_saver": 0.0,
    "tag_count": 0.0,
    "savers_activity": 0.0,
    "savers_conformity": 0.0,
    "my_pages": 0.0,
    "my_friends": 0.0,
}

# What each source of candidates counts for in drawing up the shortlist.
SOURCES = {
    "page_neighbours": 1.0,
    "random_walk": 1.0,
    "item_neighbours": 0.5,
    "friends": 0.5,
    "tag_neighbours": 0.3,
    "friends_of_friends": 0.2,
    "tags": 0.7,
    "words": 0.3,
}


class PageCandidates(NamedTuple):
    shortlist: Shortlist
    signals: np.ndarray
    resemblance: Resemblance


class PageSignals:
    def __init__(self, profiles: Profiles) -> None:
        public = profiles.public
        saved = public.user_pages
        self.content = content = PageContent(public)
        self.page_users = saved.T.tocsr()
        savers = column_sizes(saved).astype(np.float32)
        self._walk_damping, self._cosine_damping = inverse(savers), inverse(np.sqrt(savers))
        self._activity = activity = row_sizes(saved).astype(np.float32)
        self._lent = binary(top_per_row(scale_columns(saved, savers), PAGES_PER_SAVER))
        self._friend_step = scale_rows(public.friends, inverse(row_sizes(public.friends)))
        self._factors = Factors(saved)
        self._tag_pages = _best_pages(content.tags.vectors, savers, 60)
        self._word_pages = _best_pages(content.words.vectors, savers, 30)
        tags = content.tag_uses
        self._tag_shares = scale_rows(tags, inverse(tags.sum(axis=1)))
        self._rare_tags = scale_columns(binary(tags), inverse(column_sizes(tags)))
        self._tag_step = scale_columns(tags, inverse(tags.sum(axis=0)))
        conformity = (saved @ (savers > 1)) * inverse(activity)
        self._about_pages = {
            "savers": np.log(np.maximum(savers, 1)),
            "one_saver": savers == 1,
            "tag_count": np.log1p(row_sizes(tags)),
            "savers_activity": (self.page_users @ np.log1p(activity)) * inverse(savers),
            "savers_conformity": (self.page_users @ conformity) * inverse(savers),
        }

    def candidates(self, members: Members) -> PageCandidates:
        content = self.content
        tags = content.tags.embed(members.tag_interests)
        words = content.words.embed(members.word_interests)
        hosts = content.hosts.embed(members.host_interests)
        votes = {name: users @ self._lent for name, users in self._neighbours(members).items()}
        votes["item_neighbours"] = scale_columns(votes["item_neighbours"], self._cosine_damping)
        votes["tags"] = top_per_row(tags, 30) @ self._tag_pages
        votes["words"] = top_per_row(words, 30) @ self._word_pages
        shortlist = _shortlist(votes, binary(members.pages + members.dismissed_pages))
        pages = shortlist.columns

        def voted(source: str) -> np.ndarray:
            return values_at(votes[source], pages) * shortlist.filled

        def matched(mine: csr_array, theirs: csr_array) -> np.ndarray:
            return row_products(mine, theirs, pages) * shortlist.filled

        by_pages, by_items, by_walk = map(
            voted, ("page_neighbours", "item_neighbours", "random_walk")
        )
        tag_cosine = matched(tags, content.tags.vectors)
        factors = self._factors.scores(members.page_interests, pages) * shortlist.filled
        resemblance = content.resemblance(members, pages)
        signals = {
            "page_neighbours": np.sqrt(by_pages),
            "relative_page_neighbours": relative(by_pages),
            "tag_neighbours": np.sqrt(voted("tag_neighbours")),
            "item_neighbours": np.log1p(by_items),
            "relative_item_neighbours": relative(by_items),
            "random_walk": np.sqrt(by_walk),
            "relative_random_walk": relative(by_walk),
            "friends": np.sqrt(voted("friends")),
            "alike_friends": np.sqrt(voted("alike_friends")),
            "friends_of_friends": np.sqrt(voted("friends_of_friends")),
            "factors": np.sqrt(factors),
            "relative_factors": relative(factors),
            "tag_cosine": tag_cosine,
            "relative_tag_cosine": relative(tag_cosine),
            "known_tags": matched(binary(tags), self._tag_shares),
            "rare_tags": np.log1p(np.sqrt(matched(members.tag_interests, self._rare_tags))),
            "tag_walk": np.sqrt(relative(matched(members.tag_interests, self._tag_step))),
            "preferred_tag": matched(preferred_tags(members.tag_interests), self._tag_shares) > 0,
            "word_cosine": matched(words, content.words.vectors),
            "host_cosine": matched(hosts, content.hosts.vectors),
            "nearest_post": resemblance.cosine,
            "all_posts": np.log1p(resemblance.overall),
            "my_pages": np.log1p(members.page_counts)[:, None],
            "my_friends": np.log1p(row_sizes(members.friends))[:, None],
            **{name: values[pages] for name, values in self._about_pages.items()},
        }
        return PageCandidates(shortlist, shortlist.stack(signals, list(WEIGHTS)), resemblance)

    def _neighbours(self, members: Members) -> dict[str, csr_array]:
        """Members by users: whose pages count, and how much, by each way of being near."""

        def co_savers(damping: np.ndarray) -> csr_array:
            start = scale_columns(members.page_interests, damping)
            return members.walk(start, self.page_users)

        by_tags = largest(members.cosines.tags, 50)
        # Each page of a small library says more about its owner than each of a large one.
        choosiness = inverse(self._activity + 5)
        friends, walked = members.friends, co_savers(self._walk_damping)
        second_circle = members.walk(friends, self._friend_step)
        return {
            "page_neighbours": largest(members.cosines.pages, 100),
            "tag_neighbours": with_data(by_tags, by_tags.data**2),
            "item_neighbours": top_per_row(co_savers(self._cosine_damping), 200),
            "random_walk": top_per_row(scale_columns(walked, inverse(self._activity)), 200),
            "friends": scale_columns(friends, choosiness),
            "alike_friends": with_data(friends, members.cosines.tags[friends.nonzero()]),
            "friends_of_friends": top_per_row(scale_columns(second_circle, choosiness), 50),
        }


def _best_pages(vectors: csr_array, savers: np.ndarray, limit: int) -> csr_array:
    """Labels by pages: the pages that stand best for each label."""
    return top_per_row(scale_rows(vectors, np.sqrt(savers)).T.tocsr(), limit)


def _shortlist(votes: dict[str, csr_array], unwanted: csr_array) -> Shortlist:
    parts = [(weight, votes[source]) for source, weight in SOURCES.items()]
    promise = relative_sum([*parts, (-2 * sum(SOURCES.values()), unwanted)])
    return Shortlist.of(keep_entries(promise, promise.data > 0), SHORTLIST)
