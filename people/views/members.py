from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.paging import page_by_number
from people import selectors
from people.access import MemberRequest, member_or_404

FRIENDS_ON_PROFILE = 12
REQUESTS_SHOWN = 20
TABS = ("friends", "following", "followers", "requests_sent")


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    member = member_or_404(request.user, username)
    friends = []
    if request.user.is_authenticated:
        friends = list(selectors.friends_of(member, request.user)[: FRIENDS_ON_PROFILE + 1])
    context = {
        "member": member,
        "friends": friends[:FRIENDS_ON_PROFILE],
        "has_more_friends": len(friends) > FRIENDS_ON_PROFILE,
    }
    return render(request, "people/profile.html", context)


@login_required
@require_safe
def member_friends(request: MemberRequest, username: str) -> HttpResponse:
    member = member_or_404(request.user, username)
    page = page_by_number(request, selectors.friends_of(member, request.user))
    return render(request, "people/member_friends.html", {"member": member, "page": page})


@login_required
@require_safe
def directory(request: MemberRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    page = page_by_number(request, selectors.named(selectors.listed(request.user), query))
    return render(request, "people/directory.html", {"page": page, "query": query})


@login_required
@require_safe
def friends(request: MemberRequest) -> HttpResponse:
    shown = request.GET.get("list", "friends")
    if shown not in TABS:
        raise Http404
    context = {
        "shown": shown,
        "page": page_by_number(request, selectors.LISTS[shown](request.user)),
        "asking": selectors.requests_received(request.user)[:REQUESTS_SHOWN],
    }
    return render(request, "people/friends.html", context)
