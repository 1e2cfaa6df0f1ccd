"""Everything that the tag engine offers a viewer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models.functions import Left
from django.utils import timezone

from bookmarks.core.tags import MAX_TAG_LENGTH, shareable
from bookmarks.core.urls import UrlError, clean_url, page_of
from bookmarks.models import Bookmark, PageText
from people.models import User, Viewer
from people.visibility import Visibility
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.merges import Merge
from recommender.core.tags.public_evidence import LATEST_SAVERS, PagePost
from recommender.core.tags.ranker import Ranker
from recommender.core.tags.related import related_in_library, related_in_public
from recommender.core.tags.suggest import Suggester, Suggestion
from recommender.core.tags.topics import Topic
from recommender.feedback import Kind, dismissed
from recommender.tags.libraries import learned_from
from recommender.tags.models import SiteTagWeights, SiteTopics
from recommender.tags.stored_tags import StoredTags

MOST_PAGE_TEXT = 10_000
MOST_SEARCHED_TAGS = 10


def suggested_tags(
    user: User,
    *,
    url: str = "",
    title: str = "",
    description: str = "",
    tags: Sequence[str] = (),
    limit: int = 10,
) -> list[Suggestion]:
    learned, public = learned_from(user), StoredTags()
    weights = SiteTagWeights.objects.filter(pk=public.generation or 0)
    site = Ranker.from_json(weights.values_list("ranker", flat=True).first())
    suggester = Suggester(learned.habits, public, site, learned.ranker, dismissed(user, Kind.TAG))
    others, text = [], ""
    with suppress(UrlError):  # An address that is still being typed names no page yet.
        url = clean_url(url)
        others, text = _page_posts(user, page_of(url)), _page_text(user, page_of(url))
    draft = TaggedLink(url, title, description, tuple(tags), timezone.now().timestamp())
    found = suggester.suggest(draft, others, text, limit)
    return [suggestion for suggestion in found if len(suggestion.tag) <= MAX_TAG_LENGTH]


def _page_posts(user: User, page: int) -> list[PagePost]:
    public = Bookmark.objects.visible_to(user).filter(page=page, visibility=Visibility.PUBLIC)
    # Untagged ones are dropped after the limit, or a hidden tag could take up a place.
    latest = public.exclude(owner=user).order_by("-date_added", "-pk")
    rows = latest.values_list("tags", "date_added")[:LATEST_SAVERS]
    posts = (PagePost(sorted(shareable(tags.split())), added.timestamp()) for tags, added in rows)
    return [post for post in posts if post.tags]


def _page_text(user: User, page: int) -> str:
    stored = PageText.objects.filter(bookmark__owner=user, bookmark__page=page)
    return stored.values_list(Left("text", MOST_PAGE_TEXT), flat=True).first() or ""


class Related(NamedTuple):
    tag: str
    score: float
    reason: str
    is_own: bool


def related(viewer: Viewer, tags: Sequence[str], scope: str, limit: int = 10) -> list[Related]:
    """From the public clusters, then the viewer's library. In the scope `mine`, the reverse."""
    if not (tags := tags[:MOST_SEARCHED_TAGS]):
        return []
    unwanted = dismissed(viewer, Kind.RELATED_TAG) if viewer.is_authenticated else set()
    found: dict[str, Related] = {}
    for is_own in (scope == "mine", scope != "mine"):
        if len(found) >= limit:
            break
        offers = []
        if not is_own:
            offers = related_in_public(tags, StoredTags())
        elif viewer.is_authenticated:
            offers = related_in_library(tags, learned_from(viewer).habits, limit + len(unwanted))
        for offer in offers:
            if offer.tag not in unwanted:
                found.setdefault(offer.tag, Related(*offer, is_own))
    return list(found.values())[:limit]


def related_tags(viewer: Viewer, tags: Sequence[str], scope: str, limit: int = 10) -> list[str]:
    return [found.tag for found in related(viewer, tags, scope, limit)]


def merges(user: User, limit: int = 10) -> list[Merge]:
    unwanted = dismissed(user, Kind.MERGE)
    return [merge for merge in learned_from(user).merges if merge.key not in unwanted][:limit]


def topics_of_member(user: User) -> list[Topic]:
    return learned_from(user).topics


def topics_of_site() -> list[Topic]:
    public = StoredTags()
    stored = SiteTopics.objects.filter(pk=public.generation or 0).values_list("topics", flat=True)
    topics = [Topic(*row) for row in stored.first() or ()]
    gone = public.gone([name for topic in topics for name in topic.names])
    places = [place for place, topic in enumerate(topics) if set(topic.names) - gone]
    return [
        Topic(
            tags=[(name, uses) for name, uses in topic.tags if name not in gone],
            size=topic.size - len(gone.intersection(topic.names)),
            near=[places.index(place) for place in topic.near if place in places],
        )
        for topic in (topics[place] for place in places)
    ]


def member_topics(user: User, limit: int = 10) -> list[list[str]]:
    return [topic.names for topic in topics_of_member(user)[:limit]]


def site_topics(limit: int = 10) -> list[list[str]]:
    return [topic.names for topic in topics_of_site()[:limit]]
