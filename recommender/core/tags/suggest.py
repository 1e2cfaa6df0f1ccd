"""Tag suggestions for a draft bookmark: gather candidates, rank them, say why."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from recommender.core.tags.habits import Habits
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.own_evidence import OwnEvidence
from recommender.core.tags.public_evidence import PagePost, PublicEvidence
from recommender.core.tags.public_tags import NO_PUBLIC_TAGS, PublicTags
from recommender.core.tags.ranker import DEFAULT_RANKER, SIGNALS, Ranker, own_only
from recommender.core.tags.reasons import reason
from recommender.core.tags.spelling import spelling_key

# What the cluster of a dismissed tag loses, in log odds.
DISMISSED_CLUSTER_PENALTY = 1.5
DISMISSED_CLUSTERS = 50


class Suggestion(NamedTuple):
    tag: str
    score: float
    reason: str


class Candidates:
    """The tags worth ranking for a draft, with a row of signals for each."""

    def __init__(
        self,
        draft: TaggedLink,
        habits: Habits,
        public: PublicTags = NO_PUBLIC_TAGS,
        page_posts: Sequence[PagePost] = (),
        page_text: str = "",
    ) -> None:
        own = OwnEvidence(draft, habits, page_text)
        self.evidence = PublicEvidence(own, public, page_posts)
        from_public = self.evidence.candidates()
        public_keys = {spelling_key(name) for name in from_public}
        from_own = own.candidates()
        own_keys = {spelling_key(name) for name in from_own}
        # A word of the title is offered as the community spells it.
        from_own = [n for n in from_own if habits.used(n) or spelling_key(n) not in public_keys]
        typed = {spelling_key(tag) for tag in draft.tags}
        names = dict.fromkeys(from_own + from_public)
        self.names = [name for name in names if spelling_key(name) not in typed]
        self.is_own = np.array([spelling_key(name) in own_keys for name in self.names], bool)
        self.signals = np.zeros((len(self.names), len(SIGNALS)), np.float32)
        if self.names:
            found = own.signals(self.names) | self.evidence.signals(self.names)
            for position, signal in enumerate(SIGNALS):
                self.signals[:, position] = found[signal]
            # Most signals are small chances, where a little evidence is much more than none.
            np.sqrt(self.signals, out=self.signals)


@dataclass(frozen=True)
class Suggester:
    """`site` is fitted to public bookmarks, and `personal` to this member's library alone."""

    habits: Habits
    public: PublicTags = NO_PUBLIC_TAGS
    site: Ranker | None = None
    personal: Ranker | None = None
    dismissed: Collection[str] = ()

    def suggest(
        self,
        draft: TaggedLink,
        page_posts: Sequence[PagePost] = (),
        page_text: str = "",
        limit: int = 10,
    ) -> list[Suggestion]:
        candidates = Candidates(draft, self.habits, self.public, page_posts, page_text)
        if not candidates.names:
            return []
        chances = softmax(self._scores(candidates) - self._penalties(candidates.names))
        taken = {spelling_key(tag) for tag in self.dismissed}
        found: list[Suggestion] = []
        for chance, name in sorted(zip(-chances, candidates.names, strict=True)):
            key = spelling_key(name)
            if len(found) < limit and key not in taken:
                taken.add(key)
                name = self.habits.spelled(key) or name
                why = reason(name, candidates.evidence)
                found.append(Suggestion(name, round(-float(chance), 4), why))
        return found

    def _scores(self, candidates: Candidates) -> np.ndarray:
        """The site's scores, corrected by how this member departs from the site's habits."""
        site = self.site or DEFAULT_RANKER
        scores = site.scores(candidates.signals)
        if self.personal and candidates.is_own.any():
            alone = own_only(candidates.signals[candidates.is_own])
            mine, usual = self.personal.scores(alone), site.scores(alone)
            scores[candidates.is_own] += mine - logsumexp(mine) - usual + logsumexp(usual)
        return scores

    def _penalties(self, names: Sequence[str]) -> np.ndarray:
        """A dismissal also counts against its cluster, but for tags that the member uses."""
        keys = sorted({spelling_key(tag) for tag in self.dismissed})[:DISMISSED_CLUSTERS]
        groups = self.public.neighbours(keys).values() if keys else ()
        mates = {near.name for group in groups for near in group if near.same_cluster}
        unwanted = [name in mates and not self.habits.used(name) for name in names]
        return DISMISSED_CLUSTER_PENALTY * np.array(unwanted)
