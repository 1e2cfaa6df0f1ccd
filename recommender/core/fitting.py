"""Fits the rankers to a site: hide some of what is public, and learn to find it again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recommender.core import friend_signals, page_signals
from recommender.core.community import Community
from recommender.core.friend_signals import FriendSignals
from recommender.core.holdout import Hide, Holdout, hide_friendships, hide_newcomers, hide_posts
from recommender.core.members import Members
from recommender.core.page_signals import PageSignals
from recommender.core.profiles import Profiles
from recommender.core.ranking import FEWEST_LISTS, Examples, Ranker
from recommender.core.sparse import row_sizes, values_at
from recommender.core.thesis import ThesisRule

HIDDEN_SHARE = 0.15
ENOUGH_LISTS = 2500
MOST_ROUNDS: dict[Hide, int] = {hide_friendships: 3, hide_newcomers: 8, hide_posts: 3}


class FriendRankers(NamedTuple):
    """Having friends changes which signals matter so much that each case has its own."""

    members: Ranker = Ranker(friend_signals.WEIGHTS)
    newcomers: Ranker = Ranker(friend_signals.WEIGHTS)


PAGE_RANKER = Ranker(page_signals.WEIGHTS)


def fit_friends(public: Community) -> FriendRankers:
    if len(public.users) < FEWEST_LISTS:
        return FriendRankers()
    profiles, thesis = Profiles(public), ThesisRule(public)
    members, newcomers = [], []
    for hide in hide_friendships, hide_newcomers:
        for holdout in _holdouts(public, hide):
            signals = FriendSignals(profiles, thesis, holdout.known.friends)
            for batch in Members(profiles, holdout.known, holdout.users).batches():
                examples = _examples(holdout, batch, signals)
                useful, alone = examples.useful, row_sizes(batch.friends) == 0
                members.append(examples.where(useful & ~alone))
                newcomers.append(examples.where(useful & alone))
    shipped = FriendRankers()
    return FriendRankers(shipped.members.fitted(members), shipped.newcomers.fitted(newcomers))


def fit_pages(public: Community) -> Ranker:
    if len(public.users) < FEWEST_LISTS:
        return PAGE_RANKER
    parts = []
    for holdout in _holdouts(public, hide_posts):
        profiles = Profiles(holdout.known)
        signals = PageSignals(profiles)
        for batch in Members(profiles, holdout.known, holdout.users).batches():
            examples = _examples(holdout, batch, signals)
            parts.append(examples.where(examples.useful))
    return PAGE_RANKER.fitted(parts)


def _holdouts(public: Community, hide: Hide) -> Iterator[Holdout]:
    # A fixed seed: the same public data always gives the same suggestions.
    random, wanted = np.random.default_rng(20_110), ENOUGH_LISTS
    for _ in range(MOST_ROUNDS[hide]):
        holdout = hide(public, HIDDEN_SHARE, random)
        users = np.sort(random.permutation(holdout.users)[:wanted])
        if len(users):
            yield holdout._replace(users=users)
        wanted -= len(users)
        if not wanted:
            return


def _examples(holdout: Holdout, batch: Members, signals: FriendSignals | PageSignals) -> Examples:
    candidates, hidden = signals.candidates(batch), holdout.hidden[batch.own_rows]
    columns, filled = candidates.shortlist
    credit = values_at(hidden, columns) * filled / row_sizes(hidden)[:, None]
    return Examples(candidates.signals, filled, credit)
