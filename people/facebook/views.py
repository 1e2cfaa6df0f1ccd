from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.paging import page_by_number
from people import selectors
from people.access import MemberRequest
from people.facebook import connections
from people.facebook.models import Connection
from people.facebook.selectors import facebook_friend_ids


@login_required
@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    friends = selectors.listed(request.user, facebook_friend_ids(request.user))
    context = {
        "connection": Connection.objects.filter(user=request.user).first(),
        "page": page_by_number(request, friends),
    }
    return render(request, "people/facebook/overview.html", context)


@login_required
@require_POST
def refresh(request: MemberRequest) -> HttpResponse:
    connections.refresh(user=request.user)
    return redirect("socialaccount_connections")


@login_required
@require_POST
def disconnect(request: MemberRequest) -> HttpResponse:
    connections.disconnect(user=request.user)
    messages.success(request, "Facebook is disconnected, and what it told this site is deleted.")
    return redirect("socialaccount_connections")
