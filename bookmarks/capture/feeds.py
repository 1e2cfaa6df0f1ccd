"""RSS. A session counts for nothing here: a feed shows what its address alone allows."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Rss201rev2Feed
from django.utils.html import escape
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from bookmarks.capture.models import Feed, FeedKey
from bookmarks.core.query import Filter, tag_query
from bookmarks.core.tags import normal_tag, shareable
from bookmarks.core.urls import is_linkable
from bookmarks.search.matching import Matches, Scope, search
from common.core.text import storable
from common.errors import Refused
from common.limits import client_address, spend
from common.responses import absolute_url
from people.access import member_or_404
from people.tokens import digest
from people.visibility import Visibility

DEFAULT_LIMIT = 100
MAX_LIMIT = 1_000

_SCOPES: dict[str, str] = {Feed.NETWORK: Scope.FRIENDS, Feed.SHARED: Scope.EVERYONE}


@require_safe
@conditional_page
@cache_control(private=True)
def private(request: HttpRequest, key: str, feed: str) -> HttpResponse:
    keys = FeedKey.objects.filter(owner__is_active=True).select_related("owner")
    found = get_object_or_404(keys, digest=digest(key))
    if feed not in Feed.values or not (found.opens_all or feed == found.feed):
        raise Http404
    if request.GET.get("q") and not found.opens_all:
        # Its holder could probe the owner's notes with one.
        raise Refused("This key opens one fixed feed, and takes no search.")
    text = request.GET.get("q") or found.search
    matches = search(found.owner, text, scope=_SCOPES.get(feed, Scope.MINE))
    if feed == Feed.UNREAD:
        matches = matches.narrowed(Filter("flag", "unread"))
    elif feed == Feed.SHARED:
        matches = matches.filtered(~Q(visibility=Visibility.PRIVATE))
    title = found.name if found.name and feed == found.feed else f"{Feed(feed).label} {text}"
    return _rss(request, matches, title, reverse("bookmarks"))


@require_safe
@conditional_page
def public(request: HttpRequest, username: str = "", name: str = "") -> HttpResponse:
    visitor, text = AnonymousUser(), request.GET.get("q", "")
    matches = search(visitor, text, scope=Scope.EVERYONE)
    title, page = "Public bookmarks", f"{reverse('bookmarks')}?scope=everyone"
    if username := username or request.GET.get("user", ""):
        member = member_or_404(visitor, username)
        matches = matches.filtered(Q(owner=member))
        title, page = f"{member.name}’s bookmarks", reverse("user_bookmarks", args=[username])
    if tag := normal_tag(name):
        matches = matches.narrowed(Filter("tag", tag))
        title, page = tag_query(tag), reverse("tag", args=[tag])
    return _rss(request, matches, f"{title} {text}", page)


def _rss(request: HttpRequest, matches: Matches, title: str, page: str) -> HttpResponse:
    spend("feed requests", client_address(request), settings.API_RATE)
    asked = request.GET.get("limit", "")
    limit = (int(asked) if asked.isdecimal() and len(asked) < 10 else 0) or DEFAULT_LIMIT
    title, site = storable(title).strip(), absolute_url("", request)
    feed = Rss201rev2Feed(title=f"{title} · Tagtrail", link=site + page, description=escape(title))
    for bookmark in matches.fetch(matches.newest_ids(min(limit, MAX_LIMIT))):
        is_own = bookmark.owner_id == matches.viewer.pk
        link = bookmark.url if is_linkable(bookmark.url) else ""
        feed.add_item(
            title=storable(str(bookmark)),
            link=storable(link) or site + reverse("link", args=[bookmark.page]),
            # Feed readers take a description as HTML.
            description=escape(storable(bookmark.description)),
            author_name=None if is_own else storable(bookmark.owner.name),
            categories=shareable(storable(bookmark.tags).split()),
            pubdate=bookmark.date_added,
            unique_id=f"{site}/#bookmark-{bookmark.pk}",
            unique_id_is_permalink=False,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
