"""Bookmarks, read as the tag engine's links."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.db.models.functions import Left

from bookmarks.core.tags import shareable
from bookmarks.models import Bookmark
from recommender.core.tags.links import LONGEST_FIELD, TaggedLink


def newest_links(
    bookmarks: QuerySet[Bookmark], limit: int | None = None, *, shared: bool = False
) -> list[TaggedLink]:
    """Oldest first. `shared` leaves out the tags that are for their owner alone."""
    return list(_links(bookmarks.order_by("-date_added", "-pk"), limit, shared))[::-1]


def _links(bookmarks: QuerySet[Bookmark], limit: int | None, shared: bool) -> Iterator[TaggedLink]:
    texts = (Left(field, LONGEST_FIELD) for field in ("url", "title", "description"))
    rows = bookmarks.values_list(*texts, "tags", "date_added", "pk", "page")[:limit]
    for url, title, description, tags, added, pk, page in rows:
        names = shareable(tags.split()) if shared else tags.split()
        yield TaggedLink(url, title, description, tuple(names), added.timestamp(), pk, page)
