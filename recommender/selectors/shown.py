"""A page has no title of its own, so each is shown by a public bookmark of it."""

from collections.abc import Collection, Mapping

from django.db.models import Min

from bookmarks.models import Bookmark
from bookmarks.selectors import public_bookmarks
from people.models import Viewer
from people.relationships import hidden_ids
from people.visibility import Visibility


def shown_by_savers(viewer: Viewer, savers: Mapping[int, int]) -> dict[int, Bookmark]:
    """`savers` names one for each page. What the viewer may not see is left out."""
    near = Bookmark.objects.filter(owner__in=set(savers.values()), page__in=savers)
    rows = near.values_list("pk", "page", "owner")
    ids = [pk for pk, page, owner in rows if savers[page] == owner]
    found = public_bookmarks(viewer).filter(pk__in=ids).select_related("owner").defer("notes")
    return {bookmark.page: bookmark for bookmark in found}


def shown_by_oldest_members(viewer: Viewer, pages: Collection[int]) -> dict[int, Bookmark]:
    """So that a new account cannot retitle a page for everyone."""
    saves = Bookmark.objects.filter(page__in=pages, visibility=Visibility.PUBLIC)
    oldest = saves.exclude(owner__in=hidden_ids(viewer)).values_list("page").annotate(Min("owner"))
    return shown_by_savers(viewer, dict(oldest))
