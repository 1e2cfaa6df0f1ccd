"""Reads that are not searches."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, QuerySet

from bookmarks.core.tags import normal_tag, shareable
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Library, Tag
from people.models import User, Viewer
from people.visibility import Visibility

# Popular pages and tags are those of the latest public bookmarks.
POPULAR_AMONG = 2_000


class TagCount(NamedTuple):
    name: str
    uses: int


def library_of(viewer: Viewer) -> Library:
    return Library.objects.filter(pk=viewer.pk or 0).first() or Library()


def saved_bookmark(owner: User, url: str) -> Bookmark | None:
    return Bookmark.objects.filter(owner=owner, page=page_of(url)).first()


def public_bookmarks(viewer: Viewer) -> QuerySet[Bookmark]:
    return Bookmark.objects.visible_to(viewer).filter(visibility=Visibility.PUBLIC)


def saver_counts(pages: Collection[int]) -> dict[int, int]:
    public = Bookmark.objects.filter(page__in=pages, visibility=Visibility.PUBLIC)
    return dict(public.values_list("page").annotate(savers=Count("*")))


def top_tags(owner: User, limit: int, *, count: str = "count") -> list[TagCount]:
    tags = Tag.objects.filter(owner=owner, **{f"{count}__gt": 0}).order_by(f"-{count}", "name")
    return [TagCount(*row) for row in tags.values_list("name", count)[:limit]]


def completions(owner: User, typed: str, limit: int) -> list[TagCount]:
    tags = Tag.objects.filter(owner=owner, name__startswith=normal_tag(typed))
    return [
        TagCount(*row)
        for row in tags.order_by("-count", "name").values_list("name", "count")[:limit]
    ]


def common_tags(tag_columns: Iterable[str], limit: int) -> list[TagCount]:
    uses = Counter(" ".join(tag_columns).split())
    names = sorted(shareable(uses), key=lambda name: (-uses[name], name))
    return [TagCount(name, uses[name]) for name in names[:limit]]


def _latest_public(viewer: Viewer) -> QuerySet[Bookmark]:
    return public_bookmarks(viewer).order_by("-date_added", "-pk")


def popular_tags(viewer: Viewer, limit: int) -> list[TagCount]:
    return common_tags(_latest_public(viewer).values_list("tags", flat=True)[:POPULAR_AMONG], limit)


def popular_bookmarks(viewer: Viewer, limit: int) -> list[Bookmark]:
    """For each page, the bookmark of its first saver among the latest."""
    latest = list(_latest_public(viewer).values_list("page", "pk")[:POPULAR_AMONG])
    first = dict(latest)
    ids = [first[page] for page, _ in Counter(page for page, _ in latest).most_common(limit)]
    found = Bookmark.objects.select_related("owner").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
