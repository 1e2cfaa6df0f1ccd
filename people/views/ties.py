from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from common.responses import redirect_back
from people import selectors, ties
from people.access import MemberRequest, member_or_404


@login_required
@require_POST
def change(request: MemberRequest, username: str, service: Callable[..., None]) -> HttpResponse:
    service(user=request.user, other=member_or_404(request.user, username))
    if "HX-Request" not in request.headers:
        return redirect_back(request, "friends")
    return render(request, "people/buttons.html", {"member": member_or_404(request.user, username)})


@login_required
@require_POST
def block(request: MemberRequest, username: str) -> HttpResponse:
    member = member_or_404(request.user, username)
    ties.block(user=request.user, other=member)
    messages.success(request, f"{member.name} is blocked. You can undo that under Settings.")
    return redirect("friends")


@login_required
@require_POST
def unblock(request: MemberRequest, username: str) -> HttpResponse:
    member = get_object_or_404(selectors.blocked_by(request.user), username=username)
    ties.unblock(user=request.user, other=member)
    messages.success(request, f"{member.name} is no longer blocked.")
    return redirect_back(request, "settings")
