"""Hides part of a community, to fit a ranker or to test one on finding it again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.core.community import Community
from recommender.core.sparse import column_sizes, row_sizes, scale_columns


class Holdout(NamedTuple):
    known: Community
    hidden: csr_array  # Users by users, or users by pages.
    users: np.ndarray  # The rows of those who have something to find.


Hide = Callable[[Community, float, np.random.Generator], Holdout]


def hide_friendships(community: Community, share: float, random: np.random.Generator) -> Holdout:
    hide = random.random(len(community.friendships)) < share
    return _without_friendships(community, hide, np.ones(len(community.users), bool))


def hide_newcomers(community: Community, share: float, random: np.random.Generator) -> Holdout:
    """Hides all the friendships of some users."""
    newcomers = random.random(len(community.users)) < share
    return _without_friendships(community, newcomers[community.friendships].any(axis=1), newcomers)


def hide_posts(community: Community, share: float, random: np.random.Generator) -> Holdout:
    """Only the pages that somebody still has are there to be found."""
    hide = random.random(len(community)) < share
    known = community.with_posts(~hide)
    still_saved = column_sizes(known.user_pages) > 0
    hidden = scale_columns(community.with_posts(hide).user_pages, still_saved)
    hidden.eliminate_zeros()
    seekers = (row_sizes(hidden) > 0) & (row_sizes(known.user_pages) > 0)
    return Holdout(known, hidden, np.flatnonzero(seekers))


def _without_friendships(community: Community, hide: np.ndarray, seekers: np.ndarray) -> Holdout:
    hidden = community.with_friendships(community.friendships[hide]).friends
    known = community.with_friendships(community.friendships[~hide])
    return Holdout(known, hidden, np.flatnonzero(seekers & (row_sizes(hidden) > 0)))
