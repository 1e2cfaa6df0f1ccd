"""The best public pages for some tags, read live, so that they need no rebuild."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import log
from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery

from bookmarks.models import Bookmark, Cell
from bookmarks.selectors import public_bookmarks
from people.models import Viewer


def heaviest_pages(tags: Sequence[str], each: int) -> dict[int, list[str]]:
    """Pages with the given tags that they have. Having many counts most, then being heavy."""
    if not tags:
        return {}
    first, *others = (
        Cell.objects.filter(pk__in=_heaviest(tag, each)).values_list("page") for tag in tags
    )
    pages = {page for (page,) in first.union(*others, all=True)}
    cells = Cell.objects.filter(page__in=pages, tag__in=tags).order_by("page", "tag")
    found, scores = defaultdict(list), defaultdict[int, float](float)
    for page, tag, weight in cells.values_list("page", "tag", "weight"):
        found[page].append(tag)
        scores[page] += 2 + log(max(weight, 1))
    return {page: found[page] for page in sorted(found, key=lambda page: -scores[page])}


def public_bookmarks_of(viewer: Viewer, pages: Collection[int]) -> dict[int, Bookmark]:
    """One for each page, by its longest-standing saver, as a page has no title of its own."""
    first = (
        public_bookmarks(viewer).filter(page=OuterRef("page")).order_by("owner").values("pk")[:1]
    )
    one_cell_each = Cell.objects.filter(page__in=pages).values("page").annotate(one=Min("pk"))
    ids = Cell.objects.filter(pk__in=one_cell_each.values("one")).values_list(Subquery(first))
    found = Bookmark.objects.filter(pk__in=ids).select_related("owner").defer("notes")
    return {bookmark.page: bookmark for bookmark in found}


def _heaviest(tag: str, limit: int) -> QuerySet[Cell, Any]:
    return Cell.objects.filter(tag=tag).order_by("-weight", "-savers", "-page").values("pk")[:limit]
