"""Reads that are not searches."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db.models import Count, QuerySet, Sum

from bookmarks.core.tags import normal_tag, shareable
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Library, Tag
from common.compiled import spelt_out
from people.models import User, Viewer
from people.relationships import hidden_ids
from people.visibility import Visibility

# Popular pages are those of the latest public bookmarks.
POPULAR_AMONG = 2_000
MAX_POPULAR_TAGS = 50
# Once the top tags have this many users between them, counting is slow and one edit is noise.
CACHE_POPULAR_FROM = 500
POPULAR_KEPT = timedelta(minutes=15)


class TagCount(NamedTuple):
    name: str
    uses: int


def library_of(viewer: Viewer) -> Library:
    return Library.objects.filter(pk=viewer.pk or 0).first() or Library()


def saved_bookmark(owner: User, url: str) -> Bookmark | None:
    return own_bookmark(owner, page_of(url))


def own_bookmark(viewer: Viewer, page: int) -> Bookmark | None:
    # Not `first()`: to get its order, PostgreSQL can walk the whole table for a popular page.
    return next(iter(Bookmark.objects.filter(owner=viewer.pk or 0, page=page)), None)


def public_total(viewer: Viewer, owner: int | None = None) -> int:
    libraries = Library.objects.exclude(owner__in=hidden_ids(viewer))
    if owner is not None:
        libraries = libraries.filter(owner=owner)
    return libraries.aggregate(total=Sum("public", default=0))["total"]


def public_bookmarks(viewer: Viewer) -> QuerySet[Bookmark]:
    return Bookmark.objects.visible_to(viewer).filter(visibility=Visibility.PUBLIC)


def saver_counts(pages: Collection[int]) -> dict[int, int]:
    public = Bookmark.objects.filter(page__in=spelt_out(pages), visibility=Visibility.PUBLIC)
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


def popular_tags(limit: int) -> list[TagCount]:
    """The public tags that the most members use, so that no one account decides."""
    top = cache.get("popular-tags") or count_popular_tags()
    chosen = [TagCount(name, uses) for name, uses, _ in top[:limit]]
    return sorted(chosen, key=lambda tag: -tag.uses)


def count_popular_tags() -> list[tuple[str, int, int]]:
    """Each with its uses and its members. On a large site, the result is cached."""
    tags = Tag.objects.filter(public_count__gt=0).exclude(owner__in=hidden_ids(AnonymousUser()))
    counted = tags.values_list("name").annotate(uses=Sum("public_count"), members=Count("*"))
    top = list(counted.order_by("-members", "-uses", "name")[:MAX_POPULAR_TAGS])
    if sum(members for _, _, members in top) > CACHE_POPULAR_FROM:
        cache.set("popular-tags", top, POPULAR_KEPT.total_seconds())
    else:
        cache.delete("popular-tags")
    return top


def popular_bookmarks(viewer: Viewer, limit: int) -> list[Bookmark]:
    """For each page, the bookmark of its first saver among the latest."""
    newest_first = public_bookmarks(viewer).order_by("-date_added", "-pk")
    latest = list(newest_first.values_list("page", "pk")[:POPULAR_AMONG])
    first = dict(latest)
    ids = [first[page] for page, _ in Counter(page for page, _ in latest).most_common(limit)]
    found = Bookmark.objects.select_related("owner").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
