"""Pages that list bookmarks."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from bookmarks import selectors
from bookmarks.capture.models import Feed
from bookmarks.core.query import EVERYTHING, FLAGS, tag_query
from bookmarks.core.tags import normal_tag
from bookmarks.search.matching import Matches, Scope, search
from bookmarks.search.ranking import rank, weighed_tags
from bookmarks.upkeep.bulk import BOOKMARK_ACTIONS
from bookmarks.upkeep.searches import bundle
from bookmarks.views.rows import Row, rows_for, tag_path
from common.errors import Refused
from common.paging import PAGE_SIZE, Page, numbered_page, page_by_time, page_number
from people.access import member_or_404
from people.models import User
from people.visibility import Visibility

SIDE_TAGS = 30
SIDE_SEARCHES = 20
MOST_COUNTED = 5_000


def bookmarks(request: HttpRequest) -> HttpResponse:
    scope = request.GET.get("scope", "")
    if scope not in Scope.values:
        scope = Scope.MINE
    if scope != Scope.EVERYONE and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    text = request.GET.get("q", "")
    if saved := bundle(request.user, request.GET.get("bundle", "")):
        text = f"({text}) ({saved.query})" if text and saved.query else text or saved.query
    return _search_page(request, scope, text)


@login_required
def feed(request: HttpRequest) -> HttpResponse:
    return _search_page(request, Scope.FRIENDS, "")


def tag(request: HttpRequest, name: str) -> HttpResponse:
    return _search_page(request, Scope.EVERYONE, tag_query(normal_tag(name)))


def user_bookmarks(request: HttpRequest, username: str) -> HttpResponse:
    member = member_or_404(request.user, username)
    return _search_page(request, Scope.EVERYONE, request.GET.get("q", ""), member=member)


def member_bookmarks(request: HttpRequest, username: str) -> HttpResponse:
    """A profile's fragment."""
    member = member_or_404(request.user, username)
    shared = Matches(request.user, scope=Scope.EVERYONE).filtered(_shared_by(member))
    context = {
        "member": member,
        "rows": rows_for(request.user, shared.fetch(shared.newest_ids(10))),
        "side_tags": _tags_of(member),
    }
    return render(request, "bookmarks/member_bookmarks.html", context)


def popular(request: HttpRequest) -> HttpResponse:
    context = {
        "rows": rows_for(request.user, selectors.popular_bookmarks(request.user, PAGE_SIZE)),
        "side_tags": linked(selectors.popular_tags(SIDE_TAGS), Scope.EVERYONE),
        "scope": Scope.EVERYONE,
    }
    return render(request, "bookmarks/popular.html", context)


def linked(tags: list[selectors.TagCount], scope: str) -> list[dict[str, str]]:
    return [
        {"name": name, "uses": f"{uses:,}", "path": tag_path(name, scope)} for name, uses in tags
    ]


def _tags_of(member: User) -> list[dict[str, str]]:
    path = reverse("user_bookmarks", args=[member.username])
    return [
        {"name": name, "uses": f"{uses:,}", "path": f"{path}?{urlencode({'q': tag_query(name)})}"}
        for name, uses in selectors.top_tags(member, SIDE_TAGS, count="public_count")
    ]


def _shared_by(member: User) -> Q:
    return Q(owner=member) & ~Q(visibility=Visibility.PRIVATE)


