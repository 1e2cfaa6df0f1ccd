"""The suggestions that the site serves, and that `tagtrail evaluate` measures."""

import numpy as np
from scipy.sparse import csr_array

from recommender.core.fitting import FriendRankers
from recommender.core.friend_signals import FriendSignals
from recommender.core.members import Members
from recommender.core.overlap import Overlap
from recommender.core.page_signals import PageSignals
from recommender.core.picks import FriendPick, PagePick
from recommender.core.products import cross_products
from recommender.core.profiles import Profiles
from recommender.core.ranking import Ranker, best_slots
from recommender.core.sparse import columns_of, row_sizes, top_per_row
from recommender.core.thesis import ThesisRule
from recommender.core.variety import varied

# Taken off the score of a twin of something dismissed: it becomes e⁴ times less likely.
DISMISSAL = 4.0


class FriendSuggester:
    def __init__(self, profiles: Profiles, rankers: FriendRankers) -> None:
        self._public = public = profiles.public
        self._rankers = rankers
        self._signals = FriendSignals(profiles, ThesisRule(public), public.friends)
        self._interests = top_per_row(profiles.tags.vectors, 100)
        self._friends = Overlap(public.friends)

    def suggest(self, members: Members, limit: int) -> list[list[FriendPick]]:
        """For one of `Members.batches()`."""
        if not self._public.users:
            return [[] for _ in members.ids]
        shortlist, signals, kindred, second_circle = self._signals.candidates(members)
        alone = row_sizes(members.friends)[:, None] == 0
        scores = np.where(
            alone, self._rankers.newcomers.scores(signals), self._rankers.members.scores(signals)
        )
        scores -= _aversion(self._interests, shortlist.columns, members.dismissed_users)
        ids = self._public.users.keys
        lists = []
        for row, (slots, shares) in enumerate(best_slots(scores, shortlist.filled)):
            users = shortlist.columns[row, slots[:limit]]
            evidence = zip(
                users.tolist(),
                shares[:limit].tolist(),
                members.shared_pages(row, users, 2),
                members.shared_tags(row, users, 3),
                self._friends.strongest(kindred, row, users, 1),
                self._friends.strongest(second_circle, row, users, 1),
                strict=True,
            )
            lists.append(
                [
                    FriendPick(
                        ids[user],
                        _short(share),
                        pages,
                        tags,
                        ids[alike[0]] if alike else None,
                        ids[distant[0]] if distant else None,
                    )
                    for user, share, pages, tags, alike, distant in evidence
                ]
            )
        return lists


class PageSuggester:
    def __init__(self, profiles: Profiles, ranker: Ranker) -> None:
        self._public = public = profiles.public
        self._ranker = ranker
        self._signals = PageSignals(profiles)
        # A page with no host stands alone.
        self._hosts = -np.arange(1, len(public.pages) + 1)
        pages, hosts = self._signals.content.hosts.vectors.nonzero()
        self._hosts[pages] = hosts

    def suggest(self, members: Members, limit: int) -> list[list[PagePick]]:
        """For one of `Members.batches()`."""
        if not len(self._public):
            return [[] for _ in members.ids]
        shortlist, signals, resemblance = self._signals.candidates(members)
        scores = self._ranker.scores(signals)
        scores -= _aversion(
            self._signals.content.vectors, shortlist.columns, members.dismissed_pages
        )
        cosines = members.cosines
        nearness = 2 * np.sqrt(cosines.pages) + cosines.tags
        nearness[members.friends.nonzero()] += 2
        nearness[(members.friends @ self._public.friends).nonzero()] += 0.01
        ids, page_ids, own = self._public.users.keys, self._public.pages.keys, members.own
        lists = []
        for row, (slots, shares) in enumerate(best_slots(scores, shortlist.filled)):
            order = varied(self._hosts[shortlist.columns[row, slots]].tolist(), limit)
            slots, shares = slots[order], np.minimum.accumulate(shares[order])
            pages = shortlist.columns[row, slots]
            savers = np.array([self._nearest_saver(page, nearness[row]) for page in pages], int)
            evidence = zip(
                pages.tolist(),
                shares.tolist(),
                savers.tolist(),
                members.shared_pages(row, savers, 1),
                members.shared_tags(row, savers, 1),
                resemblance.nearest[row, slots].tolist(),
                resemblance.cosine[row, slots].tolist(),
                strict=True,
            )
            lists.append(
                [
                    PagePick(
                        page_ids[page],
                        _short(share),
                        ids[saver],
                        shared[0] if shared else None,
                        tags[0] if tags else None,
                        own.pages.keys[own.post_pages[post]] if cosine else None,
                        round(cosine, 2),
                    )
                    for page, share, saver, shared, tags, post, cosine in evidence
                ]
            )
        return lists

    def _nearest_saver(self, page: int, nearness: np.ndarray) -> int:
        savers = columns_of(self._signals.page_users, page)
        return savers[nearness[savers].argmax() if len(savers) > 1 else 0]


def _aversion(vectors: csr_array, candidates: np.ndarray, dismissed: csr_array) -> np.ndarray:
    """Grows with how much each candidate is like the things that the member dismissed."""
    aversion = np.zeros(candidates.shape, np.float32)
    if dismissed.nnz:
        cosines = cross_products(vectors, candidates, vectors[dismissed.indices], dismissed.indptr)
        for row, each in enumerate(cosines):
            aversion[row] = DISMISSAL * np.sqrt((each**4).sum(axis=1))
    return aversion


def _short(score: float) -> float:
    return float(f"{score:.3g}")
