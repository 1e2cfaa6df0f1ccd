"""One page of the web: who saved it, opening it, and sending it on."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.encoding import iri_to_uri
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookmarks import clicks, selectors, sharing
from bookmarks.core.urls import is_linkable, is_web
from bookmarks.models import Bookmark, SentLink
from bookmarks.reader.selectors import check_of
from bookmarks.search.matching import Scope
from bookmarks.views.lists import linked
from bookmarks.views.rows import notes_html
from common.core.text import one_line
from common.paging import page_by_time
from common.responses import redirect_back
from people.access import MemberRequest
from people.models import User
from people.relationships import friend_ids, hidden_ids

TAGS_AMONG = 1_000


def link(request: HttpRequest, page: int) -> HttpResponse:
    viewer = request.user
    visible = Bookmark.objects.visible_to(viewer).filter(page=page)
    own = selectors.own_bookmark(viewer, page)
    sent = SentLink.objects.filter(recipient=viewer.pk or 0, page=page)
    received = list(sent.exclude(sender__in=hidden_ids(viewer)).select_related("sender"))
    first_savers = visible.order_by("-visibility", "owner")
    first = first_savers.first()
    if not (shown := own or first or next(iter(received), None)):
        raise Http404
    savers = page_by_time(request, visible.only("date_added"), "date_added")
    on_this_page = Bookmark.objects.filter(pk__in=[saver.pk for saver in savers.items])
    tags = selectors.common_tags(first_savers.values_list("tags", flat=True)[:TAGS_AMONG], 30)
    context = {
        "link_page": page,
        "shown": shown,
        "bookmark": own or first,
        "public": first if first and first.visibility == "public" else None,
        "is_linkable": is_linkable(shown.url),
        "own": own,
        "check": check_of(own) if own and own.host else None,
        "notes": notes_html(own.notes) if own else "",
        "received": received,
        "page": savers,
        "savers": [
            (saver, saver.tags_for(viewer))
            for saver in on_this_page.select_related("owner").order_by("-date_added", "-pk")
        ],
        "saver_count": visible.count(),
        "side_tags": linked(tags, Scope.EVERYONE),
        "friends": User.objects.filter(pk__in=friend_ids(viewer), is_active=True).order_by(
            "username"
        ),
    }
    return render(request, "bookmarks/link.html", context)


@never_cache
def click(request: HttpRequest, token: str) -> HttpResponse:
    opened = clicks.read_click(request.user, token)
    if not (request.user.is_authenticated and opened.by_searcher and is_web(opened.bookmark.url)):
        return redirect("link", opened.bookmark.page)
    if request.method == "GET" and "prefetch" not in request.headers.get("Sec-Purpose", ""):
        clicks.count_click(user=request.user, opened=opened)
    return HttpResponse(status=302, headers={"Location": iri_to_uri(opened.bookmark.url)})


@login_required
@require_POST
def send(request: MemberRequest, pk: int) -> HttpResponse:
    friend = sharing.send_bookmark(
        sender=request.user,
        pk=pk,
        username=one_line(request.POST.get("to", "")),
        message=request.POST.get("message", ""),
    )
    messages.success(request, f"Sent to {friend.name}.")
    return redirect_back(request, "bookmarks")
