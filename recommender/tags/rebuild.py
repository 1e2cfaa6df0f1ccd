"""The tag engine's steps in a rebuild. The site's steps read public data only."""

from collections.abc import Iterator, Sequence

import orjson

from bookmarks.models import Bookmark, Click
from bookmarks.models import Library as LibraryTotals
from common.bulk import insert_rows
from common.core.batches import batched
from people.visibility import Visibility
from recommender.core.community import Community
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.public_tags import Clustering, Usage
from recommender.core.tags.spelling import spelling_key
from recommender.core.tags.topics import public_topics
from recommender.core.tags.training import SITE_LIBRARY, fit_site
from recommender.models import Generation
from recommender.tags.links import newest_links
from recommender.tags.models import SiteTag, SiteTagWeights, SiteTopics
from recommender.tags.tasks import learn_if_behind

# Smaller libraries are indexed in a moment, so they are learned only once their owner asks.
LARGE_LIBRARY = 2500


def cluster_tags(generation: Generation, public: Community) -> None:
    clicks = Click.objects.filter(shared__gt=0, user__is_active=True)
    clustering = Clustering(public, clicks.values_list("user", "tag", "page", "shared").iterator())
    SiteTag.objects.filter(generation=generation).delete()
    fields = ["generation", "name", "spelling", "cluster", *Usage._fields, "neighbours"]
    for rows in batched(_rows(generation, clustering), 2000):
        insert_rows(SiteTag, fields, rows, on_conflict="DO NOTHING")
    topics = public_topics(clustering)
    SiteTopics.objects.update_or_create(generation=generation, defaults={"topics": topics})


def _rows(generation: Generation, clustering: Clustering) -> Iterator[tuple[object, ...]]:
    for name, cluster, usage, neighbours in clustering:
        stored = orjson.dumps(neighbours, default=tuple).decode()
        yield generation.pk, name, spelling_key(name), cluster, *usage, stored


def fit_tag_ranker(generation: Generation, public: Community) -> None:
    if ranker := fit_site(public, _public_library):
        weights = {"ranker": ranker.to_json()}
        SiteTagWeights.objects.update_or_create(generation=generation, defaults=weights)


def _public_library(owner: int) -> list[TaggedLink]:
    public = Bookmark.objects.filter(owner=owner, visibility=Visibility.PUBLIC)
    return [link for link in newest_links(public, SITE_LIBRARY, shared=True) if link.tags]


def learn_large_libraries(
    generation: Generation, public: Community, own: Community, user_ids: Sequence[int]
) -> None:
    for totals in LibraryTotals.objects.filter(pk__in=user_ids, size__gte=LARGE_LIBRARY):
        learn_if_behind(totals)
