"""The rebuild's steps for friends and pages."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recommender.core import fitting
from recommender.core.community import Community
from recommender.core.members import Members
from recommender.core.packing import pack_ranker, unpack_ranker
from recommender.core.profiles import Profiles
from recommender.core.suggester import FriendSuggester, PageSuggester
from recommender.models import Generation, Suggestions
from recommender.rebuild import artifacts, changes, sources

FRIENDS_KEPT = 30
PAGES_KEPT = 50
PAGE_RANKER = "ranker of pages"
FRIEND_RANKERS = [f"ranker of friends for {whom}" for whom in fitting.FriendRankers._fields]


def fit_friend_rankers(generation: Generation, public: Community) -> None:
    for name, ranker in zip(FRIEND_RANKERS, fitting.fit_friends(public), strict=True):
        artifacts.store(generation, name, pack_ranker(ranker))


def fit_page_ranker(generation: Generation, public: Community) -> None:
    artifacts.store(generation, PAGE_RANKER, pack_ranker(fitting.fit_pages(public)))


def suggest(
    generation: Generation, public: Community, own: Community, user_ids: Sequence[int]
) -> None:
    profiles, friends, pages = _suggesters(generation, public)
    wishes, unlisted = sources.wishes_of(user_ids), sources.discreet_ids()
    for batch in Members(profiles, own, np.arange(len(user_ids)), wishes, unlisted).batches():
        lists = friends.suggest(batch, FRIENDS_KEPT), pages.suggest(batch, PAGES_KEPT)
        still_here = set(changes.members().filter(pk__in=batch.ids).values_list("pk", flat=True))
        Suggestions.objects.bulk_create(
            [
                Suggestions(generation=generation, user_id=user, friends=people, pages=links)
                for user, people, links in zip(batch.ids, *lists, strict=True)
                if user in still_here
            ],
            update_conflicts=True,
            unique_fields=["generation", "user"],
            update_fields=["friends", "pages"],
        )


@lru_cache(maxsize=1)
def _suggesters(
    generation: Generation, public: Community
) -> tuple[Profiles, FriendSuggester, PageSuggester]:
    friend_rankers = (
        unpack_ranker(artifacts.load(generation, name), shipped)
        for name, shipped in zip(FRIEND_RANKERS, fitting.FriendRankers(), strict=True)
    )
    page_ranker = unpack_ranker(artifacts.load(generation, PAGE_RANKER), fitting.PAGE_RANKER)
    profiles = Profiles(public)
    friends = FriendSuggester(profiles, fitting.FriendRankers(*friend_rankers))
    return profiles, friends, PageSuggester(profiles, page_ranker)
