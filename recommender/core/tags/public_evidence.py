"""What other people's public bookmarks say about which tags fit a draft."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from recommender.core.tags.links import FILLER
from recommender.core.tags.own_evidence import OwnEvidence, Signals, column
from recommender.core.tags.public_tags import Neighbour, PublicTags, Usage
from recommender.core.tags.spelling import spelling_key, tag_words

LATEST_SAVERS = 100
PAGE_TAGS = 60
PAGE_SEEDS = 12
MONTH = 30 * 24 * 3600
NEAR_NOMINATIONS = {"near_page": 15, "near_typed": 15, "near_title": 5}


class PagePost(NamedTuple):
    """How somebody else tagged the draft's page, and when."""

    tags: Sequence[str]
    time: float = 0


class PublicEvidence:
    """`page_posts` are latest first.

    Every public tag is read in the member's own spelling, when they have one.
    """

    def __init__(
        self, own: OwnEvidence, public: PublicTags, page_posts: Sequence[PagePost]
    ) -> None:
        self.own, self.public = own, public
        self.page_posts = page_posts[:LATEST_SAVERS]
        self.respelled: dict[str, str] = {}
        self.posts = [dict.fromkeys(map(self._respell, post.tags)) for post in self.page_posts]
        self.page = Counter(tag for post in self.posts for tag in post)
        shares = {tag: n / (len(self.posts) + 1) for tag, n in self.page.most_common(PAGE_SEEDS)}
        page_keys = {spelling_key(tag): share for tag, share in reversed(shares.items())}
        typed_keys = {spelling_key(tag): 1 / len(own.draft.tags) for tag in own.draft.tags}
        title_keys = {key: 1.0 for key in own.title if key not in FILLER}
        found = public.neighbours({*page_keys, *typed_keys, *title_keys})
        self.neighbours = dict(sorted(found.items()))
        self._in_title = [name for name in self.neighbours if spelling_key(name) in title_keys]
        self.near = {
            "near_page": self._spread(page_keys, "cosine"),
            "near_title": self._spread(title_keys, "cosine"),
            "near_typed": self._spread(typed_keys, "cosine"),
            "typed_cluster": self._spread(typed_keys, "same_cluster"),
        }

    def _respell(self, tag: str) -> str:
        if tag not in self.respelled:
            habits = self.own.habits
            self.respelled[tag] = habits.spelled(spelling_key(tag)) or tag
        return self.respelled[tag]

    def _spread(self, seeds: Mapping[str, float], field: str) -> dict[str, float]:
        """Each seed's weight, passed on to its neighbours in the tag graph."""
        links: dict[tuple[str, str], float] = defaultdict(float)
        position = Neighbour._fields.index(field)
        for name, neighbours in self.neighbours.items():
            if (key := spelling_key(name)) in seeds:
                for neighbour in neighbours:
                    link = key, self._respell(neighbour.name)
                    links[link] = max(links[link], float(neighbour[position]))
        reached: dict[str, float] = defaultdict(float)
        for (key, name), strength in links.items():
            reached[name] += seeds[key] * strength
        return dict(reached)

    def candidates(self) -> list[str]:
        found = [tag for tag, _ in self.page.most_common(PAGE_TAGS)]
        found += map(self._respell, self._in_title)
        for signal, count in NEAR_NOMINATIONS.items():
            scores = self.near[signal]
            ranked = sorted((-scores[t] * (1 + self.own.habits.used(t)), t) for t in scores)
            found += (tag for _, tag in ranked[:count])
        return found

    def signals(self, names: Sequence[str]) -> Signals:
        near = {
            signal: column(scores.get(name, 0) for name in names)
            for signal, scores in self.near.items()
        }
        return near | self._of_page(names) | self._of_usage(names)

    def _of_page(self, names: Sequence[str]) -> Signals:
        habits, savers = self.own.habits, len(self.posts) + 1
        familiar = {tag for tag in self.page if habits.used(tag) or tag in self.own.draft.tags}
        kindred, focus, fresh, recent = (defaultdict[str, float](float) for _ in range(4))
        for age, post in enumerate(self.posts):
            shared = len(familiar.intersection(post))
            months = (self.own.draft.time - self.page_posts[age].time) / MONTH
            for tag in post:
                kindred[tag] += (shared - (tag in familiar)) / len(post) / savers
                focus[tag] += 1 / len(post) / savers
                fresh[tag] += 1 / (age + 2)
                recent[tag] += 1 / (1 + months) if months >= 0 else 0
        counts = column(self.page[name] for name in names)
        words = Counter(word for tag in self.page.elements() for word in tag_words(tag))
        in_other_tags = column(
            sum(words[word] - count for word in part) / (len(part) or 1)
            for part, count in zip(map(tag_words, names), counts, strict=True)
        )
        tags = habits.library.vocabulary
        known = [tag for tag, _ in self.page.most_common() if habits.used(tag)][:PAGE_SEEDS]
        company = column(self.page[tag] for tag in known) @ habits.company(
            tags.rows(known).tolist()
        )
        agreement = sum(self.page[tag] for tag in familiar) / (self.page.total() + 1)
        return {
            "page_share": counts / savers,
            "page_count": np.log1p(counts) / 2,
            "page_lead": np.log1p(counts) / np.log1p(counts.max(initial=1)),
            "page_kindred": column(kindred[name] for name in names),
            "page_focus": column(focus[name] for name in names),
            "page_fresh": column(fresh[name] for name in names),
            "page_recent": np.log1p(column(recent[name] for name in names)),
            "page_words": in_other_tags / savers,
            "page_company": np.append(company, 0)[tags.rows(names)] / savers,
            "page_savers": np.full(len(names), np.log(savers) / 3),
            "page_familiarity": np.full(len(names), agreement),
        }

    def _of_usage(self, names: Sequence[str]) -> Signals:
        usage = self.public.usage(names)
        accounts, pages, uses, chances, votes = np.array(
            [usage.get(name, Usage()) for name in names], float
        ).T
        # A member's own public bookmarks must not pass for the community's opinion.
        others = np.maximum(accounts - column(map(self.own.habits.used, names)), 0)
        shared = others > 0
        return {
            "public_accounts": np.log1p(others) / 4,
            "public_pages": shared * np.log1p(pages) / 5,
            "public_votes": shared * np.log1p(10 * votes) / 3,
            "public_repeats": shared * np.log((uses + 1) / (pages + 1)),
            "public_echo": shared * 5 * (uses - pages) / (chances + 10),
        }
