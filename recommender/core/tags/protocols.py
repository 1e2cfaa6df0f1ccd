"""The two ways in which tag suggestions are measured, each with its published rivals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from recommender.core.community import Community, Post
from recommender.core.tags.baselines import FolkRank, base_level, best, mixed, most_used
from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.public_evidence import PagePost
from recommender.core.tags.public_tags import Clustering
from recommender.core.tags.ranker import Ranker
from recommender.core.tags.suggest import Suggester
from recommender.core.tags.training import SITE_LIBRARY, fit_personal, fit_site, page_posts

OFFERED = 5
REPLAYED = 300


def f1(offers: Iterable[Sequence[str]], saved: Sequence[TaggedLink]) -> float:
    """F1@5, from mean precision and mean recall."""
    hits = [len(set(offer) & set(link.tags)) for offer, link in zip(offers, saved, strict=True)]
    precision = fmean(hits) / OFFERED
    recall = fmean(hit / len(link.tags) for hit, link in zip(hits, saved, strict=True))
    return 2 * precision * recall / (precision + recall) if precision else 0


def _offer(suggester: Suggester, link: TaggedLink, others: Sequence[PagePost] = ()) -> list[str]:
    draft = TaggedLink(url=link.url, title=link.title, time=link.time)
    return [suggestion.tag for suggestion in suggester.suggest(draft, others, limit=OFFERED)]


class OneLibrary:
    """For each of the last bookmarks in order: suggest from URL and title, then save it."""

    def __init__(self, links: Sequence[TaggedLink]) -> None:
        self.links = links
        self.start = max(len(links) - REPLAYED, len(links) // 2)
        self.hidden = links[self.start :]
        self._earlier = Library.of(links[: self.start])

    def fitted(self, seed: int) -> Ranker | None:
        return fit_personal(self._earlier, self.links[: self.start], seed)

    def ours(self, ranker: Ranker | None) -> float:
        return f1(self._offers(ranker), self.hidden)

    def _offers(self, ranker: Ranker | None) -> Iterator[list[str]]:
        library = self._earlier
        for link in self.hidden:
            yield _offer(Suggester(Habits(library), personal=ranker), link)
            library = library.saving([link])

    def rivals(self) -> dict[str, float]:
        pasts = [self.links[:stop] for stop in range(self.start, len(self.links))]
        offers = {
            "Most popular": (best(most_used(past), OFFERED) for past in pasts),
            "Base-Level Learning": (best(base_level(past), OFFERED) for past in pasts),
            "FolkRank": (FolkRank([past]).suggest(0, -1, OFFERED) for past in pasts),
        }
        return {method: f1(found, self.hidden) for method, found in offers.items()}


class LastPosts:
    """Hide every member's last bookmark at once, and suggest from all that is left."""

    def __init__(self, libraries: Sequence[Sequence[TaggedLink]]) -> None:
        self.hidden = [links[-1] for links in libraries]
        self.earlier = [links[:-1] for links in libraries]
        posts = (
            Post(user, link.page, link.tags, link.time)
            for user, links in enumerate(self.earlier)
            for link in links
        )
        self.public = Community.of(posts, users=range(len(libraries)))
        self._tags = Clustering(self.public)
        self._libraries = [Library.of(links) for links in self.earlier]

    def fitted(self, seed: int) -> Ranker | None:
        return fit_site(self.public, lambda user: self.earlier[user][-SITE_LIBRARY:], seed)

    def ours(self, ranker: Ranker | None) -> float:
        offers = (
            _offer(
                Suggester(Habits(library), self._tags, site=ranker),
                link,
                page_posts(self.public, link.page, but_for=user),
            )
            for user, (library, link) in enumerate(zip(self._libraries, self.hidden, strict=True))
        )
        return f1(offers, self.hidden)

    def rivals(self) -> dict[str, float]:
        by_page = defaultdict(list)
        for links in self.earlier:
            for link in links:
                by_page[link.page].append(link)
        cases = [
            (links, most_used(by_page[link.page]))
            for links, link in zip(self.earlier, self.hidden, strict=True)
        ]
        folkrank = FolkRank(self.earlier)
        offers = {
            "Most popular": (best(mixed(most_used(own), page), OFFERED) for own, page in cases),
            "Base-Level Learning": (
                best(mixed(base_level(own), page), OFFERED) for own, page in cases
            ),
            "FolkRank": (
                folkrank.suggest(user, link.page, OFFERED) for user, link in enumerate(self.hidden)
            ),
        }
        return {method: f1(found, self.hidden) for method, found in offers.items()}