def _search_page(
    request: HttpRequest, scope: str, text: str, *, member: User | None = None
) -> HttpResponse:
    context: dict[str, Any] = {"q": text, "scope": scope, "member": member}
    context["rss"] = _rss_path(scope, text, member)
    if member:
        context["side_tags"] = _tags_of(member)
    elif scope == Scope.MINE and request.user.is_authenticated:
        context["library"] = selectors.library_of(request.user)
        context["saved_searches"] = request.user.saved_searches.all()[:SIDE_SEARCHES]
        tags = selectors.top_tags(request.user, SIDE_TAGS)
        context["side_tags"] = linked(tags, scope)
    else:
        context["side_tags"] = linked(selectors.popular_tags(SIDE_TAGS), scope)
    try:
        matches = search(request.user, text, scope=scope)
    except Refused as refused:
        return render(request, "bookmarks/list.html", context | {"error": refused}, status=400)
    if member:
        matches = matches.filtered(_shared_by(member))
    tags_searched = weighed_tags(matches.query)
    is_ranked = bool(tags_searched) and request.GET.get("sort") != "newest"
    page = _ranked(request, matches) if is_ranked else _newest(request, matches)
    context |= {
        "page": page,
        "rows": page.items,
        "tags_searched": ",".join(tags_searched),
        "is_ranked": is_ranked,
    }
    if scope == Scope.MINE and "select" in request.GET:
        context |= {"selecting": True, "total": matches.count(), "bulk_actions": BOOKMARK_ACTIONS}
    if matches.query != EVERYTHING:
        context["found"] = _found(matches, page)
        if not page.items:
            context |= {"flags": FLAGS, "prefixes": _as_prefixes(request, text, scope, member)}
            if scope == Scope.MINE and matches.archived is False:
                context["in_archive"] = replace(matches, archived=True).count()
    return render(request, "bookmarks/list.html", context)


def _as_prefixes(request: HttpRequest, text: str, scope: str, member: User | None) -> str:
    """A search of plain words with each as a prefix, if that finds something."""
    words = text.split()
    if not all(word.isalnum() and word.lower() not in ("and", "or", "not") for word in words):
        return ""
    prefixes = " ".join(f"{word}*" for word in words)
    try:
        matches = search(request.user, prefixes, scope=scope)
    except Refused:
        return ""
    if member:
        matches = matches.filtered(_shared_by(member))
    return prefixes if matches.newest_ids(1) else ""


def _rss_path(scope: str, text: str, member: User | None) -> str:
    """The public feed of this list, or else the page that makes a private one."""
    parameters = {"q": text} if text else {}
    if member:
        path = reverse("rss_user", args=[member.username])
    elif scope == Scope.EVERYONE:
        path = reverse("rss_public")
    else:
        path = reverse("feeds")
        parameters["feed"] = Feed.ALL if scope == Scope.MINE else Feed.NETWORK
    return f"{path}?{urlencode(parameters)}" if parameters else path


def _found(matches: Matches, page: Page[Row]) -> str:
    if not (page.previous or page.next):
        count = len(page.items)
    elif matches.is_own:
        if (count := matches.count_up_to(MOST_COUNTED + 1)) > MOST_COUNTED:
            return f"Over {MOST_COUNTED:,} results"
    else:
        return ""
    return f"{count:,} result{'s' * (count != 1)}"


def _ranked(request: HttpRequest, matches: Matches) -> Page[Row]:
    ranking = rank(matches, limit=PAGE_SIZE, offset=(page_number(request) - 1) * PAGE_SIZE)
    rows = rows_for(
        request.user,
        [result.bookmark for result in ranking.results],
        scope=matches.scope,
        query=matches.query,
        weights=[result.weight for result in ranking.results],
        weighed_tags=ranking.tags,
    )
    return numbered_page(request, rows, has_next=ranking.has_more)


def _newest(request: HttpRequest, matches: Matches) -> Page[Row]:
    page: Page[Row]
    if matches.query == EVERYTHING:
        keys = page_by_time(request, matches.bookmarks.only("date_added"), "date_added")
        ids, page = [key.pk for key in keys.items], Page([], keys.previous, keys.next)
    else:
        ids = matches.newest_ids(PAGE_SIZE + 1, (page_number(request) - 1) * PAGE_SIZE)
        page = numbered_page(request, [], has_next=len(ids) > PAGE_SIZE)
    rows = rows_for(
        request.user,
        matches.fetch(ids[:PAGE_SIZE]),
        scope=matches.scope,
        query=matches.query,
        weighed_tags=weighed_tags(matches.query),
    )
    return replace(page, items=rows)
