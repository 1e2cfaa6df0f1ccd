"""Bookmarks made ready for `bookmarks/rows.html`. Every list is drawn from these."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote, urlencode

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from bookmarks.clicks import click_token
from bookmarks.core.highlight import Highlighter
from bookmarks.core.query import EVERYTHING, Node, tag_query
from bookmarks.core.urls import is_linkable, is_web, scheme_of
from bookmarks.models import Bookmark, PageText
from bookmarks.search.matching import Scope
from bookmarks.selectors import saver_counts
from common.compiled import spelt_out
from people.models import Viewer

MAX_SHOWN = 400
# Markdown is slow enough that a page of long notes would take seconds.
MAX_NOTES_SHOWN = 2_000

# Images are off, as a list loads nothing from other hosts.
_markdown = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable("image")

# A dictionary is what Django's templates read fastest.
Row = dict[str, object]


def rows_for(
    viewer: Viewer,
    bookmarks: Sequence[Bookmark],
    *,
    scope: str = Scope.EVERYONE,
    query: Node = EVERYTHING,
    weights: Sequence[int] = (),
    weighed_tags: Sequence[str] = (),
) -> list[Row]:
    """Others' bookmarks must come with their owners. Links count as clicks on `weighed_tags`."""
    savers = saver_counts([bookmark.page for bookmark in bookmarks])
    others_pages = [bookmark.page for bookmark in bookmarks if bookmark.owner_id != viewer.pk]
    mine = Bookmark.objects.filter(owner=viewer.pk or 0, page__in=others_pages)
    saved = set(mine.values_list("page", flat=True)) if others_pages else set()
    own_ids = [bookmark.pk for bookmark in bookmarks if bookmark.owner_id == viewer.pk]
    readable = set(PageText.objects.filter(pk__in=spelt_out(own_ids)).values_list("pk", flat=True))
    highlighter, now = Highlighter(query), timezone.localtime()
    # Reversing is slow enough to show when done for every row.
    link_path = reverse("link", args=[0])[:-16]
    click_path = reverse("click", args=["-"])[:-1]

    rows = []
    for bookmark, weight in zip(bookmarks, weights or [0] * len(bookmarks), strict=True):
        is_own, href = bookmark.owner_id == viewer.pk, bookmark.url
        if not is_linkable(href):
            href = ""
        elif weighed_tags and viewer.is_authenticated and (weight or not weights) and is_web(href):
            # A page of no weight has no cell that a click could strengthen.
            href = click_path + click_token(viewer, bookmark, weighed_tags)
        notes = bookmark.notes if is_own else ""
        others = savers.get(bookmark.page, 0) - (bookmark.visibility == "public")
        rows.append(
            {
                "id": str(bookmark.pk),
                "href": href,
                "url": bookmark.url if href != bookmark.url else "",
                "title": mark_safe(highlighter.html(_shortened(str(bookmark)))),
                "description": mark_safe(highlighter.html(_shortened(bookmark.description))),
                "host": bookmark.host or f"{scheme_of(bookmark.url)}:",
                "tags": mark_safe(
                    " ".join(_tag_link(tag, scope) for tag in bookmark.tags_for(viewer))
                ),
                "age": _age(bookmark.date_added, now),
                "link": f"{link_path}{bookmark.page:016x}",
                "others": f"{others:,} other{'s' * (others > 1)}" if others > 0 else "",
                "weight": str(weight or ""),
                "visibility": bookmark.visibility
                if is_own or bookmark.visibility == "friends"
                else "",
                "is_own": is_own,
                "owner": None if is_own else bookmark.owner,
                "is_saved": bookmark.page in saved,
                "unread": is_own and bookmark.unread,
                "is_archived": is_own and bookmark.is_archived,
                "is_dead": is_own and bookmark.is_dead,
                "has_text": bookmark.pk in readable,
                "notes": notes_html(notes[:MAX_NOTES_SHOWN]) if notes else "",
                "has_more_notes": len(notes) > MAX_NOTES_SHOWN,
            }
        )
    return rows


def notes_html(notes: str) -> SafeString:
    return mark_safe(_markdown.render(notes))


def search_path(query: str, scope: str) -> str:
    parameters = {"q": query} if scope == Scope.MINE else {"q": query, "scope": scope}
    return f"{reverse('bookmarks')}?{urlencode(parameters, quote_via=quote)}"


@lru_cache(maxsize=20_000)
def tag_path(tag: str, scope: str) -> str:
    return search_path(tag_query(tag), scope)


@lru_cache(maxsize=20_000)
def _tag_link(tag: str, scope: str) -> str:
    return format_html('<a href="{}">#{}</a>', tag_path(tag, scope), tag)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}…"


def _age(moment: datetime, now: datetime) -> str:
    day = moment.astimezone(now.tzinfo).date()
    days = (now.date() - day).days
    if 0 <= days < 7:
        return ("today", "yesterday", f"{days} days ago")[min(days, 2)]
    return f"{day.day} {day:%b %Y}"
