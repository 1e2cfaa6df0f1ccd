"""Shortlists the people whom a member might befriend, and measures each of them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.members import Members
from recommender.core.products import row_products
from recommender.core.profiles import Profiles
from recommender.core.ranking import Shortlist, relative
from recommender.core.sparse import (
    binary,
    entry_rows,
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
from recommender.core.thesis import ThesisRule

SHORTLIST = 100
FRONTIER = 300  # How many users a walk goes on from.
KINDRED = 30  # How many of the most alike users lend their friends.

# The signals, with the weights for a site too small to fit its own.
WEIGHTS = {
    "thesis_score": 2.0,
    "thesis_tag_similarity": 0.0,
    "thesis_interest": 0.2,
    "shared_pages": 0.1,
    "shared_tags": 0.0,
    "page_cosine": 0.3,
    "tag_cosine": 1.0,
    "host_cosine": 0.2,
    "word_cosine": 0.2,
    "likeness": 0.6,
    "relative_tag_cosine": 0.1,
    "adamic_adar": 0.4,
    "resource_allocation": 2.5,
    "relative_resource_allocation": 0.3,
    "three_steps": 2.8,
    "relative_three_steps": 1.1,
    "four_steps": 1.1,
    "mutual_share_of_both": 0.0,
    "mutual_share_of_theirs": 1.5,
    "friends_of_kindred": 1.2,
    "walk_from_kindred": 1.2,
    "longer_walk_from_kindred": 2.7,
    "longest_walk_from_kindred": 1.0,
    "kindred_share_of_their_friends": 0.4,
    "likeness_to_their_friends": 1.4,
    "page_cosine_to_their_friends": 0.0,
    "their_friends_with_my_pages": 0.2,
    "their_friends": 0.0,
    "they_have_no_friends": 0.0,
    "their_pages": 0.0,
    "their_tags": 0.0,
    "their_typicality": 0.0,
    "their_clustering": 0.0,
    "my_friends": 0.0,
    "my_pages": 0.0,
}


class FriendCandidates(NamedTuple):
    shortlist: Shortlist
    signals: np.ndarray
    kindred: csr_array  # Members by users: those who bookmark most like them.
    second_circle: csr_array  # Members by users: their friends' friends.


class FriendSignals:
    def __init__(self, profiles: Profiles, thesis: ThesisRule, friends: csr_array) -> None:
        self._thesis = thesis
        self._friends = friends
        self._degrees = degrees = row_sizes(friends).astype(np.float32)
        self._step = scale_rows(friends, inverse(degrees))
        roots = inverse(np.sqrt(degrees))
        self._even_step = scale_columns(scale_rows(friends, roots), roots)
        tags = profiles.tags.vectors
        self._about_users = {
            "their_friends": np.log1p(degrees),
            "they_have_no_friends": degrees == 0,
            "their_pages": np.log1p(row_sizes(profiles.pages.vectors)),
            "their_tags": np.log1p(row_sizes(tags)),
            "their_typicality": 10 * (tags @ tags.sum(axis=0)) / max(len(degrees), 1),
            "their_clustering": _triangles(friends) * inverse(degrees * (degrees - 1)),
        }

    def candidates(self, members: Members) -> FriendCandidates:
        cosines, thesis = members.cosines, self._thesis.affinities(members)
        mine, degrees = members.friends, self._degrees
        likeness = cosines.tags + 0.7 * np.sqrt(cosines.pages)
        walk = members.walk

        def onward(start: csr_array, step: csr_array) -> csr_array:
            return walk(top_per_row(start, FRONTIER), step)

        allocation = walk(mine, self._step)
        three_steps = onward(allocation, self._even_step)
        kindred = largest(likeness, KINDRED)
        kindred = with_data(kindred, kindred.data**3)
        kindred = scale_rows(kindred, inverse(kindred.sum(axis=1)))
        friends_of_kindred = walk(kindred, self._friends)
        from_kindred = walk(kindred, self._step)
        further_from_kindred = onward(from_kindred, self._step)

        # Each of these sources comes with a reason to give. The longer walk only reorders them.
        eligible = members.eligible_users
        promise = relative_sum(
            [
                (1.0, largest(likeness * eligible, FRONTIER)),
                (0.5, largest(thesis.score * eligible, KINDRED).sqrt()),
                (2.0, allocation.sqrt()),
                (1.0, three_steps.sqrt()),
                (0.7, friends_of_kindred.sqrt()),
            ]
        )
        promise = keep_entries(promise, eligible[entry_rows(promise), promise.indices])
        promise += relative_sum([(0.5, further_from_kindred.sqrt())]).multiply(binary(promise))
        shortlist = Shortlist.of(promise, SHORTLIST)

        def at(values: np.ndarray | csr_array) -> np.ndarray:
            if isinstance(values, np.ndarray):
                return np.take_along_axis(values, shortlist.columns, axis=1) * shortlist.filled
            return values_at(values, shortlist.columns) * shortlist.filled

        mutual = at(walk(mine, self._friends))
        my_degrees, their_degrees = row_sizes(mine)[:, None], degrees[shortlist.columns]
        # A mutual friend has two friends at least, even if one of the friendships is hidden.
        rarity = inverse(np.log(np.maximum(degrees, 2)))
        signals = {
            "thesis_score": np.sqrt(at(thesis.score)),
            "thesis_tag_similarity": at(thesis.tag_similarity),
            "thesis_interest": np.sqrt(at(thesis.interest)),
            "shared_pages": np.log1p(at(thesis.shared_pages)),
            "shared_tags": np.log1p(at(self._thesis.shared_tags(members))),
            "page_cosine": np.sqrt(at(cosines.pages)),
            "tag_cosine": at(cosines.tags),
            "host_cosine": at(cosines.hosts),
            "word_cosine": at(cosines.words),
            "likeness": relative(at(likeness)),
            "relative_tag_cosine": relative(at(cosines.tags)),
            "adamic_adar": np.log1p(at(walk(scale_columns(mine, rarity), self._friends))),
            "resource_allocation": np.sqrt(at(allocation)),
            "relative_resource_allocation": relative(at(allocation)),
            "three_steps": np.sqrt(at(three_steps)),
            "relative_three_steps": relative(at(three_steps)),
            "four_steps": np.sqrt(at(onward(three_steps, self._even_step))),
            "mutual_share_of_both": mutual / np.maximum(my_degrees + their_degrees - mutual, 1),
            "mutual_share_of_theirs": mutual * inverse(their_degrees),
            "friends_of_kindred": np.sqrt(at(friends_of_kindred)),
            "walk_from_kindred": np.sqrt(at(from_kindred)),
            "longer_walk_from_kindred": np.sqrt(at(further_from_kindred)),
            "longest_walk_from_kindred": np.sqrt(at(onward(further_from_kindred, self._step))),
            "kindred_share_of_their_friends": np.sqrt(
                at(friends_of_kindred) * inverse(their_degrees)
            ),
            "likeness_to_their_friends": self._mean_over_friends(likeness, shortlist),
            "page_cosine_to_their_friends": np.sqrt(
                self._mean_over_friends(cosines.pages, shortlist)
            ),
            "their_friends_with_my_pages": np.log1p(
                self._mean_over_friends(thesis.shared_pages > 0, shortlist) * their_degrees
            ),
            "my_friends": np.log1p(my_degrees),
            "my_pages": np.log1p(members.page_counts)[:, None],
            **{name: values[shortlist.columns] for name, values in self._about_users.items()},
        }
        stacked = shortlist.stack(signals, list(WEIGHTS))
        return FriendCandidates(shortlist, stacked, kindred, top_per_row(allocation, FRONTIER))

    def _mean_over_friends(self, values: np.ndarray, shortlist: Shortlist) -> np.ndarray:
        return row_products(values, self._step, shortlist.columns)


def _triangles(friends: csr_array) -> np.ndarray:
    """Twice the friendships among each user's friends."""
    blocks = (friends[start : start + 500] for start in range(0, friends.shape[0], 500))
    return np.concatenate(
        [[], *((block @ friends).multiply(block).sum(axis=1) for block in blocks)]
    )
